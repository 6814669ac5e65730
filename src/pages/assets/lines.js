// The lines of the source view, in the chunks that source_lines.h describes.

import { closest, Fetcher, findAll, need, withParameters } from "./dom.js";
import { bind } from "./keys.js";

const CHUNK_LINES = 200;

export const view = need("#src", HTMLElement);
export const chunks = findAll(".chunk", view);
export const lineCount = Number(view.dataset.lines);

/**
 * Binds a key for as long as no live results cover the source.
 * @param {string} key
 * @param {() => unknown} command
 */
export function bindInSource(key, command) {
  bind(key, () => !view.closest("[hidden]") && command());
}

/** @type {Map<HTMLElement, Promise<void>>} */
const loading = new Map();

/**
 * Gives a bare chunk its anchors, colours and links, and then fires "enriched" at it. It stays bare if the
 * file has changed since the page was made.
 * @param {HTMLElement | undefined} chunk
 */
export async function enrich(chunk) {
  if (!chunk?.classList.contains("bare")) return;
  const load = async () => {
    const url = withParameters(view.dataset.chunks ?? "", { chunk: String(chunks.indexOf(chunk)) });
    const answer = await new Fetcher().get(url);
    loading.delete(chunk);
    if (!answer?.ok) return;
    chunk.replaceChildren(answer.markup);
    chunk.classList.remove("bare");
    chunk.dispatchEvent(new Event("enriched", { bubbles: true }));
  };
  if (!loading.has(chunk)) loading.set(chunk, load());
  await loading.get(chunk);
}

/** @param {number} line */
export const chunkOf = (line) => chunks[Math.floor((line - 1) / CHUNK_LINES)];

/**
 * The element that holds a line, once its chunk is rich.
 * @param {number} line
 */
export async function rowOf(line) {
  await enrich(chunkOf(line));
  return document.getElementById(String(line));
}

/**
 * @param {EventTarget | null} target
 * @returns {number} 0 if it is in no line
 */
export const lineOf = (target) => Number(closest(target, ".chunk > [id]")?.id ?? 0);

/** The first line in sight. */
export function topLine() {
  const top = need("#Masthead", HTMLElement).getBoundingClientRect().bottom + 1;
  const isInSight = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom > top;
  const chunk = chunks.find(isInSight);
  if (!chunk) return lineCount;
  if (!chunk.classList.contains("bare")) return lineOf([...chunk.children].find(isInSight) ?? null) || 1;
  const box = chunk.getBoundingClientRect();
  return 1 + Math.floor(CHUNK_LINES * (chunks.indexOf(chunk) + Math.max(0, top - box.top) / box.height));
}

// Chunks that only fly past are not fetched.
const SETTLE_MS = 60;
/** @type {Set<HTMLElement>} */
const near = new Set();
let timer = 0;
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries)
      near[isIntersecting ? "add" : "delete"](/** @type {HTMLElement} */ (target));
    clearTimeout(timer);
    timer = setTimeout(() => near.forEach(enrich), SETTLE_MS);
  },
  { rootMargin: "150% 0px" },
);
for (const chunk of findAll(".bare", view)) observer.observe(chunk);
