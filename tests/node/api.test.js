// `lode serve`, and OpenGrok's API on the inputs that have broken other tools.

import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { sample } from "./sample.js";
import { scratch, serve, start } from "./server.js";

const oddNames = ["C#/x.cs", "gtk+/x.c", "My Project/x.h", "a::b.js", "100%.txt"];
const server = await serve({
  ...sample,
  ...Object.fromEntries(oddNames.map((name) => [name, `oddly ${name}\n`])),
  "string.cpp": "// std::string\nstd::string s;\n",
  "mail.txt": "📧 a<b && contributor",
  "utf16.txt": Buffer.from("\uFEFFfirst\r\nwide é\r\n", "utf16le"),
  "many.txt": "plenty\n".repeat(20000),
  "long.txt": `${"x ".repeat(2_500_000)}ending`,
});
after(server.stop);

const get = (path, query, headers = {}, url = server.url) =>
  fetch(`${url}/api/v1/${path}?${new URLSearchParams(query)}`, { headers });
const json = async (...request) => (await get(...request)).json();
const results = async (query) => (await json("search", query)).results;

test("a qualified reference gives the real line", async () => {
  assert.deepEqual(await results({ symbol: "std::string", projects: "any,other" }), {
    "/string.cpp": [{ line: "<b>std::string</b> s;", lineNumber: "2", tag: null }],
  });
});

test("a route may end in a slash", async () => {
  assert.equal((await json("search/", { full: "contributor" })).resultCount, 1);
});

test("just the match is marked, and the rest is escaped", async () => {
  assert.equal((await results({ full: "contributor" }))["/mail.txt"][0].line, "📧 a&lt;b &amp;&amp; <b>contributor</b>");
});

test("hits are whole and all there", async () => {
  assert.equal((await results({ full: "plenty" }))["/many.txt"].length, 20000);
  assert.equal((await results({ full: "plenty", maxhitsperfile: 3 }))["/many.txt"].length, 3);
  assert.equal((await results({ full: "ending" }))["/long.txt"][0].line.length, 5_000_000 + "<b>ending</b>".length);
  assert.equal((await results({ full: "wide" }))["/utf16.txt"][0].line, "<b>wide</b> é");
  assert.deepEqual(await results({ path: "logo" }), { "/logo.bin": [{ line: "...", lineNumber: "", tag: null }] });
});

test("a definition has its kind, under either name for the box", async () => {
  const found = await results({ def: "next", type: "c" });
  assert.equal(found["/src/list.h"][0].tag, "member in node");
  assert.deepEqual(await results({ defs: "next", type: "c" }), found);
  const [{ symbol, line, lineStart, lineEnd }] = await json("file/defs", { path: "/src/list.c" });
  assert.deepEqual([symbol, line, lineStart, lineEnd], ["length", 4, 4, 10]);
});

test("every hit's path opens its file", async () => {
  const paths = Object.keys(await results({ full: "oddly", sort: "fullpath" }));
  assert.deepEqual(paths, oddNames.map((name) => `/${name}`).sort());
  for (const path of paths) assert.equal(await (await get("file/content", { path })).text(), `oddly ${path.slice(1)}\n`);
});

test("content comes as text or as bytes", async () => {
  const content = (path, accept) => get("file/content", { path }, { accept });
  assert.equal(await (await content("utf16.txt", "text/plain")).text(), "first\r\nwide é\r\n");
  assert.equal((await (await content("utf16.txt", "application/octet-stream")).arrayBuffer()).byteLength, 32);
  assert.equal((await content("logo.bin", "text/plain")).status, 406);
});

test("lines of code leave out blank lines and comments, in the API and in listings", async () => {
  server.write("counted/deep/a.c", '/* one\n   two */\n\nint a; // three\n \t\r\nchar* b = "//";');
  server.write("counted/deep/b.py", "# one\npass\n");
  server.write("counted/c.bin", "\0");
  const counts = async (path) => (await json("list", { path })).map(({ numLines, loc }) => [numLines, loc]);
  assert.deepEqual(await counts("counted/deep"), [[6, 2], [2, 1]]);
  assert.deepEqual(await counts("counted"), [[8, 3], [null, null]]);
  assert.match(await (await fetch(`${server.url}/xref/counted/`)).text(), />LOC<.*deep.*>8<\/td><td[^>]*>3<\/td><\/tr>/);
});

