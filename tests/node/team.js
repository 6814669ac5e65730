// Repositories, settings and tokens in a scratch tree.

import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scratch, start } from "./server.js";

// A scratch tree, whose servers end with the test.
export function treeFor(context, files = {}) {
  const tree = scratch(files);
  const servers = [];
  context.after(() => Promise.all(servers.map((server) => server.stop())).finally(tree.remove));
  const serve = async (...options) => servers[servers.push(await start(tree, options)) - 1].url;
  return { ...tree, serve, paths: (...words) => tree.lode("search", "-l", ...words).stdout.split("\n").slice(0, -1) };
}

// A work tree on the branch main, at a path from the tree's root. The same commits get the same ids.
export function repository(tree, folder) {
  const cwd = join(tree.root, folder);
  let minute = 0;
  const git = (...words) => {
    const date = `${1_700_000_000 + 60 * minute} +0000`;
    const env = { ...tree.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ["-c", "user.name=Test Author", "-c", "user.email=test@example.org"];
    return execFileSync("git", [...identity, ...words], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  };
  const commit = (message, files = {}) => {
    for (const [path, content] of Object.entries(files)) tree.write(join(folder, path), content);
    ++minute;
    git("add", "--all");
    git("commit", "--message", message);
    return git("rev-parse", "HEAD");
  };
  mkdirSync(cwd, { recursive: true });
  git("init", "--initial-branch=main");
  return { path: cwd, git, commit, idle: () => ++minute };
}

// Replaces the settings file beside the tree, and returns its path.
export function configure(tree, text) {
  const path = join(tree.root, "../team.toml");
  writeFileSync(`${path}.new`, text);
  renameSync(`${path}.new`, path);
  return path;
}

// The token, its line for [access.tokens], and the headers that carry it.
export function tokenFor(tree, user) {
  const [token, line] = tree.lode("token", user).stdout.split("\n");
  return { token, line, headers: { authorization: `Bearer ${token}` } };
}

export const getJson = async (url, headers) => (await fetch(url, { headers })).json();

// The paths that match a query, in order.
export async function found(url, query, more = "", headers = {}) {
  const results = await getJson(`${url}/api/lode/search?sort=path&q=${encodeURIComponent(query)}&${more}`, headers);
  return results.files?.map((file) => file.path) ?? results.message;
}
