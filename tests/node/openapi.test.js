// Holds docs/openapi.yaml against the server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";

import { sample } from "./sample.js";
import { scratch, start } from "./server.js";
import { configure, repository } from "./team.js";

const tree = scratch(sample);
repository(tree, "src").commit("Start");
const server = await start(tree, ["--projects", "--config", configure(tree, 'projects.src.groups = ["src"]')]);
after(() => server.stop().finally(tree.remove));

const validator = new Validator();
const validity = await validator.validate(fileURLToPath(new URL("../../docs/openapi.yaml", import.meta.url)));
const { paths } = validator.resolveRefs();
const ajv = new Ajv2020({ allowUnionTypes: true });

// Between them, these give each schema an instance. A path that is not here needs no parameters.
const examples = {
  "/api/v1/search": ["full=length", "def=length", "path=logo"],
  "/api/v1/suggest": ["field=full&full=len"],
  "/api/v1/file/content": ["path=/src/list.c", "path=logo.bin"],
  "/api/v1/file/genre": ["path=src/list.c"],
  "/api/v1/file/defs": ["path=src/list.c"],
  "/api/v1/list": ["path=/"],
  "/api/lode/search": ["q=length&context=1&count=2", "q=lenght", "q=hist:start"],
  "/api/lode/lines": ["q=count&file=src/list.c"],
  "/api/lode/grep": ["pattern=co.nt&count=1"],
  "/api/lode/complete": ["q=defs:le"],
  "/api/lode/find": ["q=lc"],
  "/api/lode/outline": ["file=src/list.h"],
  "/api/lode/name": ["name=length"],
  "/api/lode/text": ["file=src/list.c&first=2&last=3"],
  "/api/v1/history": ["path=src/list.c&withFiles=true"],
  "/api/v1/annotation": ["path=src/list.c"],
  "/api/lode/log": ["in=src"],
  "/api/lode/blame": ["file=src/list.c"],
  "/api/lode/diff": ["file=src/list.c"],
  "/api/lode/ir/match": ["pattern=add(%25x,1)"],
  "/api/lode/ir/facts": ["file=loop.ll"],
  "/api/lode/ir/annotate": ["file=loop.ll"],
  "/api/lode/ir/cfg": ["file=loop.ll&function=sum", "file=loop.ll&function=sum&svg=true"],
  "/api/lode/ir/value": ["file=loop.ll&name=%25loop&line=4"],
};

async function check(response, described) {
  const type = response.headers.get("content-type")?.split(";")[0];
  assert.equal(type === undefined, described.content === undefined);
  if (type === undefined) return;
  assert.ok(type in described.content, `${response.url} is ${type}`);
  const { schema } = described.content[type];
  if (schema) assert.ok(ajv.validate(schema, await response.json()), `${response.url}: ${ajv.errorsText()}`);
}

test("the file is valid OpenAPI", () => assert.deepEqual(validity, { valid: true }));

test("it describes exactly the server's routes for programs", async () => {
  const metrics = await (await fetch(`${server.url}/metrics/prometheus`)).text();
  const routes = [...metrics.matchAll(/_count\{route="(\/(?:api|metrics)\/[^"]*)"/g)].map((match) => match[1]);
  assert.deepEqual(routes.sort(), Object.keys(paths).map((path) => path.replace(/\{\w+\}/, "*")).sort());
});

for (const [path, methods] of Object.entries(paths)) {
  const [[method, operation]] = Object.entries(methods);
  const success = method === "post" ? 202 : 200;
  test(`${path} answers as described`, async () => {
    const ask = (query) => fetch(`${server.url}/source${path.replace(/\{\w+\}/, "src")}?${query}`, { method });
    const queries = examples[path] ?? [""];
    for (const query of queries) {
      const response = await ask(query);
      assert.equal(response.status, success, query);
      await check(response, operation.responses[success]);
    }
    // The server must miss each required parameter, and read each one that has a type.
    for (const { name, required, schema, in: place } of operation.parameters ?? []) {
      if (place === "path") continue;
      const query = new URLSearchParams(queries[0]);
      if (required) query.delete(name);
      else if (schema.type === "integer" || schema.type === "boolean" || schema.enum) query.set(name, "-1");
      else continue;
      const response = await ask(query);
      assert.ok([400, 406].includes(response.status), `${query} gave ${response.status}`);
      await check(response, operation.responses.default);
    }
  });
}
