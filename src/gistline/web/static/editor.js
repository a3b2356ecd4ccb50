"use strict";

const TERMS_AT_FIRST = 3;

/** Send what is typed in a field and empty it. If it is refused, it comes back to be corrected. */
async function submit(field, send) {
  const text = field.value;
  if (!text.trim()) return false;
  field.value = "";
  const accepted = await send(text);
  if (!accepted) field.value ||= text;
  return accepted;
}

/** One issue in the editor. It is updated in place, so that a change never takes away the keyboard's place. */
class IssueRow {
  tick = el("input", { type: "checkbox", ariaLabel: "Tick to merge", title: "Tick to merge" });
  #label = el("input", { ariaLabel: "Label", dir: "auto", className: "name" });
  #size = el("span", { className: "size" });
  #chips = el("span");
  #rest = el("button");
  #adder = el("input", { placeholder: "+ term", ariaLabel: "Add a term", dir: "auto", className: "adder" });
  #terms = [];
  #expanded = false;
  #typing = false;

  constructor(key, edit) {
    Object.assign(this, { key, edit });
    const remove = el("button", { ariaLabel: "Delete", title: "Delete" }, "×");
    const head = el("div", {}, this.tick, this.#label, this.#size, remove);
    this.node = el("li", {}, head, el("p", { className: "chips" }, this.#chips, this.#rest, this.#adder));

    this.#label.oninput = () => (this.#typing = true);
    this.#label.onblur = () => void (this.#typing = false);
    this.#label.onchange = () => {
      this.#typing = false;
      edit(edits.rename(key, this.#label.value));
    };
    this.#adder.onchange = async () => {
      if (await submit(this.#adder, (text) => edit(edits.addTerms(key, text)))) this.#expand();
    };
    this.#rest.onclick = () => {
      this.#expand();
      this.#chips.children[TERMS_AT_FIRST].focus();
    };
    onSingleClick(remove, () => {
      (this.node.nextElementSibling ?? this.node.previousElementSibling)?.querySelector("input").focus({ preventScroll: true });
      edit(edits.remove(key));
    });
  }

  /** `outcome` is what the briefing made of the issue, if there is a briefing of it. */
  show({ label, terms: stated }, outcome) {
    const terms = shownTerms(stated);
    if (!this.#typing) this.#label.value = label ?? "";
    this.#label.title = this.#label.placeholder = outcome?.label ?? terms[0];
    this.#size.textContent = outcome?.size ?? "";
    if (JSON.stringify(terms) === JSON.stringify(this.#terms)) return;
    this.#terms = terms;
    this.#drawTerms();
  }

  #expand() {
    this.#expanded = true;
    this.#drawTerms();
  }

  #drawTerms() {
    const shown = this.#expanded ? this.#terms : this.#terms.slice(0, TERMS_AT_FIRST);
    this.#chips.replaceChildren(...shown.map((term) => this.#chip(term)));
    this.#rest.textContent = `${this.#terms.length - shown.length} more`;
    this.#rest.hidden = shown.length === this.#terms.length;
  }

  #chip(term) {
    const chip = el("button", { ariaLabel: `Remove ${term}`, disabled: this.#terms.length < 2 }, el("bdi", {}, term));
    onSingleClick(chip, () => {
      this.#adder.focus({ preventScroll: true });
      this.edit(edits.removeTerm(this.key, term));
    });
    return chip;
  }
}

/** The list of issues. It hands `edit` one of `edits`, and is told whether that was accepted. */
class Editor {
  #root = byId("editor");
  #list = this.#root.querySelector("ol");
  #rows = new Map();

  /** `load` takes a form with an issues file. `others()` gives other documents' records, and `adopt` takes one over. */
  constructor({ edit, undo, load, others, adopt }) {
    this.edit = edit;
    this.#button("undo").onclick = () => void undo();
    this.#button("reset").onclick = () => void edit(edits.reset());
    this.#button("merge").onclick = () => this.#merge();
    this.#list.onchange = () => this.#offerMerge();

    const form = this.#root.querySelector("form");
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (!(await submit(form.elements.terms, (text) => edit(edits.add(text))))) return;
      this.#list.lastElementChild.scrollIntoView({ block: "nearest" });
    };
    const menu = byId("lists");
    const chooser = menu.querySelector("[type=file]");
    chooser.onchange = () => {
      const body = new FormData();
      body.append("file", chooser.files[0]);
      chooser.value = "";
      menu.hidePopover();
      load(body);
    };
    menu.addEventListener("beforetoggle", ({ newState }) => newState === "open" && this.#offer(others(), adopt, menu));
  }

  show(issues, outcomes, { canUndo, isEdited }) {
    const rows = new Map(issues.map(({ key }) => [key, this.#rows.get(key) ?? new IssueRow(key, this.edit)]));
    for (const [key, row] of this.#rows) if (!rows.has(key)) row.node.remove();
    this.#rows = rows;
    issues.forEach((issue, place) => {
      const row = rows.get(issue.key);
      row.show(issue, outcomes[place]);
      if (this.#list.children[place] !== row.node) this.#list.insertBefore(row.node, this.#list.children[place] ?? null);
    });
    for (const [name, enabled] of [["undo", canUndo], ["reset", isEdited]]) {
      // A button that is disabled would leave the keyboard nowhere.
      if (!enabled && this.#button(name) === document.activeElement) this.#root.querySelector("summary").focus();
      this.#button(name).disabled = !enabled;
    }
    this.#offerMerge();
  }

  #button(name) {
    return this.#root.querySelector(`[data-do=${name}]`);
  }

  #ticked() {
    return Array.from(this.#rows.values()).filter(({ tick }) => tick.checked);
  }

  #offerMerge() {
    this.#button("merge").disabled = this.#ticked().length < 2;
  }

  #merge() {
    const ticked = this.#ticked();
    for (const { tick } of ticked) tick.checked = false;
    ticked[0].tick.focus({ preventScroll: true });
    this.#offerMerge();
    this.edit(edits.merge(ticked.map(({ key }) => key)));
  }

  #offer(records, adopt, menu) {
    const buttons = records.map((record) => {
      const labels = record.issues.map(({ label, terms }) => label ?? unmarked(terms[0])).join(", ");
      const button = el("button", {}, record.name ?? counted(record.issues.length, "issue"), " ", el("small", {}, labels));
      button.onclick = () => {
        menu.hidePopover();
        adopt(record);
      };
      return button;
    });
    const heading = records.length ? [el("p", { className: "kicker" }, "Use edits saved in this browser")] : [];
    byId("elsewhere").replaceChildren(...heading, ...buttons);
  }
}
