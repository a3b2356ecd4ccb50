"use strict";

// Connects the screen to the state. The address names the workspace, which is the documents on the server.

const VIEWS = {
  brief: { name: "briefing", doing: "Making a briefing of" },
  timeline: { name: "timeline", doing: "Making a timeline of" },
  summarize: { name: "summary", doing: "Summarizing" },
  ask: { name: "answer", doing: "Looking for the answer in" },
};
const setup = JSON.parse(document.body.dataset.setup);
const fetched = async (path) => (await request(path, "Opening…")).json();

/** The list that was opened last. During a move it also has the `count` of entries to show again. */
let listed = {};
/** What the last briefing took these documents for, such as "feedback" or "stories". */
let briefed = null;

const isFeedback = () => (briefed ? briefed === "feedback" : workspace.noun === "row");

const mover = new Mover({
  issues: () => issuesOf(shown).map(({ key }, place) => ({ ...shown.issues[place].topic, key })),
  move: (...move) => act(() => moveDocument(...move)),
});
const pane = new Pane({
  document: async (number) => (await fetched(`documents?start=${number}&one=true`)).documents[0],
  list: (key, start) => {
    const count = listed.count ? `&count=${listed.count}` : "";
    listed = { key };
    return fetched(`lists/${key}?start=${start}${count}`);
  },
  actions: (entry) => (shown.complete ? mover.button(entry) : null),
});
const controls = new Controls(setup.methods, (name, value) => act(() => changeSetting(name, value)));
const filters = new Filters({
  values: async (column, containing) => (await request("values", "Counting…", { column, containing })).json(),
  apply: (chosen) => act(() => changeFilters(chosen)),
});
const themes = new Themes((text) => act(() => useThemes(text === null ? null : themeNames(text))));
const stories = new Stories((label) => act(() => changeSetting("story", label)));
const editor = new Editor({
  edit: (edit) => act(() => editIssues(edit)),
  mergeFindings: (ids) => act(() => mergeFindings(ids)),
  undo: () => act(undoEdit),
  load: (form) => act(async () => editIssues(edits.replace(await (await post("/issues", form, "Loading…")).json()))),
  others: () => saved.others(),
  adopt: (record) => act(() => adoptEdits(record)),
});

async function moveDocument(moved, into, outOf, staying) {
  const keys = (issues) => issues.map(({ key }) => key);
  const labels = (issues) => issues.map(({ label }) => `“${label}”`).join(" and ");
  await editInList(edits.move(moved, keys([...into, ...staying]), keys(outOf)));
  const done = into.length ? `Moved to ${labels(into)}.` : `Taken out of ${labels(outOf)}.`;
  showNotice(done);
  if (shown.found === "feedback") await offerLesson(done);
}

/** The server merges findings, since only it can tell which rows the merged one would lose or gain. */
async function mergeFindings(ids) {
  await catchUp();
  if (state.seeking) settle();
  const { options } = requestOf({ ...state, issues: issuesOf(shown) });
  const topics = await (await request("merged-findings", "Merging…", { options, ids })).json();
  await editIssues(edits.revise(topics));
}

/** Make an edit, and keep the open list as long as it was. */
function editInList(edit) {
  listed.count = moveButtons().length;
  return editIssues(edit).finally(() => delete listed.count);
}

/** After a few moves, say how many rows like them would follow. None does until the user agrees. */
async function offerLesson(done) {
  const offered = state.issues;
  const { topics, effects } = await (await request("lessons", "Looking for rows like those…")).json();
  if (!effects) return;
  showNotice(`${done} Other rows are like those you have moved: ${effects}`, () => {
    byId("main").focus({ preventScroll: true });
    act(async () => {
      await catchUp();
      if (!same(state.issues, offered)) throw new Error("The themes have changed since; move another row to see what would follow now.");
      await editInList(edits.learn(topics));
      showNotice("The rows like those that you moved have followed.");
    });
  });
}

