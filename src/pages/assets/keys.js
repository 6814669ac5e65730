// Single-key commands. keys.html lists them for people.

import { closest, findAll } from "./dom.js";

/** @type {Map<string, (() => unknown)[]>} */
const commands = new Map();

/**
 * The command that was bound last goes first, and passes the key on by returning false.
 * @param {string} key as KeyboardEvent names it
 * @param {() => unknown} command
 */
export function bind(key, command) {
  commands.set(key, [command, ...(commands.get(key) ?? [])]);
}

/**
 * Presses the control in sight that claims a key.
 * @param {string} key
 */
function press(key) {
  const control = findAll(`[data-key="${CSS.escape(key)}"]`).find((element) => !element.closest("[hidden]"));
  control?.focus({ preventScroll: true });
  control?.click();
  return control !== undefined;
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (closest(event.target, "dialog[open]")) return;
  const typing = closest(event.target, "input:not([type]), textarea, select");
  if (typing && event.key !== "Escape") return;
  if (commands.get(event.key)?.some((command) => command() !== false) || press(event.key)) event.preventDefault();
  else typing?.blur();
});
