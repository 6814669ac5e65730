// Searching and reading code in a browser: by mouse, by keyboard, and without scripts.

import assert from "node:assert/strict";
import { browserTests } from "./browser.js";
import { becomes } from "./patience.js";
import { code, ir, lines } from "./browser_trees.js";
import { serve } from "./server.js";

const long = lines(200_000, (n) => (n % 150_000 === 7 ? `int rare_${n} = seldom;` : `// ${n}`));
const it = browserTests(() => serve({ ...code, ...ir, "long.c": long }));

const name = (line, text) => `[id="${line}"] .intelliWindow-symbol:text-is("${text}")`;

async function followHitsByMouse(tab) {
  await tab.open("/source/");
  await tab.page.fill("#search-text", "queue_push");
  await tab.page.press("#search-text", "Enter");
  await tab.isAt("/source/search?q=queue_push");
  await tab.shows(".pagetitle", ["Searched full:queue_push (Results 1 – 4 of 4) sorted by relevance"]);

  await tab.click('a.s[href$="main.c#6"]');
  await tab.isAt("/source/xref/app/main.c#6");
  await tab.click(name(6, "queue_push"));
  await tab.isAt("/source/xref/lib/queue.c?fi=queue_push#queue_push");
  await tab.click(name(6, "queue_push"));
  await tab.isAt("/source/s?refs=queue_push");
  assert.deepEqual((await tab.texts("td.f")).sort(), ["main.c", "queue.c", "queue.h"]);

  await tab.click("a.all");
  await tab.shows("#more .pagetitle", ["Lines Matching refs:queue_push"]);
  assert.equal((await tab.texts("#more a.s")).length, 12);
}

it("follows a hit to its definition, references and matching lines by mouse", followHitsByMouse);
it("does so without scripts", followHitsByMouse, { javaScriptEnabled: false });

