"use strict";

/** Make a summary or briefing respond to the mouse and the keyboard. */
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
