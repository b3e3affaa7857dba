// A player in a Chromium page, with a browser profile of their own.

import { Player } from "./player.js";
import { watch } from "./watcher.js";

export class Page extends Player {
  /** Playwright's own page. */
  page;
  size;
  touch;
  #errors = [];
  #devtools;

  static async open(browser, { width = 900, height = 640, touch = false, locale = "en-US", scale = 1 }) {
    const player = new Page();
    player.size = { width, height };
    player.touch = touch;
    const device = { viewport: player.size, hasTouch: touch, isMobile: touch, deviceScaleFactor: scale };
    const context = await browser.newContext({ ...device, locale });
    await player.#attach(await context.newPage());
    return player;
  }

  async #attach(page) {
    this.page = page;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => this.#errors.push(error));
    await page.addInitScript(watch);
    this.#devtools = await page.context().newCDPSession(page);
  }

  /** The same address in a second tab of this browser. */
  async newTab() {
    const tab = Object.assign(new Page(), { size: this.size, touch: this.touch });
    await tab.#attach(await this.page.context().newPage());
    await tab.page.goto(this.page.url());
    return tab;
  }

  async report() {
    if (this.#errors.length) throw this.#errors[0];
    // Asking fails while the page is between two documents.
    return this.page.evaluate(() => window.heroboardReport()).catch(() => ({ frame: -1, things: [] }));
  }

  async drawn() {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  pointAt(x, y, button) {
    return this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y, { button });
  }

  /** Puts a finger down at `from`, moves it to `to`, and lifts it when `during` is done. */
  async drag(from, to, during = () => this.drawn()) {
    const finger = (type, ...touchPoints) => this.#devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await finger("touchStart", from);
    for (const part of [0.3, 0.6, 1]) {
      await this.drawn();
      await finger("touchMove", { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
    }
    await during();
    await finger("touchEnd");
  }

  /** Enters `text` as an input method does: letter by letter as a draft, and then as a whole. */
  async compose(text) {
    for (let end = 1; end <= text.length; end++) {
      await this.#devtools.send("Input.imeSetComposition", { text: text.slice(0, end), selectionStart: end, selectionEnd: end });
    }
    await this.#devtools.send("Input.insertText", { text });
  }

  async scroll(x, by) {
    await this.page.mouse.move(x, this.size.height / 2);
    await this.page.mouse.wheel(0, by);
  }

  visit = (url) => this.page.goto(url);
  keyDown = (key) => this.page.keyboard.down(key);
  keyUp = (key) => this.page.keyboard.up(key);
  type = (text) => this.page.keyboard.type(text);
  screenshot = (path) => this.page.screenshot({ path });
  close = () => this.page.context().close();
}
