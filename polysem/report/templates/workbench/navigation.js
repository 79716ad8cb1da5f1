// The tabs, and the start. The address holds the tab and the word, and the browser's history the filters.
let tab = "home";

const addressed = () => new URLSearchParams(location.hash.slice(1));

function remember(isSameStep) {
  const {word, by, groups} = asked();
  const place = queryOf({tab: tab === (word ? "senses" : "home") ? null : tab, word, by, groups});
  history[isSameStep ? "replaceState" : "pushState"]({filters: list.filters}, "", `#${place}`);
}

function showTab(name) {
  tab = $$(".tab").some((section) => section.id === name) ? name : "home";
  for (const section of $$(".tab")) section.hidden = section.id !== tab;
  for (const chooser of $$("nav button")) chooser.ariaCurrent = chooser.dataset.tab === tab;
  $("#look").hidden = !project.about?.source;
}

async function lookUp(word) {
  if (!word.trim()) throw new Error("Type a word first.");
  const from = tab;
  await openWord(word);
  if (tab === from) showTab("senses");
  remember(false);
}

// A word that the project has is shown at once, even while the server is busy with another.
async function restore() {
  const [place, filters] = [addressed(), history.state?.filters];
  const [word, by, groups] = ["word", "by", "groups"].map((name) => place.get(name) ?? "");
  const isRegrouped = by !== $("#by").value || groups !== $("#groups").value;
  await editsDone();
  showTab(place.get("tab") ?? (word ? "senses" : "home"));
  if (![...$("#by").options].some((choice) => choice.value === by)) $("#by").append(option(by, by));
  [$("#by").value, $("#groups").value] = [by, groups];
  if (by) $("#grouping").open = true;
  if (!word) closeWord();
  else if (word !== desk.word) await (home.saved.some((saved) => saved.word === word && !saved.is_stale) ? loadWord : openWord)(word);
  else if (isRegrouped) await refresh();
  if (desk.word) list.restore(filters);
  if (tab === "home" && project.about.source) await drawWords();
}

async function start() {
  showTab(addressed().get("tab"));
  drawAbout(await call("/work/about"));
  if (!project.about.source) return;
  for (const {job: name} of project.about.jobs) reported(() => follow(name).then(() => drawWords()));
  await drawWords();
  const reading = reported(readProject);
  await restore().catch((error) => {
    showTab("home");
    remember(true);
    throw error;
  });
  await reading;
}

$("#look").onsubmit = shown((event) => lookUp(event.target.elements.word.value));
$("#by").onchange = $("#groups").onchange = shown(async (event) => {
  const previous = addressed();
  if (event.target.id === "by") $("#groups").value = "";
  await refresh().catch((error) => {
    for (const name of ["by", "groups"]) $(`#${name}`).value = previous.get(name) ?? "";
    throw error;
  });
  remember(false);
});
$("nav").onclick = shown(async ({target}) => {
  if (!target.dataset.tab) return;
  showTab(target.dataset.tab);
  remember(false);
  await editsDone();
  if (tab === "home" && project.about?.source) await drawWords();
});
addEventListener("popstate", shown(restore));
shown(start)();
