// The workbench's concordance, in which a line is current and others may be ticked.
const DRAGGED_USES = "text/x-uses";
const ascending = (keyOf) => (hits) => hits.toSorted((one, other) => keyOf(one) - keyOf(other));

class EditableConcordance extends Concordance {
  pageSize = 30;  // more come as the list is scrolled
  ticked = new Set();  // always of the listed hits
  saving = new Map();  // of a hit, the move that is on its way to the server
  current = null;
  orders = {
    doubt: {label: "Least certain first", sorted: ascending((hit) => desk.view.certainty[hit.number] + 100 * hit.isHeld)},
    ...ORDERS,
    mine: {label: "Checked by you first", sorted: ascending((hit) => -hit.isHeld)},
    new: {label: "New uses first", sorted: ascending((hit) => -hit.isNew), isOffered: (hits) => hits.some((hit) => hit.isNew)},
    like: {label: "", sorted: ascending((hit) => -desk.likeness[hit.number]), isOffered: () => Boolean(desk.likeness)},
  };

  restore(filters) {
    super.restore(filters);
    this.sortedAt = desk.view.version;
    $("#resort").hidden = true;
  }

  relabel(senses, groups) {
    const [place, line] = [this.listed.indexOf(this.current), this.lines.get(this.current)];
    const [top, hadFocus] = [line?.getBoundingClientRect().top, line?.contains(document.activeElement)];
    super.relabel(senses, groups);
    $("#resort").hidden = !["doubt", "mine"].includes(this.filters.order) || this.sortedAt === desk.view.version;
    if (line?.isConnected) scrollBy(0, line.getBoundingClientRect().top - top);
    else if (hadFocus) this.lines.get(this.listed[place] ?? this.listed.at(-1))?.focus({preventScroll: true});
  }

  draw() {
    super.draw();
    for (const hit of this.ticked) if (!this.lines.has(hit)) this.ticked.delete(hit);
    if (!this.lines.has(this.current)) this.current = null;
    this.drawChoice();
  }

  line(hit, wanted) {
    const line = super.line(hit, wanted);
    const box = Object.assign(element("input"), {type: "checkbox", tabIndex: -1, ariaLabel: "Tick this line"});
    box.onchange = () => {
      this.ticked[box.checked ? "add" : "delete"](hit);
      line.focus({preventScroll: true});
      this.drawChoice();
    };
    line.addEventListener("focusin", () => {
      this.current = hit;
      this.drawChoice();
    });
    line.querySelector(".open").tabIndex = -1;
    line.firstChild.prepend(box);
    line.firstChild.append(element("span", "tag"));
    line.firstChild.draggable = true;
    line.firstChild.ondragstart = (event) => event.dataTransfer.setData(DRAGGED_USES,
      JSON.stringify((this.ticked.has(hit) ? [...this.ticked] : [hit]).map(({number}) => number)));
    return line;
  }

  label(line, hit) {
    super.label(line, hit);
    const [tag, text] = [line.querySelector(".tag"), this.saving.has(hit) ? "saving" : hit.isHeld ? "yours" : hit.isNew ? "new" : ""];
    if (tag.textContent !== text) tag.textContent = text;
  }

  senseOf(hit) {
    return super.senseOf(this.saving.get(hit) ?? hit) ?? super.senseOf(hit);
  }

  // The lines show their new sense at once, and their old one again if the edit fails.
  async showSaving(hits, sense, saved) {
    const move = {sense};
    const relabel = () => { for (const hit of hits) if (this.lines.has(hit)) this.label(this.lines.get(hit), hit); };
    for (const hit of hits) this.saving.set(hit, move);
    relabel();
    await saved.finally(() => {
      for (const hit of hits) if (this.saving.get(hit) === move) this.saving.delete(hit);
      relabel();
    });
  }

  drawChoice() {
    for (const [hit, line] of this.lines) {
      line.classList.toggle("current", hit === this.current);
      line.classList.toggle("chosen", line.querySelector("input").checked = this.ticked.has(hit));
      line.tabIndex = hit === (this.current ?? this.listed[0]) ? 0 : -1;
    }
    $("#current").replaceChildren(
      this.ticked.size ? element("div", "", `${counted(this.ticked.size, "line")} ticked. The buttons above act on the ticked lines. `, button("Untick all", () => this.untick(), "link"))
      : this.current ? coloured(runningText(this.current), this.senseOf(this.current))
      : element("span", "note", this.listed.length ? "Choose a line below to read it here, then choose its sense above." : "No line fits the search and the filters."));
    const [panel, keyword] = [$("#current"), $("#current mark")];
    if (keyword) panel.scrollTop = keyword.offsetTop + (keyword.offsetHeight - panel.clientHeight) / 2;
  }

  untick() {
    this.ticked.clear();
    this.drawChoice();
  }

  // The lines that a command acts on.
  chosen() {
    if (!this.ticked.size && !this.current) throw new Error("Choose a line first.");
    return this.ticked.size ? [...this.ticked] : [this.current];
  }

  goTo(place) {
    if (place >= this.listed.length && !this.find(".more").hidden) this.showMore();
    const line = this.lines.get(this.listed[Math.max(0, Math.min(place, this.listed.length - 1))]);
    line?.focus({preventScroll: true});
    line?.scrollIntoView({block: "nearest"});
  }

  step(by) {
    this.goTo(this.listed.indexOf(this.current) + by);
  }

  async widerText(hit) {
    let text = null;
    await reported(async () => { ({text} = await call("/work/passage", {word: desk.word, use: hit.number})); });
    return text;
  }
}

const list = new EditableConcordance($("#word"), (isSameStep) => remember(isSameStep));

new IntersectionObserver(([{isIntersecting}]) => { if (isIntersecting) list.showMore(); }, {rootMargin: "100px"}).observe($("#word .more"));

async function sortByLikeness(to, label) {
  desk.likeness = await job("/work/likeness", {word: desk.word, to});
  list.orders.like.label = label;
  list.set({order: "like"});
  list.goTo(0);
}

$("#resort").onclick = () => {
  list.restore(list.filters);
  list.goTo(0);
};
