// A player at the desktop client, in a real window on an X server of its own.

import { mkdtemp, readFile } from "node:fs/promises";
import path from "node:path";
import { Display } from "./display.js";
import { Player } from "./player.js";
import { NATIVE } from "./programs.js";
import { until } from "./wait.js";

export class Window extends Player {
  size;
  display;
  #client;
  #env;
  #probe;
  #system;

  static async open(folder, { width = 900, height = 640 }, system = NATIVE) {
    const player = new Window();
    player.size = { width, height };
    player.display = await Display.open(player.size);
    const home = await mkdtemp(path.join(folder, "desktop-"));
    player.#system = system;
    player.#probe = path.join(home, "probe.json");
    player.#env = {
      WINIT_X11_SCALE_FACTOR: "1",
      LANGUAGE: "en",
      HOME: home,
      XDG_DATA_HOME: home,
      HEROBOARD_PROBE: system.path(player.#probe),
    };
    return player;
  }

  async launch(address, env) {
    const [program, args, systemEnv] = this.#system.command("heroboard", [address]);
    this.#client = this.display.start(program, args, { ...this.#env, ...systemEnv, ...env });
    const id = await this.display.window(this.#client, "^Heroboard$");
    // There is no window manager to place it, or to give it the keyboard.
    const { width, height } = this.size;
    await this.display.run("xdotool", "windowmove", id, 0, 0, "windowsize", id, width, height, "windowfocus", "--sync", id);
    await until("the window to take its size", async () => (await this.report()).width === width);
  }

  async report() {
    this.#client.check();
    return readFile(this.#probe, "utf8").then(JSON.parse, () => ({ frame: -1, things: [] }));
  }

  pointAt = (x, y, button) => this.display.click(x, y, button);
  scroll = (x, by) => this.display.scroll(x, this.size.height / 2, by);
  keyDown = (key) => this.display.keyDown(key);
  keyUp = (key) => this.display.keyUp(key);
  type = (text) => this.display.run("xdotool", "type", text);
  screenshot = (file) => this.display.screenshot(file);
  close = () => this.display.close();
}
