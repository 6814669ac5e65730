// Chromium, driven by Playwright.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { becomes, PATIENCE_MS } from "./patience.js";

export function launch() {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = paths.find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath });
}

// What a person does in a tab, and sees there.
export class Tab {
  constructor(page, server, hasScripts) {
    Object.assign(this, { page, server, hasScripts });
  }

  async open(address) {
    await this.page.goto(this.server.url + address);
    await this.#ready();
  }

  // Waits until the tab shows `address`: its path, parameters and fragment.
  async isAt(address) {
    await becomes(() => this.page.url().slice(this.server.url.length), address);
    await this.#ready();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type = (text) => this.page.keyboard.type(text);
  click = (selector, options) => this.page.locator(selector).first().click(options);
  hover = (selector) => this.page.locator(selector).first().hover();
  texts = (selector) => this.page.locator(`${selector} >> visible=true`).allTextContents();

  // The texts of all that is visible; a regex is held against them joined.
  shows(selector, expected) {
    const read = async () => (expected instanceof RegExp ? (await this.texts(selector)).join("|") : this.texts(selector));
    return becomes(read, expected);
  }

  hasFocusOn = (text) => becomes(() => this.page.evaluate("document.activeElement.textContent"), text);
  selects = (...lines) => this.shows("#src .selected > :is(.l, .hl)", lines.map(String));

  async #ready() {
    if (this.hasScripts) await this.page.waitForSelector("body[data-ready]", { state: "attached" });
  }
}

// Returns a function like test(), whose body gets a fresh Tab and fails on any unexpected error in its console.
export function browserTests(startServer) {
  let browser, server;
  before(async () => ([browser, server] = await Promise.all([launch(), startServer()])));
  after(() => Promise.all([browser?.close(), server?.stop()]));

  return (name, body, { expectedErrors, ...options } = {}) =>
    test(name, async () => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
      const errors = [];
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      try {
        await body(new Tab(page, server, options.javaScriptEnabled ?? true));
      } finally {
        await page.close();
        assert.deepEqual(errors.filter((error) => !expectedErrors?.test(error)), []);
      }
    });
}
