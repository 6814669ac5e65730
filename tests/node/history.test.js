// History through the command line, the API and MCP.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { connect } from "./agent.js";
import { scratch, start } from "./server.js";
import { found, getJson, repository, treeFor } from "./team.js";

const tree = scratch({ ".ignore": "hidden.c\n" });
const { git, commit } = repository(tree, ".");
const body = "int a;\nint b;\nint c;\nint d;\n";
const first = commit("Add the parser", { "main.c": `${body}int old;\n`, "other.c": "int other;\n", "hidden.c": "int hidden;\n" });
git("tag", "v1");
git("mv", "main.c", "moved.c");
commit("Move it");
const third = commit("Fix a leak in the lexer\n\nFound by Valgrind.", { "moved.c": `${body}int fixed;\n` });
repository(tree, "nested").commit("Vendor zlib", { "z.c": "int z;\n" });
tree.write("untracked.c", "int parser;\n");

const server = await start(tree);
after(() => server.stop().finally(tree.remove));
const api = (path) => getJson(`${server.url}/api/${path}`);

test("hist: finds files by their commits, through renames", async () => {
  for (const [query, paths] of Object.entries({
    "hist:PARSER": [".ignore", "moved.c", "other.c"],
    "hist:parser hist:leak": ["moved.c"],
    "hist:parser -hist:leak type:c": ["other.c"],
    'hist:"leak in the lexer"': ["moved.c"],
    'hist:"leak of a lexer"': ["moved.c"],
    'hist:"leak lexer"': [],
    "hist:th*": [],
    "hist:valg*": ["moved.c"],
    "hist:the fixed": ["moved.c"],
    "hist:zlib": ["nested/z.c"],
    [`hist:${third}`]: ["moved.c"],
    [`hist:${third.slice(0, 8)}`]: ["moved.c"],
  })) {
    assert.deepEqual(await found(server.url, query), paths, query);
    assert.deepEqual(tree.lode("search", "-l", query).stdout.split("\n").slice(0, -1), paths, query);
  }
});

test("its hits are log entries", async () => {
  const text = "2023-11-14 Test Author: Fix a leak in the lexer … Found by Valgrind.";
  assert.equal(tree.lode("search", "hist:valgrind").stdout, `moved.c:${third.slice(0, 8)}:${text}\n`);
  assert.equal(JSON.parse(tree.lode("search", "--json", "hist:valgrind").stdout).commit, third);
  assert.deepEqual((await api("v1/search?hist=valgrind")).results, {
    "/moved.c": [{ line: text.replace("Valgrind", "<b>Valgrind</b>"), lineNumber: "", tag: null }],
  });
  assert.match(await (await fetch(`${server.url}/search?hist=valgrind`)).text(), /by <b>Valgrind<\/b>/);
});

test("the API gives logs, blame, old text and diffs", async () => {
  const log = await api("v1/history?path=/moved.c&withFiles=true&start=2");
  assert.deepEqual(log, {
    entries: [
      {
        revision: first,
        date: 1_700_000_060_000,
        author: "Test Author <test@example.org>",
        tags: "v1",
        message: "Add the parser",
        files: ["/.ignore", "/main.c", "/other.c"],
      },
    ],
    start: 2,
    count: 1000,
    total: 3,
  });
  assert.equal((await fetch(`${server.url}/api/v1/history?path=untracked.c`)).status, 204);
  const lines = await api("v1/annotation?path=moved.c");
  assert.deepEqual(lines.slice(3).map((line) => [line.revision, line.version]), [[first, "1/3"], [third, "3/3"]]);
  assert.deepEqual((await api("lode/text?file=moved.c&revision=v1&first=5")).lines, ["int old;"]);
  assert.match(await (await fetch(`${server.url}/api/lode/diff?file=moved.c&from=v1`)).text(), /^-int old;\n\+int fixed;$/m);
  assert.equal((await fetch(`${server.url}/api/lode/text?file=hidden.c&revision=v1`)).status, 404);
});

test("so does MCP", async () => {
  const { client, call } = await connect(tree);
  try {
    assert.match(await call("log", { in: "moved.c" }), /^commits: 3\n.*lexer\n.*Move it {2}\[was main.c\]\n.*parser\n$/);
    assert.match(await call("blame", { file: "moved.c", first: 4 }), /^\[.*parser\]\n4:int d;\n\[.*lexer\]\n5:int fixed;\n$/);
    assert.match(await call("read", { file: "moved.c", revision: first }), /^5:int old;$/m);
    assert.match(await call("diff", { file: "moved.c", from: first, to: "main" }), /^\+int fixed;$/m);
  } finally {
    await client.close();
  }
});

