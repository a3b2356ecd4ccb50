"use strict";

/** As many as fit on one line of the side panel. */
const TERMS_AT_FIRST = 3;
const isFindingBox = (box) => box.closest(".its-findings") !== null;

/** Send what is typed in a field and empty it. If it is refused, it comes back to be corrected. */
async function submit(field, send) {
  const text = field.value;
  if (!text.trim()) return false;
  field.value = "";
  const accepted = await send(text);
  if (!accepted) field.value ||= text;
  return accepted;
}

/** A field for a label, which keeps what is being typed while the list is updated. */
class LabelField {
  #typing = false;
  #label = "";

  constructor(ariaLabel, rename) {
    this.node = el("input", { ariaLabel, dir: "auto", className: "name" });
    this.node.oninput = () => (this.#typing = true);
    this.node.onblur = () => void (this.#typing = false);
    this.node.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.node.value = this.#label;
    });
    this.node.onchange = () => {
      this.#typing = false;
      rename(this.node.value);
    };
  }

  show(label, fallback) {
    this.#label = label ?? "";
    if (!this.#typing) this.node.value = this.#label;
    this.node.title = this.node.placeholder = fallback;
  }
}

/** Make a list's children the nodes of some rows, by key, and leave those that stay where they are. */
function placeRows(list, before, keys, made) {
  const rows = new Map(keys.map((key) => [key, before.get(key) ?? made(key)]));
  for (const [key, row] of before) if (!rows.has(key)) row.node.remove();
  Array.from(rows.values()).forEach(({ node }, place) => list.children[place] === node || list.insertBefore(node, list.children[place] ?? null));
  return rows;
}

/** A theme's findings, folded away under it. */
class FindingList {
  #summary = el("summary");
  #list = el("div");
  #adder = el("input", { placeholder: "+ finding, as a sentence", ariaLabel: "Add a finding", dir: "auto", className: "adder" });
  #rows = new Map();
  node = el("details", { className: "its-findings" }, this.#summary, this.#list, this.#adder);

  constructor(key, edit) {
    Object.assign(this, { key, edit });
    this.#adder.onchange = () => submit(this.#adder, (text) => edit(edits.addFinding(key, text)));
  }

  /** `sizes` has the count of each by its id, and is missing where the issues are not themes of feedback. */
  show(points, sizes) {
    this.node.hidden = !sizes;
    this.#summary.textContent = points.length ? counted(points.length, "finding") : "No findings";
    this.#rows = placeRows(this.#list, this.#rows, sizes ? points.map(({ id }) => id) : [], (id) => this.#row(id));
    for (const { id, label } of sizes ? points : []) {
      this.#rows.get(id).label.show(label, label);
      this.#rows.get(id).size.textContent = sizes[id];
    }
  }

  #row(id) {
    const label = new LabelField("Finding", (text) => this.edit(edits.renameFinding(this.key, id, text)));
    const tick = el("input", { type: "checkbox", value: id, ariaLabel: "Merge this finding", title: "Tick to merge" });
    const size = el("span", { className: "size" });
    const remove = el("button", { ariaLabel: "Delete the finding", title: "Delete the finding" }, "×");
    onSingleClick(remove, () => {
      this.#summary.focus({ preventScroll: true });
      this.edit(edits.removeFinding(this.key, id));
    });
    return { label, size, node: el("div", { className: "line" }, tick, label.node, size, remove) };
  }
}

/** One issue in the editor. It is updated in place, so that a change never takes away the keyboard's place. */
class IssueRow {
  #label = new LabelField("Label", (text) => this.edit(edits.rename(this.key, text)));
  #findings;
  #size = el("span", { className: "size" });
  #chips = el("span");
  #rest = el("button");
  #adder = el("input", { placeholder: "+ term", ariaLabel: "Add a term", dir: "auto", className: "adder" });
  #terms = [];
  #canLoseAll = false;
  #expanded = false;

  constructor(key, edit) {
    Object.assign(this, { key, edit });
    const tick = el("input", { type: "checkbox", value: key, ariaLabel: "Tick to merge", title: "Tick to merge" });
    const remove = el("button", { ariaLabel: "Delete", title: "Delete" }, "×");
    const head = el("div", { className: "line" }, tick, this.#label.node, this.#size, remove);
    this.#findings = new FindingList(key, edit);
    this.node = el("li", {}, head, el("p", { className: "chips" }, this.#chips, this.#rest, this.#adder), this.#findings.node);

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
  show(issue, outcome) {
    const terms = wordsOf(issue);
    this.#label.show(issue.label, outcome?.label ?? labelFor(issue));
    this.#size.textContent = outcome?.size ?? "";
    this.#findings.show(issue.points ?? [], outcome?.findings);
    if (this.#rest.textContent && same([terms, hasMeaning(issue)], [this.#terms, this.#canLoseAll])) return;
    [this.#terms, this.#canLoseAll] = [terms, hasMeaning(issue)];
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
    const chip = el("button", { ariaLabel: `Remove ${term}`, disabled: this.#terms.length < 2 && !this.#canLoseAll }, el("bdi", {}, term));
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
  constructor({ edit, mergeFindings, undo, load, others, adopt }) {
    Object.assign(this, { edit, mergeFindings });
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
    this.#rows = placeRows(this.#list, this.#rows, issues.map(({ key }) => key), (key) => new IssueRow(key, this.edit));
    issues.forEach((issue, place) => this.#rows.get(issue.key).show(issue, outcomes[place]));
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

  /** The ticked boxes, if they are of two or more issues or else of two or more findings. */
  #ticked() {
    const boxes = Array.from(this.#list.querySelectorAll(":checked"));
    const areFindings = new Set(boxes.map(isFindingBox));
    return boxes.length > 1 && areFindings.size === 1 ? boxes : [];
  }

  #offerMerge() {
    this.#button("merge").disabled = !this.#ticked().length;
  }

  #merge() {
    const ticked = this.#ticked();
    const values = ticked.map(({ value }) => value);
    for (const box of ticked) box.checked = false;
    ticked[0].focus({ preventScroll: true });
    this.#offerMerge();
    if (isFindingBox(ticked[0])) this.mergeFindings(values);
    else this.edit(edits.merge(values));
  }

  #offer(records, adopt, menu) {
    const buttons = records.map((record) => {
      const labels = record.issues.map(labelFor).join(", ");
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
