"use strict";

// The Files panel: what was read, what was not, and the columns of each table.

const COLUMN_ROLES = { text: "Text column", date: "Date column", rating: "Rating column" };
const DATE_ORDERS = [["", "Choose…"], ["dmy", "Day first"], ["mdy", "Month first"]];
const MOST_LISTED = 100;
const LISTED_AT_FIRST = 2;

function columnPicker({ origin, columns, used, texts, fixed }, role, choose) {
  const waiting = role === "text" && !used.text;
  const select = el("select", { disabled: fixed, ariaInvalid: String(waiting) });
  select.dataset.picks = `${role} ${origin}`;
  if (waiting) select.append(el("option", { value: "", disabled: true }, "Choose…"));
  if (role !== "text") select.append(el("option", { value: "" }, "None"));
  select.append(...columns.map((name) => el("option", { value: name }, name)));
  const chosen = (role === "text" ? texts?.[0] : used[role]) ?? "";
  select.value = chosen;
  select.onchange = async () => {
    const column = role === "text" ? [...new Set([select.value, ...(texts ?? []).slice(1)])] : select.value;
    if (!(await choose({ origin, role, column }))) select.value = chosen;
  };
  return el("label", { className: "field" }, COLUMN_ROLES[role], select);
}

/** A survey has several open questions, such as pros and cons, which are read together. */
function moreTextsPicker({ origin, columns, texts, fixed }, choose) {
  if (!texts?.length || fixed || columns.length < 2) return null;
  const [first, ...more] = texts;
  const boxes = columns.filter((name) => name !== first).map((name) => {
    const box = el("input", { type: "checkbox", checked: more.includes(name) });
    box.dataset.picks = `text ${name} ${origin}`;
    box.onchange = async () => {
      const others = columns.filter((each) => (each === name ? box.checked : more.includes(each)));
      if (!(await choose({ origin, role: "text", column: [first, ...others] }))) box.checked = more.includes(name);
    };
    return el("label", {}, box, el("bdi", {}, name));
  });
  const summary = el("summary", {}, more.length ? `Also read: ${more.join(", ")}` : "Read more columns");
  return el("details", { className: "whole" }, summary, el("div", { className: "choices" }, boxes));
}

/** Asked only where the dates themselves do not tell. */
function dateOrderPicker({ origin, fixed, dateOrder, datesUnclear }, choose) {
  if (!dateOrder && !datesUnclear) return null;
  const options = DATE_ORDERS.map(([value, name]) => el("option", { value, disabled: !value }, name));
  const select = el("select", { disabled: fixed, ariaInvalid: String(!dateOrder) }, options);
  select.dataset.picks = `date_order ${origin}`;
  select.value = dateOrder ?? "";
  select.onchange = () => void choose({ origin, role: "date_order", column: select.value });
  return el("label", { className: "field whole" }, "Dates are written", select);
}

/** A scale may run either way, as school marks and ranks do. Left alone, its words or else the texts tell. */
function bestRatingPicker({ origin, fixed, ends, bestRating }, choose) {
  if (!ends) return null;
  const options = [["", "Automatic"], ["high", `${ends[1]} is best`], ["low", `${ends[0]} is best`]];
  const select = el("select", { disabled: fixed }, options.map(([value, name]) => el("option", { value }, name)));
  select.dataset.picks = `best_rating ${origin}`;
  select.value = bestRating ?? "";
  select.onchange = async () => {
    if (!(await choose({ origin, role: "best_rating", column: select.value }))) select.value = bestRating ?? "";
  };
  return el("label", { className: "field" }, "Rating scale", select);
}

/** A long list would push the other tools out of sight. */
function folded(nodes, noun) {
  const rest = nodes.slice(LISTED_AT_FIRST);
  return rest.length ? [...nodes.slice(0, LISTED_AT_FIRST), el("details", {}, el("summary", {}, counted(rest.length, noun)), rest)] : nodes;
}

/** Draw a workspace's description. `choose` takes a table's origin, a role and a column, and says if it was accepted. */
function showContents({ name, size, count, tables, skipped, sample }, choose) {
  const root = document.querySelector("#contents > div");
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.picks;
  const unread = skipped.slice(0, MOST_LISTED).map(({ origin, reason }) => {
    return el("p", { className: "warning" }, "Not read: ", el("b", {}, el("bdi", {}, origin)), `: ${reason}.`);
  });
  const pickers = tables.slice(0, MOST_LISTED).map((table) => {
    const roles = table.used.text ? Object.keys(COLUMN_ROLES) : ["text"];
    const columns = roles.map((role) => columnPicker(table, role, choose));
    const notes = (table.notes ?? []).map((note) => el("p", { className: "warning whole" }, note));
    const legend = table.name !== name && el("legend", {}, el("bdi", {}, table.name));
    return el("fieldset", {}, legend, columns, bestRatingPicker(table, choose), dateOrderPicker(table, choose), moreTextsPicker(table, choose), notes);
  });
  root.replaceChildren(el("p", {}, count > 0 && facts(name, size)), ...folded(pickers, "more table"), ...folded(unread, "more message"));
  byId("more").previousElementSibling.textContent = sample ? "Use your own files" : "Add files";
  const again = Array.from(root.querySelectorAll("[data-picks]")).find(({ dataset }) => dataset.picks === focused);
  for (let node = again?.closest("details"); node; node = node.parentElement.closest("details")) node.open = true;
  again?.focus();
}
