// A player in a Chromium that has a real window, under a window manager and beside another program.
//
// Playwright makes every page believe that it is in front. So this one is read through the DevTools protocol alone,
// and worked with the display's own mouse and keys.

import { DevTools } from "./devtools.js";
import { Headed } from "./headed.js";
import { until } from "./wait.js";
import { watch } from "./watcher.js";

export class Desk extends Headed {
  #tab;

  static open(folder) {
    return super.open(folder, { width: 800, height: 700 });
  }

  async launch(program, flags, url) {
    const { display, env } = this;
    const manager = display.start("openbox", ["--startup", "echo ready"], env);
    await until("the window manager", () => manager.check() ?? manager.stdout.includes("ready"));
    await display.window(display.start("xlogo", []), "^xlogo$");

    const quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--password-store=basic"];
    const own = [`--user-data-dir=${this.home}`, "--remote-debugging-pipe", "--no-sandbox", "--test-type", "--start-maximized"];
    const chromium = display.start(program, [...flags, ...quiet, ...own, "about:blank"], env);
    await display.run("xdotool", "windowactivate", "--sync", await display.window(chromium, "^about:blank"));
    this.#tab = await new DevTools(chromium).firstTab();
    await this.#tab("Page.enable");
    await this.#tab("Page.addScriptToEvaluateOnNewDocument", { source: `(${watch})()` });
    await this.#tab("Page.navigate", { url });
    await this.loaded();
  }

  /** The value of `expression` in the page, or nothing if it throws. */
  async evaluate(expression) {
    return (await this.#tab("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true })).result.value;
  }

  /** A chord for the browser or the window manager, by its X name: "ctrl+t", "alt+Tab". */
  shortcut = (chord) => this.display.run("xdotool", "key", "--delay", 100, chord);
}
