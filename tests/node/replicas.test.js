// Read-only servers over copies of an index, behind nginx.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, renameSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { scratch, start } from "./server.js";
import { becomes } from "./patience.js";
import { configure, found, getJson, repository } from "./team.js";

const tree = scratch({});
const base = join(tree.root, "..");
const source = repository(tree, "../source");
const settings = configure(tree, `projects.mirrored.url = "${source.path}"\nprojects.local.path = "local"\n`);

// Indexes a new edition of both projects, whose sources then go away. Returns the index's folder.
function publish(edition) {
  source.commit(`Edition ${edition}`, { "a.c": `int edition_${edition};\n` });
  tree.write("../local/b.c", `int edition_${edition};\n`);
  assert.equal(tree.lode("index", "--config", settings, "--index", join(base, "store")).status, 0);
  renameSync(join(base, "local"), join(base, `local-${edition}`));
  return join(base, "store", readdirSync(join(base, "store"))[0]);
}

const copy = (from, to) => execFileSync("rsync", ["--archive", "--delete-after", `${from}/`, to]);
const listing = (folder) => execFileSync("find", [folder, "-printf", "%p %s %C@\n"], { encoding: "utf8" });
const both = ["local/b.c", "mirrored/a.c"];

const copies = ["one", "two"].map((name) => join(base, name));
const built = publish(1);
const servers = [];
for (const folder of copies) {
  copy(built, folder);
  servers.push(await start(tree, ["--read-only", folder]));
}
after(() => Promise.allSettled(servers.map((server) => server.stop())).finally(tree.remove));

async function startNginx(context) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const prefix = join(base, "nginx");
  mkdirSync(prefix);
  writeFileSync(
    join(prefix, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http {
       access_log off;
       ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`).join(" ")}
       upstream lode { ${servers.map(({ url }) => `server ${new URL(url).host};`).join(" ")} keepalive 16; }
       server {
         listen 127.0.0.1:${port};
         location / {
           proxy_pass http://lode;
           proxy_http_version 1.1;
           proxy_set_header Connection "";
           proxy_set_header Host $http_host;
         }
       }
     }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", prefix, "-c", "nginx.conf", "-e", "error.log"], { env, stdio: "ignore" });
  context.after(() => nginx.kill());
  const url = `http://127.0.0.1:${port}`;
  await becomes(async () => (await fetch(`${url}/api/v1/system/ping`)).status, 200);
  return url;
}

test("a copy needs no tree, and is not written to", async () => {
  const { url } = servers[0];
  const before = listing(copies[0]);
  assert.deepEqual(await found(url, "defs:edition_1"), both);
  assert.deepEqual(await found(url, "hist:edition"), ["mirrored/a.c"]);
  assert.deepEqual(await getJson(`${url}/api/v1/projects`), ["local", "mirrored"]);
  for (const path of both) assert.equal(await (await fetch(`${url}/raw/${path}`)).text(), "int edition_1;\n");
  assert.equal((await fetch(`${url}/api/lode/fetch`, { method: "POST" })).status, 409);
  assert.equal(listing(copies[0]), before);
});

test("the old index is served until the new one is whole", async () => {
  const { url } = servers[0];
  publish(2);
  const fresh = readdirSync(built).filter((name) => !readdirSync(copies[0]).includes(name));
  const segment = fresh.find((name) => name.endsWith(".segment"));
  for (const name of ["manifest", ...fresh]) {
    copyFileSync(join(built, name), join(copies[0], `${name}.part`));
    if (name === segment) truncateSync(join(copies[0], `${name}.part`), statSync(join(built, name)).size - 1);
    renameSync(join(copies[0], `${name}.part`), join(copies[0], name));
  }
  await sleep(1200);
  assert.deepEqual(await found(url, "edition_1"), both);
  copy(built, copies[0]);
  await becomes(() => found(url, "edition_2"), both);
});

test("no request fails while one server is killed and the index is replaced", async (context) => {
  const url = await startNginx(context);
  const failures = [];
  let requests = 0;
  let isDone = false;
  const clients = Array.from({ length: 16 }, async (_, i) => {
    const target = ["/api/lode/search?q=defs:edition*", "/search?q=int", "/xref/mirrored/a.c", "/raw/local/b.c"][i % 4];
    for (; !isDone; ++requests) {
      const answer = await fetch(url + target).then(async (reply) => `${reply.status} ${await reply.text()}`, String);
      if (!/^200 .*edition_\d/s.test(answer)) failures.push(`${target}: ${answer.slice(0, 200)}`);
    }
  });
  try {
    for (const edition of [3, 4]) {
      await sleep(300);
      if (edition === 4) servers[0].kill();
      await sleep(300);
      publish(edition);
      for (const folder of copies) copy(built, folder);
      await becomes(() => found(servers[1].url, `edition_${edition}`), both);
    }
  } finally {
    isDone = true;
    await Promise.all(clients);
  }
  context.diagnostic(`${requests} requests`);
  assert.deepEqual(failures, []);
  assert.ok(requests > 100);
  assert.deepEqual(await found(url, "edition_4"), both);
});
