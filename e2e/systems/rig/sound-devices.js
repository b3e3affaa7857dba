// Two sound devices for Wine, each of which writes what it plays to a file.

import { readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";

const DRIVER = "Drivers\\winealsa.drv";
/** Wine knows a device by a GUID. Each of these repeats one digit, so that its byte order does not matter. */
const DIGITS = { default: "1", headphones: "2" };

export class SoundDevices {
  #wine;

  constructor(wine) {
    this.#wine = wine;
  }

  /** Wine lists its devices once in each program, so this comes before the client starts. */
  async install() {
    await this.plugIn(Object.keys(DIGITS));
    await this.#wine.set(DRIVER, "ALSAOutputDevices", "REG_MULTI_SZ", "headphones");
    for (const [name, digit] of Object.entries(DIGITS)) {
      await this.#wine.set(`${DRIVER}\\devices\\0,${name}`, "guid", "REG_BINARY", digit.repeat(32));
    }
  }

  /** From now on, only these can be opened. */
  async plugIn(names) {
    const define = (name) => `pcm.${name} { type file; slave.pcm { type null }; file "${this.#recording(name)}"; truncate true }\n`;
    // ALSA reads it again if it is another file.
    const draft = `${this.#wine.alsaConfig}.draft`;
    await writeFile(draft, names.map(define).join(""));
    await rename(draft, this.#wine.alsaConfig);
  }

  async makeDefault(name) {
    const guid = [8, 4, 4, 4, 12].map((length) => DIGITS[name].repeat(length)).join("-");
    await this.#wine.set(DRIVER, "DefaultOutput", "REG_SZ", `{0.0.0.00000000}.{${guid}}`);
  }

  async forget(name) {
    await writeFile(this.#recording(name), "");
  }

  /** Whether it has played anything but silence since it was last forgotten. */
  async hasSounded(name) {
    return (await readFile(this.#recording(name))).some((byte) => byte !== 0);
  }

  #recording(name) {
    return path.join(path.dirname(this.#wine.alsaConfig), `${name}.raw`);
  }
}
