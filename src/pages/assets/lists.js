// Moving by key through hits, listings, logs and the changes of a diff.

import { closest, find, findAll } from "./dom.js";
import { bind } from "./keys.js";

const STEPS = "a.s, .step, .hits tr:has(.con:empty) .f a";

/**
 * @param {number} direction 1 or -1
 * @param {string} [selector]
 * @returns {boolean} whether the page has anything to step through
 */
export function step(direction, selector = STEPS) {
  const items = findAll(`main:not([hidden]) :is(${selector})`);
  const at = items.findIndex((item) => item === document.activeElement);
  items[at < 0 ? 0 : at + direction]?.focus();
  return items.length > 0;
}

export function setUpLists() {
  bind("j", () => step(1));
  bind("k", () => step(-1));
  bind("ArrowDown", () => closest(document.activeElement, STEPS) !== null && step(1));
  bind("ArrowUp", () => closest(document.activeElement, STEPS) !== null && step(-1));
  bind("n", () => step(1, ".change"));
  bind("b", () => step(-1, ".change"));
  bind("m", () => {
    const file = closest(document.activeElement, ".hits tr") ?? find("main:not([hidden]) .hits tr:not(.dir)");
    if (file) find(".q .matching", file)?.click();
    return file !== null;
  });
}
