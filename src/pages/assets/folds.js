// Folds the bodies of functions, which the outline lists.

import { closest, find, findAll } from "./dom.js";
import { bindInSource, lineOf, view } from "./lines.js";
import { currentLine, select } from "./selection.js";

/** @typedef {{first: number, last: number, isFolded: boolean}} Body */

/** @type {Body[]} in order, so one that is within another follows it */
const bodies = findAll("#file-outline a[data-end]")
  .map(({ dataset }) => ({ first: Number(dataset.line), last: Number(dataset.end), isFolded: false }))
  .filter(({ first, last }) => last > first);

/** @param {number} line */
const bodiesAround = (line) => bodies.filter(({ first, last }) => first <= line && line <= last);

function paint() {
  for (const row of findAll(".folded", view)) row.classList.remove("folded");
  for (const { first, last, isFolded } of bodies) {
    const head = document.getElementById(String(first));
    if (head) {
      const button = find(".fold", head) ?? head.appendChild(document.createElement("button"));
      Object.assign(button, { className: "fold", tabIndex: -1, ariaLabel: "Fold", ariaExpanded: String(!isFolded) });
    }
    for (let line = first + 1; isFolded && line <= last; ++line)
      document.getElementById(String(line))?.classList.add("folded");
  }
}

/** @param {Body[]} some */
function toggle(some) {
  const isFolded = !some.some((body) => body.isFolded);
  for (const body of some) body.isFolded = isFolded;
  paint();
}

export function setUpFolds() {
  paint();
  view.addEventListener("enriched", paint);
  view.addEventListener("click", ({ target }) => {
    if (closest(target, ".fold")) toggle(bodiesAround(lineOf(target)).slice(-1));
  });
  view.addEventListener("sought", ({ target }) => {
    const hiding = bodiesAround(lineOf(target)).filter((body) => body.isFolded && body.first < lineOf(target));
    if (hiding.length > 0) toggle(hiding);
  });
  bindInSource("z", () => {
    const body = bodiesAround(currentLine()).at(-1);
    if (!body) return;
    toggle([body]);
    select(body.first);
  });
  bindInSource("Z", () => toggle(bodies));
}
