// The senses' cards: naming, defining, splitting and merging.
const cards = $("#word .cards");
const senseAt = (node) => node.closest(".card")?.dataset.sense;

// A field keeps its typed text until the server has it. `typed` has those not yet sent.
const unsaved = new WeakSet();
const typed = new Set();

function saveTyped() {
  for (const field of typed) {
    const {name, value} = field;
    if (!field.isConnected) continue;
    reported(async () => {
      await enqueue({action: "describe", sense: senseAt(field), [name]: value});
      if (field.value === value) unsaved.delete(field);
      field.ariaInvalid = null;
    }).then(() => { if (unsaved.has(field) && field.value === value) field.ariaInvalid = true; });
  }
  typed.clear();
}

cards.oninput = ({target}) => {
  if (target.name === "merge") return;
  unsaved.add(target);
  typed.add(target);
};
cards.addEventListener("focusin", ({target}) => { if (unsaved.has(target)) typed.add(target); });
cards.addEventListener("focusout", saveTyped);
document.addEventListener("visibilitychange", saveTyped);
cards.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, textarea")) return;
  event.preventDefault();
  event.target.blur();
};

cards.onchange = ({target}) => {
  const into = target.value;
  if (target.name !== "merge" || !into) return;
  target.value = "";
  shown(() => edit({action: "merge", sense: senseAt(target), into}))();
};
cards.addEventListener("click", (event) => {
  const {target} = event;
  if (target.name === "split") once(() => edit({action: "split", sense: senseAt(target)}))(event);
  if (target.name === "like") once(() => sortByLikeness(target.closest(".card").querySelector("textarea").value, "Most like the definition"))(event);
});

const isUseOverCard = (event) => senseAt(event.target) && event.dataTransfer.types.includes(DRAGGED_USES);
cards.ondragover = (event) => { if (isUseOverCard(event)) event.preventDefault(); };
cards.ondrop = (event) => {
  if (!isUseOverCard(event)) return;
  event.preventDefault();
  list.untick();
  shown(() => edit({action: "move", sense: senseAt(event.target), uses: JSON.parse(event.dataTransfer.getData(DRAGGED_USES))}))();
};
