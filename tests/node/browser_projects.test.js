// The project picker and the branch switcher.

import { browserTests } from "./browser.js";
import { scratch, start } from "./server.js";
import { configure, repository } from "./team.js";

const it = browserTests(async () => {
  const tree = scratch({ "tools/t.c": "int word;\nint use = word;\n", "docs/d.txt": "word\n" });
  const core = repository(tree, "core");
  core.commit("First", { "src/old.c": "int word;\n", "src/use.c": "int first = word;\n" });
  core.git("tag", "v1");
  core.git("mv", "src/old.c", "src/new.c");
  core.commit("Second", { "src/use.c": "int second = word;\n" });
  const settings = configure(
    tree,
    `projects.core = { path = "tree/core", groups = "code", branches = ["v*"] }
     projects.tools = { path = "tree/tools", groups = "code" }
     projects.docs.path = "tree/docs"
     projects.missing.path = "missing"`,
  );
  const server = await start(tree, ["--config", settings]);
  return { url: server.url, stop: () => server.stop().finally(tree.remove) };
});

it("searches the projects that are picked", async (tab) => {
  await tab.open("/search?q=word&sort=fullpath&group=code");
  await tab.shows("td.f", ["new.c", "use.c", "t.c"]);
  await tab.shows("#project-menu summary", ["2 projects"]);
  await tab.click("#project-menu summary");
  await tab.click('#project [value="core"]');
  await tab.shows("td.f", ["t.c"]);
  await tab.click("#project-menu button");
  await tab.shows(".pagetitle", /of 4\)/);

  await tab.open("/status.jsp");
  await tab.shows("#project-table td:has(.problem)", /^missing./);
});

it("remembers the projects that were picked", async (tab) => {
  const finds = async (address, count) => {
    await tab.open(address);
    await tab.shows(".pagetitle", new RegExp(`of ${count}\\)`));
  };
  await finds("/search?q=word", 4);
  await tab.click("#project-menu summary");
  await tab.click('#project [value="core"]');
  await tab.shows(".pagetitle", /of 2\)/);
  await tab.open("/");
  await tab.shows("#project-menu summary", ["core"]);
  await tab.shows("#project-table a", ["core", "docs", "tools"]);
  await finds("/search?q=word", 2);
  await finds("/search?q=word&project=gone", 2);
  await finds("/search?q=word&project=tools", 1);
  await finds("/search?q=word&nn=0", 4); // which forgets them
  await finds("/search?q=word", 4);

  await tab.page.context().addCookies([{ name: "OpenGrokProject", value: "gone%2Ctools,docs", url: tab.server.url }]);
  await finds("/search?q=word", 2);
  await finds("/search?q=word&searchall=true", 4);
  await tab.click('a:text("Path")');
  await tab.shows("td.f", ["new.c", "use.c", "d.txt", "t.c"]);
  await tab.page.context().addCookies([{ name: "OpenGrokProject", value: "gone", url: tab.server.url }]);
  await finds("/search?q=word", 4);
});

it("completes words of commit messages, and leads from a commit that matches to its diff", async (tab) => {
  await tab.open("/index.jsp");
  await tab.type("path:use hist:sec");
  await tab.shows("#search-completions button", ["second"]);
  await tab.press("Tab");
  await tab.click('.hit a:text("Diff")');
  await tab.shows("#difftable .added", /int second/);
});

it("switches branch, and keeps links to it", async (tab) => {
  await tab.open("/xref/core/src/use.c");
  await tab.press("w");
  await tab.click('#branch-menu a:text("v1")');
  await tab.shows("#src", /first/);
  await tab.click('#src a:text("word")');
  await tab.isAt("/xref/core%40v1/src/old.c?fi=word#word");
  await tab.press("w", "Tab", "Enter");
  await tab.isAt("/xref/core/src/");
});
