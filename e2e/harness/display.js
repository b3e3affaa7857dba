// An X server of one player's own, and a real mouse and keyboard on it.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { start } from "./programs.js";
import { until } from "./wait.js";

const X_KEYS = { ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", Space: "space", Enter: "Return" };
const X_BUTTONS = { left: 1, middle: 2, right: 3, wheelUp: 4, wheelDown: 5 };

export class Display {
  env;
  #programs = [];
  #lastCommand = Promise.resolve();

  static async open({ width, height }) {
    const display = new Display();
    const screen = display.start("Xvfb", ["-displayfd", "1", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-noreset"]);
    const [, number] = await until("Xvfb", () => screen.check() ?? screen.stdout.match(/(\d+)\n/));
    display.env = { DISPLAY: `:${number}`, WAYLAND_DISPLAY: undefined };
    return display;
  }

  /** A program that runs until the display is closed. */
  start(program, args, env) {
    const running = start(program, args, { ...this.env, ...env });
    this.#programs.push(running);
    return running;
  }

  /** Commands run one after another, in the order in which they were asked for. */
  run(program, ...args) {
    const run = () => promisify(execFile)(program, args.map(String), { env: { ...process.env, ...this.env }, timeout: 60_000 });
    this.#lastCommand = this.#lastCommand.then(run, run);
    return this.#lastCommand.then(({ stdout }) => stdout.trim());
  }

  /** Waits for `program` to show a window whose title matches `title`, and returns the window's id. */
  window(program, title) {
    const find = () => this.run("xdotool", "search", "--onlyvisible", "--name", title).catch(() => undefined);
    return until(`the window ${title}`, () => program.check() ?? find());
  }

  click = (x, y, button) => this.run("xdotool", "mousemove", Math.round(x), Math.round(y), "click", X_BUTTONS[button]);
  scroll = (x, y, by) => this.click(x, y, by > 0 ? "wheelDown" : "wheelUp");
  screenshot = (file) => this.run("import", "-window", "root", file);
  keyDown = (key) => this.run("xdotool", "keydown", X_KEYS[key] ?? key);
  keyUp = (key) => this.run("xdotool", "keyup", X_KEYS[key] ?? key);

  async close() {
    for (const program of this.#programs.toReversed()) await program.stop();
  }
}