it("does so by keyboard", async (tab) => {
  await tab.open("/xref/lib/");
  await tab.press("/");
  await tab.type("jobs");
  await tab.shows(".pagetitle", /full:jobs \(/);
  await tab.press("ArrowDown", "j", "Enter");
  await tab.isAt("/xref/app/main.c#5");
  await tab.selects(5);

  await tab.press("l");
  await tab.hasFocusOn("queue_push");
  await tab.press("d");
  await tab.isAt("/xref/lib/queue.c?fi=queue_push#queue_push");
  await tab.selects(6);
  await tab.press("l");
  await tab.hasFocusOn("queue_push");
  await tab.press("r");
  await tab.isAt("/s?refs=queue_push");
  await tab.press("j", "m");
  await tab.isAt("/more/lib/queue.c?refs=queue_push");
  await tab.shows("#more .l", ["6"]);
});

it("searches as one types, completes, corrects and narrows", async (tab) => {
  await tab.open("/xref/lib/queue.h");
  await tab.press("/");
  await tab.type("queue_p");
  await tab.shows(".pagetitle", /full:queue_p\* .* of 4/);
  await tab.shows("#search-completions button", ["queue_push"]);
  await tab.press("Tab");
  await tab.shows(".pagetitle", /full:queue_push /);
  await tab.type(' "x');
  await tab.shows(".error", /quote/);
  await tab.press("Escape");
  await tab.isAt("/xref/lib/queue.h");
  await tab.shows("#src", /struct queue/);

  await tab.open("/search?q=queue_p");
  await tab.click('.advice a:text("queue_p*")');
  await tab.shows(".pagetitle", /full:queue_p\* .* of 4/);

  await tab.open("/search?q=qeuue_push");
  await tab.click('.advice .chip:text-is("queue_push")');
  await tab.click('.facets a:has-text("lib/")');
  await tab.shows("td.f", ["queue.c", "queue.h"]);
  await tab.click('.facets a[title="c"]');
  await tab.shows("td.f", ["queue.c"]);
});

it("has the classic boxes, and finds files", async (tab) => {
  await tab.open("/");
  await tab.click("#sbox summary");
  await tab.page.fill("#box-refs", "jobs");
  await tab.page.fill("#box-path", "app");
  await tab.click(".popup .primary");
  await tab.shows("td.f", ["main.c"]);
  await tab.isAt(/^\/search/);
  assert.equal(await tab.page.inputValue("#search-text"), "refs:jobs path:app");

  await tab.press("t");
  await tab.type("lqh");
  await tab.press("Enter");
  await tab.isAt("/xref/lib/queue.h");
});

it("shows cards, marks, ranges, the outline and the function in sight", async (tab) => {
  await tab.open("/xref/app/main.c");
  await tab.hover(name(5, "queue_push"));
  await tab.shows("#name-card", /int queue_push\(struct queue \* ?q, ?int item\).*lib\/queue.c:6.*References in 3 files/);
  await tab.click("#name-card .mark");
  assert.equal((await tab.texts("[data-mark]")).length, 12);
  await tab.click('a.l[name="7"]');
  await tab.click('a.l[name="9"]', { modifiers: ["Shift"] });
  await tab.isAt("/xref/app/main.c#7-9");
  await tab.selects(7, 8, 9);
  await tab.press("8");
  await tab.shows("[data-mark]", []);

  await tab.click('#src .str a');
  await tab.isAt("/xref/lib/queue.h");

  await tab.open("/xref/lib/queue.c#60-61");
  await tab.selects(60, 61);
  await tab.shows("#current-scope", /^queue_push\(/);
  const scrolled = await tab.page.evaluate("scrollY");
  await tab.press("/", "Escape");
  assert.equal(await tab.page.evaluate("scrollY"), scrolled);
  await tab.press("o");
  await tab.type("gro");
  await tab.press("Enter");
  await tab.selects(3);
  await tab.shows("#current-scope", /^grow\(/);

  await tab.hover(name(9, "item"));
  await tab.shows("#name-card", /^int item\) {local · line 7/);
  await tab.click(name(9, "q"));
  await tab.selects(6);
});

it("reaches any line of a file of 200,000", async (tab) => {
  await tab.open("/xref/long.c#7");
  await tab.selects(7);
  assert((await tab.page.locator("#src *").count()) < 40_000);
  await tab.hover(name(7, "seldom"));
  await tab.press("n");
  await tab.selects(150_007);
  await tab.press("g");
  await tab.type("200000");
  await tab.press("Enter");
  await tab.shows("#src .selected", ["200000// 200000\n"]);
});

it("keeps the theme, and fits a narrow screen", async (tab) => {
  const background = () => tab.page.evaluate("getComputedStyle(document.body).backgroundColor");
  await tab.open("/");
  assert.equal(await background(), "rgb(255, 255, 255)");
  await tab.click("#switch-theme");
  for (const address of ["/", "/search?q=queue", "/xref/lib/queue.c", "/xref/sum.ll", "/help.jsp", "/status.jsp"]) {
    await tab.open(address);
    assert.equal(await background(), "rgb(21, 23, 28)");
    assert.equal(await tab.page.evaluate("document.documentElement.scrollWidth"), 380, address);
  }
}, { viewport: { width: 380, height: 700 } });

it("links IR names within their functions, and tells of them", async (tab) => {
  await tab.open("/xref/sum.ll");
  await tab.click(name(14, "%i"));
  await tab.selects(9);
  await tab.click(name(19, "%i"));
  await tab.selects(17);

  await tab.hover(name(10, "%i"));
  await tab.shows("#name-card", /^%i i32value · induction phi.*2 uses/);
  await tab.press("2");
  assert.equal((await tab.texts("[data-mark]")).length, 3);
  await tab.press("Escape");
  await tab.hover(name(8, "loop"));
  await tab.shows("#name-card .predecessors .chip", ["%entry", "%loop"]);
  await tab.shows(".chunk > :has(> i.loop) > :first-child", ["8", "9", "10", "11", "12"]);
});

it("folds IR, draws its graphs and matches patterns", async (tab) => {
  await tab.open("/xref/sum.ll");
  await tab.press("z", "Z");
  await tab.shows(":is(.checks, .metadata) > .l", ["3", "23"]);
  await tab.click("[data-folds]", { position: { x: 120, y: 30 } });
  await tab.shows(":is(.checks, .metadata) > .l", ["3", "4", "5", "23"]);

  await tab.click(".graph-link");
  await tab.click('#side-panel .node text:text("exit:")');
  await tab.selects(13);

  await tab.press("p");
  await tab.page.keyboard.insertText("and(add(%x, -1), %x)");
  await tab.shows("#side-panel .bindings .chip", ["%x = %i"]);
  await tab.click("#side-panel a.s");
  await becomes(() => new URL(tab.page.url()).hash, "#19");
});

it("folds functions, and unfolds one to show a line", async (tab) => {
  await tab.open("/xref/lib/queue.c?h=10");
  await tab.selects(10);
  await tab.press("z");
  await tab.shows("#src :is(.l, .hl)", ["1", "2", "3", "4", "5", "6"]);
  await tab.click("#src .fold");
  await tab.shows("#src :is(.l, .hl)", /\|89$/);
  await tab.press("Z");
  await tab.shows("#src :is(.l, .hl)", /\|6$/);
  await tab.press("g", "5", "0", "Enter");
  await tab.shows("#src :is(.l, .hl)", /\|49\|50\|51\|/);
});

it(
  "keeps its settings, without scripts too",
  async (tab) => {
    await tab.open("/source/settings.jsp");
    for (const [group, choice] of [["Theme", "Dark"], ["Order", "Path"], ["Completion", "Off"], ["Line", "Off"]]) {
      await tab.click(`[aria-label^="${group}"] button:text("${choice}")`);
      await tab.shows(`[aria-label^="${group}"] [aria-current]`, [choice]);
    }
    await tab.open("/source/search?q=queue_push");
    await tab.shows("[data-theme=dark] .pagetitle", /sorted by path/);
    await tab.click('a:text("Newest")');
    await tab.open("/source/search?q=queue_push");
    await tab.shows(".pagetitle", /sorted by last modified time/);
    const completions = await tab.page.request.get(`${tab.server.url}/source/part/completions?before=que`);
    await becomes(() => completions.text(), "");
    await tab.open("/source/xref/lib/queue.h");
    await tab.shows("#src", /struct queue/);
    await tab.shows("#src .l", []);
  },
  { javaScriptEnabled: false },
);
