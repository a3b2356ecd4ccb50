"use strict";

// The file that is shared: its pane reads what the file embeds.

const evidence = JSON.parse(document.getElementById("evidence").textContent);

connectResult(
  document.querySelector(".result"),
  new Pane({
    document: (number) => evidence.documents[number],
    list: (key) => evidence.lists[key],
    shortfall: "This file holds only this much of the list. Gistline’s app shows the rest.",
  }),
);
