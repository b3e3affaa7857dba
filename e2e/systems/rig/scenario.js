// The servers, windows and scripted players of one scenario, each on any system. All of it is ended afterwards.

import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";
import { target } from "../../harness/programs.js";
import { Script } from "../../harness/script.js";
import { Server } from "../../harness/server.js";
import { Window } from "../../harness/window.js";
import { Wine } from "./wine.js";

class Rig {
  #folder;
  #windows = [];
  #endings = [];

  constructor(folder) {
    this.#folder = folder;
  }

  async wine() {
    const wine = new Wine(this.#folder);
    this.#endings.push(() => wine.close());
    await wine.start();
    return wine;
  }

  /** A running server. Its `folder` has an awkward name, and on Windows is on drive C. */
  async server(system, flags = []) {
    const folder = await mkdtemp(path.join(system.drive ?? this.#folder, "街机 100% #"));
    const server = Object.assign(new Server(folder, flags, system), { folder });
    this.#endings.push(() => server.stop());
    await server.start();
    return server;
  }

  async window(system, server) {
    const player = await Window.open(this.#folder, { width: 800, height: 600 }, system);
    this.#windows.push(player);
    this.#endings.push(() => player.close());
    await player.launch(server.url);
    return player;
  }

  async script(server, code) {
    const script = new Script(server, code, 0);
    this.#endings.push(() => script.close());
    await script.join();
    return script;
  }

  async pictureEverybody(name) {
    await mkdir(path.join(target, "screens"), { recursive: true });
    await Promise.allSettled(this.#windows.map((player, index) => player.screenshot(path.join(target, "screens", `${name}-${index}.png`))));
  }

  async close() {
    // Wine goes first: its desktop keeps a client's output open for as long as a server runs there.
    for (const end of this.#endings) await end();
    await rm(this.#folder, { recursive: true, force: true });
  }
}

export function scenario(name, play) {
  test(name, { timeout: 900_000 }, async () => {
    const rig = new Rig(await mkdtemp(path.join(tmpdir(), "heroboard-")));
    try {
      await play(rig);
    } catch (error) {
      await rig.pictureEverybody(`failed-${path.parse(process.argv[1]).name}`);
      throw error;
    } finally {
      await rig.close();
    }
  });
}
