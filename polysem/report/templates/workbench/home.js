// The home screen: the project's words, its texts, and the record of what was read.
const MOST_LISTED = 200;  // of a table's words, and of the texts
const named = (text) => element("bdi", "", text);
const tableRow = (...cells) => element("tr", "", ...cells.map((cell) => element("td", "", ...[cell].flat())));
const home = {saved: [], words: [], texts: []};

function wordRow({word, uses, senses, confirmed, new: fresh, lost, is_stale: isStale}) {
  const tags = [fresh && `${numeral(fresh)} new`, lost && `${counted(lost, "correction")} without a passage`, isStale && "texts changed"];
  return tableRow(
    button(named(word), () => lookUp(word), "link"),
    [counted(uses, "use"), ...tags.filter(Boolean).flatMap((tag) => [" ", element("span", "tag", tag)])],
    senses.flatMap(({label, size}, n) => [n ? " · " : "", named(label), " ", element("span", "note", numeral(size))]),
    [Object.assign(element("progress"), {value: confirmed, max: uses || 1, ariaHidden: true}), ` ${numeral(confirmed)} checked by you`],
    button("Remove", () => removeWord(word, confirmed + lost)));
}

async function drawWords(words) {
  home.saved = words ?? await call("/work/words");
  await pointerReleased;
  $("#words tbody").replaceChildren(...home.saved.map(wordRow));
  $("#no-words").hidden = home.saved.length > 0;
  $("#update").hidden = !home.saved.some((word) => word.is_stale);
  $("#project-export").hidden = !home.saved.length;
  const waiting = home.words.filter((word) => !home.saved.some((saved) => saved.word === word));
  $("#unopened").hidden = !waiting.length;
  $("#unopened span").replaceChildren(...waiting.slice(0, MOST_LISTED).map((word) => button(named(word), () => lookUp(word), "chip")),
    waiting.length > MOST_LISTED ? `and ${numeral(waiting.length - MOST_LISTED)} more` : "");
}

async function removeWord(word, corrections) {
  await ask(`Remove “${word}” from the project?`, {remove: "Remove the word"},
    element("p", "", `Its senses and your ${counted(corrections, "correction")} are deleted, and Undo does not bring them back. The texts stay.`));
  await drawWords(await call("/work/remove", {word}));
  if (word === desk.word) closeWord();
  remember(true);
}

async function removeText({name, is_dropped: isDropped}) {
  await ask(`Remove “${name}” from the project?`, {remove: "Remove the text"}, element("p", "",
    isDropped ? "The project's copy is deleted. " : "The file is only set aside, and you can put it back. ",
    "Your corrections in it are kept, and return if the text does."));
  await changeProject(() => call("/work/texts", {remove: [name], restore: []}));
}

function drawTexts() {
  const wanted = pattern([$("#find-text").value.trim()], false);
  const found = home.texts.filter(({name}) => !wanted || name.search(wanted) >= 0);
  const restore = (name) => changeProject(() => call("/work/texts", {remove: [], restore: [name]}));
  $("#texts tbody").replaceChildren(...found.slice(0, MOST_LISTED).map((text) => text.isRemoved
    ? tableRow(named(text.name), element("span", "tag", "removed"), button("Put back", () => restore(text.name)))
    : tableRow(named(text.name), text.words ? counted(text.words, "word") : "", project.about.is_table ? "" : button("Remove", () => removeText(text)))));
  $("#find-text").hidden = home.texts.length < 12;
  $("#more-texts").textContent = found.length > MOST_LISTED ? `${numeral(found.length - MOST_LISTED)} more are not listed: search for one by its name.` : "";
}

function drawContents({words, texts, removed, account}) {
  Object.assign(home, {words, texts: [...removed.map((name) => ({name, isRemoved: true})), ...texts]});
  drawTexts();
  drawWords(home.saved);
  $("#account").hidden = !account.length;
  $("#account ul").replaceChildren(...account.map((line) => element("li", "", sentence(line))));
}

$("#find-text").oninput = drawTexts;
$("#update").onclick = once(async () => {
  await drawWords(await job("/work/refresh", {}));
  await refresh();
});
