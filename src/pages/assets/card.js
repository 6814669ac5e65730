// The card that tells of the name under the pointer.

import { closest, Fetcher, find, need, withParameters } from "./dom.js";
import { bindInSource, view } from "./lines.js";
import { declarationOf, NAME, nameInHand, toggleMark } from "./names.js";

const OPEN_MS = 350;
const CLOSE_MS = 200;
const GAP = 4;

export function setUpCards() {
  const card = need("#name-card", HTMLElement);
  const fetcher = new Fetcher();
  /** @type {HTMLElement | null} */
  let subject = null;
  let timer = 0;

  function close() {
    clearTimeout(timer);
    fetcher.cancel();
    if (card.hidden) return false;
    if (card.contains(document.activeElement)) subject?.focus();
    card.hidden = true;
    subject = null;
    return true;
  }

  /** @param {HTMLElement} name */
  async function open(name) {
    const about = { name: name.textContent ?? "", value: name.dataset.value ?? "", declared: declarationOf(name) };
    const url = withParameters(view.dataset.cards ?? "", about);
    const answer = await fetcher.get(url);
    if (!answer?.ok) return;
    subject = name;
    card.replaceChildren(answer.markup);
    card.style.left = "0";
    card.style.maxHeight = "";
    card.hidden = false;
    const box = name.getBoundingClientRect();
    const roomBelow = innerHeight - box.bottom - 2 * GAP;
    const roomAbove = box.top - need("#Masthead", HTMLElement).getBoundingClientRect().bottom - 2 * GAP;
    const isBelow = card.offsetHeight <= roomBelow || roomBelow >= roomAbove;
    card.style.maxHeight = `${isBelow ? roomBelow : roomAbove}px`;
    const left = Math.min(box.left - 14, document.documentElement.clientWidth - card.offsetWidth - 2 * GAP);
    card.style.left = `${scrollX + Math.max(2 * GAP, left)}px`;
    card.style.top = `${scrollY + (isBelow ? box.bottom + GAP : box.top - card.offsetHeight - GAP)}px`;
  }

  view.addEventListener("mouseover", (event) => {
    const name = closest(event.target, NAME);
    if (!name || event.buttons !== 0) return;
    clearTimeout(timer);
    if (name !== subject) timer = setTimeout(open, OPEN_MS, name);
  });
  const closeSoon = () => {
    clearTimeout(timer);
    fetcher.cancel();
    timer = setTimeout(close, CLOSE_MS);
  };
  view.addEventListener("mouseout", (event) => closest(event.target, NAME) && closeSoon());
  card.addEventListener("mouseleave", closeSoon);
  card.addEventListener("mouseenter", () => clearTimeout(timer));
  card.addEventListener("click", (event) => {
    if (closest(event.target, ".mark")) toggleMark(subject);
    if (closest(event.target, "a, button")) close();
  });
  view.addEventListener("click", close);
  view.addEventListener("focusin", (event) => event.target !== subject && close());

  bindInSource("1", async () => {
    const name = nameInHand();
    if (!name) return;
    await open(name);
    find("a, button", card)?.focus({ preventScroll: true });
  });
  bindInSource("Escape", close);
}
