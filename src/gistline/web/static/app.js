"use strict";

// Holds the app's state. The address names the desk, which is the documents on the server. A setting or an edit is
// shown and saved only once the server has accepted it.

const REFUSED = 422;
const GONE = 404;
const setup = JSON.parse(document.body.dataset.setup);
const byId = (id) => document.getElementById(id);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The server's description of the open documents, and what the browser keeps for them. */
let desk = null;
let saved = null;
/** This tab's copy of that record. Its view and settings are its own, and its edits are every tab's. */
let state = null;
/** The result on the screen: the request that its pane and exports repeat, and what became of each issue. */
let shown = null;

const ask = (path, doing, request = shown.request) => post(`/desks/${desk.id}/${path}`, request, doing);
const fetched = async (path) => (await ask(path, "Opening…")).json();

const pane = new Pane({
  document: async (number) => (await fetched(`documents?start=${number}&one=true`)).documents[0],
  list: (key, start) => fetched(`lists/${key}?start=${start}`),
});
const controls = new Controls(setup.methods, (name, value) => act(() => changeSetting(name, value)));
const editor = new Editor({
  edit: (edit) => act(() => editIssues(edit)),
  undo: () => act(undoEdit),
  load: (form) => act(async () => editIssues(edits.replace(await (await post("/issues", form, "Loading…")).json()))),
  others: () => saved.others(),
  adopt: (record) => act(() => adoptEdits(record)),
});

/** Do something that the user asked for, in its turn. */
function act(action) {
  showError(null);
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
  if (error.status === GONE) act(() => openDesk(null));
  showError(new Error(controls.reworded(error.message)));
}

function changeSetting(name, value) {
  const settings = { ...state.settings, [state.kind]: { ...state.settings[state.kind], [name]: value } };
  return catchUp().then(() => commit({ settings }));
}

/** The first edit starts from the issues that the server found. */
async function editIssues(edit) {
  await catchUp();
  if (!shown && !state.issues) throw new Error("There is no briefing to edit yet; choose other files or columns.");
  const outcomes = shown?.complete ? shown.issues : [];
  // An issue without an id takes on the id and the marks that the server gave it, so that edits cannot shift them.
  const pinned = (issue, place) => (issue.id ? issue : { ...issue, ...outcomes[place]?.topic, label: issue.label });
  const before = state.issues?.map(pinned) ?? foundIssues();
  const issues = edit(before, outcomes);
  if (!same(issues, state.issues) && !same(issues, before)) await commit({ issues, undo: [...state.undo, state.issues] });
}

async function undoEdit() {
  await catchUp();
  if (state.undo.length) await restore({ issues: state.undo.at(-1), undo: state.undo.slice(0, -1) });
}

/** Take over another record's edits with their history, and its settings. */
async function adoptEdits({ issues, undo, settings }) {
  await catchUp();
  await restore({ issues, settings, undo: [...state.undo, ...(state.issues ? [state.issues] : []), ...undo] });
}

