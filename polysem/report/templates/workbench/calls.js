// The workbench's requests, and the secret that they carry.
const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

// What the server last said of the project that this tab shows.
const project = {about: null, dateOrder: null};

// The secret leaves the address for this origin's storage. A cookie would go to other ports too.
const given = new URLSearchParams(location.search);
if (given.get("token")) localStorage.setItem("token", given.get("token").replaceAll(" ", "+"));
if (location.search) {
  const hash = given.get("word") ? `#${new URLSearchParams({word: given.get("word")})}` : location.hash;
  history.replaceState(history.state, "", location.pathname + hash);
}

const NO_ANSWER = "polysem does not answer, so nothing was changed. Check that it is still running, then try again.";
const NO_SECRET = "This page needs the secret in its address. Open the whole address that polysem printed when it started.";
const NO_CAUSE = "That failed inside polysem. The window in which you started it shows why.";

const queryOf = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));
const failure = (answer, status) => Object.assign(new Error(status === 401 ? NO_SECRET : answer.detail ?? NO_CAUSE),
  {status, ask: answer.ask, columns: answer.columns});

async function request(path, body, method = body === undefined ? "GET" : "POST") {
  const headers = {authorization: `Bearer ${localStorage.getItem("token")}`};
  if (project.about?.project) headers["x-project"] = project.about.project;
  const keepalive = document.hidden && path === "/work/edit";  // the tab may be closing
  const answer = await fetch(path, {method, headers, keepalive, body: body instanceof Blob ? body : JSON.stringify(body)})
    .catch(() => { throw new Error(NO_ANSWER); });
  if (answer.ok) return answer;
  throw failure(await answer.json().catch(() => ({})), answer.status);
}

const call = async (path, body, method) => (await request(path, body, method)).json();

async function download(address) {
  const answer = await request(address);
  const name = decodeURIComponent(answer.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
