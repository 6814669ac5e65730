// The pages' markup, as clients that are not browsers read it.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { code, ir, lines } from "./browser_trees.js";
import { serve } from "./server.js";

const samples = process.env.LODE_SAMPLES ?? fileURLToPath(new URL("../../../shared/samples", import.meta.url));
const sampleNames = existsSync(samples) ? readdirSync(samples).filter((name) => name.endsWith(".ll")) : [];

const oddNames = ["C#/x.cs", "gtk+/x.c", "My Project/x.h", "a::b.js", "100%.txt", '"><img src=x>/é?&.c'];
const markup = "<script>alert(1)</script>";
const files = {
  ...code,
  ...ir,
  ...Object.fromEntries(oddNames.map((name) => [name, `oddity ${name}\noddity\n`])),
  ...Object.fromEntries(sampleNames.map((name) => [`samples/${name}`, readFileSync(join(samples, name))])),
  ...Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`hay/${i % 7}/${i}.txt`, lines(i ? 1 : 25, () => "needle")])),
  "mark.txt": "📧 a<b && contributor\r\n",
  "wide.txt": `${"é ".repeat(400)}faraway ${"é ".repeat(400)}`,
  "make/tools/build.sh": "echo toolsmith\n",
  "bad/page.html": markup,
  "bad/README.md": `# Title\n\n${markup}\n\n[a](javascript:alert(1)) ![picture](https://example.org/p.png)\n`,
  "logo.png": Buffer.from([0x89, 0x50, 0, 1]),
};

let server;
before(async () => {
  server = await serve(files);
  symlinkSync("make/tools", join(server.root, "tools"));
  symlinkSync("..", join(server.root, "outside"));
});
after(() => server.stop());

const request = (address, options) => fetch(server.url + address, { redirect: "manual", ...options });
async function get(address) {
  const response = await request(address);
  assert.equal(response.status, 200, address);
  return response.text();
}
const destination = async (address) => (await request(address)).headers.get("location");

const entities = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const visible = (html) => html.replace(/<[^>]*>/g, "").replace(/&\w+;/g, (entity) => entities[entity]);
const each = (html, pattern) => [...html.matchAll(pattern)].map((match) => visible(match[1]));
const hits = (html) => each(html, /<a class="s" [^>]*>(.*?)<\/a>/g);

test("the samples give their Lines Matching pages", { skip: sampleNames.length === 0 }, async () => {
  const collapse = (line) => line.replace(/\s+/g, " ").trim();
  assert.equal(sampleNames.length, 5);
  for (const name of sampleNames) {
    const expected = readFileSync(join(samples, name.replace(/ll$/, "lines")), "utf8").trim().split(/\s*\n/);
    const [, field, word] = /(\w+):(\w+)$/.exec(expected[0]);
    const page = await get(`/more/samples/${name}?${field}=${word}`);
    const heading = each(page, /<span class="pagetitle">(.*?)<\/p>/g);
    assert.deepEqual([...heading, ...hits(page)].map(collapse), expected.map(collapse), name);
  }
});

test("every link to a file with an odd name opens it", async () => {
  const results = await get("/source/search?full=oddity");
  const links = each(results, /<td class="f"><a href="([^"]*)"/g);
  assert.deepEqual(links.map(decodeURIComponent).sort(), oddNames.map((name) => `/source/xref/${name}`).sort());
  assert.doesNotMatch(results, /<img src=x/);
  for (const link of links) {
    const name = decodeURIComponent(link).slice("/source/xref/".length);
    const page = await get(link);
    assert(visible(page).includes(`oddity ${name}`));
    assert.equal(await get(each(page, /href="([^"]*\/download\/[^"]*)"/g)[0]), files[name]);
    const folder = each(page, /<a href="([^"]*)" data-key="u"/g)[0];
    assert(each(await get(folder), /class="step" href="([^"]*)"/g).includes(link));
  }
});

test("a link is listed with its target, leads there, and adds no hits", async () => {
  assert.match(visible(await get("/xref/")), /tools → make\/tools/);
  assert.equal(await destination("/xref/tools"), "/xref/make/tools/");
  assert.equal(await destination("/xref/tools/build.sh"), "/xref/make/tools/build.sh");
  assert.deepEqual(hits(await get("/search?full=toolsmith&xrd=1")), ["1 echo toolsmith"]);
  assert.match(await get("/xref/outside"), /not in this tree/);
  for (const address of ["/raw/outside/tree/mark.txt", "/raw/..%2Ftree/mark.txt"])
    assert.equal((await request(address)).status, 404, address);
});

