// The project that this tab shows, and noticing that it has changed elsewhere.
const CHECK_EVERY = 5000;  // milliseconds

function drawAbout(about) {
  project.about = about;
  $("#source").textContent = [about.source, `model: ${about.model}`].filter(Boolean).join(" · ");
  $("#project").hidden = !about.source;
  $("#drop").classList.toggle("small", Boolean(about.source));
  $("#start-anew").hidden = !about.source || !about.takes_files;
  $("#replaces").hidden = !about.is_table || !about.takes_files;
  $("#changed").hidden = true;
  showTab(tab);
}

async function readProject() {
  let contents;
  try {
    contents = await follow((await call("/work/read", {})).job, true);
  } catch (error) {
    $("#unread").hidden = false;
    if (error.ask !== "columns") throw error;
    drawAbout(await call("/work/columns", await askColumns(error.columns)));
    return readProject();
  }
  $("#unread").hidden = true;
  for (const select of $$("select.columns")) {
    offer(select, [["", select.required ? "Choose…" : "Nothing"], ...contents.columns.map((name) => [name, name])]);
  }
  $("#suggestions").replaceChildren(...contents.words.map((word) => option(word, "")));
  drawContents(contents);
  return contents;
}

// After the texts have changed, or another project has taken this one's place.
async function adopt(about) {
  if (about.project !== project.about?.project) {
    closeWord();
    [$("#by").value, $("#groups").value, project.dateOrder] = ["", "", null];
    ranking.clear();
    tab = "home";
    remember(false);
  }
  ranking.age();
  drawAbout(about);
  if (!about.source) return null;
  await drawWords();
  const contents = await readProject();
  if (desk.word) await openWord(desk.word).catch((error) => { closeWord(); throw error; });
  await drawWords();
  return contents;
}

async function checkProject() {
  const known = project.about;
  if (!known || project.isChanging) return;
  const about = await call("/work/about").catch(() => known);
  if (known !== project.about || project.isChanging) return;
  const isOther = about.project !== known.project;
  $("#changed").hidden = !isOther && about.revision === known.revision;
  $("#changed span").textContent = !isOther ? "The project's texts have changed."
    : `Another tab has opened ${about.source}.${known.source ? ` This one still shows ${known.source}, and can no longer edit it. Your work on it is saved.` : ""}`;
  $("#changed button").textContent = isOther ? `Open ${about.source}` : "Bring this page up to date";
}

// A change that this tab makes is no news to it.
async function changeProject(work) {
  await editsDone();
  project.isChanging = true;
  try {
    return await adopt(await work());
  } finally {
    project.isChanging = false;
  }
}

$("#changed button").onclick = once(() => changeProject(() => call("/work/about")));
$("#unread button").onclick = once(readProject);
addEventListener("focus", checkProject);
setInterval(() => document.hidden || checkProject(), CHECK_EVERY);
