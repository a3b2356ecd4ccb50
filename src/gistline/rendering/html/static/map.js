"use strict";

/** Draw the map's lines between the words, wherever the browser has put them. */
function drawMap(map) {
  const frame = map.getBoundingClientRect();
  const term = (key) => map.querySelector(`[data-open="${key}"]`);
  const point = (node, across) => {
    const box = node.getBoundingClientRect();
    return [box.left - frame.left + box.width * across, box.top - frame.top + box.height / 2];
  };
  const disc = (node) => point(node.closest(".hub").querySelector(".disc"), 0.5);
  const isLeft = (node) => point(node, 0.5)[0] < disc(node)[0];
  const line = (className, path, weight, ends) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", "path");
    node.setAttribute("class", className);
    node.setAttribute("d", path);
    node.style.setProperty("--weight", weight);
    return Object.assign(node, { ends });
  };

  const bridges = JSON.parse(map.dataset.bridges).map(([from, to, weight]) => {
    const ends = [term(from), term(to)];
    const [[x1, y1], [x2, y2]] = ends.map((end) => point(end, isLeft(end) ? 0 : 1));
    const [side1, side2] = ends.map((end) => (isLeft(end) ? -1 : 1));
    const reach = Math.min(50 + Math.abs(y1 - y2) / 8, 110);
    const beyond = Math.min(side1 > 0 ? Math.max(x1, x2) + reach : Math.min(x1, x2) - reach, frame.width);
    const bend = side1 === side2 ? beyond : (x1 + x2) / 2;
    return line("bridge", `M${x1},${y1} C${bend},${y1} ${bend},${y2} ${x2},${y2}`, weight, ends);
  });
  const spokes = Array.from(map.querySelectorAll("[data-weight]"), (node) => {
    const [[x1, y1], [x2, y2]] = [disc(node), point(node, isLeft(node) ? 1 : 0)];
    return line("spoke", `M${x1},${y1} Q${(x1 + x2) / 2},${y2} ${x2},${y2}`, node.dataset.weight, [node]);
  });
  map.querySelector("svg").replaceChildren(...bridges, ...spokes);
}

/** Light up the lines of the term or issue that is pointed at, and the terms at their ends. */
function lightMap(map, target) {
  const chosen = target.closest("[data-weight]") ?? target.closest(".hub");
  for (const node of map.querySelectorAll(".lit")) node.classList.remove("lit");
  for (const line of map.querySelectorAll("path")) {
    if (!line.ends.some((end) => chosen?.contains(end))) continue;
    for (const node of [line, ...line.ends]) node.classList.add("lit");
  }
}

function connectMap(map) {
  new ResizeObserver(() => drawMap(map)).observe(map);
  for (const type of ["pointerover", "pointerleave", "focusin"]) {
    map.addEventListener(type, (event) => lightMap(map, event.target));
  }
}
