// The concordance and the map of the reports and the workbench.
// Users' text enters the page through textContent and append only.
const PAGE = 100;
const WORDS = /[\p{L}\p{N}\p{M}\u00ad]+/gu;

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

// It finds these texts in any letter case, with or without stress marks.
function pattern(texts, isWhole) {
  const letter = (c) => /[её]/i.test(c) ? "[её]" : /\s/.test(c) ? "\\s+" : c.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
  const spelt = (text) => [...text.replace(/[\u0300\u0301]/g, "").replace(/\s+/g, " ")]
    .map((c) => `${letter(c)}[\\u0300\\u0301\\u00ad]*`).join("");
  const body = texts.map(spelt).filter(Boolean).join("|");
  return body ? new RegExp(isWhole ? `(?<![\\p{L}\\p{M}])(?:${body})(?![\\p{L}\\p{M}])` : body, "giu") : null;
}

// The text as it is written, with the target, the matches and the shades laid over it.
function context(hit, sense, patterns = [], isShaded = false) {
  const text = hit.text.join("");
  const [start, end] = [hit.text[0].length, hit.text[0].length + hit.text[1].length];
  const spans = (found, offset = 0) => [...found].map((m) => [offset + m.index, offset + m.index + m[0].length]);
  const matches = patterns.flatMap((regex) => spans(text.matchAll(regex)));
  const shades = !isShaded || !hit.attention ? [] : [[0, 0], [2, end]].flatMap(([part, offset], side) =>
    spans(hit.text[part].matchAll(WORDS), offset).map((span, n) => [...span, hit.attention[side][n] ?? 0]));
  const edges = [...new Set([0, start, end, text.length, ...[...matches, ...shades].flatMap((s) => s.slice(0, 2))])]
    .sort((a, b) => a - b);
  const made = coloured(element("div", "text"), sense);
  made.dir = "auto";
  edges.slice(1).forEach((to, n) => {
    const from = edges[n];
    const holds = ([a, b]) => a <= from && to <= b;
    const piece = element(holds([start, end]) ? "mark" : "span", "", text.slice(from, to));
    const shade = shades.find(holds);
    if (matches.some(holds)) piece.classList.add("found");
    else if (shade) {
      piece.classList.add("shade");
      piece.style.setProperty("--w", shade[2]);
    }
    made.append(piece.tagName === "SPAN" && !piece.className ? piece.textContent : piece);
  });
  return made;
}

// `filters` is the one truth: the controls and the list are both drawn from it.
class Concordance {
  static blank = {query: "", sense: "", group: "", near: "", attention: false};

  constructor(root, changed) {
    Object.assign(this, {root, changed, filters: {...Concordance.blank}, shown: PAGE, hits: [], senses: [], listed: []});
    this.order = (hits) => hits;
    this.decorate = () => {};
    this.find(".query").oninput = (event) => this.set({query: event.target.value}, Boolean(this.filters.query));
    this.find(".of-sense").onchange = (event) => this.set({sense: event.target.value});
    this.find(".of-group").onchange = (event) => this.set({group: event.target.value});
    this.find(".attention").onchange = (event) => this.set({attention: event.target.checked});
    this.find(".near").onclick = () => this.set({near: ""});
    this.find(".more").onclick = () => { this.shown += PAGE; this.draw(); };
    root.addEventListener("click", (event) => {
      const chip = event.target.closest(".chip[data-word]");
      if (!chip) return;
      const {word, sense} = chip.dataset;
      this.set({...Concordance.blank, attention: this.filters.attention, near: word, sense});
      this.find(".filters").scrollIntoView();
    });
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  senseOf(hit) {
    return this.senses.find((sense) => sense.id === hit.sense);
  }

  load(hits, senses, groups) {
    Object.assign(this, {hits, senses, groups});
    this.find(".of-sense").replaceChildren(option("", "All senses"), ...senses.map((s) => option(s.id, s.label)));
    this.find(".of-group").replaceChildren(option("", "All groups"), ...groups.map((name) => option(name, name)));
    this.find(".of-group").hidden = !groups.length;
    this.find(".attention").parentElement.hidden = !hits.some((hit) => hit.attention);
    this.drawMap();
    this.draw();
  }

  set(changes, isSameStep = false) {
    this.restore({...this.filters, ...changes});
    this.changed(isSameStep);
  }

  restore(filters) {
    this.filters = {...Concordance.blank, ...filters};
    this.shown = PAGE;
    this.draw();
  }

  draw() {
    const filters = this.filters;
    if (!this.senses.some((sense) => sense.id === filters.sense)) filters.sense = "";
    if (!this.groups?.includes(filters.group)) filters.group = "";
    const {query, sense, group, near, attention} = filters;
    for (const [name, value] of [[".query", query], [".of-sense", sense], [".of-group", group]]) {
      if (this.find(name).value !== value) this.find(name).value = value;
    }
    this.find(".attention").checked = attention;
    const chips = [...this.root.querySelectorAll(".chip[data-word]")];
    for (const chip of chips) chip.ariaPressed = chip.dataset.word === near && ["", chip.dataset.sense].includes(sense);
    const chosen = chips.find((chip) => chip.dataset.word === near)?.firstChild.textContent ?? near;
    Object.assign(this.find(".near"), {hidden: !near, textContent: `near ${chosen} ✕`});

    const wanted = pattern([query.trim()], false);
    const found = this.order(this.hits.filter((hit) =>
      ["", hit.sense].includes(sense) && ["", hit.group].includes(group)
      && (!near || Object.hasOwn(hit.near, near)) && (!wanted || hit.text.join("").search(wanted) >= 0)));
    this.listed = found.slice(0, this.shown);
    this.find(".lines").replaceChildren(...this.listed.map((hit) => {
      const hitSense = this.senseOf(hit);
      const patterns = [wanted, near && pattern(hit.near[near], true)].filter(Boolean);
      const line = element(
        "div", "line",
        element("div", "label", coloured(element("span", "dot", element("bdi", "", hitSense.label)), hitSense)),
        context(hit, hitSense, patterns, attention),
        element("bdi", "note", hit.group && !hit.source.includes(hit.group) ? `${hit.group} · ${hit.source}` : hit.source),
      );
      this.decorate(line, hit);
      return line;
    }));
    this.find(".count").textContent = `${found.length} of ${this.hits.length}`;
    this.find(".more").hidden = found.length <= this.shown;
  }

  drawMap() {
    const map = this.find(".map");
    const step = Math.ceil(this.hits.length / 3000);
    map.replaceChildren(...this.hits.filter((_, n) => n % step === 0).map((hit) => {
      const circle = coloured(document.createElementNS(map.namespaceURI, "circle"), this.senseOf(hit));
      const [x, y] = hit.point;
      const attributes = {cx: 12 + 616 * x, cy: 12 + 376 * y, r: this.hits.length > 300 ? 3 : 7};
      for (const [name, value] of Object.entries(attributes)) circle.setAttribute(name, value);
      circle.onpointerenter = circle.onclick = () => this.find(".picked").replaceChildren(
        context(hit, this.senseOf(hit)), element("bdi", "note", hit.source));
      return circle;
    }));
  }
}
