"use strict";

// Draws a document. Each of its parts is [start, text, paragraph number, page or time, kind].
// A part without a number stands for text that the file leaves out.

/** A whole book at once would stall the page. */
const PARAGRAPHS_AT_ONCE = 200;

/** A part's text with a span marked. Offsets count code points, as Python does, so emoji shift nothing. */
function highlighted([start, text], span) {
  if (!span || span[1] <= start || span[0] >= start + text.length) return [text];
  const points = Array.from(text);
  const [from, to] = span.map((offset) => Math.max(offset - start, 0));
  const inside = points.slice(from, to).join("");
  return [points.slice(0, from).join(""), inside && el("mark", {}, inside), points.slice(to).join("")];
}

function paragraph(part, span, prefix) {
  const [, , number, place, kind] = part;
  if (number === null) return [el("p", { className: "gap", lang: "en" }, "Text left out of this file")];
  const node = el("div", { className: `paragraph ${kind}` }, el("p", { dir: "auto" }, highlighted(part, span)));
  node.dataset.number = prefix + number;
  return [place && el("p", { className: "place" }, place), node];
}

/** A document's paragraphs around a span. Those of a long one are drawn as they are asked for. */
function documentBody({ parts, lang }, span, prefix = "") {
  const drawn = (from, to) => parts.slice(from, to).flatMap((part) => paragraph(part, span, prefix)).filter(Boolean);
  const more = (edge, step) => {
    if (edge <= 0 || edge >= parts.length) return "";
    const button = el("button", { className: "more", lang: "en" }, step < 0 ? "Show earlier text" : "Show more text");
    button.onclick = () => {
      // The button goes, so the text takes the focus.
      (button.closest(".scroll") ?? button.parentElement).focus({ preventScroll: true });
      if (step > 0) return button.replaceWith(...drawn(edge, edge + step), more(edge + step, step));
      const kept = button.nextElementSibling;
      button.replaceWith(more(edge + step, step), ...drawn(Math.max(edge + step, 0), edge));
      kept.scrollIntoView({ block: "center" });
    };
    return button;
  };
  const middle = span ? parts.findLastIndex(([start]) => start <= span[0]) : 0;
  const first = Math.max(middle - PARAGRAPHS_AT_ONCE / 2, 0);
  const last = first + PARAGRAPHS_AT_ONCE;
  const blank = parts.length === 0;
  return el(
    "div",
    { className: "text", lang, tabIndex: -1 },
    more(first, -PARAGRAPHS_AT_ONCE),
    blank ? el("p", { className: "note" }, "No text.") : drawn(first, last),
    more(last, PARAGRAPHS_AT_ONCE),
  );
}

function documentHeader({ name, title, date, link, lang }, place) {
  const original = link && el("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, "Original ↗");
  return el(
    "header",
    {},
    el("h2", { dir: "auto", lang }, title || name),
    facts(title && name, date, place, original),
  );
}