test("a new commit, and a rewritten one, are seen at once", async () => {
  git("commit", "--allow-empty", "--message", "Empty");
  git("add", "untracked.c");
  git("commit", "--message", "Track the stray");
  assert.deepEqual(await found(server.url, "hist:stray"), ["untracked.c"]);
  git("commit", "--amend", "--message", "Adopt it");
  assert.deepEqual(await found(server.url, "hist:stray"), []);
  assert.deepEqual(await found(server.url, "hist:adopt"), ["untracked.c"]);
});

test("a file's log starts from a commit in which it had another name", async () => {
  assert.match(await (await fetch(`${server.url}/history/moved.c?r=${first}`)).text(), /Add the parser/);
});

test("an old revision links to the present file only if there is one", async () => {
  const at = async (path) => (await fetch(`${server.url}/xref/${path}?r=${first}`)).text();
  assert.match(await at("other.c"), /as it is now/);
  assert.doesNotMatch(await at("main.c"), /as it is now/);
});

test("the page of a file's matching lines has its commits", async () => {
  assert.match(await (await fetch(`${server.url}/more/moved.c?hist=valgrind`)).text(), /by <b>Valgrind<\/b>.*1 line/s);
});

test("a merge lists what it brings, and is in no file's log", async (context) => {
  const own = treeFor(context);
  const { git, commit } = repository(own, ".");
  commit("Begin", { "a.c": "a\n" });
  git("switch", "--create", "side");
  commit("Side", { "b.c": "b\n" });
  git("switch", "main");
  commit("Main", { "c.c": "c\n" });
  git("merge", "--message", "Join", "side");
  const url = await own.serve();
  const log = async (path) => (await getJson(`${url}/api/v1/history?path=${path}&withFiles=true`)).entries;
  const [{ message, files }] = await log("/");
  assert.deepEqual([message, files], ["Join", ["/b.c"]]);
  assert.deepEqual((await log("b.c")).map((entry) => entry.message), ["Side"]);
});

test("a history that cannot be read affects only its project, and says so", async (context) => {
  const own = treeFor(context);
  repository(own, "good").commit("Begin", { "a.c": "a\n" });
  const bad = repository(own, "bad");
  const lost = bad.commit("Begin", { "b.c": "b\n" });
  bad.commit("Go on", { "b.c": "bb\n" });
  const object = join(bad.path, ".git/objects", lost.slice(0, 2), lost.slice(2));
  renameSync(object, `${object}.lost`);

  const url = await own.serve("--projects");
  const results = await getJson(`${url}/api/lode/search?q=hist:begin`);
  assert.deepEqual(results.files.map((file) => file.path), ["good/a.c"]);
  assert.match(results.hints[0], /^hist: may miss files, as the history of \/bad cannot be read: git failed/);
  for (const path of ["search?q=hist:begin", "status.jsp", "history/bad"])
    assert.match(await (await fetch(`${url}/${path}`)).text(), /the history of \/bad cannot be read/, path);
  const { status, stdout, stderr } = own.lode("search", "-l", "hist:begin");
  assert.deepEqual([status, stdout], [2, "good/a.c\n"]);
  assert.match(stderr, /the history in .*bad\/.git cannot be read/);

  renameSync(`${object}.lost`, object);
  assert.deepEqual(await found(url, "hist:begin"), ["bad/b.c", "good/a.c"]);
  assert.deepEqual((await getJson(`${url}/api/lode/projects`)).map((project) => project.problem), [null, null]);
});

test("a history that cannot be saved is served, and reported", async (context) => {
  const own = treeFor(context);
  const { commit } = repository(own, ".");
  commit("Begin", { "a.c": "a\n" });
  own.lode("index");
  const store = join(own.root, "../.cache/lode");
  const file = readdirSync(store, { recursive: true }).find((name) => name.endsWith(".history"));
  mkdirSync(join(store, `${file}.new`));
  commit("Continue", { "a.c": "b\n" });
  assert.match(own.lode("index").stderr, /the history in .* cannot be saved: .*Is a directory/);
  const url = await own.serve();
  assert.deepEqual(await found(url, "hist:continue"), ["a.c"]);
  assert.match(await (await fetch(`${url}/status.jsp`)).text(), /the history of \/ cannot be saved/);
});
