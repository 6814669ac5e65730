// The trees that the tests of pages read.

import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { becomes } from "./patience.js";
import { loopBody } from "./sample.js";
import { scratch, start } from "./server.js";

export const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i + 1)}\n`).join("");

export const code = {
  "README.md": "# Queues\n\nSee [the queue](lib/queue.c).\n",
  "lib/queue.h": "struct queue {\n  int length;\n};\nint queue_push(struct queue *q, int item);\n",
  "lib/queue.c": `#include "queue.h"

static int grow(struct queue *q) { return q->length * 2; }

/* Adds an item. */
int queue_push(struct queue *q,
               int item) {
${lines(80, (n) => `  q->length += item * ${n};`)}  return grow(q);
}
`,
  "app/main.c": `#include "../lib/queue.h"

int main(void) {
  struct queue jobs;
${lines(12, (n) => `  queue_push(&jobs, ${n});`)}}
`,
  "app/tool.py": "def report():\n    print('queue_push')\n",
};

export const ir = {
  "sum.ll": `; RUN: opt -S %s | FileCheck %s
define i32 @sum(i32 %n) {
; CHECK-LABEL: @sum(
; CHECK: phi
; CHECK: ret
${loopBody}}

define i32 @clear(i32 %i) {
  %less = add i32 %i, -1
  %rest = and i32 %less, %i
  ret i32 %rest
}

!0 = !{i32 1}
!1 = !{i32 2}
`,
};

// Commits main.c, moves it, and edits it; then edits it again in the work tree. `commits` are oldest first.
export async function serveRepository() {
  const text = (answer) => `int main(void) {\n${lines(12, (n) => `  step(${n});`)}  return ${answer};\n}\n`;
  const tree = scratch({ "main.c": text("first_answer"), "gone.txt": "soon gone\n" });
  const git = (...words) => execFileSync("git", words, { cwd: tree.root, env: tree.env, encoding: "utf8" }).trim();
  const commit = (author, message) => {
    git("add", "--all");
    git("-c", `user.name=${author}`, "-c", "user.email=test@example.org", "commit", "--message", message);
    return git("rev-parse", "HEAD");
  };

  git("init", "--initial-branch=main");
  const commits = [commit("Author One", "Start")];
  git("tag", "release-1.5");
  tree.write("src/README", "Sources\n");
  renameSync(join(tree.root, "main.c"), join(tree.root, "src/main.c"));
  rmSync(join(tree.root, "gone.txt"));
  commits.push(commit("Author One", "Move it"));
  tree.write("src/main.c", text("second_answer"));
  commits.push(commit("Author & Two", "Change the <b>answer</b>\n\nIt was \x01 wrong."));
  tree.write("src/main.c", `${text("second_answer")}int uncommitted;\n`);

  const server = await start(tree);
  await becomes(async () => (await fetch(`${server.url}/history/src/main.c`)).status, 200);
  return { url: server.url, commits, stop: () => server.stop().finally(tree.remove) };
}
