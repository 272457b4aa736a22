// A game's page in a tab of a browser, opened from disk. CHROMIUM and FIREFOX name browsers that are not on PATH.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { exported } from "./program.js";

function onPath(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

export const BROWSERS = {
  Chromium: () => puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update"].concat(
      process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ),
  }),
  Firefox: () => puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    // One browser asks for the dark theme, so that both defaults are tested.
    extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": 0 },
  }),
};

const PATIENCE_MILLISECONDS = 120_000;

/** Runs in the page. The computer's pauses take no time, or while `window.isPaused` is set they never end. */
function controlPauses() {
  const { setTimeout } = window;
  window.setTimeout = (action) => (window.isPaused ? 0 : setTimeout(action, 0));
}

export class Tab {
  /** Opens a game's page, and fails the test on any error in it or request from it. */
  static async open(browser, t, flags, link = "", viewport = { width: 1200, height: 800 }) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    const { url, probe } = exported(flags);
    const troubles = [];
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
    t.after(async () => {
      await context.close();
      assert.deepEqual(troubles, []);
    });
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(controlPauses);
    await page.goto(url + link);
    const tab = Object.assign(new Tab(), { page, probe });
    await tab.settled();
    return tab;
  }

  settled() {
    return this.page.waitForSelector("[data-state=person], [data-state=over]");
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  pauseComputer() {
    return this.page.evaluate(() => (window.isPaused = true));
  }

  isOver() {
    return this.page.evaluate(() => document.body.dataset.state === "over");
  }

  moves() {
    return this.page.evaluate(() => /moves=([^&]*)/.exec(location.hash)?.[1] ?? "");
  }

  /** The text that is shown in each match. */
  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map((element) => (element.innerText ?? element.textContent).trim()));
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  attribute(selector, name) {
    return this.page.$eval(selector, (element, name) => element.getAttribute(name), name);
  }

  styles(selector, name) {
    return this.page.$$eval(selector, (all, name) => all.map((element) => getComputedStyle(element)[name]), name);
  }

  /** Whether all of each match can be seen without scrolling. */
  isOnScreen(selector) {
    return this.page.$$eval(selector, (all) => all.length > 0 && all.every((element) => {
      const { top, left, bottom, right } = element.getBoundingClientRect();
      return top >= -1 && left >= 0 && bottom > top && bottom <= innerHeight + 1 && right <= innerWidth;
    }));
  }

  centers(selector) {
    return this.page.$$eval(selector, (all) => all.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }));
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  /** Presses keys such as `a b Control+z`, and gives the moves after them. */
  async keys(list) {
    const { keyboard } = this.page;
    for (const chord of list.split(" ").map((word) => (word === "Space" ? [" "] : word.split("+")))) {
      for (const key of chord) await keyboard.down(key);
      for (const key of chord.reverse()) await keyboard.up(key);
    }
    return this.moves();
  }

  /** Holds a key until it has repeated a few times. */
  async hold(key) {
    for (let count = 0; count < 4; count++) await this.page.keyboard.down(key);
    await this.page.keyboard.up(key);
    return this.moves();
  }
}
