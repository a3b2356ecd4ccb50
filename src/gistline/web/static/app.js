"use strict";

// Holds the app's state. The address names the desk (the documents on the server), and the browser's storage keeps
// each desk's settings and edits.

const UNDO_STEPS = 50;
const setup = JSON.parse(document.body.dataset.setup);
const byId = (id) => document.getElementById(id);

let desk = null;
let state = null;
/** The request behind the result on the screen, which its pane repeats. */
let shown = null;
/** The request for the latest settings and edits, which an export repeats. */
let wanted = null;
/** The issues that the server found by itself. */
let found = [];
let running = false;

const ask = (path, doing, { id, settings } = shown) => post(`/desks/${id}/${path}`, settings, doing);
const fetched = async (path) => (await ask(path, "Opening…")).json();

const pane = new Pane({
  document: async (number) => (await fetched(`documents?start=${number}&one=true`)).documents[0],
  list: (key, start) => fetched(`lists/${key}?start=${start}`),
});
const controls = new Controls(setup.methods, (values) => update({ [state.kind]: values }));
const editor = new Editor(
  (issues) => {
    if (issues?.length === 0) throw new Error("A briefing needs an issue; add another before you delete this one.");
    update({ issues, undo: [...state.undo, state.issues].slice(-UNDO_STEPS) });
  },
  () => update({ issues: state.undo.at(-1), undo: state.undo.slice(0, -1) }),
);

function remember(change) {
  Object.assign(state, change);
  localStorage.setItem(`gistline:${desk}`, JSON.stringify(state));
}

function showIssues() {
  editor.show(state.issues ?? found, { canUndo: state.undo.length > 0, isEdited: state.issues !== null });
}

function update(change) {
  Object.assign(state, change);
  const { kind, form, merged, issues } = state;
  const options = controls.apply(kind, state[kind]);
  if (kind === "brief" && issues) options.issues = issues;
  byId("views").querySelector(`[value=${merged ? "merged" : kind}]`).checked = true;
  byId("editor").hidden = kind !== "brief";
  showIssues();
  wanted = { id: desk, merged, settings: { kind, form, options } };
  if (!running) follow();
  remember();
}

/** One request at a time: changes that are made meanwhile are sent together once it ends. */
async function follow() {
  running = true;
  byId("main").ariaBusy = "true";
  for (let request; wanted && request !== wanted; ) {
    request = wanted;
    try {
      const view = await (await ask("view", "Working…", request)).json();
      if (request === wanted) await draw(request, view);
    } catch (error) {
      if (request !== wanted) continue;
      if (error.status === 404) go("new");
      showError(new Error(controls.reworded(error.message)));
    }
  }
  byId("main").ariaBusy = "false";
  running = false;
}

async function draw(request, { html, issues }) {
  showError(null);
  pane.close();
  shown = request;
  // The server's templates escape every value.
  byId("result").innerHTML = html;
  connectResult(byId("result").firstElementChild, pane);
  if (request.settings.kind === "brief" && !request.settings.options.issues) found = issues;
  showIssues();
  if (request.merged) await showMerged(byId("merged"), (start) => fetched(`documents?start=${start}`));
  byId("result").hidden = request.merged;
  byId("merged").hidden = !request.merged;
}

function go(id, kind) {
  history.pushState(null, "", `/?desk=${id}`);
  openDesk(kind);
}

function addressed() {
  const id = new URLSearchParams(location.search).get("desk") ?? setup.desk;
  return /^[0-9a-f]+$/.test(id ?? "") ? id : null;
}

function openDesk(kind = "brief") {
  const id = addressed();
  const working = id !== null;
  pane.close();
  byId("intake").hidden = working;
  for (const node of document.querySelectorAll(".working")) node.hidden = !working;
  [desk, shown, wanted, found] = [id, null, null, []];
  for (const name of ["result", "merged"]) byId(name).replaceChildren();
  if (!working) return;
  state = { kind, form: "point", merged: false, issues: null, undo: [] };
  update(JSON.parse(localStorage.getItem(`gistline:${id}`)));
}

connectIntake(go);
addEventListener("popstate", () => addressed() === desk || openDesk());
byId("new").onclick = () => go("new");
byId("views").onchange = ({ target: { value } }) => {
  update(value === "merged" ? { merged: true } : { merged: false, kind: value });
};
byId("result").onchange = ({ target }) => {
  wanted.settings.form = target.value;
  remember({ form: target.value });
};
for (const button of document.querySelectorAll("[data-export]")) {
  button.onclick = async () => {
    byId("exports").hidePopover();
    const name = button.dataset.name.replace("{}", wanted.settings.kind === "brief" ? "briefing" : "summary");
    save(await (await ask(`export/${button.dataset.export}`, "Exporting…", wanted)).blob(), name);
  };
}
if (matchMedia("(min-width: 56rem)").matches) byId("settings").open = byId("editor").open = true;
openDesk();
