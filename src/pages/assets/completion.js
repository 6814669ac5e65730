// The strip of words below the search box. Tab takes each in turn, as in a shell.

import { closest, Fetcher, find, findAll, need, withParameters } from "./dom.js";

export class Completion {
  #strip = need("#search-completions", HTMLElement);
  #fetcher = new Fetcher();
  #box;
  #changed;
  #start = 0; // of the word that is being completed
  #end = 0;

  /**
   * @param {HTMLInputElement} box
   * @param {() => void} changed called when a word has been put in
   */
  constructor(box, changed) {
    this.#box = box;
    this.#changed = changed;
    box.addEventListener("input", () => this.#offer());
    box.addEventListener("blur", () => this.hide());
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Tab" || event.shiftKey || this.#strip.hidden) return;
      const words = findAll("button", this.#strip);
      const next = words[words.findIndex((word) => word.ariaSelected === "true") + 1];
      if (!next) return;
      event.preventDefault();
      this.#take(next);
    });
    this.#strip.addEventListener("mousedown", (event) => {
      event.preventDefault(); // so that the box keeps the focus
      const word = closest(event.target, "button");
      if (word) this.#take(word);
      this.hide();
    });
  }

  hide() {
    this.#fetcher.cancel();
    this.#strip.hidden = true;
  }

  async #offer() {
    const caret = this.#box.selectionStart ?? 0;
    const before = this.#box.value.slice(0, caret);
    const answer = await this.#fetcher.get(withParameters(this.#strip.dataset.from ?? "", { before }));
    if (!answer) return;
    const typed = find("button", answer.markup)?.dataset.replaces ?? "";
    [this.#start, this.#end] = [caret - typed.length, caret];
    this.#strip.hidden = !answer.ok || answer.markup.childElementCount === 0;
    this.#strip.replaceChildren(answer.markup);
  }

  /** @param {HTMLElement} chosen */
  #take(chosen) {
    this.#fetcher.cancel();
    for (const word of findAll("button", this.#strip)) word.ariaSelected = String(word === chosen);
    chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
    const word = chosen.textContent ?? "";
    this.#box.setRangeText(word, this.#start, this.#end, "end");
    this.#end = this.#start + word.length;
    this.#changed();
  }
}
