// One word: its senses and its uses, and the edits of them.
// The cards and the shares come as HTML from the reports' own templates, which escape all text.
const desk = {word: null, view: null, likeness: null, chosen: new Set(), focus: null, edits: Promise.resolve()};
const list = new Concordance($("#word"), (isSameStep) => remember(isSameStep));

const asked = () => ({word: desk.word, by: $("#by").value || null, groups: $("#groups").value.trim() || null});

async function openWord(typed) {
  const word = await job("/work/open", {word: typed});
  const [{hits, notes}, view] = await Promise.all(["hits", "view"].map((part) =>
    call(`/work/${part}`, {...asked(), word})));
  hits.forEach((hit, number) => { hit.number = number; });
  Object.assign(desk, {word, hits, likeness: null, chosen: new Set(), focus: null});
  if ($("#order").value === "like") $("#order").value = "doubt";
  $("#notes").textContent = notes.join(" ");
  $("#look").elements.word.value = word;
  $("#word").hidden = false;
  drawWord(view);
}

function drawWord(view) {
  const active = document.activeElement;
  const typing = active.closest(".card") && {sense: active.closest(".card").dataset.sense, name: active.name, value: active.value};
  const held = new Set(view.held);
  desk.view = view;
  desk.hits.forEach((hit, n) => Object.assign(hit, {sense: view.labels[n], group: view.groups?.[n] ?? "", isHeld: held.has(n)}));
  // Taking a focused field away would count as a change of it.
  desk.isDrawing = true;
  $("#word .cards").innerHTML = view.cards;
  desk.isDrawing = false;
  $("#shares").innerHTML = view.shares;
  $("#title").replaceChildren(element("bdi", "", view.word), " ",
    element("span", "note", `${view.size} ${view.size === 1 ? "use" : "uses"}, ${held.size} set by you`));
  Object.assign($("#undo"), {disabled: !view.undo, textContent: view.undo ? `Undo ${view.undo}` : "Undo"});
  const given = new URLSearchParams(Object.entries(asked()).filter(([, value]) => value));
  for (const link of document.querySelectorAll("#export a")) link.href = `/work/export/${link.dataset.file}?${given}`;
  drawMoves();
  list.load(desk.hits, view.senses, view.group_names);
  const field = typing?.name && [...document.querySelectorAll("#word .card")]
    .find((card) => card.dataset.sense === typing.sense)?.querySelector(`[name=${typing.name}]`);
  if (field) {
    if (["name", "definition"].includes(typing.name) && active.dataset.isTyped) {
      field.value = typing.value;
      field.dataset.isTyped = "yes";
    }
    field.focus();
  }
}

// Edits go one after another, each on the version that the page shows.
function edit(change) {
  const word = desk.word;
  const done = desk.edits.then(async () => {
    const request = typeof change === "function" ? change() : change;
    if (!request || word !== desk.word) return;
    try {
      const view = await call("/work/edit", {...asked(), ...request, version: desk.view.version});
      if (word !== desk.word) return;
      const place = list.listed.findIndex((hit) => hit.number === desk.focus);
      if (request.action === "move") desk.chosen.clear();
      drawWord(view);
      if (request.action === "move" && place >= 0) focusOn(nextAfter(place, request.uses));
    } catch (error) {
      if (error.status !== 409) throw error;
      await refresh();
      throw new Error(`${error.message}. The page now shows the latest state: make it again if it still applies.`);
    }
  });
  desk.edits = done.catch(() => {});
  return done;
}

async function refresh() {
  if (desk.word) drawWord(await call("/work/view", asked()));
}

function nextAfter(place, moved) {
  if ($("#order").value === "doubt") return 0;
  return moved.includes(list.listed[place]?.number) ? place + 1 : place;
}

function focusOn(place) {
  const lines = $("#word .lines").children;
  lines[Math.max(0, Math.min(place, lines.length - 1))]?.focus();
}

const chosenUses = () => desk.chosen.size ? [...desk.chosen] : list.listed.filter((hit) => hit.number === desk.focus).map((hit) => hit.number);

function move(sense) {
  return edit(() => {
    const uses = chosenUses();
    if (!uses.length) throw new Error("Choose a line first.");
    return {action: "move", uses, sense};
  });
}

async function confirmUses() {
  await desk.edits;
  const uses = chosenUses();
  if (!uses.length) throw new Error("Choose a line first.");
  const senses = Map.groupBy(uses, (n) => desk.hits[n].sense);
  await Promise.all([...senses].map(([sense, senseUses]) => edit({action: "move", uses: senseUses, sense})));
}

async function sortBy(to, label) {
  if (to === undefined) throw new Error("Choose a line first.");
  desk.likeness = await job("/work/likeness", {word: desk.word, to});
  Object.assign($("#order [value=like]"), {hidden: false, textContent: label});
  $("#order").value = "like";
  list.restore(list.filters);
  focusOn(0);
}

function moves() {
  const senses = desk.view.senses.filter((sense) => sense.id !== "none");
  return [
    ...senses.map((sense, n) => ({key: n < 9 ? `${n + 1}` : "", label: sense.label, sense, act: () => move(sense.id)})),
    {key: "Enter", label: "Confirm", act: confirmUses},
    {key: "N", label: "New sense", act: () => move("+")},
    {key: "0", label: "No sense", act: () => move("none")},
    {key: "R", label: "Release", act: () => move(null)},
    {key: "L", label: "Sort by likeness", act: () => sortBy(chosenUses()[0], "Like the chosen use")},
  ];
}