async function draw({ html, ...result }) {
  await afterClick();
  shown = result;
  // The server's templates escape every value.
  byId("result").innerHTML = html;
  connectResult(byId("result").firstElementChild, pane);
  if (shown.issues.length) adoptBriefing(shown);
  if (state.merged) await showMerged(byId("merged"), (start) => fetched(`documents?start=${start}`));
  byId("result").hidden = state.merged;
  byId("merged").hidden = !state.merged;
  // A move changes the count that opened the list, so the pane would not know it again.
  const opener = listed.count && byId("result").querySelector(`[data-open="${listed.key}"]`);
  await (state.merged ? pane.close() : opener ? pane.open(opener) : pane.follow(byId("result")));
}

/** The tools call the issues what a briefing calls them, and offer them as the subjects of a timeline. */
function adoptBriefing({ found, nouns: [one, many], issues }) {
  briefed = found;
  for (const node of document.querySelectorAll("[data-noun]")) node.textContent = node.dataset.noun.replace("{one}", one).replace("{many}", many);
  stories.offer(issues);
}

/** Say why there is no result, in its place. */
function showInstead(heading, explanation) {
  shown = null;
  pane.close();
  byId("result").replaceChildren(el("div", { className: "vacant" }, el("h1", {}, heading), el("p", {}, explanation)));
  byId("result").hidden = false;
  byId("merged").hidden = true;
}

function showTools() {
  const { kind, merged, settings, question, issues, undo } = state;
  const tab = (value) => byId("views").querySelector(`[value=${value}]`);
  tab(merged ? "merged" : kind).checked = true;
  tab("ask").parentElement.hidden = !question;
  // Articles may give their dates in their text, but a table has to have them in a column.
  tab("timeline").parentElement.hidden = kind !== "timeline" && workspace.noun === "row" && !workspace.span.length;
  const field = byId("ask").elements.question;
  if (field !== document.activeElement) field.value = kind === "ask" ? question : "";
  controls.show(kind, settings[kind], isFeedback());
  filters.show(state.filters);
  stories.show(kind === "timeline" && !merged && !settings.timeline?.story?.trim());
  themes.show(state.themes);
  offerExports();
  const unused = merged ? "" : controls.unused(kind, settings[kind], state.themes && !issues);
  Object.assign(byId("unused"), { hidden: !unused, textContent: unused });
  byId("themes").hidden = workspace.count < 2 || !controls.honours(kind, settings[kind], "themes");
  byId("editor").hidden = kind !== "brief";
  editor.show(issuesOf(shown), outcomes(), { canUndo: undo.length > 0, isEdited: issues !== null });
}

/**
 * Move to a workspace, or with null to the first screen. `inherited` is what it starts from if it has no record,
 * or if it `continues` the last one, in any case.
 */
async function go(next, inherited, continues = false) {
  await pane.close();
  if (!next || next.id !== workspace?.id) history.pushState(null, "", `/?workspace=${next?.id ?? "new"}`);
  const changesScreen = !next || !workspace;
  const opened = openWorkspace(next, inherited, continues);
  if (changesScreen) byId(next ? "main" : "intake").focus({ preventScroll: true });
  scrollTo(0, 0);
  await opened;
}

async function openWorkspace(next, inherited, continues) {
  [workspace, saved, state, briefed] = [next, null, null, null];
  showInstead(next?.name || "Your files", next?.size);
  document.title = next?.name ? `${next.name} · Gistline` : "Gistline";
  byId("intake").hidden = next !== null;
  for (const node of document.querySelectorAll(".working")) node.hidden = next === null;
  if (!next) return themes.clear();
  showContents(next, (choice) => act(() => chooseColumn(choice)));
  for (const id of ["toolbar", "settings", "views", "export"]) byId(id).hidden = !next.count;
  byId("editor").hidden = byId("themes").hidden = true;
  stories.offer([]);
  if (!next.count) {
    byId("adjust").ariaExpanded = "true";
    return showInstead("Which column holds the text?", "Choose it under Files, as the Text column.");
  }
  controls.offer(next);
  filters.offer(next);
  saved = new Saved(next, inherited);
  if (continues) saved.continueFrom(inherited);
  state = saved.read();
  showTools();
  await (inherited ? restore({}) : showState());
}

function addressed() {
  const id = new URLSearchParams(location.search).get("workspace") ?? setup.workspace;
  return /^[0-9a-f]+$/.test(id ?? "") ? id : null;
}

