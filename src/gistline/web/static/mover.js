"use strict";

/** The Move button beside each entry of a list in the pane, and the dialog that asks where its document belongs. */
class Mover {
  #dialog = connectDialog(byId("mover"));

  /** `issues()` gives each issue's { key, label, points }. `move(document, into, outOf, staying)` takes lists of { key, label }. */
  constructor({ issues, move }) {
    Object.assign(this, { issues, move });
  }

  /** An entry has its document's id, and the ids of the issues and findings that hold it, only where it can be moved. */
  button(entry) {
    if (entry.id === undefined) return null;
    const button = el("button", { className: "row-action", ariaHasPopup: "dialog", ariaLabel: `Move ${entry.cite[0]}` }, "Move");
    button.onclick = () => this.#open(entry, button);
    return button;
  }

  /** An issue's box and those of its findings. A row that makes a finding is in its theme. */
  #group({ id, key, label, points = [] }, holders) {
    const choice = (code, held) => ({ ...code, held, box: el("input", { type: "checkbox", checked: held }) });
    const theme = choice({ key, label }, holders.includes(id));
    const findings = points.map((point) => choice({ key: point.id, label: point.label }, holders.includes(point.id)));
    const line = ({ box, label: words }) => el("label", {}, box, el("bdi", {}, words));
    const under = el("div", { hidden: !theme.held }, findings.map(line));
    theme.box.onchange = () => {
      under.hidden = !theme.box.checked;
      for (const { box, held } of findings) box.checked = held && theme.box.checked;
    };
    return { theme, findings, node: el("div", {}, line(theme), under) };
  }

  #open({ id, aliases, whole, issues: holders }, button) {
    const groups = this.issues().map((issue) => this.#group(issue, holders));
    // What holds it comes first, so that it can be unticked without scrolling.
    const ticks = ({ theme, findings }) => theme.held + findings.some(({ held }) => held);
    groups.sort((one, other) => ticks(other) - ticks(one));
    this.#dialog.querySelector("blockquote").textContent = whole;
    this.#dialog.querySelector(".choices").replaceChildren(...groups.map(({ node }) => node));
    this.#dialog.onsubmit = async (event) => {
      event.preventDefault();
      this.#dialog.close();
      const changed = groups.flatMap(({ theme, findings }) => [theme, ...findings]).filter(({ box, held }) => box.checked !== held);
      const [into, outOf] = [changed.filter(({ held }) => !held), changed.filter(({ held }) => held)];
      // A finding may have been all that kept the row in a theme that is still ticked.
      const staying = groups.filter(({ theme, findings }) => theme.held && theme.box.checked && findings.some((each) => outOf.includes(each)));
      const place = moveButtons().indexOf(button);
      if (!changed.length || !(await this.move({ id, aliases }, into, outOf, staying.map(({ theme }) => theme)))) return;
      // The list is drawn anew, and the keyboard goes on from where it was.
      (moveButtons()[place] ?? moveButtons().at(-1))?.focus();
    };
    this.#dialog.showModal();
  }
}

const moveButtons = () => Array.from(document.querySelectorAll(".row-action"));
