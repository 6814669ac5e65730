import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { connect } from "./agent.js";
import { sample } from "./sample.js";
import { program, scratch } from "./server.js";
import { repository, treeFor } from "./team.js";

const tree = scratch({
  ...sample,
  "big/many.txt": Array.from({ length: 5000 }, (_, i) => `plenty ${i}\n`).join(""),
  "big/long.txt": `${"é ".repeat(9000)}ending\n`,
  "../outside.txt": "outside\n",
});
symlinkSync("../outside.txt", join(tree.root, "link.txt"));
repository(tree, "src").commit("Start");
const { client, call } = await connect(tree);
after(() => client.close().finally(tree.remove));

const examples = {
  search: [{ query: "count type:c", lines: 1 }, /^src\/list.c\n5: {2}int count = 0; {2}\[in length\]\n\[cut off.*first=6/m],
  grep: [{ pattern: "LENGTH\\(\\[", case: "insensitive", glob: ["*.py"] }, /^matching lines: 1, files: 1\ntools\/use.py\n2:/],
  definitions: [{ name: "node::next" }, /^src\/list.h\n2: {2}struct node \*next; {2}\[member in node\]$/m],
  references: [{ name: "length", in: "src/list.c" }, /: 1\nsrc\/list.c\n4:[^\n]*\n$/],
  outline: [{ file: "src/list.c" }, /^4-8 function length\(struct node \* ?list\)$/m],
  read: [{ file: "/src/list.h", first: 2, last: 3 }, /^src\/list.h, lines: 4\n2: {2}struct node \*next;\n3:\};\n$/],
  list: [{}, /^src\/ files: 2\n.*\nlink.txt -> ..\/outside.txt\nlogo.bin \(binary\)\nloop.ll lines: 11\n$/m],
  find_files: [{ name: "usepy" }, /^files: 1\ntools\/use.py\n$/],
  ir_match: [{ pattern: "add(%x, 1)" }, /^loop.ll\n6:.*\[in @sum, %x = %i\]$/m],
  ir_facts: [{ file: "loop.ll" }, /%loop/],
  ir_annotate: [{ file: "loop.ll", first: 6, last: 6 }, /^6: {2}%next = add i32 %i, 1\s+;.*2/m],
  ir_cfg: [{ file: "loop.ll", function: "sum" }, /^digraph/],
  ir_value: [{ file: "loop.ll", name: "%i", line: 6 }, /^value %i\ndefined on line: 5\ntype: i32\nrole: induction\nuses: 2/],
  log: [{ in: "src" }, /^commits: 1\n\w{8} 2023-11-14 Test Author: Start\n$/],
  blame: [{ file: "src/list.h", last: 1 }, /Start\]\n1:/],
  diff: [{ file: "src/list.h" }, /^lines of diff: 0\n$/],
  projects: [{}, /^projects: 0\n$/],
};

test("each tool answers", async () => {
  await call("outline", { file: "src/list.c" }); // a search would not wait for ctags
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), Object.keys(examples));
  for (const [name, [parameters, expected]] of Object.entries(examples)) assert.match(await call(name, parameters), expected);
});

test("answers that are cut off lead to the rest", async () => {
  for (const [tool, key, parameters] of [
    ["grep", "start", { pattern: "plenty", count: 9999 }],
    ["read", "first", { file: "big/many.txt" }],
    ["search", "first", { query: "plenty", in: "big/many.txt", lines: 9999 }],
  ]) {
    const numbers = [];
    for (let next = 0; !Number.isNaN(next); ) {
      const text = await call(tool, { ...parameters, [key]: next });
      assert.ok(text.length < 25000);
      numbers.push(...[...text.matchAll(/^(\d+):plenty/gm)].map((match) => Number(match[1])));
      next = Number(text.match(`cut off.*${key}=(\\d+)`)?.[1]);
    }
    assert.deepEqual(numbers, Array.from({ length: 5000 }, (_, i) => i + 1), tool);
  }
  assert.match(await call("search", { query: "ending" }), /^1:…[é ]+ending \[cut from 27006 bytes\]$/m);
});

test("mistakes are explained", async () => {
  assert.match(await call("search", { query: "lenght" }), /did you mean length\?/);
  await assert.rejects(call("search", { query: '"a' }), /this quote is not closed/);
  await assert.rejects(call("search", { q: "a" }), /search has no parameter 'q'/);
  await assert.rejects(call("read", { file: "loop.ll", first: -1 }), /'first' takes a whole number/);
  assert.match(await call("search", { query: "plen" }), /words match whole/);
  await assert.rejects(call("read", { file: "src" }), /'src' is a folder/);
  await assert.rejects(call("absent", {}), { code: -32602 });
  for (const file of ["link.txt", "../outside.txt", `${tree.root}/../outside.txt`, join(tree.root, "../outside.txt")])
    await assert.rejects(call("read", { file }), /there is no file/);
});

