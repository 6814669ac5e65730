// LLVM IR: folds, and the panel beside the source that shows a graph or a pattern's hits.

import { addressOf, closest, Fetcher, find, findAll, isPlainClick, need, withParameters } from "./dom.js";
import { bindInSource, rowOf, view } from "./lines.js";
import { currentLine } from "./selection.js";

function setUpFolds() {
  for (const toggle of findAll("#fold-checks, #fold-metadata")) {
    if (!(toggle instanceof HTMLInputElement)) continue;
    toggle.checked = localStorage.getItem(toggle.id) === "true";
    toggle.addEventListener("change", () => {
      localStorage.setItem(toggle.id, String(toggle.checked));
      for (const row of findAll(".unfolded", view)) row.classList.remove("unfolded");
    });
  }
  view.addEventListener("click", (event) => {
    const first = closest(event.target, "[data-folds]");
    if (!first || event.target !== first) return;
    for (let line = Number(first.id); line <= Number(first.id) + Number(first.dataset.folds); ++line)
      document.getElementById(String(line))?.classList.add("unfolded");
  });
}

function setUpPanel() {
  const panel = need("#side-panel", HTMLElement);
  const form = need("form", HTMLFormElement, panel);
  const box = need("textarea", HTMLTextAreaElement, form);
  const output = need("output", HTMLElement, panel);
  const fetcher = new Fetcher();

  /** @param {"Control flow" | "Pattern"} title */
  function open(title) {
    need("h3", HTMLElement, panel).textContent = title;
    form.hidden = title !== "Pattern";
    output.replaceChildren();
    panel.hidden = false;
  }

  function close() {
    if (panel.hidden) return false;
    panel.hidden = true;
    return true;
  }

  /** @param {URL | string} url of a page with a graph, hits or an error */
  async function show(url) {
    const answer = await fetcher.get(url);
    if (answer) output.replaceChildren(find(".drawing, #results, .blank", answer.markup) ?? "");
  }

  const match = () => show(withParameters(addressOf(form).href, { live: "1" }));

  view.addEventListener("click", (event) => {
    const link = closest(event.target, ".graph-link");
    if (!(link instanceof HTMLAnchorElement) || !isPlainClick(event)) return;
    event.preventDefault();
    open("Control flow");
    show(link.href);
  });
  need("#open-pattern", HTMLElement).addEventListener("click", (event) => {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    open("Pattern");
    box.focus();
    if (box.value) match();
  });
  box.addEventListener("input", match);
  need(".close", HTMLElement, panel).addEventListener("click", close);

  // Every link to a line here is to this file, whatever its revision.
  output.addEventListener("click", (event) => {
    const link = closest(event.target, "a");
    const line = /#\d+$/.exec(link?.getAttribute("href") ?? link?.getAttribute("xlink:href") ?? "")?.[0];
    if (!link) closest(event.target, ".drawing")?.classList.toggle("zoomed");
    if (!line || !isPlainClick(event)) return;
    event.preventDefault();
    location.hash = line;
    if (getComputedStyle(panel).position === "fixed") close(); // it covers the source
  });

  bindInSource("c", async () => {
    const line = currentLine();
    const body = findAll("#file-outline a[data-end]").find((item) => line <= Number(item.dataset.end));
    const row = body && (await rowOf(Number(body.dataset.line)));
    if (row) find(".graph-link", row)?.click();
  });
  bindInSource("Escape", close);
}

export function setUpIr() {
  setUpFolds();
  setUpPanel();
}
