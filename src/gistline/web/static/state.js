"use strict";

// The app's state, and the changes that can be made to it. A setting or an edit is shown and saved only once the
// server has accepted it. app.js connects these to the screen.

const REFUSED = 422;
const GONE = 404;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
/** The part of a state that the user has edited, and that Undo takes back. */
const editsOf = ({ issues, themes }) => ({ issues, themes });

/** The server's description of the open documents, and what the browser keeps for them. */
let workspace = null;
let saved = null;
/** This tab's copy of that record. Its view, filters and settings are its own, and its edits are every tab's. */
let state = null;
/** The result on the screen: the request that its pane and exports repeat, and what became of each issue. */
let shown = null;

const request = (path, doing, body = shown.request) => post(`/workspaces/${workspace.id}/${path}`, body, doing);
const withSettings = (settings) => ({ settings: { ...state.settings, [state.kind]: settings } });
const foundIssues = (result = shown) => (result?.issues ?? []).map(({ topic, label }) => ({ ...topic, key: topic.id || label }));
const outcomes = () => (shown?.complete ? shown.issues : []);

/** Do something that the user asked for, in its turn. */
function act(action) {
  showError(null);
  showNotice(null);
  return enqueue(async () => {
    try {
      await action();
    } finally {
      await afterClick();
      if (state && isLastAction()) showTools();
    }
  }, explain);
}

function explain(error) {
  if (error.status === GONE) act(() => openWorkspace(null));
  showError(new Error(controls.reworded(error.message)));
}

async function changeSetting(name, value) {
  await catchUp();
  await commit(withSettings({ ...state.settings[state.kind], [name]: value }));
}

/** The first edit starts from the issues that the server found. */
async function editIssues(edit) {
  await catchUp();
  if (!shown && !state.issues) throw new Error("There is no briefing to edit yet; choose other files or columns.");
  // An issue without an id takes on the id and the marks that the server gave it, so that edits cannot shift them.
  const pinned = (issue, place) => (issue.id ? issue : { ...issue, ...outcomes()[place]?.topic, label: issue.label });
  const before = state.issues?.map(pinned) ?? foundIssues();
  const issues = edit(before, outcomes());
  if (!same(issues, state.issues) && !same(issues, before)) await commitEdits({ issues });
}

/** Other themes bring other issues. A theme that stays keeps the documents that were moved into it or out of it. */
async function useThemes(themes) {
  await catchUp();
  if (same(themes, state.themes)) return;
  const moved = (state.issues ?? []).filter((issue) => movedIds([issue]).length);
  const found = moved.length ? foundIssues(await resultOf({ ...state, themes, issues: null })) : [];
  const issues = edits.keepMoves(moved)(found);
  await commitEdits({ themes, issues: same(issues, found) ? null : issues });
}

function commitEdits(change) {
  return commit({ ...change, undo: [...state.undo, editsOf(state)] });
}

async function undoEdit() {
  await catchUp();
  if (state.undo.length) await restore({ ...state.undo.at(-1), undo: state.undo.slice(0, -1) });
}

/** Take over another record's edits with their history, and its settings. */
async function adoptEdits({ issues, themes = null, undo, settings }) {
  await catchUp();
  const own = state.issues || state.themes ? [editsOf(state)] : [];
  await restore({ issues, themes, settings, undo: [...state.undo, ...own, ...undo] });
}

const isBehind = () => !same(editsOf(saved.read()), editsOf(state));

/** Show the edits as another tab has left them. */
async function catchUp() {
  const [behind, record] = [isBehind(), saved.read()];
  state = { ...state, ...editsOf(record), undo: record.undo };
  if (behind) await showState();
}

/** Make a change unless the server refuses it. Where it refuses the state before it too, nothing is held back. */
async function commit(change) {
  if (!shown?.complete) return restore(change);
  const result = await resultOf({ ...state, ...change });
  keep(change);
  await draw({ ...result, complete: true });
}

/** Make a change that brings nothing new to refuse, such as another view or an earlier list of issues. */
async function restore(change) {
  keep(change);
  await showState();
}

function keep(change) {
  state = { ...state, ...change };
  if (!saved.write(change)) showError(new Error("This browser cannot save the change; use Download issues to keep your edits."));
}

/**
 * Draw the state. What the server refuses of it is left out, with a message, so that it blocks nothing.
 * Refused settings and filters are dropped. Refused edits are kept, since other documents or filters may suit them.
 */
async function showState() {
  const [unfiltered, plain, unedited] = [{ filters: {} }, withSettings({}), { issues: null }];
  const uncompared = withSettings({ ...state.settings[state.kind], by: "" });
  const omissions = [{}, uncompared, unedited, plain, unfiltered, { ...plain, ...unfiltered }, { ...plain, ...unfiltered, ...unedited }];
  const tried = [];
  let refusal = null;
  for (const without of omissions) {
    const next = { ...state, ...without };
    if (tried.some((earlier) => same(earlier, requestOf(next)))) continue;
    tried.push(requestOf(next));
    try {
      const result = await resultOf(next);
      const { issues, ...dropped } = without;
      if (Object.keys(dropped).length) keep(dropped);
      await draw({ ...result, complete: issues === undefined });
      return refusal && explain(refusal);
    } catch (error) {
      if (error.status !== REFUSED) throw error;
      refusal ??= error;
    }
  }
  showInstead(`There is no ${VIEWS[state.kind].name} to show`, controls.reworded(refusal.message));
}

function requestOf({ kind, form, settings, filters, question, issues, themes }) {
  const options = { ...controls.options(kind, settings[kind]), ...filters };
  if (kind === "ask") options.question = question;
  if (kind === "brief" && issues) options.issues = issues.map(({ key, ...topic }) => topic);
  if (themes && controls.honours(kind, settings[kind], "themes")) options.themes = themes;
  return { kind, form, options };
}

async function resultOf(next) {
  const body = requestOf(next);
  return { request: body, ...(await (await request("view", `${VIEWS[next.kind].doing} ${workspace.size}…`, body)).json()) };
}
