// The dialog that goes to a file by a few letters of its path.

import { addressOf, Fetcher, find, findAll, need } from "./dom.js";

export function setUpFinder() {
  const dialog = need("#file-finder", HTMLDialogElement);
  const form = need("form", HTMLFormElement, dialog);
  const box = need("input[name=name]", HTMLInputElement, form);
  const list = need(".found", HTMLElement, dialog);
  const fetcher = new Fetcher();
  let loading = Promise.resolve();
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    const files = findAll("a", list);
    chosen = Math.max(0, Math.min(index, files.length - 1));
    files.forEach((file, at) => (file.ariaSelected = String(at === chosen)));
    files[chosen]?.scrollIntoView({ block: "nearest" });
  }

  async function load() {
    const answer = await fetcher.get(addressOf(form));
    if (!answer) return;
    list.replaceChildren(...(find("#page-main .found", answer.markup)?.childNodes ?? []));
    choose(0);
  }

  need("#open-finder", HTMLElement).addEventListener("click", (event) => {
    event.preventDefault();
    dialog.showModal();
    box.select();
  });
  box.addEventListener("input", () => (loading = load()));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await loading;
    const file = findAll("a", list)[chosen];
    if (file) dialog.close();
    file?.click();
  });
}
