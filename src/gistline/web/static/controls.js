"use strict";

/** The settings form. A control that the chosen method cannot honour is greyed out, and is not sent. */
class Controls {
  #form = document.getElementById("controls");

  /** `methods` gives, for each kind of result, each method's name and the options of its own. */
  constructor(methods, changed) {
    this.methods = methods;
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = () => changed(this.#values());
    // A form with several fields and no button ignores Enter.
    this.#form.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) changed(this.#values());
    });
  }

  /** Show some saved values, and return them as the library's options. */
  apply(kind, saved) {
    const fields = this.#form.elements;
    const values = { unit: "words", method: "auto", ...saved };
    if (fields.method.dataset.kind !== kind) {
      fields.method.replaceChildren(...Object.keys(this.methods[kind]).map((name) => el("option", {}, name)));
      fields.method.dataset.kind = kind;
    }
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = Boolean(values[field.name]);
      else field.value = values[field.name] ?? "";
    }

    const options = { method: values.method };
    if (values.budget) options[values.unit] = Number(values.budget);
    const words = values.stop_words?.match(/[^\s,;，、]+/g);
    if (words || values.replace) options[values.replace ? "stop_words" : "extra_stop_words"] = words ?? [];
    for (const field of this.#form.querySelectorAll("[data-own]")) {
      const value = field.value.trim();
      field.disabled = !this.methods[kind][values.method].includes(field.name);
      if (value && !field.disabled) options[field.name] = field.type === "number" ? Number(value) : value;
    }
    return options;
  }

  /** The library's message, with the option that it starts with called as its control is. */
  reworded(message) {
    const fields = this.#form.elements;
    const control = (name) => (name === fields.unit.value ? fields.budget : fields[name]);
    return message.replace(/^\w+(?= cannot be )/, (name) => control(name)?.labels[0].firstChild.data ?? name);
  }

  #values() {
    const fields = Array.from(this.#form.elements);
    return Object.fromEntries(fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));
  }
}
