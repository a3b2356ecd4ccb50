"use strict";

/** One name a line. On a single line, commas part the names. */
function themeNames(text) {
  const names = text.trim().split(text.trim().includes("\n") ? "\n" : /[,;，、]/).map((name) => name.trim()).filter(Boolean);
  const bad = names.length ? names.find((name) => !isTerm(name)) : text;
  if (bad !== undefined) throw new Error(`“${bad}” has no letter or digit; type one theme on each line.`);
  return [...new Set(names)];
}

/** The form for the user's own themes. */
class Themes {
  #form = byId("themes").querySelector("form");
  #shown;

  /** `use` takes what was typed, or null for the themes that are found. */
  constructor(use) {
    const { names, drop } = this.#form.elements;
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      use(names.value);
    };
    drop.onclick = () => {
      names.focus();
      use(null);
    };
  }

  clear() {
    this.#form.reset();
    this.#shown = "";
    byId("themes").open = false;
  }

  /** What is being typed stays until the themes in force change. */
  show(themes) {
    const { names, drop } = this.#form.elements;
    const text = themes?.join("\n") ?? "";
    if (text !== this.#shown) {
      names.value = this.#shown = text;
      if (themes) byId("themes").open = true;
    }
    drop.hidden = !themes;
  }
}
