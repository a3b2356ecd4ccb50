"use strict";

// The app's state, and the changes that can be made to it. A setting or an edit is shown and saved only once the
// server has accepted it. app.js connects these to the screen.

/** The statuses of bad input, and of documents that have left the server's memory. */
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

/** The user's issues as a result has them, or else the found ones. Their order is the result's. */
function issuesOf(result, issues = state.issues) {
  if (!issues) return foundIssues(result);
  if (!result?.complete || !result.issues.length) return issues;
  // The server completes a codebook: it gives ids and kinds, brings old edits up to date, and adds what is new.
  const keyOf = ({ key, id }, place) => (issues.find((each) => each.id === id) ?? (issues[place]?.id ? null : issues[place]))?.key ?? key;
  if (result.found === "feedback") return foundIssues(result).map((topic, place) => ({ ...topic, key: keyOf(topic, place) }));
  // An issue without an id takes on the id and the marks that the server gave it, so that edits cannot shift them.
  return issues.map((issue, place) => (issue.id ? issue : { ...issue, ...result.issues[place]?.topic, label: issue.label }));
}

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

/** Hold on to the codebook that is on the screen, with what an added file has brought, so that other rows get the same. */
function settle() {
  if (shown?.complete && shown.found === "feedback" && shown.issues.length) keep({ issues: issuesOf(shown), seeking: false });
}

const isFiltered = () => Object.keys(state.filters).length > 0;

async function changeFilters(filters) {
  await catchUp();
  if (state.seeking && !isFiltered()) settle();
  await commit({ filters });
}

async function changeSetting(name, value) {
  await catchUp();
  if (name === "known" || (name === "query" && state.seeking)) settle();
  const story = name === "story" && { followed: stories.named(value) };
  await commit(withSettings({ ...state.settings[state.kind], [name]: value, ...story }));
}

/** The first edit starts from the issues that the server found. */
async function editIssues(edit) {
  await catchUp();
  if (!shown && !state.issues) throw new Error("There is no briefing to edit yet; choose other files or columns.");
  if (state.seeking) settle();
  const before = issuesOf(shown);
  const issues = edit(before, outcomes());
  if (!same(issues, state.issues) && !same(issues, before)) await commitEdits({ issues });
}

/** Typed themes take the place of the found ones. After that, a name that comes or goes leaves the others' edits be. */
async function useThemes(themes) {
  await catchUp();
  if (same(themes, state.themes)) return;
  const dropped = state.themes?.filter((name) => !themes?.includes(name)) ?? [];
  if (!state.issues || dropped.length === (state.themes?.length ?? 0)) return commitEdits({ themes, issues: null });
  const before = await codebook();
  const isNew = ({ names: [name] }) => !state.themes.includes(name) && !before.some(({ names }) => names?.includes(name));
  const typed = foundIssues(await resultOf({ ...state, kind: "brief", themes, issues: null })).filter(isNew);
  const issues = edits.retype(dropped, keyed(typed, crypto.randomUUID()))(before);
  await commitEdits({ themes, issues: issues.length ? issues : null });
}

/** The issues in force, whichever view is on the screen. Those that the server finds are null, unless they are of feedback. */
async function codebook() {
  const isShown = shown?.complete && shown.request.kind === "brief";
  const result = isShown ? shown : { ...(await resultOf({ ...state, kind: "brief" })), complete: true };
  return result.found === "feedback" && result.issues.length ? issuesOf(result) : state.issues;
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
  if (state.kind === "timeline" && !briefed) await briefUnseen();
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

/** A timeline offers the briefing's stories, even where no briefing has been on the screen, as after a reload. */
async function briefUnseen() {
  try {
    adoptBriefing(await resultOf({ ...state, kind: "brief" }));
  } catch (error) {
    if (error.status !== REFUSED) throw error;
  }
}

function requestOf({ kind, form, settings, filters, question, issues, themes, seeking }) {
  const options = { ...controls.options(kind, settings[kind]), ...filters };
  if (kind === "ask") options.question = question;
  if (kind === "brief" && issues) options.issues = issues.map(({ key, ...topic }) => topic);
  if (kind === "brief" && seeking) options.seek = true;
  // The user's list holds the typed themes, as they have been edited.
  if (themes && !issues && controls.honours(kind, settings[kind], "themes")) options.themes = themes;
  return { kind, form, options };
}

async function resultOf(next) {
  const body = requestOf(next);
  return { request: body, ...(await (await request("view", `${VIEWS[next.kind].doing} ${workspace.size}…`, body)).json()) };
}
