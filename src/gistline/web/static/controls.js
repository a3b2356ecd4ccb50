"use strict";

const DEFAULT_SETTINGS = { unit: "words", method: "auto" };
const METHOD_NAMES = { auto: "Automatic", "concept-space": "concept-space (Tang’s method)" };
/** The settings that are not sent under their own names, as they stand. */
const TRANSLATED = ["budget", "unit", "stop_words", "replace", "watch"];

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const labelOf = (field) => field.labels[0].firstChild.data;

/**
 * The settings. A field's `data-for` lists the views that it serves, and `data-own` says that only some methods
 * honour it. Where it does not apply, it is hidden and not sent.
 */
class Controls {
  #form = byId("controls");
  #fields = this.#form.elements;
  /** For each field, the value that was last shown or sent. Anything else in it is still being typed. */
  #known = new Map();
  /** Each way to tell what is new: its value, and its words for news and for feedback. */
  #updates = [];

  /**
   * `methods` gives, for each kind of result, each method's name and the options of its own.
   * `change` takes a setting's name and value, and says whether it was accepted.
   */
  constructor(methods, change) {
    this.methods = methods;
    const send = async (field) => {
      const [before, value] = [this.#known.get(field), valueOf(field)];
      if (!field.validity.valid) {
        this.#set(field, before);
        return showError(new Error(`${labelOf(field)} cannot be ${value || "that"}; give ${field.dataset.wants}.`));
      }
      if (value === before) return;
      this.#known.set(field, value);
      if (!(await change(field.name, value)) && valueOf(field) === value) this.#set(field, before);
    };
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    for (const field of this.#fields) {
      field.addEventListener("change", () => send(field));
      // The cross that empties a search field sets off no change.
      field.addEventListener("search", () => send(field));
      field.addEventListener("keydown", (event) => {
        if (event.isComposing) return;
        // A form with several fields and no button ignores Enter.
        if (event.key === "Enter") send(field);
        if (event.key !== "Escape" || field.matches("select")) return;
        // Escape takes back what is being typed. Left to the browser, it would empty a field whose setting still holds.
        event.preventDefault();
        this.#set(field, this.#known.get(field));
      });
    }
  }

  /** Offer the columns and periods that a workspace can be compared by, and its ways to tell what is new. */
  offer({ comparisons, periods, updates }) {
    this.#updates = [["", "everything", "everything"], ...updates];
    this.#fields.known.replaceChildren(...this.#updates.map(([value]) => el("option", { value })));
    const group = (label, names) => (names.length ? [el("optgroup", { label }, names.map((value) => el("option", { value }, value)))] : []);
    this.#fields.by.replaceChildren(el("option", { value: "" }, "Automatic"), ...group("Columns", comparisons), ...group("Time", periods));
  }

  /** Show the settings of one kind of result. For feedback, what is new is a comparison of two periods. */
  show(kind, saved, isFeedback) {
    const { method, by, known, watch } = this.#fields;
    for (const [value, news, feedback] of this.#updates) {
      const words = isFeedback && kind === "brief" ? feedback : news;
      Array.from(known.options).find((option) => option.value === value).textContent = words[0].toUpperCase() + words.slice(1);
    }
    const values = this.#values(saved);
    if (method.dataset.kind !== kind) {
      method.replaceChildren(...Object.keys(this.methods[kind] ?? {}).map((value) => el("option", { value }, METHOD_NAMES[value] ?? value)));
      method.dataset.kind = kind;
    }
    for (const field of this.#fields) {
      const typing = field === document.activeElement && !field.matches("select") && valueOf(field) !== this.#known.get(field);
      if (!typing) this.#set(field, values[field.name]);
      field.labels[0].hidden = !this.#applies(field, kind, saved) || ([by, known].includes(field) && field.length < 2);
    }
    if (isFeedback && kind !== "brief" && !values.known) known.labels[0].hidden = true;
    if (isFeedback && !values.watch) watch.labels[0].hidden = true;
  }

  /** Settings as the library's options. */
  options(kind, saved) {
    const values = this.#values(saved);
    const options = {};
    if (values.budget) options[values.unit] = Number(values.budget);
    const words = values.stop_words?.match(/[^\s,;，、]+/g);
    if (words || values.replace) options[values.replace ? "stop_words" : "extra_stop_words"] = words ?? [];
    const subjects = (values.watch ?? "").split(/[,;，、]/).map((subject) => subject.trim()).filter(Boolean);
    if (subjects.length && this.#applies(this.#fields.watch, kind, saved)) options.watch = subjects;
    for (const field of this.#fields) {
      const value = !TRANSLATED.includes(field.name) && this.#applies(field, kind, saved) && values[field.name]?.trim();
      if (value) options[field.dataset.option ?? field.name] = field.type === "number" ? Number(value) : value;
    }
    // The field then holds the story's name, which is not to be searched for.
    return values.followed ? { ...options, query: undefined, followed: values.followed } : options;
  }

  /** Whether the chosen method takes an option that not all do. */
  honours(kind, saved, option) {
    return Boolean(this.methods[kind]?.[saved?.method ?? DEFAULT_SETTINGS.method]?.includes(option));
  }

  /** Says which of the user's settings the chosen method leaves out, if any. */
  unused(kind, saved, hasThemes) {
    const values = this.#values(saved);
    const isDropped = (name) => this.honours(kind, {}, name) && !this.honours(kind, saved, name);
    const dropped = Array.from(this.#fields).filter(({ name }) => isDropped(name) && values[name]?.trim());
    const names = dropped.map((field) => labelOf(field) + (field.matches("select") ? "" : ` “${values[field.name]}”`));
    if (hasThemes && isDropped("themes")) names.push("Your own themes");
    return names.length ? `The method ${values.method} cannot use ${names.join(" or ")}, so this result ignores that.` : "";
  }

  /** The server's message, with each option that it names called as its control is. What it quotes is the user's. */
  reworded(message) {
    const isUnit = (name) => Array.from(this.#fields.unit.options).some(({ value }) => value === name);
    const control = (name) => (isUnit(name) ? this.#fields.budget : this.#fields.namedItem(name.replace("extra_", "")));
    return message
      .replace(/^\w+\.options\.(\w+): .*/, "$1 cannot be that; give another value.")
      .replace(/'[^']*'|^\w+(?= cannot be )|\b[a-z]+(?:_[a-z]+)+\b/g, (name) => (control(name) ? labelOf(control(name)) : name))
      .replace("about the query ", "about ")
      .replace("a larger budget", "a larger Length");
  }

  /** The same documents may be opened again without having been added in steps. */
  #values(saved) {
    const isOffered = Array.from(this.#fields.known.options).some(({ value }) => value === saved?.known);
    return { ...DEFAULT_SETTINGS, ...saved, ...(!isOffered && { known: "" }) };
  }

  #applies({ name, dataset }, kind, saved) {
    return (dataset.for?.split(" ").includes(kind) ?? true) && (!("own" in dataset) || this.honours(kind, saved, name));
  }

  #set(field, value) {
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value ?? "";
    this.#known.set(field, valueOf(field));
  }
}
