"use strict";

// The user's actions run one at a time and in order, so each one sees what those before it did.

/** The longest that a redraw waits for a mouse button to come up. */
const LONGEST_PRESS_MS = 1500;
/** Two clicks within this time and distance are one double click, as they are to most systems. */
const DOUBLE_CLICK_MS = 600;
const DOUBLE_CLICK_PIXELS = 5;

let lastAction = Promise.resolve();
let waitingActions = 0;
let pressEnded = null;
let lastClick = null;

/** Run an action after the earlier ones, and say whether it succeeded. If not, `failed` gets the error. */
function enqueue(action, failed) {
  const main = byId("main");
  main.ariaBusy = String(++waitingActions > 0);
  lastAction = lastAction
    .then(action)
    .then(() => true, (error) => (failed(error), false))
    .finally(() => (main.ariaBusy = String(--waitingActions > 0)));
  return lastAction;
}

/** Whether the running action is the last. Until then, the fields may hold changes that are still to be sent. */
const isLastAction = () => waitingActions === 1;

/** Settles once no mouse button is down. A click is lost if its target is replaced or moved before it ends. */
const afterClick = () => pressEnded;

/**
 * The second click of a double click would land on whatever has moved up in place of what the first removed.
 * Firefox may count that as a first click, so its time and place are compared too. A key press has no count.
 */
function onSingleClick(button, act) {
  button.addEventListener("click", (click) => {
    const { detail, timeStamp, clientX, clientY } = click;
    const near = lastClick && Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < DOUBLE_CLICK_PIXELS;
    const repeated = detail > 1 || (detail === 1 && near && timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS);
    lastClick = click;
    if (!repeated) act();
  });
}

addEventListener("pointerdown", ({ target }) => {
  // An open list of options keeps the rest of the click to itself.
  if (target.closest("select")) return;
  pressEnded = new Promise((settle) => {
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(settle), { once: true });
    setTimeout(settle, LONGEST_PRESS_MS);
  });
}, { capture: true });
