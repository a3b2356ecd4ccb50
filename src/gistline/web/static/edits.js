"use strict";

// Each edit takes the list of issues, and what became of each, and gives a new list.
// An issue is a topic of the issues file, such as { label, terms, id, moved_in, points }, with a key.
// Its `points` are its findings, which are topics too, and are known by their ids.
// An edit finds its issue by key, so one that is repeated, or comes late, changes nothing else.

const isTerm = (text) => /[\p{L}\p{N}]/u.test(text);
/** A found issue's term has a mark that says whose it is. One spelling may stand under several marks. */
const unmarked = (term) => term.replace(/^~(?:[0-9a-f]{6}~)?/, "");
const spelling = (term) => unmarked(term).toLowerCase();
const shownTerms = (terms) => terms.filter((t, place) => terms.findIndex((u) => spelling(u) === spelling(t)) === place).map(unmarked);
const keyed = (topics, prefix) => topics.map((topic, place) => ({ ...topic, key: `${prefix}-${place}` }));
const changed = (key, change) => (issues) => issues.map((each) => (each.key === key ? { ...each, ...change(each) } : each));
const withFindings = (key, change) => changed(key, ({ points = [] }) => ({ points: change(points) }));
const labelFor = ({ label, terms, names }) => label ?? names?.[0] ?? unmarked(terms[0] ?? "");
/** Whether something besides its names and terms gives an issue its rows. */
const hasMeaning = ({ examples, points }) => [examples, points].some((list) => list?.length);
/** The editor shows a theme's names among its terms. */
const wordsOf = ({ names = [], terms }) => shownTerms([...names, ...terms]);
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

  removeTerm: (key, term) => changed(key, (issue) => {
    const [names, terms] = [issue.names ?? [], issue.terms].map((list) => list.filter((other) => spelling(other) !== spelling(term)));
    return names.length || terms.length || hasMeaning(issue) ? { names, terms } : {};
  }),

  /** The server gives it its id and its kind, and takes its sentence as its example. */
  addFinding: (key, text) => withFindings(key, (points) => {
    if (!isTerm(text)) throw new Error(`“${text}” has no letter or digit; type what people say, as a sentence.`);
    return [...points, { label: text.trim() }];
  }),

  renameFinding: (key, id, label) => withFindings(key, (points) => points.map((each) => (each.id === id ? { ...each, label: label.trim() || null } : each))),

  /** A theme that was nothing but this finding goes with it. */
  removeFinding: (key, id) => (issues) => {
    const next = withFindings(key, (points) => points.filter((each) => each.id !== id))(issues);
    return next.some((each) => each.key === key && !wordsOf(each).length && !hasMeaning(each)) ? edits.remove(key)(next) : next;
  },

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
    const label = parts.map(labelFor).join(" + ");
    // The terms take turns, so that the first few speak for every part.
    const ranked = parts.flatMap(({ terms }) => terms.map((term, rank) => ({ term, rank })));
    const terms = [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ term }) => term))];
    const all = (field) => [...new Set(parts.flatMap((part) => part[field] ?? []))];
    const held = parts.flatMap((part) => outcomes[issues.indexOf(part)]?.holds ?? []);
    const moves = { moved_in: all("moved_in"), moved_out: all("moved_out").filter((id) => !held.includes(id)) };
    // What was moved out of a theme stays out of its findings, though the merged theme may have it.
    const points = parts.flatMap((part) => (part.points ?? []).map((point) => ({ ...point, moved_out: [...new Set([...point.moved_out, ...part.moved_out])] })));
    const counterexamples = all("counterexamples").filter((text) => !all("examples").includes(text));
    const merged = { ...parts[0], label, terms, ...moves, names: all("names"), rivals: all("rivals"), examples: all("examples"), counterexamples, points };
    return issues.flatMap((issue) => (issue === parts[0] ? [merged] : parts.includes(issue) ? [] : [issue]));
  },

  /** Put a document into some issues and take it out of others, given by their keys, or as findings by their ids. */
  move: ({ id, aliases }, into, outOf) => (issues) => {
    const moved = (code, key) => {
      if (![...into, ...outOf].includes(key)) return code;
      const listed = (ids, keys) => [...(ids ?? []).filter((other) => other !== id && !aliases.includes(other)), ...(keys.includes(key) ? [id] : [])];
      return { ...code, moved_in: listed(code.moved_in, into), moved_out: listed(code.moved_out, outOf) };
    };
    return issues.map((issue) => ({ ...moved(issue, issue.key), points: (issue.points ?? []).map((point) => moved(point, point.id)) }));
  },

  /** Take some typed names away, with each theme that has no other, and add some topics. */
  retype: (dropped, added) => (issues) => {
    const left = ({ names = [] }) => names.filter((name) => !dropped.includes(name));
    const kept = issues.filter((issue) => left(issue).length || !issue.names?.length);
    const terms = (issue) => issue.terms.filter((term) => !(issue.names?.includes(term) && dropped.includes(term)));
    return [...kept.map((issue) => ({ ...issue, names: left(issue), terms: terms(issue) })), ...added];
  },

  /** Give the issues the examples that their moves have taught. */
  learn: (topics) => (issues) => issues.map((issue) => ({ ...issue, ...topics.find(({ id }) => id === issue.id) })),

  /** Take the server's form of the same themes. Any that it leaves out go. */
  revise: (topics) => (issues) => topics.map((topic) => ({ ...issues.find(({ id }) => id === topic.id), ...topic })),

  /** Follow the moved documents to their new ids. */
  followIds: (renamed) => (issues) => issues && issues.map((issue) => {
    const followed = (ids) => (ids ?? []).map((id) => renamed.get(id) ?? id);
    return { ...issue, moved_in: followed(issue.moved_in), moved_out: followed(issue.moved_out) };
  }),

  replace: (topics) => () => keyed(topics, crypto.randomUUID()),

  /** Null stands for the issues that the server finds by itself. */
  reset: () => () => null,
};
