"use strict";

/** A chart is one stop for the Tab key, and the arrow keys go from mark to mark. */
function moveAmongMarks(event) {
  const marks = Array.from(event.target.closest(".marks")?.querySelectorAll("[data-open]") ?? []);
  const place = marks.indexOf(event.target);
  const places = { ArrowLeft: place - 1, ArrowUp: place - 1, ArrowRight: place + 1, ArrowDown: place + 1, Home: 0, End: -1 };
  if (place < 0 || event.altKey || !(event.key in places)) return;
  event.preventDefault();
  const next = marks.at(places[event.key] % marks.length);
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

/** Make a result respond to the mouse and the keyboard. */
function connectResult(result, pane) {
  result.addEventListener("click", ({ target }) => {
    const opener = target.closest("cite")?.previousElementSibling ?? target.closest("[data-open]");
    // Someone who drags over a sentence wants to copy it.
    const copying = target.matches(".sentence") && !getSelection().isCollapsed && getSelection().containsNode(target, true);
    if (opener && !copying) pane.open(opener);
  });
  result.addEventListener("keydown", (event) => {
    if (!event.target.matches(".sentence") || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    pane.open(event.target);
  });
  result.addEventListener("keydown", moveAmongMarks);
  for (const link of result.querySelectorAll("a[href^='#']")) {
    // A step in the history would come between the pane and the Back button.
    link.onclick = (event) => {
      event.preventDefault();
      const section = Object.assign(document.getElementById(link.hash.slice(1)), { tabIndex: -1 });
      section.scrollIntoView();
      section.focus({ preventScroll: true });
    };
  }
  result.addEventListener("change", ({ target }) => (result.dataset.form = target.value));
  result.querySelectorAll(".map").forEach(connectMap);
}