/** A workspace, read again from the columns that were chosen for such tables before. */
async function withRemembered(next) {
  const choices = rememberedColumns(next.tables);
  if (!choices.length) return next;
  // A column that served one file may not serve another with the same header.
  return read(`/${next.id}/columns`, choices).catch((error) => (error.status === REFUSED ? next : Promise.reject(error)));
}

async function openAddressed() {
  const described = async (id) => (await post(`/workspaces/${id}`, {}, "Opening…")).json();
  await openWorkspace(addressed() && (await described(addressed())));
}

/** The files that the app was started with get their remembered columns, and with those their address from before a restart. */
async function openFirst() {
  const asked = new URLSearchParams(location.search).get("workspace");
  if (setup.workspace && asked !== "new" && asked !== setup.workspace) {
    const first = await withRemembered(await read(`/${setup.workspace}`));
    if (!asked && first.id !== setup.workspace) history.replaceState(history.state, "", `/?workspace=${first.id}`);
  }
  await openAddressed();
}

/**
 * Files join those that are open, whose settings and edits carry over. They take the place of a sample.
 * Feedback keeps its codebook, so that no row changes its themes, and the added rows are compared with the others.
 */
async function addFiles(form) {
  if (!workspace || workspace.sample) return go(await withRemembered(await read("", form)));
  if (saved) await catchUp();
  const inForce = saved && (isFeedback() ? await codebook().catch(() => state.issues) : state.issues);
  const { kind, merged, undo = [], settings, ...kept } = state ?? {};
  for (const id of movedIds([inForce, ...undo.map((step) => step.issues)].flat())) form.append("moved", id);
  const { renamed, ...added } = await read(`/${workspace.id}/files`, form);
  const next = await withRemembered(added);
  if (!saved) return go(next);
  // A file that cannot be read, or that is open already, changes nothing.
  const hasGrown = next.count > workspace.count;
  const follow = edits.followIds(new Map(renamed));
  const edited = { issues: follow(hasGrown ? inForce : state.issues), undo: undo.map((step) => ({ ...step, issues: follow(step.issues) })) };
  const compared = isFeedback() && hasGrown && { brief: { ...settings.brief, known: "added" } };
  await go(next, { ...kept, ...edited, settings: { ...settings, ...compared }, ...(compared && { seeking: true }), ...((workspace.count > 1 || !hasGrown) && { kind, merged }) }, true);
}

/** Edits are about one text, so another text column starts without them. */
async function chooseColumn(choice) {
  const table = workspace.tables.find(({ origin }) => origin === choice.origin);
  const isOtherText = choice.role === "text" && table.used.text && workspace.tables.length === 1;
  const kept = saved && { ...saved.read(), ...(isOtherText && { issues: null, undo: [] }) };
  const next = await read(`/${workspace.id}/columns`, [choice]);
  rememberColumn(table, choice);
  await go(await withRemembered(next), kept ?? undefined);
}

connectIntake((form) => act(() => addFiles(form)));
for (const button of document.querySelectorAll("[data-sample]")) {
  const { sample, start } = button.dataset;
  onSingleClick(button, () => act(async () => go(await read(`/samples/${sample}`), JSON.parse(start))));
}
addEventListener("popstate", () => addressed() === (workspace?.id ?? null) || act(openAddressed));
addEventListener("storage", () => state && isBehind() && act(() => state && catchUp()));
byId("skip").onclick = () => byId("main").focus();
byId("new").onclick = () => void act(() => workspace && go(null));
byId("adjust").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
byId("notice").lastElementChild.onclick = () => {
  byId("main").focus({ preventScroll: true });
  act(undoEdit);
};
byId("views").onchange = ({ target: { value } }) => {
  // The documents are those of the last result, so a view that has none gives way to one that does.
  act(() => restore(value === "merged" ? { merged: true, kind: shown ? state.kind : "summarize" } : { merged: false, kind: value }));
};
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  const question = event.target.elements.question.value.trim();
  if (question) act(() => restore({ kind: "ask", merged: false, question }));
};
byId("result").onchange = ({ target: { name, value: form } }) => {
  if (name !== "form") return;
  shown.request.form = form;
  keep({ form });
};
// On a narrow screen the tools lie above the result, which a long list would push far down.
byId("editor").open = matchMedia("(min-width: 56rem)").matches;
act(openFirst);
