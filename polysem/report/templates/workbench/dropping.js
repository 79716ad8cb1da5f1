// Files and folders that are dropped anywhere on the page, or chosen in a dialog.
const TABLE = /\.(csv|tsv|xlsx)$/i;
const isHidden = (name) => name.split("/").some((part) => part.startsWith("."));

async function filesIn(entry) {
  if (entry.isFile) return [{name: entry.fullPath.slice(1), file: await new Promise((done) => entry.file(done, () => done(null)))}];
  const [reader, found] = [entry.createReader(), []];
  const read = () => new Promise((done, fail) => reader.readEntries(done, () => fail(new Error(`The folder ${entry.name} cannot be read.`))));
  for (let entries; (entries = await read()).length;) {
    for (const inner of entries) if (!isHidden(inner.name)) found.push(...await filesIn(inner));
  }
  return found;
}

// The browser lends the dropped items only until the first await.
async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  return (await Promise.all(items.map(([entry, file]) => entry ? filesIn(entry) : {name: file.name, file}))).flat();
}

async function upload(files) {
  const [batch, refused] = [crypto.getRandomValues(new BigUint64Array(1))[0].toString(36), []];
  await eachWithProgress("Copying", files, async ({name, file}) => {
    if (!file) return refused.push({name, reason: "it cannot be read"});
    await request(`/work/files?${queryOf({batch, name})}`, file, "PUT").catch((error) => {
      if (![400, 413].includes(error.status)) throw error;
      refused.push({name, reason: error.message.replace("the body", "it")});
    });
  });
  if (refused.length === files.length) throw new Error(refused.slice(0, 5).map(({name, reason}) => `${name}: ${reason}.`).join(" "));
  return {batch, refused};
}

async function takeBatch(body) {
  try {
    return await job("/work/take", body);
  } catch (error) {
    if (error.ask !== "columns") throw error;
    return takeBatch({...body, ...await askColumns(error.columns)});
  }
}

function drawTaken({taken, refused, labels}) {
  const told = [`Read ${taken.length === 1 ? taken[0] : counted(taken.length, "file")}.`,
    labels ? `It brought ${counted(labels, "correction")}.` : "",
    refused.length ? `Not taken: ${refused[0].name}${refused.length > 1 ? ` and ${refused.length - 1} more` : ""}. The Project tab says why.` : ""];
  say(told.filter(Boolean).join(" "), refused.length > 0);
  $("#refused").hidden = !refused.length;
  $("#refused ul").replaceChildren(...refused.map(({name, reason}) => element("li", "", named(name), `: ${reason}`)));
}

function modeFor(files) {
  const {source, takes_files: takesFiles, is_table: isTable} = project.about;
  const hasTable = files.some(({name}) => TABLE.test(name));
  if (!source || !takesFiles || (!hasTable && !isTable)) return "add";
  const add = isTable ? `Load it in place of ${source}, keeping my corrections` : `Load its corrections into ${source}`;
  return ask(`This project is ${source}. What should be done with what you dropped?`, {new: "Start a new project", ...hasTable && {add}});
}

async function take(files, mode) {
  if (!files.length) throw new Error("There is no file in what you chose.");
  mode ??= await modeFor(files);
  const isNew = mode === "new" || !project.about.source;
  const contents = await changeProject(async () => {
    const {batch, refused} = await upload(files);
    const result = await takeBatch({batch, mode});
    drawTaken({...result, refused: [...refused, ...result.refused]});
    return result.about;
  });
  if (isNew && contents.words.length === 1) await lookUp(contents.words[0]);
}

for (const input of $$("input[data-mode]")) {
  input.onchange = shown(() => {
    const files = [...input.files].map((file) => ({name: file.webkitRelativePath || file.name, file}));
    input.value = "";
    return take(files.filter(({file}) => !isHidden(file.webkitRelativePath)), input.dataset.mode || undefined);
  });
}
for (const chooser of $$("[data-chooses]")) chooser.onclick = () => $(chooser.dataset.chooses).click();

// Left to itself, the browser would leave the page for the file or the link.
const isForPage = ({dataTransfer: {types}, target}) => types.includes("Files") || (types.includes("text/uri-list") && !target.closest?.("input, textarea"));
addEventListener("dragover", (event) => {
  if (!isForPage(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => { if (!event.relatedTarget) document.body.classList.remove("dropping"); });
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!isForPage(event)) return;
  event.preventDefault();
  shown(async () => {
    if (!event.dataTransfer.types.includes("Files")) throw new Error("That is a link. Save the file on your computer, then drop it here.");
    await take(await droppedFiles(event.dataTransfer));
  })();
});
