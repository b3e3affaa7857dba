// A player in a browser that has a real window, worked with the mouse and keys of a display of its own.

import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import { Display } from "./display.js";
import { Player } from "./player.js";
import { until } from "./wait.js";

/** A browser adds `launch`, and an `evaluate` that gives the value of an expression in the page, awaited. */
export class Headed extends Player {
  size;
  display;
  home;
  #screen;

  static async open(folder, screen = { width: 900, height: 730 }) {
    const player = new this();
    player.#screen = screen;
    player.display = await Display.open(screen);
    player.home = await mkdtemp(path.join(folder, "browser-"));
    return player;
  }

  /** Keeps a program out of the user's own folders. */
  get env() {
    const { home } = this;
    return { HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, LANGUAGE: "en" };
  }

  /** Where there is no window manager to place the window, or to give it the keyboard. */
  async fillScreen(id) {
    const { width, height } = this.#screen;
    await this.display.run("xdotool", "windowmove", id, 0, 0, "windowsize", id, width, height, "windowfocus", "--sync", id);
    await until("the window to take its size", async () => (await this.evaluate("innerWidth")) === width);
  }

  /** Waits for the client's first frame, and measures the page. */
  async loaded() {
    await until("the first frame", async () => (await this.report()).things.length);
    this.size = await this.evaluate("({ width: innerWidth, height: innerHeight })");
  }

  async report() {
    // Asking fails while the page is between two documents.
    const report = (await this.evaluate("heroboardReport()").catch(() => undefined)) ?? { frame: -1, things: [] };
    if (report.uncaught) throw new Error(`in the page: ${report.uncaught}`);
    return report;
  }

  async drawn() {
    await this.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }

  /** What is not on the keyboard goes by its number through GTK's input method, which composes it. */
  async type(text) {
    for (const letter of text) {
      const code = letter.codePointAt(0);
      if (code < 128) await this.display.run("xdotool", "type", "--", letter);
      else await this.display.run("xdotool", "key", "ctrl+shift+u", ...code.toString(16), "space");
    }
  }

  // The page fills the screen below the browser's own bars.
  pointAt = (x, y, button) => this.display.click(x, y + this.#screen.height - this.size.height, button);
  scroll = (x, by) => this.display.scroll(x, this.#screen.height / 2, by);
  keyDown = (key) => this.display.keyDown(key);
  keyUp = (key) => this.display.keyUp(key);
  screenshot = (file) => this.display.screenshot(file);

  close() {
    return this.display.close();
  }
}
