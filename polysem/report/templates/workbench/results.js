// A form's result, which is marked as old once the form no longer says what was asked.
class FormResult {
  constructor(section, fetchAnswer, draw) {
    const form = section.querySelector("form");
    const fields = () => Object.fromEntries(new FormData(form));
    [this.result, this.warning] = [section.querySelector(".result"), section.querySelector(".is-old")];
    form.oninput = () => this.mark(JSON.stringify(fields()) !== this.question);
    form.onsubmit = shown(async () => {
      const asked = this.latest = fields();
      this.clear();
      const answer = await fetchAnswer(asked);
      if (asked !== this.latest) return;
      draw(answer, asked);
      this.question = JSON.stringify(asked);
      this.result.hidden = false;
      form.oninput();
    });
  }

  mark(isOld) {
    this.warning.hidden = !isOld || this.result.hidden;
    this.result.classList.toggle("old", isOld);
  }

  // Something that the result rests on has changed.
  age() {
    this.question = null;
    this.mark(true);
  }

  clear() {
    this.result.hidden = this.warning.hidden = true;
  }
}

new FormResult($("#compare"),
  ({first, second, word, other}) => {
    if (![first, second, word].every((text) => text.trim())) throw new Error("Fill in both texts and the word.");
    return call("/v1/compare", {first, second, word: [word, other.trim() || word]});
  },
  ({same, probability}) => $("#verdict").replaceChildren(element("b", "", same ? "The same sense." : "Different senses."),
    ` The probability that it is the same is ${Math.round(100 * probability)}%.`));

const ranking = new FormResult($("#change"),
  async ({by, groups, words}) => {
    const listed = words.split(/[,،，、;]/).map((word) => word.trim()).filter(Boolean);
    await editsDone();
    return withDates(() => job("/work/change", {by, groups: groups.trim() || null, words: listed, date_order: project.dateOrder}));
  },
  (html) => { $("#ranking").innerHTML = html; });
