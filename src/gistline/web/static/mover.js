"use strict";

/** The Move button beside each entry of a list in the pane, and the dialog that asks where its document belongs. */
class Mover {
  #dialog = connectDialog(byId("mover"));

  /** `issues()` gives each issue's { key, label }. `move(id, into, outOf)` takes a document's id and lists of those. */
  constructor({ issues, move }) {
    Object.assign(this, { issues, move });
  }

  /** An entry has its document's id, and the places of the issues that hold it, only where it can be moved. */
  button(entry) {
    if (entry.id === undefined) return null;
    const button = el("button", { className: "row-action", ariaHasPopup: "dialog", ariaLabel: `Move ${entry.cite[0]}` }, "Move");
    button.onclick = () => this.#open(entry, button);
    return button;
  }

  #open({ id, text, issues: places }, button) {
    const choices = this.issues().map((issue, place) => {
      const held = places.includes(place);
      return { ...issue, held, box: el("input", { type: "checkbox", checked: held }) };
    });
    choices.sort((one, other) => other.held - one.held);
    this.#dialog.querySelector("blockquote").textContent = text.join("");
    this.#dialog.querySelector(".choices").replaceChildren(...choices.map(({ box, label }) => el("label", {}, box, el("bdi", {}, label))));
    this.#dialog.onsubmit = async (event) => {
      event.preventDefault();
      this.#dialog.close();
      const changed = choices.filter(({ box, held }) => box.checked !== held);
      const place = moveButtons().indexOf(button);
      if (!changed.length || !(await this.move(id, changed.filter(({ held }) => !held), changed.filter(({ held }) => held)))) return;
      // The list is drawn anew, and the keyboard goes on from where it was.
      (moveButtons()[place] ?? moveButtons().at(-1))?.focus();
    };
    this.#dialog.showModal();
  }
}

const moveButtons = () => Array.from(document.querySelectorAll(".row-action"));
