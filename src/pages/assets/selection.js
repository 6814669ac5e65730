// The selected lines, which the address names: #12, #12-20, or #NAME for a definition.

import { closest, find, findAll, need } from "./dom.js";
import { bindInSource, enrich, lineCount, lineOf, rowOf, topLine, view } from "./lines.js";

let anchor = 0; // where the range began; 0 if there is none
let cursor = 0; // its other end

/** The line that keys act on. */
export const currentLine = () => cursor || topLine();

/** @param {ParentNode} within */
function paint(within) {
  for (const row of findAll(".selected", within)) row.classList.remove("selected");
  for (let line = Math.min(anchor, cursor); line > 0 && line <= Math.max(anchor, cursor); ++line)
    document.getElementById(String(line))?.classList.add("selected");
}

/**
 * @param {number} line
 * @param {{extend?: boolean, scroll?: ScrollLogicalPosition, keepAddress?: boolean}} [options]
 */
export async function select(line, { extend = false, scroll = "nearest", keepAddress = false } = {}) {
  cursor = Math.max(1, Math.min(line, lineCount));
  if (!extend || !anchor) anchor = cursor;
  const range = anchor === cursor ? cursor : `${Math.min(anchor, cursor)}-${Math.max(anchor, cursor)}`;
  if (!keepAddress) history.replaceState(null, "", `#${range}`);
  const row = await rowOf(cursor);
  paint(view);
  row?.dispatchEvent(new Event("sought", { bubbles: true }));
  row?.firstElementChild?.scrollIntoView({ block: scroll });
}

/** @param {string} name */
async function lineDefining(name) {
  const anchored = () => lineOf(find(`a[name="${CSS.escape(name)}"]`, view));
  const listed = findAll("#file-outline a").find((item) => item.dataset.name === name);
  if (!name || anchored() || listed) return anchored() || Number(listed?.dataset.line ?? 0);
  for (const chunk of findAll(".bare", view)) {
    if (!chunk.textContent?.includes(name)) continue;
    await enrich(chunk);
    if (anchored()) break;
  }
  return anchored();
}

/** @param {ScrollLogicalPosition} scroll */
async function followAddress(scroll) {
  const carried = new URLSearchParams(location.search); // by OpenGrok, across its redirects
  const fragment =
    new URLSearchParams(`at=${location.hash.slice(1)}`).get("at") || (carried.get("h") ?? carried.get("fi") ?? "");
  const [, first, last] = /^(\d+)(?:-(\d+))?$/.exec(fragment) ?? [];
  const line = first ? Number(first) : await lineDefining(fragment);
  if (!line) return;
  anchor = Math.min(Number(last ?? line), lineCount);
  await select(line, { extend: true, scroll, keepAddress: true });
}

/**
 * @param {number} direction
 * @param {boolean} extend
 */
function move(direction, extend) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  let line = cursor ? cursor + direction : topLine();
  while (document.getElementById(String(line))?.checkVisibility() === false) line += direction; // folded
  return select(line, { extend });
}

export async function setUpSelection() {
  view.classList.add("live");
  view.addEventListener("enriched", () => paint(view));
  view.addEventListener("click", (event) => {
    if (!closest(event.target, "a.l, a.hl") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    select(lineOf(event.target), { extend: event.shiftKey });
  });
  addEventListener("hashchange", () => followAddress("center"));

  bindInSource("j", () => move(1, false));
  bindInSource("k", () => move(-1, false));
  bindInSource("J", () => move(1, true));
  bindInSource("K", () => move(-1, true));
  bindInSource("y", () => navigator.clipboard?.writeText(location.href));

  const dialog = need("#line-dialog", HTMLDialogElement);
  const box = need("input", HTMLInputElement, dialog);
  bindInSource("g", () => {
    box.value = "";
    dialog.showModal();
  });
  dialog.addEventListener("submit", () => (location.hash = box.value.trim()));

  await followAddress("center");
}
