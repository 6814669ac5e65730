// The command line, the pages, both APIs and MCP give the same hits.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { connect } from "./agent.js";
import { sample } from "./sample.js";
import { serve } from "./server.js";

const server = await serve(sample);
const { client, call } = await connect(server);
after(() => client.close().finally(server.stop));

const get = (path, query) => fetch(`${server.url}${path}?${new URLSearchParams(query)}`);
const json = async (path, query) => (await get(path, query)).json();

// Each of these gives "PATH:LINE" for each hit.
const printed = (...words) => server.lode(...words).stdout.match(/^[^:]+:\d+/gm);
function told(text) {
  let path;
  return text.split("\n").flatMap((line) => {
    if (line in sample) path = line;
    return /^\d+:/.test(line) ? [`${path}:${parseInt(line)}`] : [];
  });
}

for (const q of ["length", "refs:length", "defs:node", '"list->next"', "count OR main", "len* -type:python", "re:/<.1/", "list in:comment", 'ir:"add(%x, 1)"']) {
  test(q, async () => {
    const expected = printed("search", q);
    assert.ok(expected.length > 0);

    const { results } = await json("/api/v1/search", { full: q, sort: "fullpath" });
    assert.deepEqual(Object.entries(results).flatMap(([path, hits]) => hits.map((hit) => `${path.slice(1)}:${hit.lineNumber}`)), expected);

    const { files } = await json("/api/lode/search", { q, sort: "path" });
    assert.deepEqual(files.flatMap(({ path, lines }) => lines.map(({ line }) => `${path}:${line}`)), expected);

    assert.deepEqual(told(await call("search", { query: q, sort: "path", lines: 99 })), expected);

    const page = await (await get("/search", { full: q, sort: "fullpath", xrd: 1 })).text();
    assert.deepEqual([...page.matchAll(/<a class="s" href="\/xref\/([^"#?]+)[^"#]*#(\d+)"/g)].map((link) => `${link[1]}:${link[2]}`), expected);
  });
}

test("a regex", async () => {
  const pattern = "n.*t;$";
  const expected = printed("grep", "-n", pattern);
  const { lines } = await json("/api/lode/grep", { pattern });
  assert.deepEqual(lines.map(({ path, line }) => `${path}:${line}`), expected);
  assert.deepEqual(told(await call("grep", { pattern })), expected);
});

test("LLVM IR", async () => {
  const pattern = "icmp eq(%a, %b)";
  const { hits } = await json("/api/lode/ir/match", { pattern });
  assert.deepEqual(hits, [{ ...JSON.parse(server.lode("ir", "match", "--json", pattern).stdout), text: hits[0].text }]);
  const file = "loop.ll";
  assert.deepEqual((await json("/api/lode/ir/facts", { file })).functions, [JSON.parse(server.lode("ir", "facts", "--json", file).stdout)]);
  assert.equal(await (await get("/api/lode/ir/annotate", { file })).text(), server.lode("ir", "annotate", file).stdout);
  assert.equal(await call("ir_cfg", { file, function: "sum" }), server.lode("ir", "cfg", file, "sum").stdout);
});
