// Logs, blame, old revisions, diffs and feeds.

import assert from "node:assert/strict";
import { browserTests } from "./browser.js";
import { serveRepository } from "./browser_trees.js";

const it = browserTests(serveRepository);
const short = (id) => id.slice(0, 8);

it("follows a file through its rename, and opens its first revision", async (tab) => {
  const { commits } = tab.server;
  await tab.open("/xref/src/main.c");
  await tab.press("H");
  await tab.shows("#revisions td:first-child", commits.map(short).reverse());
  await tab.shows("#revisions summary", ["Change the <b>answer</b>", "Move it (was main.c)", "Startrelease-1.5"]);
  await tab.click("#revisions tr:last-child .step");
  await tab.isAt(`/xref/main.c?r=${commits[0]}`);
  await tab.shows("#src", /first_answer/);

  await tab.press("B");
  await tab.shows(".blame.first .r", [short(commits[0])]);
  await tab.shows("#src", /first_answer/);
  await tab.click(".crumbs a");
  await tab.shows("#dirlist .step", ["gone.txt", "main.c"]);
});

it("blames the working file", async (tab) => {
  const [first, , last] = tab.server.commits.map(short);
  await tab.open("/xref/src/main.c?a=true");
  await tab.shows(".blame.first .r", [first, last, first]);
  await tab.shows('[id="16"] .blame', ["Not committed"]);
  assert.match(await tab.page.getAttribute('[id="14"] a.r', "title"), /^changeset: \w+\n.*\nuser: Author & Two\ndate: /);
});

it("compares revisions in each format", async (tab) => {
  await tab.open("/history/src/main.c");
  await tab.click(".compare button");
  await tab.shows("#difftable b", ["first_answer", "second_answer"]);
  await tab.shows(".skipped", ["10 unchanged lines hidden"]);
  await tab.isAt(/^\/diff\/src\/main.c/);
  await tab.press("n");
  await tab.hasFocusOn(/^14 {2}return first_answer;/);

  await tab.click('.actions :text("Unified")');
  await tab.shows("#difftable tr:has(.d, .a)", ["14  return first_answer;", "14  return second_answer;"]);
  await tab.click('.actions :text("Old")');
  await tab.shows("#difftable b", ["first_answer"]);
  await tab.click('.actions :text("New")');
  await tab.shows("#difftable b", ["second_answer"]);
  await tab.click(".skipped a");
  await tab.shows("#difftable .it", /^1\|2\|.*\|15$/);
  await tab.click('.actions :text("Patch")');
  await tab.shows("#difftable pre", /^--- a\/src\/main.c\n\+\+\+ b\/src\/main.c\n@@ -1,15 \+1,15 @@/);
});

it("serves old bytes, and a feed that is well formed", async (tab) => {
  const { url, commits } = tab.server;
  const get = async (address) => (await fetch(url + address)).text();
  assert.equal(await get("/raw/gone.txt?r=release-1.5"), "soon gone\n");
  assert.match(await get(`/raw/src/main.c?r=${short(commits[0])}`), /first_answer/);
  for (const address of ["/raw/src/main.c?r=nothing", "/xref/gone.txt?r=main", "/history/nowhere", "/raw/.git/config?r=main"])
    assert.equal((await fetch(url + address)).status, 404, address);

  const items = await tab.page.evaluate(
    (xml) => [...new globalThis.DOMParser().parseFromString(xml, "text/xml").querySelectorAll("item, parsererror")]
      .map((item) => [item.querySelector("title")?.textContent, item.querySelector("description")?.textContent]),
    await get("/rss/"),
  );
  assert.equal(items.length, 3);
  assert.equal(items[0][0], `${short(commits[2])} - Change the <b>answer</b>`);
  assert.match(items[0][1], /^Change the &lt;b&gt;answer.*List of files:\n\/src\/main.c$/s);
});
