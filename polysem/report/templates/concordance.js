// The concordance of the reports and the workbench.
{% include "elements.js" %}

{% include "search.js" %}

{% include "context.js" %}

{% include "orders.js" %}

{% include "map.js" %}

const SELECTS = {sense: ".of-sense", group: ".of-group", source: ".of-source", order: ".order"};
const textOf = (hit) => hit.file ?? hit.source.replace(/(^|, )(line|row) \d+$/, "");

// `filters` is the one truth: the controls and the list are both drawn from it.
class Concordance {
  static blank = {query: "", sense: "", group: "", source: "", near: "", order: "", attention: false};
  pageSize = 100;
  orders = ORDERS;  // the first is the default
  filters = {...Concordance.blank};
  hits = [];
  senses = [];
  groups = [];
  listed = [];
  lines = new Map();  // of the listed hits

  constructor(root, changed) {
    Object.assign(this, {root, changed});
    this.find(".query").oninput = (event) => this.set({query: event.target.value}, Boolean(this.filters.query));
    for (const [name, select] of Object.entries(SELECTS)) this.find(select).onchange = (event) => this.set({[name]: event.target.value});
    this.find(".attention").onchange = (event) => this.set({attention: event.target.checked});
    this.find(".near").onclick = () => this.set({near: ""});
    this.find(".more").onclick = () => this.showMore();
    root.addEventListener("click", (event) => {
      const chip = event.target.closest(".chip[data-word]");
      if (!chip) return;
      const {attention, order} = this.filters;
      this.set({...Concordance.blank, attention, order, near: chip.dataset.word, sense: chip.dataset.sense});
      this.find(".filters").scrollIntoView({block: "nearest"});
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
    for (const hit of hits) Object.assign(hit, {file: textOf(hit), whole: hit.text.join("")});
    const sources = [...new Set(hits.map((hit) => hit.file))].filter(Boolean).sort(collator.compare);
    offer(this.find(".of-source"), [["", "All sources"], ...sources.map((name) => [name, name])]);
    this.find(".of-source").hidden = sources.length < 2;
    this.find(".attention").parentElement.hidden = !hits.some((hit) => hit.attention);
    this.sorted = {};
    this.restore(this.filters);
    this.drawMap();
  }

  // After an edit, the lines keep their order and their elements.
  relabel(senses, groups) {
    Object.assign(this, {senses, groups});
    this.draw();
    this.drawMap();
  }

  set(changes, isSameStep = false) {
    this.restore({...this.filters, ...changes});
    this.changed(isSameStep);
  }

  restore(filters) {
    this.filters = {...Concordance.blank, ...filters};
    const offered = Object.entries(this.orders).filter(([, order]) => order.isOffered?.(this.hits) ?? true);
    const [name, order] = offered.find(([name]) => name === this.filters.order) ?? offered[0];
    offer(this.find(".order"), offered.map(([name, {label}]) => [name, label]));
    this.filters.order = name;
    this.ordered = name in ORDERS ? this.sorted[name] ??= order.sorted(this.hits) : order.sorted(this.hits);
    this.shown = this.pageSize;
    this.lines.clear();
    this.draw();
  }

  showMore() {
    this.shown += this.pageSize;
    this.draw();
  }

  draw() {
    this.drawControls();
    const {query, sense, group, source, near} = this.filters;
    const wanted = pattern([query.trim()], false);
    const found = this.ordered.filter((hit) =>
      (!sense || hit.sense === sense) && (!group || hit.group === group) && (!source || hit.file === source)
      && (!near || Object.hasOwn(hit.near, near)) && (!wanted || hit.whole.search(wanted) >= 0));
    this.listed = found.slice(0, this.shown);
    this.lines = new Map(this.listed.map((hit) => [hit, this.lines.get(hit) ?? this.line(hit, wanted)]));
    for (const [hit, line] of this.lines) this.label(line, hit);
    this.place([...this.lines.values()]);
    this.find(".count").textContent = `${numeral(found.length)} of ${numeral(this.hits.length)}`;
    this.find(".more").hidden = found.length <= this.shown;
  }

  drawControls() {
    const filters = this.filters;
    offer(this.find(".of-sense"), [["", "All senses"], ...this.senses.map((sense) => [sense.id, sense.label])]);
    offer(this.find(".of-group"), [["", "All groups"], ...this.groups.map((name) => [name, name])]);
    this.find(".of-group").hidden = !this.groups.length;
    for (const [name, selector] of Object.entries(SELECTS)) {
      const select = this.find(selector);
      if (![...select.options].some((choice) => choice.value === filters[name])) filters[name] = "";
      select.value = filters[name];
    }
    if (this.find(".query").value !== filters.query) this.find(".query").value = filters.query;
    this.find(".attention").checked = filters.attention;
    const chips = [...this.root.querySelectorAll(".chip[data-word]")];
    for (const chip of chips) chip.ariaPressed = chip.dataset.word === filters.near && ["", chip.dataset.sense].includes(filters.sense);
    const chosen = chips.find((chip) => chip.dataset.word === filters.near)?.firstChild.textContent ?? filters.near;
    Object.assign(this.find(".near"), {hidden: !filters.near, textContent: `near ${chosen} ✕`});
  }

  // A line that stays is not touched, so it keeps the focus.
  place(lines) {
    const [list, kept] = [this.find(".lines"), new Set(lines)];
    for (const line of [...list.children]) if (!kept.has(line)) line.remove();
    let next = list.firstChild;
    for (const line of lines) {
      if (line === next) next = next.nextSibling;
      else list.insertBefore(line, next);
    }
  }

  line(hit, wanted) {
    const {near, attention} = this.filters;
    const patterns = [wanted, near && pattern(hit.near[near], true)].filter(Boolean);
    const opener = Object.assign(element("button", "open note", element("bdi", "", hit.source || "Passage")),
      {title: `Read the passage: ${hit.source}`, ariaExpanded: false});
    const line = element("div", "line",
      element("div", "label", element("span", "dot", element("bdi"))), alignedText(hit, patterns, attention), opener);
    opener.onclick = () => this.toggle(line, hit, patterns);
    line.querySelector(".text").ondblclick = () => opener.click();
    return line;
  }

  label(line, hit) {
    const [sense, name] = [this.senseOf(hit), line.querySelector(".dot bdi")];
    coloured(line, sense);
    if (name.textContent !== sense.label) name.textContent = name.title = sense.label;
  }

  async toggle(line, hit, patterns) {
    const passage = line.querySelector(".passage");
    line.querySelector(".open").ariaExpanded = !passage;
    if (passage) return passage.remove();
    const source = [hit.source, ...new Set([hit.date, hit.group].filter((part) => part && !hit.source.includes(part)))].join(" · ");
    const opened = line.appendChild(element("div", "passage", runningText(hit, patterns, this.filters.attention), element("bdi", "note", source)));
    const text = await this.widerText(hit);
    if (text) opened.firstChild.replaceWith(runningText({text}, patterns));
  }

  // A report holds no more of a text than its line.
  async widerText() {
    return null;
  }

  drawMap() {
    if (!this.find(".map").closest("details:not([open])")) drawMap(this.root, this.hits, (hit) => this.senseOf(hit));
  }
}
