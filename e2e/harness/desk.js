// A player in a Chromium that has a real window, under a window manager and beside another program.
//
// Playwright makes every page believe that it is in front. So this one is read through the DevTools protocol alone,
// and worked with the display's own mouse and keys.

import { mkdtemp } from "node:fs/promises";
import path from "node:path";
import { DevTools } from "./devtools.js";
import { Display } from "./display.js";
import { Player } from "./player.js";
import { until } from "./wait.js";
import { watch } from "./watcher.js";

const SCREEN = { width: 800, height: 700 };

export class Desk extends Player {
  size;
  display;
  #home;
  #tab;

  static async open(folder) {
    const player = new Desk();
    player.display = await Display.open(SCREEN);
    player.#home = await mkdtemp(path.join(folder, "desk-"));
    return player;
  }

  async launch(program, flags, url) {
    const { display } = this;
    const env = { HOME: this.#home, XDG_CONFIG_HOME: this.#home, XDG_CACHE_HOME: this.#home, LANGUAGE: "en" };
    const manager = display.start("openbox", ["--startup", "echo ready"], env);
    await until("the window manager", () => manager.check() ?? manager.stdout.includes("ready"));
    await display.window(display.start("xlogo", []), "^xlogo$");

    const quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--password-store=basic"];
    const own = [`--user-data-dir=${this.#home}`, "--remote-debugging-pipe", "--no-sandbox", "--test-type", "--start-maximized"];
    const chromium = display.start(program, [...flags, ...quiet, ...own, "about:blank"], env);
    await display.run("xdotool", "windowactivate", "--sync", await display.window(chromium, "^about:blank"));
    this.#tab = await new DevTools(chromium).firstTab();
    await this.#tab("Page.enable");
    await this.#tab("Page.addScriptToEvaluateOnNewDocument", { source: `(${watch})()` });
    await this.#tab("Page.navigate", { url });
    await until("the first frame", async () => (await this.report()).things.length);
    this.size = await this.evaluate("({ width: innerWidth, height: innerHeight })");
  }

  /** The value of `expression` in the page, or nothing if it throws. */
  async evaluate(expression) {
    return (await this.#tab("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  }

  async report() {
    // Asking fails while the page is between two documents.
    return (await this.evaluate("heroboardReport()").catch(() => undefined)) ?? { frame: -1, things: [] };
  }

  /** A chord for the browser or the window manager, by its X name: "ctrl+t", "alt+Tab". */
  shortcut = (chord) => this.display.run("xdotool", "key", "--delay", 100, chord);

  // The page fills the screen below the browser's own bars.
  pointAt = (x, y, button) => this.display.click(x, y + SCREEN.height - this.size.height, button);
  scroll = (x, by) => this.display.scroll(x, SCREEN.height / 2, by);
  keyDown = (key) => this.display.keyDown(key);
  keyUp = (key) => this.display.keyUp(key);
  screenshot = (file) => this.display.screenshot(file);
  close = () => this.display.close();
}
