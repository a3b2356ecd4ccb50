"use strict";

// What the browser keeps for each set of documents, which all its tabs share.
//
// A record is { name, kind, form, merged, settings, filters, question, title, themes, issues, undo, seeking }.
// `settings` has an entry for each kind of result. `issues` is the user's list, or null for the found ones, and
// `themes` their names to sort under, or null. `undo` holds earlier values of those two, oldest first.
// `seeking` is true from when a file of feedback is added until what is new in it has been put into `issues`.
//
// Format 3 is under "gistline:3:KEY". A theme with its examples is large, and an edit changes few, so each different
// one is stored once, in `topics`, and a list holds places in that. The others are only read:
// Format 2 is under "gistline:2:KEY", and is the record as it is.
// Format 1 is under "gistline:KEY", with `brief` and `summarize` at the top and no keys on its issues.

const FORMAT_3 = "gistline:3:";
const FORMAT_2 = "gistline:2:";
const FORMAT_1 = "gistline:";
const COLUMNS = "gistline-columns:";
/** More would soon fill the few megabytes that a browser gives a site. */
const UNDO_STEPS = 50;

function withLists(record, change) {
  const step = (edited) => ({ ...edited, issues: edited.issues && edited.issues.map(change) });
  return { ...step(record), undo: record.undo.map(step) };
}

function toFormat3(record) {
  const places = new Map();
  const packed = withLists(record, (topic) => {
    const text = JSON.stringify(topic);
    return places.get(text) ?? places.set(text, places.size).get(text);
  });
  return { ...packed, topics: Array.from(places.keys(), (text) => JSON.parse(text)) };
}

const fromFormat3 = ({ topics, ...record }) => withLists(record, (place) => topics[place]);

function fromFormat1({ brief = {}, summarize = {}, issues = null, undo = [], ...view }) {
  // It also holds issues that were refused for having no word, and so never were part of a briefing.
  const usable = (list) => {
    const kept = list?.filter(({ terms }) => terms.some(isTerm));
    return kept?.length ? keyed(kept, "saved") : null;
  };
  const steps = undo.map((list) => ({ issues: usable(list), themes: null }));
  return { ...view, settings: { brief, summarize }, issues: usable(issues), undo: steps };
}

function stored(name) {
  try {
    const record = JSON.parse(localStorage.getItem(name));
    if (!record || name.startsWith(FORMAT_2) || name.startsWith(COLUMNS)) return record;
    return name.startsWith(FORMAT_3) ? fromFormat3(record) : fromFormat1(record);
  } catch {
    // A browser may forbid storage, and then writing fails too.
    return null;
  }
}

/** Columns are remembered by a table's header, so that they also hold for next month's export. */
const columnsName = ({ columns }) => COLUMNS + JSON.stringify(columns);

function rememberColumn(table, { role, column }) {
  try {
    localStorage.setItem(columnsName(table), JSON.stringify({ ...stored(columnsName(table)), [role]: column }));
  } catch {
    showError(new Error("This browser cannot save the choice of column, so you will have to make it again next time."));
  }
}

/** The remembered choices that some tables do not have yet. The command line's come first. */
const rememberedColumns = (tables) => tables.filter(({ fixed }) => !fixed).flatMap((table) => {
  const choices = Object.entries(stored(columnsName(table)) ?? {}).filter(([role]) => !table.settled.includes(role));
  return choices.map(([role, column]) => ({ origin: table.origin, role, column }));
});

class Saved {
  #name;
  #candidates;
  #record;
  /** The last write failed, so the stored record is behind this one. */
  #unsaved = false;

  /** `inherited` is the record to start from if these documents have none of their own. */
  constructor({ key, earlierKeys, name, size, count }, inherited = {}) {
    this.#name = FORMAT_3 + key;
    this.#candidates = [this.#name, ...earlierKeys.map((each) => FORMAT_1 + each)];
    const kind = count > 1 ? "brief" : "summarize";
    const view = { kind, form: "point", merged: false, settings: {}, filters: {}, question: "", title: "" };
    this.#record = { ...view, themes: null, issues: null, undo: [], ...inherited, name: [name, size].filter(Boolean).join(", ") };
  }

  /** The record as it is now, whichever tab wrote it. */
  read() {
    return this.#unsaved ? this.#record : { ...this.#record, ...this.#candidates.map(stored).find(Boolean) };
  }

  /** Change some fields, leave the rest as stored, and say if it worked. Where room is short, old undo steps go. */
  write(change) {
    const record = (this.#record = { ...this.read(), ...change });
    for (let steps = UNDO_STEPS; ; steps >>= 1) {
      try {
        const undo = steps ? record.undo.slice(-steps) : [];
        localStorage.setItem(this.#name, JSON.stringify(toFormat3({ ...record, undo })));
        this.#unsaved = false;
      } catch {
        this.#unsaved = true;
      }
      if (!this.#unsaved || !steps) return !this.#unsaved;
    }
  }

  /** Go on from another record. Edits that these documents had of their own are then one Undo away. */
  continueFrom(record) {
    const own = this.read();
    const differs = (own.issues || own.themes) && !same(editsOf(own), editsOf(record));
    const edited = !differs ? {} : record.issues || record.themes ? { undo: [...record.undo, editsOf(own)] } : { ...editsOf(own), undo: own.undo };
    return this.write({ ...record, ...edited, name: this.#record.name });
  }

  /** The edits saved for other documents, or for these when they were read differently. */
  others() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(FORMAT_1) && !this.#candidates.includes(name));
    return names.sort().map(stored).filter((record) => record?.issues);
  }
}
