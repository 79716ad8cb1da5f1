// A use's text as it is written, with the keyword, the matches and the shades laid over it.
const WORDS = /[\p{L}\p{N}\p{M}\u00ad]+/gu;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

// The pieces before the keyword, and those from it on.
function markedSides(hit, patterns, isShaded) {
  const text = hit.text.join("");
  const [start, end] = [hit.text[0].length, hit.text[0].length + hit.text[1].length];
  const spans = (found, offset = 0) => [...found].map((m) => [offset + m.index, offset + m.index + m[0].length]);
  const matches = patterns.flatMap((regex) => spans(text.matchAll(regex)));
  const shades = !isShaded || !hit.attention ? [] : [[0, 0], [2, end]].flatMap(([part, offset], side) =>
    spans(hit.text[part].matchAll(WORDS), offset).map((span, n) => [...span, hit.attention[side][n] ?? 0]));
  const edges = [...new Set([0, start, end, text.length, ...[...matches, ...shades].flatMap((s) => s.slice(0, 2))])]
    .sort((a, b) => a - b);
  const sides = [[], []];
  edges.slice(1).forEach((to, n) => {
    const from = edges[n];
    const holds = ([a, b]) => a <= from && to <= b;
    const piece = element(holds([start, end]) ? "mark" : "span", "", text.slice(from, to));
    const shade = shades.find(holds);
    if (matches.some(holds)) piece.classList.add("found");
    else if (shade) {
      piece.classList.add("shade");
      piece.style.setProperty("--w", shade[2]);
    }
    sides[from < start ? 0 : 1].push(piece.tagName === "SPAN" && !piece.className ? piece.textContent : piece);
  });
  return sides;
}

const directed = (made, hit) => Object.assign(made, {dir: RIGHT_TO_LEFT.test(hit.text[1]) ? "rtl" : "ltr"});

function runningText(hit, patterns = [], isShaded = false) {
  return directed(element("div", "", ...markedSides(hit, patterns, isShaded).flat()), hit);
}

// Keyword in context: one row, with the keyword at the same place in each.
function alignedText(hit, patterns, isShaded) {
  const inOneRow = {...hit, text: hit.text.map((part) => part.replace(/\s+/g, " "))};
  const [before, after] = markedSides(inOneRow, patterns, isShaded);
  return directed(element("div", "text",
    element("span", "before", element("span", "", ...before)), element("span", "after", ...after)), hit);
}
