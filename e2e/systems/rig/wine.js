// Windows, as far as Wine goes, in a prefix of its own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { promisify } from "node:util";
import { crossBuilt } from "./cross.js";

export const CONSOLE_EVENTS = { "Ctrl-C": 0, "Ctrl-Break": 1, close: 2, "log-off": 5, shutdown: 6 };

const compile = (source, output, ...flags) =>
  promisify(execFile)("x86_64-w64-mingw32-gcc", [path.join(import.meta.dirname, source), "-o", output, ...flags]);

export class Wine {
  name = "Windows";
  /** Drive C. */
  drive;
  /** The file from which ALSA learns its devices. Until that is written, there are none. */
  alsaConfig;
  #env;

  constructor(folder) {
    const prefix = path.join(folder, "wine");
    this.drive = path.join(prefix, "drive_c");
    this.alsaConfig = path.join(folder, "alsa.conf");
    this.#env = {
      WINEPREFIX: prefix,
      WINEDEBUG: "-all",
      // No offers to download Mono or Gecko, no menu entries, and no sound on the real speakers.
      WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winepulse.drv=",
      ALSA_CONFIG_PATH: this.alsaConfig,
      LC_ALL: "C.UTF-8",
    };
  }

  async start() {
    await this.#quietly("wineboot", "--init");
    await this.#quietly("wineserver", "--wait");
    await compile("bcryptprimitives.c", path.join(this.drive, "windows/system32/bcryptprimitives.dll"), "-shared");
    await compile("console-event.c", path.join(this.drive, "windows/console-event.exe"));
    // Or else Wine's services would start with our first program, and keep its output open after it has ended.
    await this.#quietly("wineserver", "--persistent=1800");
    await this.#quietly("wine", "cmd", "/c", "exit");
  }

  command = (name, args) => ["wine", [crossBuilt("x86_64-pc-windows-gnu", `${name}.exe`), ...args], this.#env];
  path = (file) => (file.startsWith(this.drive) ? `C:${file.slice(this.drive.length)}` : `Z:${file}`).replaceAll("/", "\\");

  /** Sets a value under `HKCU\Software\Wine`. */
  async set(key, name, type, value) {
    await this.#run("reg", "add", `HKCU\\Software\\Wine\\${key}`, "/v", name, "/t", type, "/d", value, "/f");
  }

  /** Gives the one running server an event from its console, and returns its exit code. */
  async tellServer(event) {
    return parseInt(await this.#run("console-event", "heroboard-server.exe", String(CONSOLE_EVENTS[event])));
  }

  async close() {
    // It fails if nothing is running.
    await this.#quietly("wineserver", "--kill").catch(() => {});
    await this.#quietly("wineserver", "--wait");
  }

  get #options() {
    return { env: { ...process.env, ...this.#env, DISPLAY: undefined }, timeout: 300_000 };
  }

  async #run(...args) {
    return (await promisify(execFile)("wine", args, this.#options)).stdout;
  }

  async #quietly(program, ...args) {
    const [code] = await once(spawn(program, args, { ...this.#options, stdio: "ignore" }), "exit");
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}`);
  }
}
