// The name in hand, and marking each place where it occurs.

import { closest, findAll } from "./dom.js";
import { bindInSource, chunkOf, chunks, enrich, lineOf, rowOf, view } from "./lines.js";
import { currentLine, select } from "./selection.js";

export const NAME = ".intelliWindow-symbol";
const COLOURS = ["2", "3", "4", "5", "6", "7"];

/** @type {Map<string, {colour: string, text: string}>} by identity */
const marks = new Map();
/** @type {HTMLElement | null} */
let inHand = null;

/**
 * The line that declares a local name; else "".
 * @param {HTMLElement} name
 */
export const declarationOf = (name) => (name.matches(".local") ? (name.getAttribute("href")?.slice(1) ?? "") : "");

/**
 * Two functions' `i` are different things.
 * @param {HTMLElement} name
 */
const identity = (name) => name.dataset.value ?? `${name.textContent} ${declarationOf(name)}`;

/** The name that was last pointed at, or reached by key. */
export const nameInHand = () => inHand;

/** @param {ParentNode} within */
function paint(within) {
  for (const name of findAll(NAME, within)) {
    const mark = marks.get(identity(name));
    if (mark) name.dataset.mark = mark.colour;
    else if (name.dataset.mark) delete name.dataset.mark;
  }
}

/**
 * @param {HTMLElement | null} name
 * @param {string} [colour] by default, one that is not in use
 */
export function toggleMark(name, colour) {
  if (!name) return;
  const old = marks.get(identity(name));
  const isFree = (/** @type {string} */ each) => ![...marks.values()].some((mark) => mark.colour === each);
  if (old && (!colour || old.colour === colour)) {
    marks.delete(identity(name));
  } else {
    const text = (name.textContent ?? "").replace(/^%/, ""); // a label's definition has no sigil
    marks.set(identity(name), { colour: colour ?? COLOURS.find(isFree) ?? "2", text });
  }
  paint(view);
}

/**
 * Goes to the nearest match of `selector` beyond the name in hand, or else from the current line on.
 * @param {number} direction 1 or -1
 * @param {string} selector
 * @param {(chunk: HTMLElement) => boolean} mayHold
 */
async function seek(direction, selector, mayHold) {
  const line = currentLine();
  const from = inHand && lineOf(inHand) === line ? inHand : (await rowOf(line))?.firstElementChild;
  const beyond = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const at = chunks.findIndex((chunk) => chunk === chunkOf(line));
  for (const chunk of direction > 0 ? chunks.slice(at) : chunks.slice(0, at + 1).reverse()) {
    if (!mayHold(chunk)) continue;
    await enrich(chunk);
    const names = findAll(selector, chunk).filter((name) => (from?.compareDocumentPosition(name) ?? 0) & beyond);
    const name = names.at(direction > 0 ? 0 : -1);
    if (!name) continue;
    await select(lineOf(name));
    inHand = name;
    return name.focus();
  }
}

/** @param {number} direction */
async function seekMark(direction) {
  if (marks.size === 0) toggleMark(inHand);
  if (inHand?.dataset.mark) await select(lineOf(inHand));
  const texts = [...marks.values()].map((mark) => mark.text);
  await seek(direction, "[data-mark]", (chunk) => texts.some((text) => chunk.textContent?.includes(text)));
}

/** @param {"defs" | "refs"} field */
function lookUp(field) {
  if (!inHand) return;
  const isDefinition = inHand.dataset.definitionPlace !== undefined;
  if (isDefinition === (field === "refs")) return inHand.click();
  if (isDefinition) return;
  const url = new URL(view.dataset.search ?? "", location.href);
  url.searchParams.set("refs", inHand.textContent ?? "");
  location.assign(url);
}

export function setUpNames() {
  for (const type of ["mousemove", "focusin"])
    view.addEventListener(type, (event) => (inHand = closest(event.target, NAME) ?? inHand));
  view.addEventListener("enriched", (event) => marks.size > 0 && paint(closest(event.target, ".chunk") ?? view));

  for (const colour of COLOURS) bindInSource(colour, () => toggleMark(inHand, colour));
  bindInSource("8", () => {
    marks.clear();
    paint(view);
  });
  bindInSource("l", () => seek(1, NAME, () => true));
  bindInSource("h", () => seek(-1, NAME, () => true));
  bindInSource("n", () => seekMark(1));
  bindInSource("b", () => seekMark(-1));
  bindInSource("d", () => lookUp("defs"));
  bindInSource("r", () => lookUp("refs"));
}
