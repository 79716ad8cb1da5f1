// The open word: fetching it and drawing it.
const desk = {word: null, view: null, hits: [], likeness: null};
const ACTIONS = {move: "move", release: "letting the model decide", seen: "clearing the new marks"};

const asked = () => ({word: desk.word, by: $("#by").value || null, groups: $("#groups").value.trim() || null, date_order: project.dateOrder});
const fetchView = (word) => withDates(() => call("/work/view", {...asked(), word}));

async function openWord(typed) {
  await editsDone();
  await loadWord(await job("/work/open", {word: typed}));
}

async function loadWord(word) {
  const view = await fetchView(word);
  const {hits, notes, edition} = await withDates(() => call("/work/hits", {word, date_order: project.dateOrder}));
  if (edition !== view.edition) return loadWord(word);
  if (word !== desk.word) closeWord();
  hits.forEach((hit, number) => { hit.number = number; });
  Object.assign(desk, {word, hits, likeness: null});
  $("#notes").textContent = notes.join(" ");
  $("#look").elements.word.value = word;
  [$("#word").hidden, $("#no-word").hidden] = [false, true];
  absorb(view);
  list.load(hits, view.senses, view.group_names);
  drawBar();
  drawPanels();
}

function closeWord() {
  Object.assign(desk, {word: null, view: null, hits: []});
  list.filters = {...Concordance.blank};
  [$("#word").hidden, $("#no-word").hidden] = [true, false];
  $("#word .cards").replaceChildren();
}

// A whole view has `labels`. The answer to an edit has only those that `changed`.
function absorb(view) {
  desk.view = {...desk.view, ...view};
  const [held, fresh] = [new Set(view.held), new Set(view.new)];
  for (const hit of desk.hits) {
    hit.sense = (view.labels ?? view.changed)[hit.number] ?? hit.sense;
    hit.group = desk.view.groups?.[hit.number] ?? "";
    hit.isHeld = held.has(hit.number);
    hit.isNew = fresh.has(hit.number);
  }
}

function drawEdited(view) {
  if (view.version !== desk.view.version) ranking.age();
  absorb(view);
  list.relabel(desk.view.senses, desk.view.group_names);
  drawBar();
}

async function refresh() {
  const word = desk.word;
  if (!word) return;
  const view = await fetchView(word);
  await pointerReleased;
  if (word !== desk.word || view.version < desk.view.version) return;
  if (view.edition !== desk.view.edition) return loadWord(word);
  drawEdited(view);
  drawPanels();
}

function drawBar() {
  const {word, size, held, new: fresh, undo, redo} = desk.view;
  $("#title").replaceChildren(named(word), " ", element("span", "note", `${counted(size, "use")}, ${numeral(held.length)} checked by you`));
  for (const [name, action] of Object.entries({Undo: undo, Redo: redo})) {
    Object.assign($(`#${name.toLowerCase()}`), {disabled: !action, title: action ? `${name} ${ACTIONS[action] ?? action}` : ""});
  }
  $("#new").hidden = !fresh.length;
  $("#new span").textContent = `${counted(fresh.length, "use")} came with new or changed texts.`;
  drawMoves();
}

function drawPanels() {
  const {cards, shares, lost} = desk.view;
  morph($("#word .cards"), cards, (field) => unsaved.has(field));
  morph($("#shares"), shares);
  list.drawControls();
  $("#lost").hidden = !lost.length;
  $("#lost summary").textContent = `${counted(lost.length, "correction")} whose passage has gone`;
  $("#lost ul").replaceChildren(...lost.map((use) => element("li", "", element("b", "", named(use.sense)), runningText(use), element("bdi", "note", use.source))));
}

$("#word .map").closest("details").ontoggle = () => list.drawMap();
$("#new .show").onclick = () => list.set({...Concordance.blank, order: "new"});

// Another tab's edits show on coming back to this one.
addEventListener("focus", async () => {
  await edits;
  const latest = desk.word && await call(`/work/version?${queryOf({word: desk.word})}`).catch(() => null);
  await edits;
  if (latest > desk.view?.version) await reported(() => refresh().then(() => say("This word was edited elsewhere, and the page now shows that.", false)));
});
