// Projects, branches, mirrors, and settings that change.

import assert from "node:assert/strict";
import { cpSync, lstatSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { becomes } from "./patience.js";
import { configure, found, getJson, repository, treeFor } from "./team.js";

// Two releases, of which the second is a branch.
function releases(tree, folder) {
  const source = repository(tree, folder);
  source.commit("First release", { "same.c": "int word;\n", "changed.c": "int word, one;\n", "notes.gz": gzipSync("packed\n") });
  source.git("tag", "v1");
  source.commit("Second release", { "changed.c": "int word, two;\n", "logo.bin": "\0\x01" });
  source.git("branch", "release/2");
  source.commit("Third", { "changed.c": "int word, three;\n" });
  return source;
}

test("--projects makes one of each folder, link and bare repository, and is remembered", async (context) => {
  const tree = treeFor(context, { "one/a.c": "word\n", "loose.c": "word\n", ".dot/d.c": "word\n", "../far/b.c": "word\n" });
  symlinkSync("../far", join(tree.root, "linked"));
  symlinkSync("../../far", join(tree.root, "one/unfollowed"));
  releases(tree, "../source").git("clone", "--bare", ".", join(tree.root, "bare.git"));
  assert.match(tree.lode("search", "project:one").stderr, /needs an index with projects/);
  assert.equal(tree.lode("index", "--projects").status, 0);
  assert.equal(tree.lode("index").status, 0);

  assert.deepEqual(tree.paths("word"), [".dot/d.c", "bare.git/changed.c", "bare.git/same.c", "linked/b.c", "loose.c", "one/a.c"]);
  assert.deepEqual(tree.paths("word project:(ONE OR link*)"), ["linked/b.c", "one/a.c"]);
  assert.deepEqual(tree.paths("hist:third"), ["bare.git/changed.c"]);
  assert.equal(tree.lode("grep", "-l", "three", ".").stdout, "");
  tree.write("../far/b.c", "edited\n");
  assert.deepEqual(tree.paths("edited"), ["linked/b.c"]);

  const url = await tree.serve();
  assert.deepEqual(await getJson(`${url}/api/v1/projects`), ["bare.git", "linked", "one"]);
  assert.deepEqual(await getJson(`${url}/api/v1/projects/one/files`), ["/one/a.c"]);
  assert.deepEqual(await getJson(`${url}/api/v1/projects/bare.git/repositories`), ["/bare.git"]);
  assert.deepEqual(await found(url, "word", "project=one,absent"), ["one/a.c"]);
  assert.deepEqual(await found(url, "word", "project=absent"), []);
  tree.write("../far/new.c", "fresh\n");
  assert.deepEqual(await found(url, "fresh"), ["linked/new.c"]);
  assert.equal(await (await fetch(`${url}/raw/linked/new.c`)).text(), "fresh\n");

  rmSync(join(tree.root, "linked"));
  tree.write("linked/own.c", "fresh\n");
  await becomes(() => found(url, "fresh"), ["linked/own.c"]);
});

test("a folder that the settings list shows under no other name", (context) => {
  const tree = treeFor(context, { "deep/firmware/a.c": "word\n", "deep/b.c": "word\n" });
  symlinkSync("deep/firmware", join(tree.root, "alias"));
  const everywhere = ["alias/a.c", "deep/b.c", "deep/firmware/a.c"];
  for (const [text, paths] of [["", everywhere], ['projects.fw.path = "tree/deep/firmware"', ["deep/b.c", "fw/a.c"]], ["", everywhere]]) {
    const settings = configure(tree, text);
    assert.equal(tree.lode("index", "--projects", "--config", settings).status, 0);
    assert.deepEqual(tree.paths("--config", settings, "word", "."), paths);
  }
});

test("branches and tags are searched by branch:, and what is the same is shown once", async (context) => {
  const tree = treeFor(context, {});
  const source = releases(tree, "../source");
  const settings = configure(tree, `[projects.p]\nurl = "${source.path}"\nbranches = ["v*", "release/*", "main"]\n`);
  assert.equal(tree.lode("index", "--config", settings).status, 0);
  const url = await tree.serve("--config", settings);
  for (const [query, paths] of Object.entries({
    word: ["p/changed.c", "p/same.c"],
    "word branch:v1": ["p@v1/changed.c", "p@v1/same.c"],
    "word branch:*": ["p/changed.c", "p/same.c", "p@release~2/changed.c", "p@v1/changed.c"],
    "two branch:release/*": ["p@release~2/changed.c"],
    "three branch:main": ["p/changed.c"],
    "three branch:HEAD": ["p/changed.c"],
    "packed branch:v1": ["p@v1/notes.gz"],
    "path:logo branch:*": ["p/logo.bin"],
    "defs:one branch:*": ["p@v1/changed.c"],
    "hist:second branch:v1": [],
    "hist:second branch:release/2": ["p@release~2/changed.c", "p@release~2/logo.bin"],
  })) {
    assert.deepEqual(await found(url, query), paths, query);
    assert.deepEqual(tree.paths("--config", settings, query), paths, query);
  }
  assert.deepEqual(await found(url, "one", "branch=v1"), ["p@v1/changed.c"]);
  assert.deepEqual(await found(url, "one", "project=p@v1"), ["p@v1/changed.c"]);
  assert.equal((await getJson(`${url}/api/lode/grep?pattern=word`)).total, 2);
  assert.deepEqual((await getJson(`${url}/api/lode/list`)).map((entry) => entry.path), ["p"]);
  assert.equal((await getJson(`${url}/api/lode/log?in=p@v1/changed.c`)).total, 1);
  assert.equal(await (await fetch(`${url}/raw/p@release~2/logo.bin`)).text(), "\0\x01");

  source.git("tag", "--delete", "v1");
  source.commit("Fourth", { "changed.c": "int word, four;\n" });
  source.git("tag", "v4");
  assert.equal((await fetch(`${url}/api/lode/fetch?project=p`, { method: "POST" })).status, 202);
  await becomes(() => found(url, "word branch:v*"), ["p@v4/changed.c", "p@v4/same.c"]);
  assert.deepEqual(await found(url, "four hist:fourth"), ["p/changed.c"]);
});

test("a branch has its submodules' files where they are at hand, and else says why not", async (context) => {
  const tree = treeFor(context);
  const library = repository(tree, "../library");
  const old = library.commit("Write the library", { "lib.c": "int old_word;\n", "logo.bin": "\0" });
  const { git, commit, path } = repository(tree, "../a:b");
  git("-c", "protocol.file.allow=always", "submodule", "add", "--name", "vendor/z", library.path, "sub");
  commit("Begin", { "sub.c": "int own_word;\n" });
  git("tag", "v1");
  library.commit("Revise it", { "lib.c": "int new_word;\n" });
  git("-C", "sub", "pull");
  commit("Update");
  const settings = configure(tree, `[projects]\np = { path = "${path}", branches = "v1" }\nm.url = "file://${path}"\n`);
  assert.equal(tree.lode("index", "--config", settings).status, 0);
  const url = await tree.serve("--config", settings);
  const text = async (target) => (await fetch(`${url}/${target}`)).text();

  assert.deepEqual(await found(url, "*_word branch:v1"), ["p@v1/sub.c", "p@v1/sub/lib.c"]);
  assert.deepEqual(await found(url, "old_word hist:library branch:*"), ["p@v1/sub/lib.c"]);
  assert.equal(await text("raw/p@v1/sub/lib.c"), "int old_word;\n");
  assert.equal((await getJson(`${url}/api/lode/blame?file=p@v1/sub/lib.c`))[0].commit.id, old);
  const why = /a submodule, whose commit \w{8} has not been fetched/;
  for (const target of ["xref/m/", "xref/m/sub", "api/lode/skipped"]) assert.match(await text(target), why, target);
  assert.match(tree.lode("status", "--skipped", "--config", settings).stdout, new RegExp(`^m/sub: ${why.source}`, "m"));
});

test("remembered projects are named in the results, and yield to project:", async (context) => {
  const tree = treeFor(context, { "one/a.c": "word\n", "two/b.c": "word\n" });
  tree.lode("index", "--projects");
  const url = await tree.serve();
  const page = async (address) => (await fetch(url + address, { headers: { cookie: "OpenGrokProject=two" } })).text();
  const named = await page("/search?xrd=1&q=word+project:one");
  assert.match(named, /xref\/one\/a\.c/);
  assert.doesNotMatch(named, /Searched only/);
  const narrowed = await page("/search?xrd=1&q=word");
  assert.match(narrowed, /Results 1 – 1 of 1/);
  const [, all] = narrowed.match(/Searched only in two\. <a href="([^"]*)">Search all projects/);
  assert.match(await page(all.replaceAll("&amp;", "&")), /Results 1 – 2 of 2/);
});

