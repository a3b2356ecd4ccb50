"use strict";

/** An element. Strings among its children become text nodes, so nothing from a document is ever parsed as HTML. */
function el(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Short facts in a row, each in its own direction. */
function facts(...parts) {
  const shown = parts.flat().filter(Boolean);
  return el("span", { className: "facts" }, shown.map((part) => el("span", {}, el("bdi", {}, part))));
}
