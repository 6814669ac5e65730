// Files that are ignored or forbidden, asked for by the roundabout ways: history, branches and other projects.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { start } from "./server.js";
import { becomes } from "./patience.js";
import { configure, found, getJson, repository, tokenFor, treeFor } from "./team.js";

async function page(url, status = 200, headers = {}) {
  const response = await fetch(url, { headers });
  assert.equal(response.status, status, url);
  return response.text();
}

const open = '[access]\nproxy = "127.0.0.1"\nallow = "anonymous"\n';
const ann = { "x-remote-user": "ann" };

test("what is ignored shows in no revision and on no branch", async (context) => {
  const tree = treeFor(context);
  const { git, commit } = repository(tree, "p");
  const hidden = ["README.md", "hush/a.c", "sub/hush.key", "hush.key", "hush.tmp"];
  commit("Begin", {
    ".ignore": "README.md\nhush/\n*.key\n",
    "sub/.ignore": "!kept.key\n",
    "sub/kept.key": "word\n",
    "sub/too.key": "word\n",
    "gone.c": "word\n",
    ...Object.fromEntries(hidden.map((path) => [path, "word hush\n"])),
  });
  git("tag", "v1");
  git("rm", "hush.key", "hush.tmp", "gone.c");
  commit("Tidy");
  const settings = configure(tree, 'projects.p.branches = "v1"\n');
  const excludes = ["--exclude", "/p/*.tmp", "--exclude", "!too.key"];
  assert.equal(tree.lode("index", "--projects", ...excludes, "--config", settings).status, 0);
  const url = await tree.serve("--config", settings);

  assert.deepEqual(await found(url, "word branch:v1"), ["p@v1/gone.c", "p@v1/sub/kept.key", "p@v1/sub/too.key"]);
  for (const top of ["p", "p@v1"]) {
    assert.equal(await page(`${url}/raw/${top}/gone.c?r=v1`), "word\n");
    for (const path of hidden) await page(`${url}/raw/${top}/${path}?r=v1`, 404);
    for (const path of [`xref/${top}/?r=v1`, `history/${top}`, `rss/${top}`, `api/lode/log?in=${top}`]) {
      const text = await page(`${url}/${path}`);
      assert.match(text, /gone\.c/, path);
      assert.doesNotMatch(text, /hush|README/, path);
    }
  }
  await page(`${url}/api/lode/diff?file=p/never.c&from=v1&to=main`, 404);
});

test("a file that has left an ignored folder has no past there", async (context) => {
  const tree = treeFor(context);
  const { git, commit } = repository(tree, ".");
  const body = "one\ntwo\nthree\nfour\nfive\nsix\n";
  const first = commit("Begin", { ".ignore": "hush/\n", "hush/a.c": `${body}zebra\n` });
  git("mv", "hush/a.c", "a.c");
  commit("Publish", { "a.c": body });
  const url = await tree.serve();
  for (const path of [`raw/a.c?r=${first}`, `xref/a.c?r=${first}`, `api/lode/blame?file=a.c&revision=${first}`]) await page(`${url}/${path}`, 404);
  for (const path of ["history/a.c", "api/lode/log?in=a.c", "xref/a.c?a=true", `api/lode/diff?file=a.c&from=${first}`, `diff/a.c?r1=${first}&r2=main`])
    assert.doesNotMatch(await page(`${url}/${path}`), /zebra|hush/, path);
  assert.deepEqual(tree.paths("hist:begin"), [".ignore"]);
});

test("a project's own .ignore files, tracked or not, hold on its branches", async (context) => {
  const tree = treeFor(context, { ".ignore": "*.top\n" });
  const { git, commit, path } = repository(tree, "p");
  commit("Begin", Object.fromEntries(["a.c", "b.key", "c.top", "sub/d.pem", "e.old"].map((name) => [name, "word\n"])));
  git("tag", "v1");
  git("rm", "e.old");
  commit("Hide keys", { ".ignore": "*.key\n" });
  tree.write("p/.git/info/exclude", ".ignore\n");
  tree.write("p/sub/.ignore", "*.pem\n");
  const settings = configure(tree, `projects.p.branches = "v1"\nprojects.m = { url = "${path}", branches = "v1" }\n`);
  const url = await tree.serve("--projects", "--config", settings);
  const inMirror = ["m@v1/a.c", "m@v1/c.top", "m@v1/e.old", "m@v1/sub/d.pem"];
  await becomes(() => found(url, "word branch:v1"), [...inMirror, "p@v1/a.c", "p@v1/e.old"]);

  tree.write("p/.ignore", "*.old\n");
  assert.deepEqual(await found(url, "word branch:v1 project:p"), ["p@v1/a.c", "p@v1/b.key"]);
  git("commit", "--all", "--message", "Hide the old");
  await fetch(`${url}/api/lode/fetch`, { method: "POST" });
  await becomes(() => found(url, "word branch:v1 project:m"), ["m@v1/a.c", "m@v1/b.key", "m@v1/c.top", "m@v1/sub/d.pem"]);
});

test("a forbidden project stays so within another, its branches and its history", async (context) => {
  const tree = treeFor(context);
  const outer = repository(tree, "../outer");
  outer.commit("Begin", { "a.c": "word\n", "deep/inner/b.c": "word\n" });
  outer.git("tag", "v1");
  const projects = '[projects]\nouter = { path = "outer", branches = "v1" }\ninner = { path = "outer/deep/inner", allow = "ann" }\n';
  const url = await tree.serve("--config", configure(tree, open + projects));

  assert.deepEqual(await found(url, "word branch:*"), ["outer/a.c"]);
  for (const path of ["raw/outer/deep/inner/b.c?r=v1", "raw/outer@v1/deep/inner/b.c", "history/outer/deep", "xref/outer/deep/?r=v1"]) {
    await page(`${url}/${path}`, 404);
    await page(`${url}/${path}`, 200, ann);
  }
});

