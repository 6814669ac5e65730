// The outline: its filter, and the function in sight, which is also named in the bar.

import { closest, find, findAll, need } from "./dom.js";
import { bindInSource, lineOf, topLine, view } from "./lines.js";

/** The selected line while that is in sight, since a link puts it in the middle; or else the top one. */
function lineInSight() {
  const selected = find(".selected", view);
  const top = topLine();
  const isInSight = selected && lineOf(selected) >= top && selected.getBoundingClientRect().top < innerHeight;
  return isInSight ? lineOf(selected) : top;
}

/** @param {HTMLElement} outline */
function trackScope(outline) {
  const label = need("#current-scope", HTMLAnchorElement);
  const bodies = findAll("a[data-end]", outline);
  /** @type {HTMLElement | undefined} */
  let current;
  let scheduled = false;

  function update() {
    scheduled = false;
    const line = lineInSight();
    const body = bodies.findLast((item) => Number(item.dataset.line) <= line && line <= Number(item.dataset.end));
    if (body === current) return;
    current?.removeAttribute("aria-current");
    current = body;
    label.hidden = !body;
    if (!body) return;
    body.ariaCurrent = "location";
    label.textContent = `${body.dataset.name}${find(".scope-signature", body)?.textContent ?? ""}`;
    label.href = `#${body.dataset.line}`;
    if (!outline.matches(":hover")) outline.scrollTop = body.offsetTop - outline.clientHeight / 2;
  }

  function updateSoon() {
    if (!scheduled) requestAnimationFrame(update);
    scheduled = true;
  }

  addEventListener("scroll", updateSoon);
  view.addEventListener("sought", updateSoon);
  update();
}

export function setUpOutline() {
  const outline = find("#file-outline");
  if (!outline) return;
  const filter = need("input", HTMLInputElement, outline);
  const items = findAll("li > a", outline);
  const shown = () => items.filter((item) => !item.parentElement?.hidden);

  /** @param {boolean} wanted */
  function show(wanted) {
    outline?.classList.toggle("shown", wanted);
    outline?.classList.toggle("put-away", !wanted);
  }

  need("#open-outline", HTMLElement).addEventListener("click", () => show(!outline.checkVisibility()));
  bindInSource("o", () => {
    show(true);
    filter.focus();
    filter.select();
  });
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    for (const item of items)
      item.parentElement?.toggleAttribute("hidden", !item.dataset.name?.toLowerCase().includes(wanted));
  });
  outline.addEventListener("keydown", (event) => {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction) {
      const stops = [filter, ...shown()];
      stops[stops.findIndex((stop) => stop === event.target) + direction]?.focus();
    } else if (event.key === "Enter" && event.target === filter) {
      filter.blur();
      shown()[0]?.click();
    } else {
      if (event.key === "Escape") outline.classList.remove("shown");
      return;
    }
    event.preventDefault();
  });
  outline.addEventListener("click", (event) => closest(event.target, "a") && outline.classList.remove("shown"));
  trackScope(outline);
}
