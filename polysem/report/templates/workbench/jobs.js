// The server's long work: its progress, and stopping it.
const jobs = new Map();  // of each name, what was last heard
const QUIET_POLLS = 2;  // work that ends sooner shows no progress

function drawProgress() {
  const heard = [...jobs.values()].filter((entry) => entry.label);
  const {label, done, total, isCancelled} = heard.find((entry) => entry.status === "running") ?? heard[0] ?? {};
  $("#job").hidden = !label;
  $("#job span").textContent = isCancelled ? "Stopping…" : `${label ?? ""}${total > 1 ? `: ${numeral(done)} of ${numeral(total)}` : done ? `: ${numeral(done)}` : "…"}`;
  if (total > 1) $("#job progress").value = done / total;
  else $("#job progress").removeAttribute("value");
}

// Cancel spares a background job that has not begun: the user did not ask for it, or see it.
async function follow(name, isBackground = false) {
  const entry = {cancel() {
    entry.isCancelled = !isBackground || entry.status === "running";
    return entry.isCancelled && call(`/work/jobs/${name}`, undefined, "DELETE");
  }};
  jobs.set(name, entry);
  try {
    for (let polls = 0; ; polls++) {
      await new Promise((done) => setTimeout(done, Math.min(20 * 2 ** polls, 300)));
      const heard = await call(`/work/jobs/${name}`);
      if (heard.status === "done") return heard.result;
      if (heard.status === "failed") throw failure(heard);
      if (heard.status === "cancelled") throw new Stopped();
      if (polls >= QUIET_POLLS) Object.assign(entry, heard);
      drawProgress();
    }
  } finally {
    jobs.delete(name);
    drawProgress();
  }
}

const job = async (path, body, method) => follow((await call(path, body, method)).job);

// The page's own long work, with the same progress and the same Cancel.
async function eachWithProgress(label, items, work) {
  const entry = {label, status: "running", done: 0, total: items.length, cancel: () => { entry.isCancelled = true; }};
  jobs.set(entry, entry);
  try {
    for (const item of items) {
      drawProgress();
      await work(item);
      if (entry.isCancelled) throw new Stopped();
      entry.done++;
    }
  } finally {
    jobs.delete(entry);
    drawProgress();
  }
}

$("#job button").onclick = shown(() => Promise.all([...jobs.values()].map((entry) => entry.cancel())));
