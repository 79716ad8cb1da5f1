const sections = [...document.querySelectorAll(".word")];
const chooser = document.getElementById("word");
const lists = new Map();
let current = 0;

function remember(isSameStep) {
  const state = {word: current, filters: lists.get(current).filters};
  history[isSameStep ? "replaceState" : "pushState"](state, "");
}

function show(state) {
  current = sections[state?.word] ? state.word : 0;
  if (chooser) chooser.selectedIndex = current;
  sections.forEach((section, n) => { section.hidden = n !== current; });
  if (!lists.has(current)) {
    const {senses, groups, hits} = JSON.parse(sections[current].querySelector("script").textContent);
    lists.set(current, new Concordance(sections[current], remember));
    const titles = [...sections[current].querySelectorAll(".card h3 > bdi")].map((title) => title.textContent);
    lists.get(current).load(hits, senses.map((id, colour) => ({id, label: titles[colour], colour})), groups);
  }
  lists.get(current).restore(state?.filters);
}

if (chooser) chooser.onchange = () => { show({word: chooser.selectedIndex}); remember(false); };
for (const name of ["popstate", "pageshow"]) addEventListener(name, () => show(history.state));
show(history.state);
