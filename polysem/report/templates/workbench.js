// The workbench's tabs. The address holds the word, and the browser's history the filters.
let tab = "senses";

function remember(isSameStep) {
  const place = new URLSearchParams(Object.entries({tab: tab === "senses" ? null : tab, ...asked()}).filter(([, value]) => value));
  history[isSameStep ? "replaceState" : "pushState"]({filters: list.filters}, "", `#${place}`);
}

function showTab(name) {
  tab = document.querySelector(`.tab#${CSS.escape(name)}`) ? name : "senses";
  for (const section of document.querySelectorAll(".tab")) section.hidden = section.id !== tab;
  for (const button of document.querySelectorAll("nav button")) button.ariaCurrent = button.dataset.tab === tab;
}

async function restore() {
  const place = new URLSearchParams(location.hash.slice(1));
  showTab(place.get("tab") ?? "senses");
  const [by, groups] = ["by", "groups"].map((name) => place.get(name) ?? "");
  const isRegrouped = by !== $("#by").value || groups !== $("#groups").value;
  if (![...$("#by").options].some((choice) => choice.value === by)) $("#by").append(option(by, by));
  [$("#by").value, $("#groups").value] = [by, groups];
  if (!place.get("word")) [desk.word, $("#word").hidden] = [null, true];
  else if (place.get("word") !== desk.word) await openWord(place.get("word"));
  else if (isRegrouped) await refresh();
  if (desk.word) list.restore(history.state?.filters);
}

function drawInput({source, saved, takes_files: takesFiles, model}) {
  $("#source").textContent = [source, `model: ${model}`].filter(Boolean).join(" · ");
  $("#drop").hidden = !takesFiles;
  $("#drop").classList.toggle("small", Boolean(source));
  $("#look").hidden = !source;
  $("#saved").replaceChildren(...(saved ?? []).map((word) =>
    Object.assign(element("button", "chip", element("bdi", "", word)), {type: "button", onclick: shown(() => lookUp(word))})));
  return source;
}

async function readInput() {
  const {columns, words} = await job("/work/read", {});
  for (const select of document.querySelectorAll(".columns")) {
    const chosen = select.value;
    select.replaceChildren(option("", select.required ? "Choose…" : "Nothing"), ...columns.map((name) => option(name, name)));
    select.value = columns.includes(chosen) ? chosen : "";
  }
  $("#words").replaceChildren(...words.map((word) => option(word, "")));
  return words;
}

async function lookUp(word) {
  list.filters = {...Concordance.blank};
  await openWord(word);
  remember(false);
  drawInput(await call("/work/about"));
}

async function take(file) {
  drawInput(await call(`/work/input?${new URLSearchParams({name: file.name})}`, file, "PUT"));
  [desk.word, $("#word").hidden, $("#by").value, $("#groups").value] = [null, true, "", ""];
  $("#ranking").replaceChildren();
  remember(false);
  const words = await readInput();
  if (words.length) await lookUp(words[0]);
}

// A line for each coarse sense, with its score. Its finer senses stand under it, the likeliest first.
function drawMeaning(result) {
  const senses = [...(result.sense_key ? [result] : []), ...result.alternatives];
  const groups = [...new Set(senses.map((sense) => sense.coarse_key))]
    .map((key) => senses.filter((sense) => sense.coarse_key === key))
    .sort((one, other) => other[0].coarse_score - one[0].coarse_score);
  const described = ({sense_key: key, synset_name: name, gloss}) => [
    element("bdi", "", gloss ?? ""), " ", element("bdi", "note", name ?? key)];
  const line = ([first, ...finer]) => element(
    "li", "", element("b", "", `${Math.round(100 * first.coarse_score)}% `), ...described(first),
    ...finer.slice(0, 3).map((sense) => element("div", "note", "also: ", ...described(sense))));
  $("#meaning").replaceChildren(
    element("h3", "", element("bdi", "", result.lemma)),
    result.status === "unsure" ? element("p", "alert", "Unsure: none of these senses is likely.") : "",
    result.flag ? element("p", "alert", "This use fits none of these senses well.") : "",
    element("ul", "", ...groups.slice(0, 6).map(line)));
}

$("#text form").onsubmit = shown(async (event) => {
  const text = event.target.elements.text.value;
  const {results} = await call("/v1/disambiguate", {text});
  const [letters, pieces] = [[...text], []];  // offsets count characters, and not UTF-16's units
  let done = 0;
  for (const result of results.filter((found) => found.sense_key || found.status === "unsure")) {
    const word = element("button", result.flag || !result.sense_key ? "poor" : "", result.text);
    pieces.push(letters.slice(done, result.start).join(""), word);
    word.onclick = word.onfocus = word.onpointerenter = () => drawMeaning(result);
    done = result.end;
  }
  $("#tagged").replaceChildren(...pieces, letters.slice(done).join(""));
  const reason = results.find((found) => found.status === "other_language")?.reason;
  $("#meaning").replaceChildren(element("p", "note", pieces.length ? "Choose an underlined word to see its sense." : `No word got a sense${reason ? `: ${reason}` : ""}.`));
});

$("#compare form").onsubmit = shown(async (event) => {
  const {first, second, word, other} = Object.fromEntries(new FormData(event.target));
  const {same, probability} = await call("/v1/compare", {first, second, word: [word, other.trim() || word]});
  $("#verdict").replaceChildren(element("b", "", same ? "The same sense." : "Different senses."),
    ` The probability that it is the same is ${Math.round(100 * probability)}%.`);
});

$("#change form").onsubmit = shown(async (event) => {
  const {by, groups, words} = Object.fromEntries(new FormData(event.target));
  const listed = words.split(",").map((word) => word.trim()).filter(Boolean);
  $("#ranking").innerHTML = await job("/work/change", {by, groups: groups.trim() || null, words: listed});
});

$("#look").onsubmit = shown((event) => lookUp(event.target.elements.word.value));
$("#by").onchange = $("#groups").onchange = shown(async (event) => {
  const previous = new URLSearchParams(location.hash.slice(1));
  if (event.target.id === "by") $("#groups").value = "";
  await refresh().catch((error) => {
    for (const name of ["by", "groups"]) $(`#${name}`).value = previous.get(name) ?? "";
    throw error;
  });
  remember(false);
});
$("nav").onclick = (event) => {
  if (!event.target.dataset.tab) return;
  showTab(event.target.dataset.tab);
  remember(false);
};
$("#input").onchange = shown((event) => take(event.target.files[0]));
addEventListener("dragover", (event) => { if (event.dataTransfer.types.includes("Files")) event.preventDefault(); });
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  shown(() => take(event.dataTransfer.files[0]))();
});
addEventListener("popstate", shown(restore));

shown(async () => {
  showTab(new URLSearchParams(location.hash.slice(1)).get("tab") ?? "senses");
  if (!drawInput(await call("/work/about"))) return;
  await restore();
  await readInput();
})();
