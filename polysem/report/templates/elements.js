// Making elements. Users' text enters the page through textContent and append only.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function coloured(made, sense) {
  made.classList.add("sense");
  made.classList.toggle("none", sense.id === "none");
  made.style.setProperty("--n", sense.colour);
  return made;
}

function option(value, text) {
  return Object.assign(element("option", "", text), {value});
}

// The same choices are left alone, so that an open list stays open.
function offer(select, choices) {
  const offered = JSON.stringify([...select.options].map(({value, textContent}) => [value, textContent]));
  if (offered === JSON.stringify(choices)) return;
  const chosen = select.value;
  select.replaceChildren(...choices.map(([value, text]) => option(value, text)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

const numeral = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
