// Finding typed text however it is written: in any case, composed or not, with or without stress and vowel marks.
const OPTIONAL_MARKS = "\\u0300\\u0301\\u00ad\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7\\u0610-\\u061a\\u0640\\u064b-\\u065f\\u0670\\u06d6-\\u06ed\\u200c-\\u200f";
const EQUAL_LETTERS = ["'’‘ʼ`´", '"“”„«»', "-‐‑־", "еёѐ", "иѝ", "اأإآٱ"];

function spellings(letter) {
  if (letter === " ") return "\\s+";
  const letters = [...EQUAL_LETTERS.find((equal) => equal.includes(letter.toLowerCase())) ?? letter];
  const forms = new Set(letters.flatMap((one) => [one.normalize("NFD"), one]));
  const escaped = [...forms].map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
  // A letter that is followed by another mark is another letter: и is not the start of й.
  return `(?:${escaped.join("|")})[${OPTIONAL_MARKS}]*(?![\\u0300-\\u036f])`;
}

function pattern(texts, isWhole) {
  const bare = (text) => text.normalize("NFC").replace(new RegExp(`[${OPTIONAL_MARKS}]`, "gu"), "").replace(/\s+/g, " ");
  const body = texts.map((text) => [...bare(text)].map(spellings).join("")).filter(Boolean).join("|");
  return body ? new RegExp(isWhole ? `(?<![\\p{L}\\p{M}])(?:${body})(?![\\p{L}\\p{M}])` : body, "giu") : null;
}
