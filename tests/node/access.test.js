// Holds a server with a secret project against one that lacks it: a user who may not read the project must
// get the same answers from both.

import assert from "node:assert/strict";
import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { connect } from "./agent.js";
import { sample } from "./sample.js";
import { scratch, start } from "./server.js";
import { becomes } from "./patience.js";
import { configure, found, repository, tokenFor } from "./team.js";

const [full, bare] = [scratch({}), scratch({})];
const [ann, bob, root] = ["ann", "bob", "root"].map((user) => tokenFor(full, user));
const access = `[access]\nadmins = ["root", "ann"]\nteams.core = ["ann"]\n[access.tokens]\n${ann.line}\n${bob.line}\n${root.line}\n`;
const open = '[projects.open]\nallow = ["anonymous"]\n';

for (const tree of [full, bare]) {
  tree.write("open/a.c", "int shared_name;\n");
  utimesSync(join(tree.root, "open/a.c"), 1e9, 1e9);
  // Files whose order depends on how well the index narrows a search, and words that vie for a completion.
  for (let i = 0; i < 12; ++i) {
    const lines = Array.from({ length: 900 }, (_, line) => (line % (40 + 70 * i) ? "filler text, and no more than that" : `rank_${(i * line) % 7} = pick(${i});`));
    tree.write(`open/r${(i * 5) % 12}.txt`, `${lines.join("\n")}\n${"padding\n".repeat(900 * (i % 4))}`);
    utimesSync(join(tree.root, `open/r${(i * 5) % 12}.txt`), 1e9, 1e9);
  }
  repository(tree, "open").commit("Begin");
}
const vault = repository(full, "../vault");
const ir = sample["loop.ll"].replaceAll("%next", "%zebra");
const first = vault.commit("Begin the zebra", { "zebra.c": "int zebra_plan;\n", "zebra.ll": ir, "zebra.bin": "\0" });
vault.git("tag", "zebra-1");
vault.commit("Go on", { "zebra.c": "int zebra_plan;\nint shared_name;\nint zebra_next;\n" });
const noise = (count, word) => Array.from({ length: count }, (_, i) => `${word} k_${i} w${i.toString(36)}pick\n`).join("");
vault.commit("Add noise", { "noise.txt": noise(60_000, "rank_6 rank_5x") });
const secret = `[projects.secret]\nurl = "${vault.path}"\nbranches = ["*"]\ngroups = ["inner"]\nallow = ["@core"]\n`;

const servers = [];
for (const [tree, text] of [[full, access + open + secret], [bare, access + open]]) {
  tree.settings = configure(tree, text);
  assert.equal(tree.lode("index", "--projects", "--config", tree.settings).status, 0);
  servers.push(await start(tree, ["--projects", "--config", tree.settings]));
  tree.url = servers.at(-1).url;
}
after(() => Promise.all(servers.map((server) => server.stop())).finally(() => [full, bare].forEach((tree) => tree.remove())));