test("a mirror fetches the submodules that its settings allow, and theirs", async (context) => {
  const tree = treeFor(context);
  const [inner, library, app, outside] = ["team/inner", "team/library", "team/app", "outside"].map((name) => repository(tree, `../${name}`));
  const link = (parent, path, url, id) => {
    for (const [key, value] of Object.entries({ path, url })) parent.git("config", "--file=.gitmodules", `submodule.${path}.${key}`, value);
    parent.git("add", ".gitmodules");
    parent.git("update-index", "--add", "--cacheinfo", `160000,${id},${path}`);
    parent.git("commit", "--message", `Link ${path}`);
    return parent.git("rev-parse", "HEAD");
  };
  library.commit("Write the library", { "lib.c": "int old_word;\n" });
  link(app, "lib", "../library", link(library, "in", "../inner", inner.commit("Within", { "in.c": "int inner_word;\n" })));
  link(app, "out", "../../outside", outside.commit("Outside", { "out.c": "int secret_word;\n" }));
  app.git("tag", "v1");
  library.git("switch", "--detach");
  tree.write("../team/library/lib.c", "int new_word;\n");
  library.git("commit", "--message", "Propose", "lib.c");
  library.git("update-ref", "refs/pull/1/head", "HEAD");
  link(app, "lib", "../library", library.git("rev-parse", "HEAD"));
  library.git("switch", "main");

  const plain = '[projects.p]\nurl = "team/app"\nbranches = "v1"\n';
  const url = await tree.serve("--config", configure(tree, plain));
  await becomes(() => found(url, "submodule"), ["p/.gitmodules"]);
  assert.deepEqual(await found(url, "*_word branch:*"), []);
  const settings = configure(tree, `${plain}submodules = "team"\n`);
  await becomes(() => found(url, "*_word branch:*"), ["p/lib/in/in.c", "p/lib/lib.c", "p@v1/lib/lib.c"]);
  assert.deepEqual(await found(url, "hist:propose branch:*"), ["p/lib/lib.c"]);

  const [, index] = tree.lode("status", "--config", settings).stdout.match(/^index +(.*)$/m);
  const copy = join(tree.root, "../copy");
  cpSync(index, copy, { recursive: true, filter: (path) => !lstatSync(path).isSocket() });
  const reader = await tree.serve("--read-only", copy);
  configure(tree, plain);
  await becomes(() => found(url, "*_word branch:*"), []);
  assert.deepEqual(await found(reader, "hist:within"), ["p/lib/in/in.c"]);

  link(app, "gone", "../gone", "1".repeat(40));
  configure(tree, `${plain}submodules = "team"\n`);
  await becomes(() => found(url, "new_word"), ["p/lib/lib.c"]);
  const problem = async () => (await getJson(`${url}/api/lode/projects`))[0].problem;
  await becomes(async () => /^a submodule is left out: cannot fetch .*gone/.test(await problem()), true);
});

