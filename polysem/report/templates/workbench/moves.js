// The commands on the chosen lines, by button and by key.

// The next line is current at once, so that each of a run of keys has its own line.
async function move(senseOf) {
  const hits = list.chosen();
  list.untick();
  list.step(hits.includes(list.current) ? 1 : 0);
  await Promise.all([...Map.groupBy(hits, senseOf)].map(([sense, moved]) =>
    list.showSaving(moved, sense, edit({action: "move", sense, uses: moved.map((hit) => hit.number)}))));
}

function moves() {
  const senses = desk.view.senses.filter((sense) => sense.id !== "none");
  return [
    ...senses.map((sense, n) => ({key: n < 9 ? `${n + 1}` : "", label: sense.label, hint: `Move the line to ${sense.label}`, sense, act: () => move(() => sense.id)})),
    {key: "Enter", label: "Confirm", hint: "The line's sense is right", act: () => move((hit) => list.senseOf(hit).id)},
    {key: "N", label: "New sense", hint: "Start a new sense with this line", act: () => move(() => "+")},
    {key: "0", label: "No sense", hint: "For a name, a misprint or another word", act: () => move(() => "none")},
    {key: "R", label: "Let the model decide", hint: "Take back your choice for this line", act: () => move(() => null)},
    {key: "L", label: "Find similar", hint: "Sort the lines by their likeness to this one", act: () => sortByLikeness(list.chosen()[0].number, "Most like the chosen line")},
  ];
}

function drawMoves() {
  const drawn = JSON.stringify(desk.view.senses.map(({id, label, colour}) => [id, label, colour]));
  if ($("#moves").drawn === drawn) return;
  $("#moves").drawn = drawn;
  $("#moves").replaceChildren(...moves().map(({key, label, hint, sense, act}) => {
    const made = button(sense ? coloured(element("span", "dot", named(label)), sense) : label, act);
    if (key) made.prepend(element("kbd", "", key), " ");
    return Object.assign(made, {title: hint});
  }));
}

function commandFor(event) {
  // By the key's place, so that it works in any keyboard layout.
  const key = event.code.replace(/^(Key|Digit|Numpad)/, "");
  const [line, step] = [event.target.closest(".line"), {ArrowDown: 1, J: 1, ArrowUp: -1, K: -1}[key]];
  if (key === "Z" || key === "Y") return () => edit({action: key === "Y" || event.shiftKey ? "redo" : "undo"});
  if (event.ctrlKey || event.metaKey) return null;
  // Away from the lines, the keys that scroll or press a button keep doing so.
  if (!line && (key.length > 1 || !(step || list.current))) return null;
  if (step) return () => list.step(step);
  if (event.repeat) return () => {};
  if (key === "Space") return () => line.querySelector("input").click();
  if (key === "O") return () => list.lines.get(list.current).querySelector(".open").click();
  return moves().find((command) => command.key === key)?.act;
}

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!desk.word || tab !== "senses" || isTyping || event.altKey || $("dialog")) return;
  const act = commandFor(event);
  if (!act) return;
  event.preventDefault();
  shown(act)();
});

// A line is never scrolled to beneath the bar that stays at the top.
new ResizeObserver(([{target}]) => $("#word").style.setProperty("--bar", `${target.offsetHeight + 40}px`)).observe($("#commands"));
