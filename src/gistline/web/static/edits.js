"use strict";

// Each edit takes the list of issues, and what became of each, and gives a new list.
// An issue is a topic of the issues file, { label, terms, id, moved_in, moved_out }, with a key.
// An edit finds its issue by key, so one that is repeated, or comes late, changes nothing else.

const isTerm = (text) => /[\p{L}\p{N}]/u.test(text);
/** A found issue's term has a mark that says whose it is. One spelling may stand under several marks. */
const unmarked = (term) => term.replace(/^~(?:[0-9a-f]{6}~)?/, "");
const spelling = (term) => unmarked(term).toLowerCase();
const shownTerms = (terms) => terms.filter((t, place) => terms.findIndex((u) => spelling(u) === spelling(t)) === place).map(unmarked);
const keyed = (topics, prefix) => topics.map((topic, place) => ({ ...topic, key: `${prefix}-${place}` }));
const changed = (key, change) => (issues) => issues.map((each) => (each.key === key ? { ...each, ...change(each) } : each));
const movedIds = (issues) => [...new Set(issues.flatMap((issue) => [...(issue?.moved_in ?? []), ...(issue?.moved_out ?? [])]))];

function termsIn(text) {
  // A comma between two digits is part of a number.
  const terms = text.split(/(?<!\d),|,(?!\d)|[;，、]/).map((term) => term.trim()).filter(Boolean);
  const bad = terms.length ? terms.find((term) => !isTerm(term)) : text;
  if (bad !== undefined) throw new Error(`“${bad}” has no letter or digit; type words, with commas between.`);
  return terms;
}

const edits = {
  rename: (key, label) => changed(key, () => ({ label: label.trim() || null })),

  addTerms: (key, text) => changed(key, ({ terms }) => ({ terms: [...new Set([...terms, ...termsIn(text)])] })),

  removeTerm: (key, term) => changed(key, ({ terms }) => {
    const kept = terms.filter((other) => spelling(other) !== spelling(term));
    return { terms: kept.length ? kept : terms };
  }),

  add: (text) => (issues) => [...issues, { key: crypto.randomUUID(), label: null, terms: termsIn(text), id: "" }],

  remove: (key) => (issues) => {
    const kept = issues.filter((issue) => issue.key !== key);
    if (!kept.length) throw new Error("The last one cannot be deleted; add another first.");
    return kept;
  },

  /** The merged issue takes the place of the first. */
  merge: (keys) => (issues, outcomes) => {
    const parts = issues.filter(({ key }) => keys.includes(key));
    if (parts.length < 2) return issues;
    const label = parts.map((part) => part.label ?? unmarked(part.terms[0])).join(" + ");
    // The terms take turns, so that the first few speak for every part.
    const ranked = parts.flatMap(({ terms }) => terms.map((term, rank) => ({ term, rank })));
    const terms = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ term }) => term))];
    const all = (field) => [...new Set(parts.flatMap((part) => part[field] ?? []))];
    const held = parts.flatMap((part) => outcomes[issues.indexOf(part)]?.holds ?? []);
    const moves = { moved_in: all("moved_in"), moved_out: all("moved_out").filter((id) => !held.includes(id)) };
    const merged = { ...parts[0], label, terms, ...moves };
    return issues.flatMap((issue) => (issue === parts[0] ? [merged] : parts.includes(issue) ? [] : [issue]));
  },

  /** Put a document into some issues and take it out of others, whatever their terms say. */
  move: (id, into, outOf) => (issues) => issues.map((issue) => {
    if (![...into, ...outOf].includes(issue.key)) return issue;
    const listed = (ids, keys) => [...(ids ?? []).filter((other) => other !== id), ...(keys.includes(issue.key) ? [id] : [])];
    return { ...issue, moved_in: listed(issue.moved_in, into), moved_out: listed(issue.moved_out, outOf) };
  }),

  /** Give each issue the moves of the earlier one with its id or its label. */
  keepMoves: (earlier) => (issues) => issues.map((issue) => {
    const twin = earlier.find(({ id, label }) => id === issue.id || label === issue.label);
    return twin ? { ...issue, moved_in: twin.moved_in, moved_out: twin.moved_out } : issue;
  }),

  /** Follow the moved documents to their new ids. */
  followIds: (renamed) => (issues) => issues && issues.map((issue) => {
    const followed = (ids) => (ids ?? []).map((id) => renamed.get(id) ?? id);
    return { ...issue, moved_in: followed(issue.moved_in), moved_out: followed(issue.moved_out) };
  }),

  replace: (topics) => () => keyed(topics, crypto.randomUUID()),

  /** Null stands for the issues that the server finds by itself. */
  reset: () => () => null,
};