// For each route, the requests that would tell of the project: what stands for its `*`, then `?` and a query.
// None of them says "zebra_plan", and each one must tell the user who is allowed something more.
const file = "secret/zebra.c";
const llvm = "secret/zebra.ll";
const searches = ["?q=shared_name", "?q=zebra_plam", "?q=hist:begin", "?q=branch:*", "?q=*:*&group=inner", "?q=int&project=secret@zebra-1"];
const probes = {
  "/": [""],
  "/index.jsp": [""],
  "/search": searches,
  "/s": ["?defs=zebra_next"],
  "/more/*": [`${file}?q=int`],
  "/ir": ["?pattern=add(%25x,1)"],
  "/find": ["?name=zc"],
  "/xref/*": ["", "secret/", file, `${file}?r=${first}`, `${file}?a=true`, "secret@zebra-1/zebra.c", `secret/?r=${first}`],
  "/graph/*": [`${llvm}?function=sum`],
  "/raw/*": [file, `${file}?r=${first}`, "secret/zebra.bin"],
  "/download/*": [file, `${file}?r=${first}`],
  "/history/*": ["secret", file, "secret@zebra-1"],
  "/rss/*": ["secret", file],
  "/diff/*": [`${file}?r1=/${file}@${first}&r2=/${file}@main`, `open/a.c?r1=/${file}@${first}&r2=/open/a.c@main`],
  "/part/chunk/*": [`${file}?chunk=0`],
  "/part/name/*": ["open/a.c?name=shared_name"],
  "/part/value/*": [`${llvm}?value=1`],
  "/part/completions": ["?before=ze"],
  "/status.jsp": [""],
  "/api/v1/search": searches.filter((search) => !search.includes("plam")),
  "/api/v1/suggest": ["?field=full&full=ze", "?field=path&path=se", "?field=defs&defs=ze", "?field=hist&hist=ze"],
  "/api/v1/file/content": [`?path=${file}`, "?path=secret/zebra.bin"],
  "/api/v1/file/genre": [`?path=${file}`],
  "/api/v1/file/defs": [`?path=${file}`],
  "/api/v1/list": ["?path=/", "?path=secret"],
  "/api/v1/history": ["?path=secret", `?path=${file}`],
  "/api/v1/annotation": [`?path=${file}`, `?path=${file}&revision=${first}`],
  "/api/v1/projects": [""],
  "/api/v1/projects/indexed": [""],
  "/api/v1/projects/*/files": ["secret"],
  "/api/v1/projects/*/repositories": ["secret"],
  "/api/v1/projects/*/repositories/type": ["secret"],
  "/api/v1/groups": [""],
  "/api/v1/groups/*/allprojects": ["inner"],
  "/api/lode/search": searches,
  "/api/lode/lines": [`?q=int&file=${file}`],
  "/api/lode/grep": ["?pattern=int", "?pattern=int&in=secret", "?pattern=int&branch=zebra-1"],
  "/api/lode/status": [""],
  "/api/lode/skipped": [""],
  "/api/lode/complete": ["?q=ze", "?q=type:ll"],
  "/api/lode/find": ["?q=zc"],
  "/api/lode/outline": [`?file=${file}`],
  "/api/lode/name": ["?name=shared_name"],
  "/api/lode/list": ["", "?in=secret"],
  "/api/lode/text": [`?file=${file}`, `?file=${file}&revision=main`],
  "/api/lode/ir/match": ["?pattern=add(%25x,1)"],
  "/api/lode/ir/facts": [`?file=${llvm}`],
  "/api/lode/ir/annotate": [`?file=${llvm}`],
  "/api/lode/ir/cfg": [`?file=${llvm}&function=sum`],
  "/api/lode/ir/value": [`?file=${llvm}&name=%25loop&line=4`],
  "/api/lode/log": ["?in=secret"],
  "/api/lode/blame": [`?file=${file}`],
  "/api/lode/diff": [`?file=${file}&from=${first}`],
  "/api/lode/projects": [""],
  "/api/lode/fetch": ["?project=secret"],
  "/metrics/prometheus": [""],
};
// These have nothing to tell anyone.
const plain = ["/help.jsp", "/settings.jsp", "/opensearch", "/static/*", "/login", "/api/v1/suggest/config"]
  .concat(["indextime", "ping", "version"].map((name) => `/api/v1/system/${name}`));

// Less what differs from one run to the next.
async function ask(tree, route, probe, headers) {
  const [rest, query = ""] = probe.split("?");
  const method = route === "/api/lode/fetch" ? "POST" : "GET";
  const response = await fetch(`${tree.url}${route.replace("*", rest)}?${query}`, { method, headers, redirect: "manual" });
  return `${response.status} ${response.headers.get("location")} ${await response.text()}`
    .replaceAll(new URL(tree.url).host, "HOST")
    .replace(/"time":\d+|[\d.]+ m?s\b/g, "");
}

