// The Text tab: a pasted text, with the sense of each word.

// A line for each coarse sense, with its score. Its finer senses stand under it, the likeliest first.
function drawMeaning(result) {
  const senses = [...(result.sense_key ? [result] : []), ...result.alternatives];
  const groups = [...Map.groupBy(senses, (sense) => sense.coarse_key).values()]
    .sort((one, other) => other[0].coarse_score - one[0].coarse_score);
  const described = ({sense_key: key, synset_name: name, gloss}) => [
    named(gloss ?? ""), " ", element("bdi", "note", name ?? (key.includes("%") ? "" : key))];
  const line = ([first, ...finer]) => element(
    "li", "", element("b", "", `${Math.round(100 * first.coarse_score)}% `), ...described(first),
    ...finer.slice(0, 3).map((sense) => element("div", "note", "also: ", ...described(sense))));
  $("#meaning").replaceChildren(
    element("h3", "", named(result.lemma)),
    result.status === "unsure" ? element("p", "alert", "Unsure: none of these senses is likely.") : "",
    result.flag ? element("p", "alert", "This use fits none of these senses well.") : "",
    element("ul", "", ...groups.slice(0, 6).map(line)));
  $("#meaning").scrollTop = 0;
}

// It is no <button>, which would break the order of right-to-left words.
function taggedWord(result) {
  const word = Object.assign(element("span", result.flag || !result.sense_key ? "poor" : "", result.text), {role: "button", tabIndex: 0});
  const choose = () => {
    $("#tagged .current")?.classList.remove("current");
    word.classList.add("current");
    drawMeaning(result);
    word.scrollIntoView({block: "nearest"});  // on a phone, its senses would cover it
  };
  word.onclick = choose;
  word.onfocus = () => { if (word.matches(":focus-visible")) choose(); };
  return word;
}

function drawTagged({results}, {text}) {
  const letters = [...text];  // offsets count characters, and not UTF-16's units
  const paragraphs = [element("p")];
  const write = (from, to) => letters.slice(from, to).join("").split(/\s*\n\s*/).forEach((piece, n) => {
    if (n) paragraphs.push(element("p"));
    paragraphs.at(-1).append(piece);
  });
  let done = 0;
  for (const result of results.filter((found) => found.sense_key || found.status === "unsure")) {
    write(done, result.start);
    paragraphs.at(-1).append(taggedWord(result));
    done = result.end;
  }
  write(done);
  $("#tagged").replaceChildren(...paragraphs.map((paragraph) => Object.assign(paragraph, {dir: "auto"})));
  $("#meaning").replaceChildren(element("p", "note", done ? "Choose an underlined word to see its sense. A dotted line means that the model is unsure."
    : "No word got a sense: the dictionary has none of these words in this language."));
}

new FormResult($("#text"), ({text}) => {
  if (!text.trim()) throw new Error("Paste a text first.");
  return job("/work/text", {text});
}, drawTagged);
