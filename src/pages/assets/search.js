// Results as you type. They stand in for the page until the box is emptied or Esc is pressed.

import { Completion } from "./completion.js";
import { addressOf, closest, Fetcher, find, findAll, need, withParameters } from "./dom.js";
import { bind } from "./keys.js";
import { step } from "./lists.js";

const PAUSE_MS = 40;

export function setUpSearch() {
  const form = need("#sbox", HTMLFormElement);
  const box = need("#search-text", HTMLInputElement);
  const page = need("#page-main", HTMLElement);
  const live = need("#page-live", HTMLElement);
  const fetcher = new Fetcher();
  let timer = 0;
  let covered = { scroll: 0, title: "" };

  function uncover() {
    clearTimeout(timer);
    fetcher.cancel();
    if (live.hidden) return false;
    live.hidden = true;
    live.replaceChildren();
    page.hidden = false;
    document.title = covered.title;
    scrollTo(0, covered.scroll);
    return true;
  }

  function leave() {
    if (!uncover()) return false;
    if (history.state?.live) history.back();
    return true;
  }

  async function search() {
    if (!box.value.trim()) return void leave();
    const url = withParameters(addressOf(form).href, { live: "1" });
    const results = (await fetcher.get(url))?.markup;
    const main = results && find("#page-main", results);
    if (!main) return;
    if (live.hidden) covered = { scroll: scrollY, title: document.title };
    history[history.state?.live ? "replaceState" : "pushState"]({ live: true }, "", url);
    document.title = find("title", results)?.textContent ?? "";
    live.replaceChildren(...main.childNodes);
    live.hidden = false;
    page.hidden = true;
    scrollTo(0, 0);
  }

  function searchSoon() {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MS);
  }

  const completion = new Completion(box, searchSoon);
  form.addEventListener("input", (event) => closest(event.target, "[form=classic-form]") || searchSoon());
  box.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" && step(1)) event.preventDefault();
    if (event.key === "Escape") completion.hide();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    fetcher.cancel();
    location[history.state?.live ? "replace" : "assign"](addressOf(form));
  });

  // A page that was loaded at a live address covers nothing.
  if (history.state?.live) history.replaceState(null, "");
  const loaded = location.pathname + location.search;
  addEventListener("popstate", () => {
    if (location.pathname + location.search === loaded) uncover();
    else location.reload();
  });

  bind("/", () => {
    box.focus();
    box.select();
  });
  bind("Escape", () => {
    if (!leave()) return false;
    form.reset();
    box.blur();
    return true;
  });
  bind("Escape", () => closeMenus(null));
  document.addEventListener("click", (event) => closeMenus(closest(event.target, ".menu")));
}

/**
 * @param {HTMLElement | null} except
 * @returns {boolean} whether any was open
 */
function closeMenus(except) {
  const menus = findAll(".menu[open]").filter((menu) => menu !== except);
  for (const menu of menus) menu.removeAttribute("open");
  return menus.length > 0;
}