test("a failing remote affects only its project, and its password is shown nowhere", async (context) => {
  const tree = treeFor(context, { "../local/a.c": "word\n" });
  const source = releases(tree, "../source");
  // A server of our own stands in for a remote that has no such repository.
  const remote = new URL(await tree.serve());
  const settings = configure(
    tree,
    `fetch.every = 1
     projects.good = { url = "${source.path}", groups = ["g"] }
     projects.bad = { url = "http://robot:hunter2@${remote.host}/absent.git", groups = "g" }
     projects.local.path = "local"
     projects.missing.path = "missing"`,
  );
  const indexed = tree.lode("index", "--config", settings);
  assert.match(indexed.stderr, /project bad: cannot fetch http:\/\/127.0.0.1/);
  const url = await tree.serve("--config", settings);
  const failing = async () => (await getJson(`${url}/api/lode/projects`)).filter((p) => p.problem).map((p) => p.name);
  await becomes(failing, ["bad", "missing"]);
  assert.deepEqual(await getJson(`${url}/api/v1/projects/indexed`), ["good", "local"]);
  assert.deepEqual(await getJson(`${url}/api/v1/groups/g/allprojects`), ["bad", "good"]);
  assert.deepEqual(await found(url, "word", "group=g"), ["good/changed.c", "good/same.c"]);
  for (const path of ["/", "/status.jsp", "/api/lode/projects"])
    assert.doesNotMatch(indexed.stderr + (await (await fetch(url + path)).text()), /hunter2|robot/);

  source.commit("On schedule", { "late.c": "late\n" });
  await becomes(() => found(url, "late"), ["good/late.c"]);
  renameSync(source.path, `${source.path}.gone`);
  await becomes(failing, ["bad", "good", "missing"]);
  assert.deepEqual(await found(url, "late"), ["good/late.c"]);
});

