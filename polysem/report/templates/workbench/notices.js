// What the page tells the user, and what it asks.
class Stopped extends Error {}

const sentence = (text) => /^(?!polysem)[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;

function say(message, isProblem = true) {
  $("#problem").hidden = !message;
  $("#problem").classList.toggle("alert", isProblem);
  $("#problem span").textContent = sentence(message);
}

// A handler that shows what went wrong.
const shown = (handler) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  say("");
  await reported(() => handler(event));
};

async function reported(work) {
  try {
    await work();
  } catch (error) {
    if (error.ask === "reload") await checkProject();
    else if (!(error instanceof Stopped)) say(error.message);
  }
}

// The second click of a double click is no second command.
const once = (handler) => (event) => event.detail > 1 ? null : shown(handler)(event);

const button = (label, act, className = "") => Object.assign(element("button", className, label), {type: "button", onclick: once(act)});

// Gives the key of the chosen answer. Cancelling stops the work that asked.
function ask(question, answers, ...details) {
  const dialog = element("dialog", "", element("h3", "", question), ...details);
  const choices = Object.entries({...answers, "": "Cancel"}).map(([key, label], n) =>
    Object.assign(element("button", n ? "" : "main", label), {onclick: () => dialog.close(key)}));
  dialog.append(element("div", "row", ...choices));
  $("main").appendChild(dialog).showModal();
  return new Promise((resolve, reject) => {
    dialog.onclose = () => {
      dialog.remove();
      if (dialog.returnValue) resolve(dialog.returnValue);
      else reject(new Stopped());
    };
  });
}

async function askColumns(columns) {
  const [text, word] = ["text_column", "word_column"].map((name) => Object.assign(element("select"), {name}));
  offer(text, columns.map((name) => [name, name]));
  offer(word, [["", "None: I will type the word"], ...columns.map((name) => [name, name])]);
  await ask("Which columns of this table should be read?", {read: "Read the table"},
    element("label", "", "The sentences or passages are in ", text), element("label", "", "The word to study is in ", word));
  return {text_column: text.value, word_column: word.value || null};
}

// The work is done again if it needs to know how dates are written.
async function withDates(work) {
  try {
    return await work();
  } catch (error) {
    if (error.ask !== "date_order") throw error;
    project.dateOrder = await ask("How is a date such as 03/04/1999 written here?", {day: "Day first: 3 April", month: "Month first: March 4"});
    return work();
  }
}

$("#problem button").onclick = () => say("");