test("settings' projects are not dropped in silence, and their lists hold without them", async (context) => {
  const tree = treeFor(context, { "a.c": "word\n", "deep/inner/b.c": "word\n", "docs/c.c": "word\n", "../far/d.c": "" });
  const projects = (base) => `[projects]\nsecret = { path = "${base}/tree/deep/inner", allow = "ann" }\ndocs = { path = "${base}/far", allow = "anonymous" }\n`;
  const settings = configure(tree, open + projects("."));
  for (const command of ["index", "serve", "mcp"]) {
    const result = tree.lode(command, "--config", settings, ".");
    assert.equal(result.status, 2);
    assert.match(result.stderr, /describes projects, but .* has none; `--projects`/);
  }

  tree.write("../.config/lode/config.toml", open + projects("../.."));
  const url = await tree.serve(".");
  assert.deepEqual(await found(url, "word"), ["a.c", "docs/c.c"]);
  assert.deepEqual(await found(url, "word", "", ann), ["a.c", "deep/inner/b.c", "docs/c.c"]);
  tree.write("../.config/lode/config.toml", "[access]\n" + projects("../.."));
  await becomes(() => found(url, "word"), []);
});

test("settings with a password are not served from within the tree", async (context) => {
  const tree = treeFor(context, { "p/a.c": "hunter\n" });
  const remote = new URL(await treeFor(context).serve());
  tree.write("lode.toml", `projects.far.url = "http://robot:hunter2@${remote.host}/absent.git"\n`);
  const url = await tree.serve("--projects", "--config", "lode.toml");
  assert.deepEqual(await found(url, "hunter*"), ["p/a.c"]);
  await page(`${url}/raw/lode.toml`, 404);
});

test("an admin may fetch what they may not read, from a path beside the settings", async (context) => {
  const tree = treeFor(context);
  const source = repository(tree, "../source");
  source.commit("Begin", { "a.c": "word\n" });
  const ci = tokenFor(tree, "ci");
  const text = `${open}admins = "ci"\ntokens.${ci.line}\n[projects.p]\nurl = "source"\nallow = "ann"\n`;
  const url = await tree.serve("--config", configure(tree, text));
  await becomes(() => found(url, "word", "", ann), ["p/a.c"]);
  source.commit("Go on", { "b.c": "word\n" });
  const ask = async (query) => (await fetch(`${url}/api/lode/fetch${query}`, { method: "POST", headers: ci.headers })).json();
  assert.deepEqual([await ask(""), await ask("?project=p")], [[], ["p"]]);
  await becomes(() => found(url, "word", "", ann), ["p/a.c", "p/b.c"]);
  assert.deepEqual(await getJson(`${url}/api/v1/projects`, ci.headers), []);
});

test("old revisions are decoded as the settings say", async (context) => {
  const tree = treeFor(context);
  const { commit } = repository(tree, ".");
  const latin = (text) => Buffer.from(text, "latin1");
  const first = commit("Begin", { "README.txt": latin("café\n") });
  commit("Go on", { "README.txt": latin("thé\n") });
  const url = await tree.serve("--config", configure(tree, 'encodings."*.txt" = "ISO-8859-1"\n'));
  for (const path of [`xref/README.txt?r=${first}`, `xref/?r=${first}`, `diff/README.txt?r1=${first}&r2=main&format=t`])
    assert.match(await page(`${url}/${path}`), /café/, path);
});

test("a guarded index is not served without its settings, unless it is made public", async (context) => {
  const tree = treeFor(context, { "p/a.c": "word\n" });
  const guarded = await start(tree, ["--projects", "--config", configure(tree, `${open}[projects.p]\nallow = "ann"\n`)]);
  await guarded.stop();
  assert.equal(tree.lode("index").status, 0);
  for (const words of [["serve", "--port", "0"], ["mcp"], ["serve", "--port", "0", "--read-only", "../.cache/lode"]]) {
    const result = tree.lode(...words);
    assert.equal(result.status, 2);
    assert.match(result.stderr, /has been used with \[access\], and these settings have none; give --config/);
  }
  assert.deepEqual(await found(await tree.serve("--read-only", "../.cache/lode", "--public"), "word"), ["p/a.c"]);
  assert.equal(tree.lode("mcp").status, 2);
  await (await start(tree, ["--public"])).stop();
  assert.deepEqual(await found(await tree.serve(), "word"), ["p/a.c"]);
});

test("the mark is the first file of an index, and stops a server that has no settings", async (context) => {
  const tree = treeFor(context, { "p/a.c": "word\n" });
  const settings = configure(tree, `${open}[projects.p]\nallow = "ann"\n`);
  assert.equal(tree.lode("index", "--projects").status, 0);
  const url = await tree.serve("--read-only", "../.cache/lode");
  const store = join(tree.root, "../.cache/lode");
  const folder = join(store, readdirSync(store)[0]);
  assert.equal(tree.lode("index", "--config", settings).status, 0);
  await becomes(async () => (await fetch(`${url}/raw/p/a.c`)).status, 503);

  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  const watcher = watch(folder);
  const [[, first]] = await Promise.all([once(watcher, "change"), tree.serve("--projects", "--config", settings)]);
  watcher.close();
  assert.equal(first, "guarded");
});