function drawMoves() {
  $("#moves").replaceChildren(...moves().map(({key, label, sense, act}) => {
    const name = element("bdi", "", sense && label === sense.id && /^\d+$/.test(label) ? `Sense ${label}` : label);
    const button = element("button", "", key ? element("kbd", "", key) : "", " ", sense ? coloured(element("span", "dot", name), sense) : name);
    return Object.assign(button, {onclick: shown(act)});
  }));
}

list.order = (hits) => {
  const key = {
    doubt: (hit) => desk.view.certainty[hit.number] + 100 * hit.isHeld,
    text: (hit) => hit.number,
    mine: (hit) => -hit.isHeld,
    like: (hit) => -desk.likeness[hit.number],
  }[$("#order").value];
  return hits.sort((a, b) => key(a) - key(b));
};

list.decorate = (line, hit) => {
  const box = Object.assign(element("input"), {type: "checkbox", tabIndex: -1, checked: desk.chosen.has(hit.number), ariaLabel: "Choose this line"});
  const mark = () => line.classList.toggle("chosen", box.checked);
  box.onchange = () => { desk.chosen[box.checked ? "add" : "delete"](hit.number); mark(); line.focus(); };
  mark();
  line.firstChild.prepend(box);
  if (hit.isHeld) line.firstChild.append(element("div", "", element("span", "tag", "yours")));
  Object.assign(line, {tabIndex: hit === list.listed[0] ? 0 : -1, onfocus: () => { desk.focus = hit.number; }});
  line.firstChild.draggable = true;
  line.firstChild.ondragstart = (event) => {
    event.dataTransfer.setData("text/x-uses", JSON.stringify(desk.chosen.has(hit.number) ? [...desk.chosen] : [hit.number]));
  };
};

const cards = $("#word .cards");
const senseAt = (event) => event.target.closest(".card")?.dataset.sense;

cards.oninput = (event) => { event.target.dataset.isTyped = "yes"; };
cards.onchange = shown((event) => {
  const {name, value, dataset} = event.target;
  if (desk.isDrawing) return;
  delete dataset.isTyped;
  if (name === "merge") return value && edit({action: "merge", sense: senseAt(event), into: value});
  return edit({action: "describe", sense: senseAt(event), [name]: value});
});
// A field that was drawn again while the user typed in it sends no change of its own.
cards.addEventListener("focusout", (event) => {
  const field = event.target;
  if (!desk.isDrawing && field.dataset.isTyped) field.dispatchEvent(new Event("change", {bubbles: true}));
});
cards.addEventListener("click", (event) => {
  const [name, sense] = [event.target.name, senseAt(event)];
  if (name === "split") shown(() => edit({action: "split", sense}))();
  if (name === "like") shown(() => sortBy(event.target.closest(".card").querySelector("textarea").value, "Like the definition"))();
});
cards.ondragover = (event) => { if (senseAt(event) && event.dataTransfer.types.includes("text/x-uses")) event.preventDefault(); };
cards.ondrop = shown((event) => {
  event.preventDefault();
  return edit({action: "move", sense: senseAt(event), uses: JSON.parse(event.dataTransfer.getData("text/x-uses"))});
});

$("#undo").onclick = shown(() => edit({action: "undo"}));
$("#add").onclick = shown(() => edit({action: "add"}));
$("#order").onchange = () => list.restore(list.filters);
$("#load").onclick = () => $("#dictionary").click();
$("#dictionary").onchange = shown(async (event) => {
  const [file] = event.target.files;
  event.target.value = "";
  await desk.edits;
  const given = new URLSearchParams({word: desk.word, version: desk.view.version, name: file.name});
  await job(`/work/dictionary?${given}`, file, "PUT").finally(refresh);
});

addEventListener("keydown", (event) => {
  const line = event.target.closest(".line");
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!desk.word || $("#senses").hidden || isTyping || event.altKey) return;
  // By the key's place, so that it works in any keyboard layout.
  const key = event.code.replace(/^(Key|Digit|Numpad)/, "");
  const step = {ArrowDown: 1, J: 1, ArrowUp: -1, K: -1}[key];
  const place = [...$("#word .lines").children].indexOf(line);
  const isPlain = !event.ctrlKey && !event.metaKey;
  const act = key === "Z" ? () => edit({action: "undo"})
    : !isPlain || (!line && !["J", "K"].includes(key)) ? null
    : step ? () => focusOn(place + step)
    : key === "Space" ? () => line.querySelector("input").click()
    : moves().find((move) => move.key === key)?.act;
  if (!act) return;
  event.preventDefault();
  shown(act)();
});

// Another tab's edits show on coming back to this one.
addEventListener("focus", async () => {
  await desk.edits;
  const latest = desk.word && await call(`/work/version?${new URLSearchParams({word: desk.word})}`).catch(() => null);
  if (latest > desk.view?.version) await shown(refresh)().then(() => say("This word was edited elsewhere, and the page now shows that."));
});
