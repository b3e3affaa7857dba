// A player at the desktop client, in a real window on an X server of its own.

import { execFile } from "node:child_process";
import { mkdtemp, readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { Player } from "./player.js";
import { built, start } from "./programs.js";
import { until } from "./wait.js";

const X_KEYS = { ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", Space: "space", Enter: "Return" };
const X_BUTTONS = { left: 1, middle: 2, right: 3 };

export class Window extends Player {
  size;
  #screen;
  #client;
  #env;
  #lastCommand = Promise.resolve();

  static async open(folder, { width = 900, height = 640 }) {
    const player = new Window();
    player.size = { width, height };
    const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-noreset"]);
    player.#screen = screen;
    const [, display] = await until("Xvfb", () => screen.check() ?? screen.stdout.match(/(\d+)\n/));
    const home = await mkdtemp(path.join(folder, "desktop-"));
    player.#env = {
      DISPLAY: `:${display}`,
      WAYLAND_DISPLAY: undefined,
      WINIT_X11_SCALE_FACTOR: "1",
      LANGUAGE: "en",
      HOME: home,
      XDG_DATA_HOME: home,
      HEROBOARD_PROBE: path.join(home, "probe.json"),
    };
    return player;
  }

  async launch(address) {
    this.#client = start(built("heroboard"), [address], this.#env);
    const id = await until("the window", () => {
      this.#client.check();
      return this.#run("xdotool", "search", "--onlyvisible", "--name", "^Heroboard$").catch(() => undefined);
    });
    // There is no window manager to place it, or to give it the keyboard.
    const { width, height } = this.size;
    await this.#run("xdotool", "windowmove", id, 0, 0, "windowsize", id, width, height, "windowfocus", "--sync", id);
    await until("the window to take its size", async () => (await this.report()).width === width);
  }

  async report() {
    this.#client.check();
    return readFile(this.#env.HEROBOARD_PROBE, "utf8").then(JSON.parse, () => ({ frame: -1, things: [] }));
  }

  pointAt = (x, y, button) => this.#run("xdotool", "mousemove", Math.round(x), Math.round(y), "click", X_BUTTONS[button]);
  scroll = (x, by) => this.#run("xdotool", "mousemove", Math.round(x), this.size.height >> 1, "click", by > 0 ? 5 : 4);
  keyDown = (key) => this.#run("xdotool", "keydown", X_KEYS[key] ?? key);
  keyUp = (key) => this.#run("xdotool", "keyup", X_KEYS[key] ?? key);
  type = (text) => this.#run("xdotool", "type", text);
  screenshot = (file) => this.#run("import", "-window", "root", file);

  async close() {
    await this.#client?.stop();
    await this.#screen.stop();
  }

  /** Commands run one after another, in the order in which they were asked for. */
  #run(program, ...args) {
    const run = () => promisify(execFile)(program, args.map(String), { env: { ...process.env, ...this.#env }, timeout: 60_000 });
    this.#lastCommand = this.#lastCommand.then(run, run);
    return this.#lastCommand.then(({ stdout }) => stdout.trim());
  }
}
