// A server and the players around it, for one scenario. All of it is ended afterwards.
//
//   scenario("a solo game starts with one click", async (arcade) => {
//     const ann = await arcade.page();
//     await ann.click("Play Grid Strike");
//     await ann.room("playing");
//   });

import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";
import { chromium } from "playwright-core";
import { Desk } from "./desk.js";
import { Firefox } from "./firefox.js";
import { Page } from "./page.js";
import { target } from "./programs.js";
import { Script } from "./script.js";
import { Server } from "./server.js";
import { WebKit } from "./webkit.js";
import { Window } from "./window.js";

export { until } from "./wait.js";

export const PHONE = { width: 390, height: 844, touch: true };
export const SMALL_PHONE = { width: 320, height: 568, touch: true };
export const LAPTOP = { width: 1280, height: 800 };
/** Leads to loopback, but browsers trust it no more than a neighbour's address on plain http. */
export const NEIGHBOUR = "arcade.test";

const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** No other name leads anywhere, so the browser stays on this computer. */
const HOSTS = `MAP ${NEIGHBOUR} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;
const CHROMIUM_FLAGS = ["--enable-unsafe-swiftshader", "--no-proxy-server", `--host-resolver-rules=${HOSTS}`];

const OTHER_BROWSERS = new Map([["firefox", Firefox], ["webkit", WebKit]]);
/** The browser of `arcade.page()`, if it is not Chromium. */
const otherBrowser = process.env.HEROBOARD_BROWSER;
if (otherBrowser !== undefined && !OTHER_BROWSERS.has(otherBrowser)) {
  throw new Error(`HEROBOARD_BROWSER is "${otherBrowser}": set it to firefox or webkit, or unset it for Chromium`);
}

function findChromium() {
  const places = process.env.PATH.split(path.delimiter).flatMap((bin) => CHROMIUM_NAMES.map((name) => path.join(bin, name)));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its program");
  return found;
}

class Arcade {
  server;
  /** Players who come after it is set trust its certificates. */
  authority;
  #folder;
  #browser;
  #players = [];
  #crowd = [];
  #scripts = 0;

  constructor(folder, flags) {
    this.#folder = folder;
    this.server = new Server(folder, flags);
  }

  /** A new player in a page. Options: `url`, `width`, `height`, `touch`, `locale`, and a `scale` that all pages must share. */
  async page({ url = this.server.url, ...device } = {}) {
    if (otherBrowser) return this.#otherPage(url, device);
    // A canvas measures the real pixels, so an emulated scale alone would only shrink it.
    const args = [...CHROMIUM_FLAGS, `--force-device-scale-factor=${device.scale ?? 1}`];
    if (this.authority) args.push(`--ignore-certificate-errors-spki-list=${this.authority.pin}`);
    this.#browser ??= await chromium.launch({ executablePath: findChromium(), args });
    const player = await Page.open(this.#browser, device);
    this.#players.push(player);
    if (url) await player.visit(url);
    return player;
  }

  async #otherPage(url, device) {
    const unmet = [...Object.keys(device), ...(this.authority ? ["authority"] : [])];
    if (unmet.length) throw new Error(`a page in ${otherBrowser} cannot be given ${unmet.join(", ")}: only Chromium can`);
    const player = await OTHER_BROWSERS.get(otherBrowser).open(this.#folder);
    this.#players.push(player);
    await player.launch();
    if (url) await player.visit(url);
    return player;
  }

  /** A new player in a browser that has a real window, real tabs and a real keyboard. */
  async desk() {
    const player = await Desk.open(this.#folder);
    this.#players.push(player);
    await player.launch(findChromium(), [...CHROMIUM_FLAGS, "--use-angle=swiftshader"], this.server.url);
    return player;
  }

  /** A new player at the desktop client. Options: `address`, `width` and `height`. */
  async window({ address = this.server.url, ...size } = {}) {
    const player = await Window.open(this.#folder, size);
    this.#players.push(player);
    await player.launch(address, this.authority && { SSL_CERT_FILE: this.authority.root });
    return player;
  }

  /** `count` more scripted players, once they have seats in the room with this code. */
  async crowd(code, count) {
    const crowd = Array.from({ length: count }, () => new Script(this.server, code, this.#scripts++));
    this.#crowd.push(...crowd);
    for (const script of crowd) await script.join();
    return crowd;
  }

  /** Keeps a picture in the target folder's `screens`, and returns its path. */
  async picture(player, name) {
    const file = path.join(target, "screens", otherBrowser ?? "", `${name}.png`);
    await mkdir(path.dirname(file), { recursive: true });
    await player.screenshot(file);
    return file;
  }

  async pictureEverybody(name) {
    await Promise.allSettled(this.#players.map((player, index) => this.picture(player, `${name}-${index}`)));
  }

  async close() {
    this.#crowd.forEach((script) => script.close());
    await Promise.allSettled(this.#players.map((player) => player.close()));
    await this.#browser?.close();
    await this.server.stop();
    await rm(this.#folder, { recursive: true, force: true });
  }
}

/** Runs `play` with an arcade whose server has these extra `flags`. A failure leaves pictures of every screen. */
export async function withArcade(play, flags = []) {
  const arcade = new Arcade(await mkdtemp(path.join(tmpdir(), "heroboard-")), flags);
  try {
    await arcade.server.start();
    await play(arcade);
  } catch (error) {
    await arcade.pictureEverybody(`failed-${path.parse(process.argv[1]).name}`);
    throw error;
  } finally {
    await arcade.close();
  }
}

export function scenario(name, play) {
  test(name, { timeout: 900_000 }, () => withArcade(play));
}
