"use strict";

// Filters are the library's { where, since, until }, with only the keys in use.

const VALUES_IN_A_CHIP = 3;
const valueName = (value) => value || "(blank)";
const dayName = (day) => new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });

function filtersOf(where, since, until) {
  const kept = Array.from(where).filter(([, values]) => values.length);
  return { ...(kept.length && { where: Object.fromEntries(kept) }), ...(since && { since }), ...(until && { until }) };
}

/** The Filter button, its dialog, and a chip for each filter in force. */
class Filters {
  #dialog = connectDialog(byId("filters"));
  #fields = this.#dialog.querySelector("form").elements;
  #warning = this.#dialog.querySelector(".warning");
  #filters = {};
  /** The values that are ticked in the dialog, by column. */
  #ticked = new Map();
  #turn = 0;

  /** `values(column, containing)` fetches a column's values. `apply(filters)` says whether they were accepted. */
  constructor({ values, apply }) {
    Object.assign(this, { values, apply });
    byId("filter").onclick = () => this.#open();
    this.#fields.column.onchange = () => {
      this.#fields.containing.value = "";
      this.#list();
    };
    this.#fields.containing.oninput = () => this.#list();
    this.#dialog.onsubmit = async (event) => {
      event.preventDefault();
      this.#dialog.close();
      if (await apply(filtersOf(this.#ticked, this.#fields.since.value, this.#fields.until.value))) return;
      // The choices come back to be corrected, with the reason above them.
      Object.assign(this.#warning, { hidden: false, textContent: byId("error").firstElementChild.textContent });
      showError(null);
      this.#dialog.showModal();
    };
  }

  /** Offer what a workspace can be filtered by. */
  offer({ filters: columns, span }) {
    this.#fields.column.replaceChildren(...columns.map((name) => el("option", { value: name }, name)));
    this.#part("values").hidden = !columns.length;
    this.#part("dates").hidden = !span.length;
    this.#part("dates").lastElementChild.textContent = `The dates run from ${span.map(dayName).join(" to ")}.`;
    byId("filter").hidden = !columns.length && !span.length;
  }

  show(filters) {
    this.#filters = filters;
    const { where = {}, since, until } = filters;
    const columns = Object.entries(where);
    const chips = columns.map(([column, values]) => {
      const named = values.length > VALUES_IN_A_CHIP ? counted(values.length, "value") : values.map(valueName).join(", ");
      return this.#chip(`${column}: ${named}`, filtersOf(columns.filter(([name]) => name !== column), since, until));
    });
    if (since) chips.push(this.#chip(`From ${dayName(since)}`, filtersOf(columns, null, until)));
    if (until) chips.push(this.#chip(`To ${dayName(until)}`, filtersOf(columns, since, null)));
    byId("filtered").replaceChildren(...chips);
    byId("filtered").hidden = !chips.length;
  }

  #part(name) {
    return this.#dialog.querySelector(`[data-part=${name}]`);
  }

  #chip(text, without) {
    const chip = el("button", { ariaLabel: `Remove the filter ${text}` }, el("bdi", {}, text));
    onSingleClick(chip, () => {
      byId("filter").focus();
      this.apply(without);
    });
    return chip;
  }

  #open() {
    const { where = {}, since = "", until = "" } = this.#filters;
    this.#ticked = new Map(Object.entries(where));
    [this.#fields.since.value, this.#fields.until.value, this.#fields.containing.value] = [since, until, ""];
    this.#warning.hidden = true;
    this.#dialog.querySelector(".choices").replaceChildren();
    this.#dialog.showModal();
    if (this.#fields.column.length) this.#list();
  }

  async #list() {
    const [turn, column] = [++this.#turn, this.#fields.column.value];
    const { values, total } = await this.values(column, this.#fields.containing.value);
    if (turn !== this.#turn) return;
    const choices = values.map(([value, count]) => {
      const box = el("input", { type: "checkbox", checked: Boolean(this.#ticked.get(column)?.includes(value)) });
      box.onchange = () => {
        const others = (this.#ticked.get(column) ?? []).filter((other) => other !== value);
        this.#ticked.set(column, box.checked ? [...others, value] : others);
      };
      return el("label", {}, box, el("bdi", {}, valueName(value)), " ", el("small", {}, count.toLocaleString("en")));
    });
    this.#dialog.querySelector(".choices").replaceChildren(...choices);
    const short = total > values.length && `These are the ${values.length} commonest of ${counted(total, "value")}.`;
    this.#part("values").lastElementChild.textContent = short || (total ? "Tick the values to keep." : "No value has that in it.");
  }
}
