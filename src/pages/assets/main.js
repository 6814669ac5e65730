// Every page works without scripts. These make it quicker to use.

import { find, findAll, need } from "./dom.js";
import { setUpFinder } from "./finder.js";
import { bind } from "./keys.js";
import { setUpLists } from "./lists.js";
import { setUpProjects } from "./projects.js";
import { setUpSearch } from "./search.js";

const YEAR_SECONDS = 365 * 24 * 3600;

// The server reads the cookie, so that the next page starts out in the right colours.
function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  document.cookie = `lode-theme=${dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

setUpLists();
setUpSearch();
setUpFinder();
setUpProjects();
need("#switch-theme", HTMLElement).addEventListener("click", switchTheme);
bind("?", () => need("#key-list", HTMLDialogElement).showModal());
for (const dialog of findAll("dialog")) {
  dialog.addEventListener("click", (event) => {
    if (event.target instanceof HTMLDialogElement) event.target.close(); // on the backdrop
  });
}

if (find("#src")) await import("./source.js");
document.body.dataset.ready = "";