/** Show the edits as another tab has left them. */
async function catchUp() {
  const { issues, undo } = saved.read();
  const behind = !same(issues, state.issues);
  state = { ...state, issues, undo };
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

/** Draw the state. What the server refuses of it is left out, with a message, so that it blocks nothing. */
async function showState() {
  const plain = { settings: { ...state.settings, [state.kind]: {} } };
  let refusal = null;
  for (const without of [{}, plain, { issues: null }, { ...plain, issues: null }]) {
    try {
      const result = await resultOf({ ...state, ...without });
      if (without.settings) keep(plain);
      await draw({ ...result, complete: !("issues" in without) });
      return refusal && explain(refusal);
    } catch (error) {
      if (error.status !== REFUSED) throw error;
      refusal ??= error;
    }
  }
  clearResult();
  explain(refusal);
}

async function resultOf({ kind, form, settings, issues }) {
  const options = controls.options(kind, settings[kind]);
  if (kind === "brief" && issues) options.issues = issues.map(({ key, ...topic }) => topic);
  const request = { kind, form, options };
  return { request, ...(await (await ask("view", "Working…", request)).json()) };
}

function foundIssues() {
  return (shown?.issues ?? []).map(({ topic, label }) => ({ ...topic, key: topic.id || label }));
}

async function draw({ html, ...result }) {
  await afterClick();
  shown = result;
  // The server's templates escape every value.
  byId("result").innerHTML = html;
  connectResult(byId("result").firstElementChild, pane);
  if (state.merged) await showMerged(byId("merged"), (start) => fetched(`documents?start=${start}`));
  byId("result").hidden = state.merged;
  byId("merged").hidden = !state.merged;
  await (state.merged ? pane.close() : pane.follow(byId("result")));
}

function clearResult() {
  shown = null;
  pane.close();
  for (const name of ["result", "merged"]) byId(name).replaceChildren();
}

function showTools() {
  const { kind, merged, settings, issues, undo } = state;
  byId("views").querySelector(`[value=${merged ? "merged" : kind}]`).checked = true;
  controls.show(kind, settings[kind]);
  byId("editor").hidden = kind !== "brief";
  const outcomes = shown?.complete ? shown.issues : [];
  editor.show(issues ?? foundIssues(), outcomes, { canUndo: undo.length > 0, isEdited: issues !== null });
}

/** Move to a desk, or with null to the first screen. `inherited` is what it takes over from the desk before. */
async function go(next, inherited) {
  await pane.close();
  if (!next || next.id !== desk?.id) history.pushState(null, "", `/?desk=${next?.id ?? "new"}`);
  await openDesk(next, inherited);
}

async function openDesk(next, inherited) {
  clearResult();
  [desk, saved, state] = [next, null, null];
  byId("intake").hidden = desk !== null;
  for (const node of document.querySelectorAll(".working")) node.hidden = desk === null;
  if (!desk) return;
  showContents(desk, (choice) => act(() => chooseColumn(choice)));
  byId("controls").hidden = byId("views").hidden = byId("export").hidden = !desk.count;
  byId("editor").hidden = true;
  if (!desk.count) return byId("result").append(el("p", {}, "Under Files, choose the column that holds the text."));
  saved = new Saved(desk, inherited);
  state = saved.read();
  showTools();
  await (inherited ? restore({}) : showState());
}

function addressed() {
  const id = new URLSearchParams(location.search).get("desk") ?? setup.desk;
  return /^[0-9a-f]+$/.test(id ?? "") ? id : null;
}

async function openAddressed() {
  const id = addressed();
  await openDesk(id && (await (await post(`/desks/${id}`, {}, "Opening…")).json()));
}

/** Files join those that are open, whose settings and edits carry over. */
async function addFiles(form) {
  const next = await (await post(desk ? `/desks/${desk.id}/files` : "/desks", form, "Reading…")).json();
  const { kind, merged, ...kept } = saved?.read() ?? {};
  await go(next, saved ? { ...kept, ...(desk.count > 1 && { kind, merged }) } : undefined);
}

/** Edits are about one text, so another text column starts without them. */
async function chooseColumn(choice) {
  const next = await (await post(`/desks/${desk.id}/columns`, choice, "Reading…")).json();
  await go(next, choice.role === "text" ? undefined : saved?.read());
}

async function download({ export: format, name }) {
  if (!shown) throw new Error("There is no result to export yet; choose other files or columns.");
  const request = { ...shown.request, with_sources: byId("with-sources").checked };
  const blob = await (await ask(`export/${format}`, "Exporting…", request)).blob();
  save(blob, name.replace("{}", request.kind === "brief" ? "briefing" : "summary"));
}

connectIntake((form) => act(() => addFiles(form)));
addEventListener("popstate", () => addressed() === (desk?.id ?? null) || act(openAddressed));
addEventListener("storage", () => state && !same(saved.read().issues, state.issues) && act(() => state && catchUp()));
byId("new").onclick = () => void act(() => desk && go(null));
byId("views").onchange = ({ target: { value } }) => {
  act(() => restore(value === "merged" ? { merged: true } : { merged: false, kind: value }));
};
byId("result").onchange = ({ target: { value: form } }) => {
  shown.request.form = form;
  keep({ form });
};
for (const button of document.querySelectorAll("[data-export]")) {
  button.onclick = () => {
    button.closest("[popover]").hidePopover();
    act(() => download(button.dataset));
  };
}
if (matchMedia("(min-width: 56rem)").matches) byId("editor").open = true;
act(openAddressed);