test("exactly the match is marked, and the text is the source's", async () => {
  for (const address of ["/search?full=contributor&xrd=1", "/more/mark.txt?full=contributor"]) {
    const page = await get(address);
    assert.deepEqual(each(page, /<b>(.*?)<\/b>/g), ["contributor"]);
    assert.deepEqual(hits(page), ["1 📧 a<b && contributor"]);
  }
});

test("a long line is cut around its match in results, and is whole in Lines Matching", async () => {
  assert.match(hits(await get("/search?full=faraway&xrd=1"))[0], /^1 …[é ]{20,40}faraway[é ]+…$/);
  assert.deepEqual(hits(await get("/more/wide.txt?full=faraway")), [`1 ${files["wide.txt"]}`]);
});

test("pages of results are disjoint and complete", async () => {
  const seen = [];
  for (let address = "/search?full=needle&path=hay&n=20"; address; ) {
    const page = await get(address);
    assert(visible(page).includes(`(Results ${seen.length + 1} – ${seen.length + 20} of 200)`));
    seen.push(...each(page, /<td class="f">(.*?)<\/td>/g));
    address = each(page, /rel="next"[^>]* href="([^"]*)"/g)[0];
  }
  assert.equal(new Set(seen).size, 200);
  assert.equal(hits(await get("/search?full=needle&path=hay/0/0.txt")).length, 10);
  assert.equal(hits(await get("/more/hay/0/0.txt?full=needle")).length, 25);
  assert.match(await get("/search?full=needle&path=hay&n=-1&start=x"), /Results 1 – 25 of 200/);
  assert.match(await get(`/search?full=needle&path=hay&start=${2n ** 64n - 1n}`), /of 200/);
});

test("OpenGrok's redirects hold", async () => {
  assert.equal(await destination("/source/search?full="), "/source/");
  assert.equal(await destination("/s?defs=grow&project=any"), "/xref/lib/queue.c?fi=grow#grow");
  assert.equal(await destination("/search?path=tool.py"), "/xref/app/tool.py");
  assert.equal(await destination("/search?full=toolsmith"), "/xref/make/tools/build.sh?fi=1#1");
  assert.equal(await destination("/search?full=needle&n=1"), null);
  assert.equal(await destination("/xref/lib/queue.h?mo=20"), "/xref/lib/queue.h?fi=2#2");
  assert.equal(await destination("/xref/lib?order=size"), "/xref/lib/?order=size");
});

