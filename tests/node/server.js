// Temporary trees, and lode running on them.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const program = process.env.LODE_PROGRAM ?? fileURLToPath(new URL("../../build/lode", import.meta.url));

// A tree of `files`, {path: content}, with a home folder and so an index store of its own.
export function scratch(files) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "lode-")));
  const root = join(base, "tree");
  const env = { PATH: process.env.PATH, HOME: base };
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  mkdirSync(root);
  for (const [path, content] of Object.entries(files)) write(path, content);
  return {
    root,
    env,
    write,
    lode: (...words) => spawnSync(program, words, { cwd: root, env, encoding: "utf8", stdio: ["ignore"] }),
    remove: () => rmSync(base, { recursive: true, force: true }),
  };
}

// Starts `lode serve` on a scratch tree, and waits for its index. The URL has no last slash.
export async function start(tree, options = []) {
  const child = spawn(program, ["serve", "--port", "0", ...options], { cwd: tree.root, env: tree.env });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  const failed = exited.then(() => Promise.reject(new Error(`lode serve has ended: ${log}`)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const url = address.replace(/\/$/, "");
  while ((await fetch(`${url}/api/lode/name?name=x`)).status === 503) await sleep(20);
  const stop = async () => {
    child.kill("SIGTERM");
    const [status] = await exited;
    if (status !== 0) throw new Error(`lode serve has ended with ${status}: ${log}`);
  };
  return { url, stop, kill: () => child.kill("SIGKILL") };
}

// Both of those. stop() also removes the tree.
export async function serve(files, options = []) {
  const tree = scratch(files);
  const server = await start(tree, options);
  return { ...tree, url: server.url, stop: () => server.stop().finally(tree.remove) };
}
