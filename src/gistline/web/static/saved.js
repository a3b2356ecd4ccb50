"use strict";

// What the browser keeps for each set of documents, which all its tabs share.
//
// Format 2 is under "gistline:2:KEY": { name, kind, form, merged, settings, filters, question, themes, issues, undo }.
// `settings` has an entry for each kind of result. `issues` is the user's list, or null for the found ones, and
// `themes` their names to sort under, or null. `undo` holds earlier values of those two, oldest first.
// Format 1 is under "gistline:KEY", with `brief` and `summarize` at the top and no keys on its issues. It is only read.

const FORMAT_2 = "gistline:2:";
const FORMAT_1 = "gistline:";
const UNDO_STEPS = 50;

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
    return record && (name.startsWith(FORMAT_2) ? record : fromFormat1(record));
  } catch {
    // A browser may forbid storage, and then writing fails too.
    return null;
  }
}

class Saved {
  #name;
  #candidates;
  #record;
  /** The last write failed, so the stored record is behind this one. */
  #unsaved = false;

  /** `inherited` is the record to start from if these documents have none of their own. */
  constructor({ key, format1Keys, name, size, count }, inherited = {}) {
    this.#name = FORMAT_2 + key;
    this.#candidates = [this.#name, ...format1Keys.map((each) => FORMAT_1 + each)];
    const kind = count > 1 ? "brief" : "summarize";
    const view = { kind, form: "point", merged: false, settings: {}, filters: {}, question: "" };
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
        localStorage.setItem(this.#name, JSON.stringify({ ...record, undo }));
        this.#unsaved = false;
      } catch {
        this.#unsaved = true;
      }
      if (!this.#unsaved || !steps) return !this.#unsaved;
    }
  }

  /** The edits saved for other documents, or for these when they were read differently. */
  others() {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(FORMAT_1) && name !== this.#name);
    return names.sort().map(stored).filter((record) => record?.issues);
  }
}