test("settings are read again, unless they have a mistake", async (context) => {
  const tree = treeFor(context, { "../a/x.inc": "// word\n", "../b/y.c": "word\n" });
  const url = await tree.serve("--config", configure(tree, 'projects.a.path = "a"\n'));
  assert.deepEqual(await found(url, "word"), ["a/x.inc"]);
  configure(tree, 'projects.a.path = "a"\nprojects.b.path = "b"\nlanguages.".inc" = "rust"\n');
  await becomes(() => found(url, "word"), ["a/x.inc", "b/y.c"]);
  assert.deepEqual(await found(url, "type:rust"), ["a/x.inc"]);

  const path = configure(tree, 'projects.b.path = "b"\nprojects.b.alow = []\n');
  const problem = async () => (await getJson(`${url}/api/lode/status`)).settingsProblem;
  await becomes(problem, `${path}:2: there is no setting called 'alow'`);
  assert.deepEqual(await found(url, "word"), ["a/x.inc", "b/y.c"]);
  configure(tree, 'projects.b.path = "b"\n');
  await becomes(() => found(url, "word"), ["b/y.c"]);
  assert.equal(await problem(), null);
});

test("each mistake names its line", (context) => {
  const tree = treeFor(context, {});
  for (const [text, message] of Object.entries({
    'projects.a.allow = ["ann"]': "an allow list needs an [access] table, to say how users sign in",
    'access.allow = ["@ops"]': "[access.teams] has no 'ops'",
    'access.tokens.ann = "lode_123"': "this is not a token's hash; `lode token USER` makes one",
    'access.proxy = "gateway"': "'gateway' is not an IP address",
    'projects.a = { path = "a", url = "b" }': "a project has a path or a url, not both",
    'projects."../a".path = "a"': "a project's name is a folder's: it cannot start with a dot, or hold a slash or a comma",
    'projects.a.branches = ["["]': "'[' is not a valid glob",
    'fetch.every = "often"': "'every' must be a number of seconds, from 0 to a year's",
  })) {
    const path = configure(tree, `# Settings\n${text}\n`);
    assert.equal(tree.lode("index", "--config", path).stderr, `lode: ${path}:2: ${message}\n`);
  }
});
