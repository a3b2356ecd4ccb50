"use strict";

// The Files panel: what was read, what was not, and the columns of each table.

const COLUMN_ROLES = { text: "Text column", date: "Date column", rating: "Rating column" };
const DATE_ORDERS = [["", "Choose…"], ["dmy", "Day first"], ["mdy", "Month first"]];
const MOST_LISTED = 100;
const LISTED_AT_FIRST = 2;

function columnPicker({ origin, columns, used, fixed }, role, choose) {
  const waiting = role === "text" && !used.text;
  const select = el("select", { disabled: fixed, ariaInvalid: String(waiting) });
  select.dataset.picks = `${role} ${origin}`;
  if (waiting) select.append(el("option", { value: "", disabled: true }, "Choose…"));
  if (role !== "text") select.append(el("option", { value: "" }, "None"));
  // Several text columns, named on the command line, are one choice.
  if (used[role] && !columns.includes(used[role])) select.append(el("option", { value: used[role], disabled: true }, used[role]));
  select.append(...columns.map((name) => el("option", { value: name }, name)));
  select.value = used[role] ?? "";
  select.onchange = async () => {
    if (!(await choose({ origin, role, column: select.value }))) select.value = used[role] ?? "";
  };
  return el("label", { className: "field" }, COLUMN_ROLES[role], select);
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
    const legend = table.name !== name && el("legend", {}, el("bdi", {}, table.name));
    return el("fieldset", {}, legend, columns, bestRatingPicker(table, choose), dateOrderPicker(table, choose));
  });
  root.replaceChildren(el("p", {}, count > 0 && facts(name, size)), ...folded(pickers, "more table"), ...folded(unread, "more message"));
  byId("more").previousElementSibling.textContent = sample ? "Use your own files" : "Add files";
  const again = Array.from(root.querySelectorAll("select")).find(({ dataset }) => dataset.picks === focused);
  if (again) again.closest("details").open = true;
  again?.focus();
}