test("every route is covered", async () => {
  const metrics = await (await fetch(`${full.url}/metrics/prometheus`, { headers: root.headers })).text();
  const routes = [...metrics.matchAll(/_count\{route="(\/[^"]*)"/g)].map((match) => match[1]);
  assert.deepEqual(routes.sort(), [...Object.keys(probes), ...plain].sort());
});

for (const [route, list] of [...Object.entries(probes), ...plain.map((route) => [route, [""]])]) {
  test(`${route} tells of the project only those who may read it`, async () => {
    for (const probe of list) {
      for (const headers of [{}, { "x-remote-user": "ann" }, bob.headers]) {
        const answer = await ask(full, route, probe, headers);
        assert.equal(answer, await ask(bare, route, probe, headers), probe);
        assert.doesNotMatch(answer, /zebra_plan|^5/, probe);
      }
      const allowed = await ask(full, route, probe, ann.headers);
      if (plain.includes(route)) continue;
      assert.match(allowed, /^[23]/, probe);
      assert.notEqual(allowed, await ask(bare, route, probe, ann.headers), probe);
    }
  });
}

test("no order, time or figure depends on it, even while it changes", async () => {
  const queries = ["rank_7", "rank_6", '"= pick"', "re:/k_[0-9]/", "re:/[a-z]+k[(]/", "pad* OR re:/n._6/", 'text:"ick(1"', "1"];
  const compare = async () => {
    for (const [route, probe] of [
      ...queries.map((query) => ["/api/lode/search", `?lines=0&q=${encodeURIComponent(query)}`]),
      ...["r", "rank", "refs:p"].map((start) => ["/api/lode/complete", `?count=3&q=${start}`]),
      ...["/api/lode/status", "/status.jsp", "/api/v1/system/indextime"].map((route) => [route, ""]),
    ])
      assert.equal(await ask(full, route, probe, bob.headers), await ask(bare, route, probe, bob.headers), probe);
  };
  await compare();
  vault.commit("Add more", { "more.txt": noise(90_000, "rank_4 fresh") });
  await fetch(`${full.url}/api/lode/fetch`, { method: "POST", headers: root.headers });
  await becomes(() => compare().then(() => found(full.url, "fresh", "", ann.headers)), ["secret/more.txt"]);
  await compare();

  const size = async ({ headers }) => (await (await fetch(`${full.url}/metrics/prometheus`, { headers })).text()).match(/^lode_index_bytes (.*)/m)[1];
  assert.equal(await size(root), "0");
  assert.notEqual(await size(ann), "0");
});

test("nor does MCP tell of it", async () => {
  const calls = [
    ["search", { query: "zebra_plam OR shared_name OR hist:begin" }],
    ["grep", { pattern: "int" }],
    ["read", { file, revision: "main" }],
    ["log", { in: "secret" }],
    ["list", {}],
    ["projects", {}],
  ];
  const answers = async (tree, ...user) => {
    const { client, call } = await connect(tree, ["--config", tree.settings, ...user]);
    const texts = [];
    for (const [name, parameters] of calls) texts.push(await call(name, parameters).catch((error) => error.message));
    await client.close();
    return texts;
  };
  const without = await answers(bare);
  assert.deepEqual(await answers(full), without);
  assert.deepEqual(await answers(full, "--user", "bob"), without);
  (await answers(full, "--user", "ann")).forEach((text, i) => assert.notEqual(text, without[i]));
});

test("a link does not lead into it", async () => {
  symlinkSync("../secret/zebra.c", join(full.root, "open/link.c"));
  assert.equal((await fetch(`${full.url}/raw/open/link.c`, { headers: bob.headers })).status, 404);
  assert.equal((await fetch(`${full.url}/raw/open/link.c`, { headers: ann.headers })).status, 200);
});

test("users sign in by token or through the proxy, and the settings can change who", async () => {
  const sees = async (headers) => (await fetch(`${full.url}/raw/${file}`, { headers })).status;
  assert.equal(await sees({ authorization: `Basic ${btoa(`anyone:${ann.token}`)}` }), 200);
  assert.equal(await sees({ authorization: "Bearer wrong" }), 401);
  assert.equal(await sees({ authorization: `Bearer ${ann.line.split('"')[3]}` }), 401);

  configure(full, access.replace("\n", '\nproxy = "127.0.0.2"\n').replace(ann.line, "") + secret);
  await becomes(() => sees(ann.headers), 401);
  assert.equal(await sees({ "x-remote-user": "ann" }), 401);
  assert.match((await fetch(full.url)).headers.get("www-authenticate"), /^Bearer .*Basic /);
  assert.equal((await fetch(`${full.url}/api/v1/system/ping`)).status, 200);

  configure(full, access.replace("\n", '\nproxy = "127.0.0.1"\n') + secret);
  await becomes(() => sees({ "x-remote-user": "ann" }), 200);
  assert.equal(await sees({ "x-remote-user": "bob" }), 404);

  // Neither an empty file nor one that drops the project opens it up.
  const problem = async () => (await (await fetch(`${full.url}/api/lode/status`, { headers: root.headers })).json()).settingsProblem;
  configure(full, "");
  await becomes(problem, `${full.settings}: [access] is gone, and turning it off takes a restart`);
  assert.equal(await sees({}), 401);
  configure(full, access);
  await becomes(problem, null);
  assert.deepEqual(await found(full.url, "shared_name", "", bob.headers), ["open/a.c"]);
});