test("a suggestion goes where the identifier stands", async () => {
  const { suggestions, identifier, queryText } = await json("suggest", { field: "full", full: "📧 contr lode", caret: 8 });
  assert.equal(queryText.replace(identifier, suggestions[0].phrase), "📧 contributor lode");
});

test("suggestions keep to the other boxes and the chosen projects", async (t) => {
  const files = { "one/a.c": "int shell, shared;\n", "one/b.py": "shore = 1\n", "two/sheet.c": "int shark, shared;\n" };
  const { url, stop } = await serve(files, ["--projects"]);
  t.after(stop);
  const offered = async (query) =>
    (await json("suggest", query, {}, url)).suggestions.map(({ phrase, projects }) => `${phrase}:${projects}`).sort();
  assert.deepEqual(await offered("field=full&full=sh"), ["shared:one,two", "shark:two", "shell:one", "shore:one"]);
  assert.deepEqual(await offered("field=refs&refs=sh&projects[]=two"), ["shared:two", "shark:two"]);
  assert.deepEqual(await offered("field=defs&defs=sh&type=python"), ["shore:one"]);
  assert.deepEqual(await offered("field=full&full=sh&defs=shell&path="), ["shared:one", "shell:one"]);
  assert.deepEqual(await offered("field=path&path=sh&full=shark"), ["sheet.c:two"]);
  assert.deepEqual(await offered("field=path&path=sh&full=shell"), []);
  assert.equal((await get("suggest", 'field=path&path=sh&full="open', {}, url)).status, 400);
  assert.deepEqual((await (await fetch(`${url}/api/lode/complete?q=sho&project=two`)).json()).words, []);
  assert.doesNotMatch(await (await fetch(`${url}/search?q=shorre&project=two`)).text(), /Did you mean/);
});

test("the server and the command line see each change at once", async () => {
  for (let round = 0; round < 5; round++) {
    server.write("new/fresh.c", `int fresh${round};\n`);
    if (round % 2) assert.equal(server.lode("grep", "fresh").stdout, `new/fresh.c:int fresh${round};\n`);
    assert.equal((await results({ def: "fresh*" }))["/new/fresh.c"][0].line, `int <b>fresh${round}</b>;`);
  }
  rmSync(join(server.root, "new"), { recursive: true });
  assert.deepEqual(await results({ full: "fresh*" }), {});
});

test("pages are disjoint, complete and the same after a restart", async (t) => {
  const names = Array.from({ length: 200 }, (_, i) => `f${i}.txt`);
  const tree = scratch(Object.fromEntries(names.map((name, i) => [name, `${name}\n${"needle\n".repeat(i === 7 ? 25 : 1)}`])));
  t.after(tree.remove);
  const walk = async () => {
    const { url, stop } = await start(tree);
    const paths = [];
    try {
      for (let first = 0; first < 200; first += 20) {
        const page = await json("search", { full: "needle", start: first, maxresults: 20 }, {}, url);
        assert.deepEqual([page.resultCount, page.startDocument, page.endDocument], [200, first, first + 19]);
        paths.push(...Object.keys(page.results));
      }
    } finally {
      await stop();
    }
    return paths;
  };
  const paths = await walk();
  assert.deepEqual([...paths].sort(), names.map((name) => `/${name}`).sort());
  assert.deepEqual(await walk(), paths);
  assert.ok(!readdirSync(tree.env.HOME, { recursive: true }).some((name) => name.endsWith(".socket")));
});

test("an address beyond loopback, or a port in use, is refused", () => {
  const open = server.lode("serve", "--bind", "0.0.0.0", "--port", "0");
  assert.equal(open.status, 2);
  assert.match(open.stderr, /--public/);
  assert.match(server.lode("serve", "--port", new URL(server.url).port).stderr, /Address already in use/);
});
