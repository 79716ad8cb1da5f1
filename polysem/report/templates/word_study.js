// Users' text enters the page through textContent and append only.
const PAGE = 100;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const plain = (text) => text.toLowerCase().replace(/[\u0300\u0301]/g, "").replaceAll("ё", "е");

function context(hit, shaded) {
  const [left, form, right] = hit.text;
  const colour = `s${hit.sense % 8}`;
  if (!shaded) return element("span", colour, left, element("mark", "", form), right);
  return element("span", colour, ...hit.attention.flatMap(([token, weight]) => {
    const word = token === "CENTERWORD" ? element("mark", "shade", form) : element("span", "shade", token);
    word.style.setProperty("--w", weight);
    return [word, " "];
  }));
}

function drawMap(find, hits) {
  for (const hit of hits) {
    const circle = document.createElementNS(find(".map").namespaceURI, "circle");
    const [x, y] = hit.point;
    const attributes = {cx: 12 + 616 * x, cy: 12 + 376 * y, r: hits.length > 300 ? 3 : 7, class: `s${hit.sense % 8}`};
    for (const [name, value] of Object.entries(attributes)) circle.setAttribute(name, value);
    circle.onpointerenter = circle.onclick = () => find(".picked").replaceChildren(context(hit, false));
    find(".map").append(circle);
  }
}

function start(section) {
  const find = (selector) => section.querySelector(selector);
  const {senses, hits} = JSON.parse(find("script").textContent);
  const texts = hits.map((hit) => plain(`${hit.text.join("")} ${hit.source}`));
  let shown = PAGE;

  function list() {
    const [query, sense, group] = [".query", ".sense", ".group"].map((name) => find(name).value);
    const wanted = plain(query).trim();
    const found = hits.filter((hit, n) =>
      texts[n].includes(wanted) && ["", `${hit.sense}`].includes(sense) && ["", hit.group].includes(group));
    find(".lines").replaceChildren(...found.slice(0, shown).map((hit) => element(
      "div", "line",
      element("span", `dot s${hit.sense % 8}`, senses[hit.sense]),
      context(hit, find(".attention").checked),
      element("span", "note", [...new Set([hit.group, hit.source])].filter(Boolean).join(" · ")),
    )));
    find(".count").textContent = `${found.length} of ${hits.length}`;
    find(".more").hidden = found.length <= shown;
  }

  find(".filters").oninput = () => { shown = PAGE; list(); };
  find(".more").onclick = () => { shown += PAGE; list(); };
  drawMap(find, hits);
  list();
}

const sections = [...document.querySelectorAll(".word")];
const started = new Set();

function show(number) {
  sections.forEach((section, n) => { section.hidden = n !== number; });
  if (!started.has(number)) start(sections[number]);
  started.add(number);
}

const chooser = document.getElementById("word");
if (chooser) chooser.onchange = () => show(chooser.selectedIndex);
show(chooser ? chooser.selectedIndex : 0);
