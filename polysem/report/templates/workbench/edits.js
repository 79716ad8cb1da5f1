// Edits go one after another, each on the version that the page shows.
const CARDS_WAIT = 400;  // milliseconds after the last move: a run of keys does not wait for the cards
let edits = Promise.resolve();
let cardsTimer;

function enqueue(change) {
  const [word, edition] = [desk.word, desk.view.edition];
  const done = edits.then(async () => {
    if (word !== desk.word) return;
    if (change.uses && edition !== desk.view.edition) throw new Error("The texts have changed, so this edit was not made. Make it again if it still applies.");
    clearTimeout(cardsTimer);
    const view = await call("/work/edit", {word, ...change, version: desk.view.version}).catch(explainConflict);
    await pointerReleased;
    if (word !== desk.word) return;
    if (view.edition !== desk.view.edition) return loadWord(word);
    const isMove = change.action === "move" && view.senses.length === desk.view.senses.length;
    if (view.version >= desk.view.version) drawEdited(view);
    cardsTimer = setTimeout(() => reported(refresh), isMove ? CARDS_WAIT : 0);
  });
  edits = done.catch(() => {});
  return done;
}

async function explainConflict(error) {
  if (error.status !== 409 || error.ask) throw error;
  await refresh();
  throw new Error("This word was edited elsewhere, so your edit was not made. The page now shows the latest state: make it again if it still applies.");
}

function edit(change) {
  saveTyped();
  return enqueue(change);
}

function editsDone() {
  saveTyped();
  return edits;
}

$("#undo").onclick = shown(() => edit({action: "undo"}));
$("#redo").onclick = shown(() => edit({action: "redo"}));
$("#add").onclick = once(() => edit({action: "add"}));
$("#new .seen").onclick = once(() => edit({action: "seen"}));
$("#dictionary").onchange = shown(async (event) => {
  const [file] = event.target.files;
  event.target.value = "";
  await editsDone();
  await job(`/work/dictionary?${queryOf({word: desk.word, version: desk.view.version, name: file.name})}`, file, "PUT").finally(refresh);
});
