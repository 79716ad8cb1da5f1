// The workbench's requests, with their progress and their errors.
const $ = (selector) => document.querySelector(selector);

class Stopped extends Error {}

// The secret leaves the address for this origin's storage. A cookie would go to other ports too.
const givenToken = new URLSearchParams(location.search).get("token");
if (givenToken) {
  localStorage.setItem("token", givenToken.replaceAll(" ", "+"));
  history.replaceState(history.state, "", location.pathname + location.hash);
}

async function request(path, body, method = body === undefined ? "GET" : "POST") {
  const headers = {authorization: `Bearer ${localStorage.getItem("token")}`};
  const answer = await fetch(path, {method, headers, body: body instanceof Blob ? body : JSON.stringify(body)})
    .catch(() => { throw new Error("The server does not answer, so nothing was changed. Is polysem serve running?"); });
  if (answer.ok) return answer;
  const {detail} = await answer.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? answer.statusText), {status: answer.status});
}

const call = async (path, body, method) => (await request(path, body, method)).json();

async function download(address) {
  const answer = await request(address);
  const name = decodeURIComponent(answer.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const running = new Set();

async function job(path, body, method) {
  const address = `/work/jobs/${(await call(path, body, method)).job}`;
  running.add(address);
  try {
    for (let wait = 20; ; wait = Math.min(2 * wait, 300)) {
      await new Promise((done) => setTimeout(done, wait));
      const {status, label, done, total, result, detail} = await call(address);
      if (status === "done") return result;
      if (status === "failed") throw new Error(detail);
      if (status === "cancelled") throw new Stopped();
      if (wait < 80 || (status === "waiting" && running.size > 1)) continue;
      $("#job").hidden = false;
      $("#job span").textContent = `${label}${total > 1 ? `: ${done} of ${total}` : done ? `: ${done}` : "…"}`;
      if (total > 1) $("#job progress").value = done / total;
      else $("#job progress").removeAttribute("value");
    }
  } finally {
    running.delete(address);
    $("#job").hidden = true;
  }
}

function say(message) {
  $("#problem").hidden = !message;
  $("#problem span").textContent = message ? message[0].toUpperCase() + message.slice(1) : "";
}

// A handler that shows what went wrong.
const shown = (handler) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  say("");
  try {
    await handler(event);
  } catch (error) {
    if (!(error instanceof Stopped)) say(error.message);
  }
};

$("#export").addEventListener("click", shown((event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  return download(link.href);
}));
$("#problem button").onclick = () => say("");
$("#job button").onclick = shown(() => Promise.all([...running].map((address) => call(address, undefined, "DELETE"))));
