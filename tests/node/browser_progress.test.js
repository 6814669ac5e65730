// What a visitor sees while the first index is built. strace holds the server there until the test lets go.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { browserTests } from "./browser.js";
import { becomes } from "./patience.js";
import { program, scratch } from "./server.js";

const it = browserTests(async () => {
  const tree = scratch({ "a.txt": "word\nword\n", "b.txt": "word\n" });
  // The sync of the first segment waits for an hour, or until strace is gone. With -D, lode is the child.
  const hold = ["-DfI1", "-qqo", "/dev/null", "-e", "trace=fdatasync", "-e", "inject=fdatasync:delay_enter=3600s"];
  const child = spawn("strace", [...hold, program, "serve", "--port", "0"], { cwd: tree.root, env: tree.env });
  const exited = once(child, "exit");
  const [address] = await once(createInterface(child.stdout), "line");
  const release = () => {
    const tracer = Number(/TracerPid:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]);
    if (tracer > 0) process.kill(tracer, "SIGKILL");
  };
  const stop = async () => {
    release();
    child.kill("SIGTERM");
    await exited.finally(tree.remove);
  };
  return { url: address.replace(/\/$/, ""), release, stop };
});

it(
  "shows the first index's progress, and then the page that was asked for",
  async (tab) => {
    const { url, release } = tab.server;
    const answer = await fetch(`${url}/api/v1/search?full=word`);
    assert.deepEqual([answer.status, answer.headers.get("retry-after")], [503, "2"]);

    await tab.page.goto(`${url}/status.jsp`);
    await tab.shows("main", /^StatusReading text: 15 B of 15 B$/);
    assert.equal((await tab.page.goto(`${url}/search?q=word&sort=fullpath`)).status(), 503);
    await tab.shows("main", /^Indexing treeReading text: 15 B of 15 B/);
    await becomes(() => tab.page.evaluate("document.querySelector('progress').position"), 1);

    release();
    await tab.shows("td.f", ["a.txt", "b.txt"]);
  },
  { expectedErrors: /status of 503/ },
);