test("a whole path may lead through a link, or to a project elsewhere", async (context) => {
  const own = treeFor(context, { "one/a.c": "near\n", "../far/b.c": "far\n" });
  const link = join(own.root, "../link");
  symlinkSync(own.root, link);
  symlinkSync("../far", join(own.root, "two"));
  own.lode("index", "--projects");
  const agent = await connect({ root: link, env: own.env });
  try {
    assert.match(await agent.call("read", { file: join(link, "one/a.c") }), /^one\/a.c, lines: 1/);
    assert.match(await agent.call("read", { file: join(own.root, "../far/b.c") }), /^two\/b.c, lines: 1/);
  } finally {
    await agent.client.close();
  }
});

test("a path may be whole", async () => {
  assert.match(await call("read", { file: join(tree.root, "src/list.h") }), /^src\/list.h, lines: 4/);
  assert.equal(await call("list", { in: tree.root }), await call("list", {}));
});

test("answers are current", async () => {
  tree.write("src/new.c", "int fresh;\n");
  assert.match(await call("definitions", { name: "fresh" }), /^1:int fresh; {2}\[variable\]$/m);
});

// The answers to some lines.
function exchange(messages, { root, env } = tree) {
  const input = messages.map((line) => (typeof line === "string" ? line : JSON.stringify({ jsonrpc: "2.0", ...line })));
  const { stdout, status } = spawnSync(program, ["mcp", root], { env, input: input.join("\n"), encoding: "utf8" });
  assert.equal(status, 0);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

test("revision 2026-07-28 needs no handshake", () => {
  const of = (version) => ({
    _meta: { "io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {} },
  });
  const [discovery, list, future, bare, called] = exchange([
    { id: 1, method: "server/discover", params: of("2026-07-28") },
    { id: 2, method: "tools/list", params: of("2026-07-28") },
    { id: 3, method: "tools/list", params: of("2999-01-01") },
    { id: 4, method: "server/discover" },
    { id: 5, method: "tools/call", params: { name: "list", ...of("2026-07-28") } },
  ]);
  assert.equal(discovery.result.supportedVersions[0], "2026-07-28");
  assert.equal(list.result.cacheScope, "public");
  assert.deepEqual([future.error.code, future.error.data.requested, bare.error.code], [-32022, "2999-01-01", -32602]);
  assert.deepEqual([called.result.resultType, called.result.isError], ["complete", false]);
});

test("a bad message gets an error, and the session goes on", () => {
  const answers = exchange([
    "{",
    `{"id":${"[".repeat(100000)}${"]".repeat(100000)}}`,
    `"${"x".repeat(5 << 20)}"`,
    { method: "notifications/unknown" },
    { id: "a", method: "absent" },
    { id: 0, method: "initialize", params: { protocolVersion: "2024-11-05" } },
    '[{"jsonrpc":"2.0","id":1,"method":"ping"}]',
  ]);
  assert.deepEqual(answers.slice(0, 4).map((answer) => answer.error.code), [-32700, -32600, -32600, -32601]);
  assert.equal(answers[4].result.protocolVersion, "2024-11-05");
  assert.deepEqual(answers[5], [{ jsonrpc: "2.0", id: 1, result: {} }]);
});

test("a call that waits holds up no other, and is not answered once cancelled", (t) => {
  const slow = scratch({ ...sample, "../bin/ctags": `#!/bin/sh\nsleep 1\nPATH='${process.env.PATH}' exec ctags "$@"\n` });
  t.after(slow.remove);
  const bin = join(slow.root, "../bin");
  chmodSync(join(bin, "ctags"), 0o755);
  for (const alias of ["ctags-universal", "universal-ctags"]) symlinkSync("ctags", join(bin, alias));
  slow.env.PATH = `${bin}:${slow.env.PATH}`;
  const answers = exchange(
    [
      { id: 1, method: "tools/call", params: { name: "definitions", arguments: { name: "length" } } },
      { id: 2, method: "tools/call", params: { name: "list" } },
      { method: "notifications/cancelled", params: { requestId: 1 } },
    ],
    slow,
  );
  assert.deepEqual(answers.map((answer) => answer.id), [2]);
});
