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
  result.addEventListener("change", ({ target }) => (result.dataset.form = target.value));
  result.querySelectorAll(".map").forEach(connectMap);
}
