// Holds a repository that has a secret folder against one in which that was never written: a user who may not
// read it must get the same history from both, but for the commits' ids.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { configure, repository, treeFor } from "./team.js";

const body = "one\ntwo\nthree\nfour\nfive\nsix\n";

// Returns the ids of the commits that anyone may see, and of the others, by name.
function develop(tree, secret) {
  const { git, commit, idle } = repository(tree, ".");
  const [ids, hidden] = [{}, {}];
  const inSecret = (name, work) => (secret ? (hidden[name] = work()) : idle());
  const merge = (branch, message) => {
    git("merge", "--no-ff", "--no-commit", branch);
    return commit(message);
  };
  const only = (files) => (secret ? files : {});

  inSecret("start", () => commit("Plan the zebra", { [`${secret}/moved.c`]: `${body}zebra\n` }));
  ids.begin = commit("Begin", { "open/a.c": "int a;\n", "other/o.c": "int o;\n", ...only({ [`${secret}/b.c`]: "b\n" }) });
  git("tag", "v1");
  inSecret("side", () => {
    git("switch", "--create", "zebra-work");
    const id = commit("Paint the zebra", { [`${secret}/c.c`]: "c\n" });
    git("tag", "zebra-1");
    git("switch", "main");
    return id;
  });
  if (secret) git("rm", `${secret}/moved.c`);
  ids.publish = commit("Publish", { "open/moved.c": body });
  inSecret("merge", () => merge("zebra-work", "Merge the zebra"));
  git("switch", "--create", "topic");
  ids.topic = commit("Add a topic", { "open/t.c": "int t;\n" });
  git("switch", "main");
  inSecret("between", () => commit("Feed the zebra", { [`${secret}/b.c`]: "bb\n" }));
  ids.edit = commit("Edit", { "open/a.c": "int a;\nint b;\n" });
  ids.merged = merge("topic", "Merge the topic");
  ids.other = commit("Release", { "other/o.c": "int p;\n" });
  git("tag", "v2");
  inSecret("last", () => commit("Free the zebra", { [`${secret}/b.c`]: "bbb\n" }));
  if (secret) git("tag", "zebra-2");
  execFileSync("find", [tree.root, "-name", "*.c", "-exec", "touch", "--date=@1000000000", "{}", "+"]);
  return { ids, hidden };
}

const layouts = {
  "beside it": { secret: "secret", settings: 'projects.secret.allow = "ann"', top: "", options: ["--projects"] },
  "within it": { secret: "open/deep/secret", settings: 'projects.all.path = "tree"', inner: true, top: "all/", options: [] },
};

for (const [name, { secret, settings, inner, top, options }] of Object.entries(layouts)) {
  test(`a project's history tells nothing of a forbidden one ${name}`, async (context) => {
    const sides = [];
    for (const folder of [secret, ""]) {
      const tree = treeFor(context);
      const made = develop(tree, folder);
      const guard = inner && folder ? `projects.secret = { path = "tree/${secret}", allow = "ann" }` : "";
      const text = `${inner || folder ? settings : ""}\n${guard}\n[access]\nproxy = "127.0.0.1"\nallow = "anonymous"\n`;
      sides.push({ ...made, url: await tree.serve(...options, "--config", configure(tree, text)) });
    }
    const ask = async ({ url, ids }, target, headers) => {
      const response = await fetch(`${url}/${target.replace(/\{(\w+)\}/g, (_, key) => ids[key])}`, { headers });
      let text = `${response.status} ${await response.text()}`.replaceAll(url, "");
      for (const [key, id] of Object.entries(ids)) text = text.replaceAll(id, key).replaceAll(id.slice(0, 8), key);
      return text.replace(/version=\w+-/g, "");
    };

    const { hidden } = sides[0];
    const revisions = ["HEAD", "main", "topic", "v1", "v2", "{begin}", "{merged}", "zebra-work", "zebra-1", "zebra-2", ...Object.values(hidden)];
    const targets = ["api/lode/search?q=hist:zebra", "search?q=hist:publish", `api/v1/projects/${inner ? "all" : "open"}/repositories`];
    for (const path of [`${top}open`, `${top}open/a.c`, `${top}open/moved.c`, ...(inner ? ["all"] : [])]) {
      targets.push(`rss/${path}`, `api/v1/history?withFiles=true&path=${path}`, `api/v1/annotation?path=${path}`, `xref/${path}?a=true`);
      for (const r of revisions) {
        targets.push(`history/${path}?r=${r}`, `xref/${path}?r=${r}`, `raw/${path}?r=${r}`, `diff/${path}?r1=${r}&r2=main`);
        targets.push(`api/lode/log?in=${path}&revision=${r}`, `api/lode/blame?file=${path}&revision=${r}`);
      }
    }
    for (const target of targets) assert.equal(await ask(sides[0], target), await ask(sides[1], target), target);

    assert.match(await ask(sides[0], `history/${top}open`), /chip">v2</);
    const ann = { "x-remote-user": "ann" };
    assert.match(await ask(sides[0], `history/${top}open`, ann), /zebra-2/);
    assert.match(await ask(sides[0], `xref/${top}open/?r=main`, ann), /Free the zebra/);
  });
}
