"use strict";

const DEFAULT_SETTINGS = { unit: "words", method: "auto" };

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const labelOf = (field) => field.labels[0].firstChild.data;

/** The settings form. A control that the chosen method cannot honour is greyed out or hidden, and is not sent. */
class Controls {
  #form = document.getElementById("controls");
  /** For each field, the value that was last shown or sent. Anything else in it is still being typed. */
  #known = new Map();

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
    this.#form.addEventListener("change", ({ target }) => send(target));
    // A form with several fields and no button ignores Enter.
    this.#form.addEventListener("keydown", ({ key, isComposing, target }) => {
      if (key === "Enter" && !isComposing) send(target);
    });
  }

  /** Show the settings of one kind of result. */
  show(kind, saved) {
    const fields = this.#form.elements;
    const values = { ...DEFAULT_SETTINGS, ...saved };
    if (fields.method.dataset.kind !== kind) {
      fields.method.replaceChildren(...Object.keys(this.methods[kind]).map((name) => el("option", {}, name)));
      fields.method.dataset.kind = kind;
    }
    for (const field of fields) {
      const typing = field === document.activeElement && valueOf(field) !== this.#known.get(field);
      if (!typing) this.#set(field, values[field.name]);
      if ("own" in field.dataset) field.disabled = !this.#honours(kind, values.method, field);
    }
  }

  /** Settings as the library's options. */
  options(kind, saved) {
    const values = { ...DEFAULT_SETTINGS, ...saved };
    const options = { method: values.method };
    if (values.budget) options[values.unit] = Number(values.budget);
    const words = values.stop_words?.match(/[^\s,;，、]+/g);
    if (words || values.replace) options[values.replace ? "stop_words" : "extra_stop_words"] = words ?? [];
    for (const field of this.#form.querySelectorAll("[data-own]")) {
      const value = values[field.name]?.trim();
      if (value && this.#honours(kind, values.method, field)) options[field.name] = field.type === "number" ? Number(value) : value;
    }
    return options;
  }

  /** The server's message, with each option that it names called as its control is. What it quotes is the user's. */
  reworded(message) {
    const fields = this.#form.elements;
    const isUnit = (name) => Array.from(fields.unit.options).some(({ value }) => value === name);
    const control = (name) => (isUnit(name) ? fields.budget : fields.namedItem(name.replace("extra_", "")));
    return message
      .replace(/^options\.(\w+): .*/, "$1 cannot be that; give another value.")
      .replace(/'[^']*'|^\w+(?= cannot be )|\b[a-z]+(?:_[a-z]+)+\b/g, (name) => (control(name) ? labelOf(control(name)) : name))
      .replace("a larger budget", "a larger Length");
  }

  #honours(kind, method, field) {
    return Boolean(this.methods[kind][method]?.includes(field.name));
  }

  #set(field, value) {
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value ?? "";
    this.#known.set(field, valueOf(field));
  }
}
