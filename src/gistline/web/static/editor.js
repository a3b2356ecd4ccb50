"use strict";

function termsIn(text) {
  // A comma between two digits is part of a number.
  return text.split(/(?<!\d),|,(?!\d)|[;，、]/).map((term) => term.trim()).filter(Boolean);
}

/**
 * The list of issues that the user edits. It tells `edited` the whole new list, or null for "find them afresh".
 * Rows are kept from one edit to the next, so that the briefing's changes never take away the keyboard's place.
 */
class Editor {
  #root = document.getElementById("editor");
  #list = this.#root.querySelector("ol");

  constructor(edited, undone) {
    this.edited = edited;
    this.#button("undo").onclick = undone;
    this.#button("reset").onclick = () => edited(null);
    this.#button("merge").onclick = () => this.#merge();
    this.#list.onchange = () => this.#offerMerge();

    const [form, chooser] = [this.#root.querySelector("form"), this.#root.querySelector("[type=file]")];
    form.onsubmit = (event) => {
      event.preventDefault();
      edited([...this.#issues(), { label: null, terms: termsIn(form.elements.terms.value) }]);
      form.reset();
    };
    chooser.onchange = async () => {
      const body = new FormData();
      body.append("file", chooser.files[0]);
      chooser.value = "";
      edited(await (await post("/issues", body, "Loading…")).json());
    };
  }

  show(issues, { canUndo, isEdited }) {
    const rows = Array.from(this.#list.children);
    const same = (row, issue) => JSON.stringify(row.issue) === JSON.stringify(issue);
    const kept = issues.map((issue) => {
      const place = rows.findIndex((row) => same(row, issue));
      return place < 0 ? this.#row(issue) : rows.splice(place, 1)[0];
    });
    for (const row of rows) row.remove();
    kept.forEach((row, place) => this.#list.children[place] === row || this.#list.insertBefore(row, this.#list.children[place]));
    this.#button("undo").disabled = !canUndo;
    this.#button("reset").disabled = !isEdited;
    this.#offerMerge();
  }

  #button(name) {
    return this.#root.querySelector(`[data-do=${name}]`);
  }

  #issues(rows = this.#list.children) {
    return Array.from(rows, (row) => row.issue);
  }

  #ticked() {
    return Array.from(this.#list.querySelectorAll("li:has(:checked)"));
  }

  #offerMerge() {
    this.#button("merge").disabled = this.#ticked().length < 2;
  }

  #merge() {
    const ticked = this.#issues(this.#ticked());
    const label = ticked.map((issue) => issue.label ?? issue.terms[0]).join(" + ");
    // The terms take turns, so that the first few speak for every part.
    const ranked = ticked.flatMap(({ terms }) => terms.map((term, rank) => ({ term, rank })));
    const terms = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ term }) => term))];
    const others = this.#issues().filter((issue) => !ticked.slice(1).includes(issue));
    this.edited(others.map((issue) => (issue === ticked[0] ? { label, terms } : issue)));
  }

  #row(issue) {
    const name = el("input", { value: issue.label ?? "", ariaLabel: "Label", dir: "auto", className: "label" });
    const adder = el("input", { placeholder: "+ term", ariaLabel: "Add a term", dir: "auto", className: "adder" });
    const remove = el("button", { ariaLabel: "Delete the issue", title: "Delete the issue" }, "×");
    const tick = el("input", { type: "checkbox", ariaLabel: "Tick to merge", title: "Tick to merge" });
    const chips = el("span");
    const row = el("li", { issue, role: "group" }, el("div", {}, tick, name, remove), el("p", { className: "terms" }, chips, adder));

    const chip = (term) => {
      const { terms } = row.issue;
      const button = el("button", { ariaLabel: `Remove ${term}`, disabled: terms.length < 2 }, el("bdi", {}, term));
      button.onclick = () => {
        change({ terms: terms.filter((other) => other !== term) });
        adder.focus({ preventScroll: true });
      };
      return button;
    };
    const draw = () => {
      row.ariaLabel = row.issue.label;
      name.placeholder = row.issue.terms[0] ?? "";
      chips.replaceChildren(...row.issue.terms.map(chip));
    };
    const change = (part) => {
      row.issue = { ...row.issue, ...part };
      draw();
      this.edited(this.#issues());
    };
    name.onchange = () => change({ label: name.value.trim() || null });
    adder.onchange = () => {
      const added = termsIn(adder.value);
      adder.value = "";
      if (added.length) change({ terms: [...new Set([...row.issue.terms, ...added])] });
    };
    remove.onclick = () => this.edited(this.#issues().filter((other) => other !== row.issue));
    draw();
    return row;
  }
}