test("the source view has OpenGrok's anchors and classes", async () => {
  const page = await get("/xref/lib/queue.c?r=abc123");
  assert.match(page, /this is the working file, not revision abc123/);
  assert.match(page, /<a class="l" name="9" href="#9"[^>]*>9<\/a>.*\n.*<a class="hl" name="10" href="#10"/);
  assert.match(page, /<a name="grow" data-definition-place="def" href="\/s\?refs=grow" class="intelliWindow-symbol xf">/);
  assert.match(page, /<a href="#grow" class="intelliWindow-symbol/);
  assert.match(page, /<a href="\/s\?defs=queue" class="intelliWindow-symbol/);
  assert.match(await get("/xref/logo.png"), /A binary file, 4 B/);
});

test("files and queries stay text, and no page has inline script or style", async () => {
  const query = encodeURIComponent(markup);
  for (const address of [
    "/", "/xref/bad/", "/xref/bad/page.html", "/xref/sum.ll", "/graph/sum.ll?function=sum", `/xref/${query}`,
    `/search?q=${query}&xrd=1`, `/search?q="${query}`, `/more/bad/page.html?full=${query}`, `/ir?pattern=${query}`,
    `/find?name=${query}`, `/xref/mark.txt?r=${query}`, `/search?q=x&language=${query}`, "/status.jsp", "/settings.jsp",
  ]) {
    const page = await (await request(address)).text();
    assert.match(page, /<\/html>/, address);
    assert.doesNotMatch(page, /<script>|<style| style=|href="javascript|<img src="http/, address);
  }
  assert.match(await get("/xref/bad/"), /<h1>Title<\/h1>/);

  const raw = await request("/raw/bad/page.html");
  assert.equal(raw.headers.get("content-type"), "text/plain; charset=utf-8");
  assert.equal(await raw.text(), markup);
  assert.match((await request("/download/bad/page.html")).headers.get("content-disposition"), /^attachment;.*page.html$/);
});

test("a download is typed by its extension, unless a browser could run it", async () => {
  const typeOf = async (path) => (await request(`/download/${path}`)).headers.get("content-type");
  assert.deepEqual(await Promise.all(["logo.png", "lib/queue.c", "mark.txt"].map(typeOf)), ["image/png", "text/x-c", "text/plain"]);
  for (const path of ["bad/page.html", "a::b.js"]) assert.equal(await typeOf(path), "application/octet-stream");
});

test("URLs and paths in comments are links", async () => {
  server.write("noted.c", "/* See lib/queue.h, and/or <http://example.org/a?b&c>. 1/2.5 /etc/a.conf */\n");
  const [, note] = /<span class="note">(.*?)<\/span>/.exec(await get("/xref/noted.c"));
  assert.equal(`${visible(note)}\n`, await get("/raw/noted.c"));
  const links = each(note, /href="([^"]*)"/g);
  assert.deepEqual(links, ["/s?path=%22lib/queue.h%22", "http://example.org/a?b&c"]);
  assert.equal(await destination(links[0]), "/xref/lib/queue.h");
});

test("what has not changed is not sent again", async () => {
  for (const [address, header, condition] of [
    ["/xref/mark.txt", "etag", "if-none-match"],
    ["/raw/mark.txt", "etag", "if-none-match"],
    ["/download/mark.txt", "last-modified", "if-modified-since"],
  ]) {
    const headers = { [condition]: (await request(address)).headers.get(header) };
    assert.equal((await request(address, { headers })).status, 304, address);
  }
});

test("errors have their statuses, and a chunk of a file that has changed is refused", async () => {
  assert.equal((await request('/search?full="open')).status, 400);
  assert.equal((await request("/xref/nothing.c")).status, 404);
  const chunk = `${each(await get("/xref/app/tool.py"), /data-chunks="([^"]*)"/g)[0]}&chunk=0`;
  assert.match(await get(chunk), /report/);
  server.write("app/tool.py", "pass\n");
  assert.equal((await request(chunk)).status, 409);
});

test("a file that has moved is a link away, and no advice leads to an error", async () => {
  const missing = await (await request("/xref/old/queue.h")).text();
  assert.match(await get(each(missing, /href="([^"]*)">Look for queue.h/g)[0]), /href="\/xref\/lib\/queue.h"/);
  assert.match(await get("/search?q=defs:jobs"), /references instead/);
  assert.doesNotMatch(await get("/search?q=defs:jobs+kind:macro"), /references instead/);
});

test("every example runs, and so does the OpenSearch template", async () => {
  const examples = each((await get("/")) + (await get("/help.jsp")), /example" href="([^"]*)"/g);
  assert(examples.length > 20);
  for (const example of examples) await get(`${example}&xrd=1`);
  const [template] = each(await get("/source/opensearch"), /template="([^"]*)"/g);
  assert.equal(template, `${server.url}/source/search?full={searchTerms}`);
});

test("a file looks the same however it was saved", async () => {
  const source = async (address) => /<div id="src".*?<pre>(.*)<\/pre>/s.exec(await get(address))[1].replace(/\/graph\/[^?]*/g, "");
  for (const [name, text] of [["saved.c", code["lib/queue.c"]], ["saved.ll", ir["sum.ll"]]]) {
    server.write(name, text);
    await get("/search?defs=grow&xrd=1"); // which waits for ctags
    const clean = await source(`/xref/${name}`);
    for (const [form, bytes] of Object.entries({
      crlf: text.replaceAll("\n", "\r\n"),
      bom: `\uFEFF${text}`,
      utf16: Buffer.from(`\uFEFF${text}`, "utf16le"),
      unended: text.trimEnd(),
    })) {
      server.write(`${form}/${name}`, bytes);
      await get("/search?defs=grow&xrd=1");
      assert.equal(await source(`/xref/${form}/${name}`), clean, `${form}/${name}`);
    }
  }
  server.write("empty.c", "");
  assert.equal(await source("/xref/empty.c"), "");
});
