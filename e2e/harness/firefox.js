// A player in Firefox, which is read through WebDriver BiDi.

import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { Headed } from "./headed.js";
import { until } from "./wait.js";
import { watch } from "./watcher.js";

const PREFERENCES = {
  // No name leads anywhere, so the browser stays on this computer.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  // A remote-controlled Firefox would otherwise only pretend to have the keyboard.
  "focusmanager.testmode": false,
};

export class Firefox extends Headed {
  #firefox;
  #socket;
  #context;
  #answers = new Map();
  #lastId = 0;

  async launch() {
    const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    await writeFile(path.join(this.home, "user.js"), lines);
    const flags = ["--no-remote", "--profile", this.home, "--remote-debugging-port", "0", "about:blank"];
    const firefox = (this.#firefox = this.display.start("firefox-esr", flags, this.env));
    const [, address] = await until("Firefox to listen", () => firefox.check() ?? firefox.stderr.match(/listening on (ws:\S+)\n/));
    this.#socket = new WebSocket(`${address}/session`);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#answers.set(message.id, message);
    };
    await once(this.#socket, "open");
    await this.#send("session.new", { capabilities: {} });
    await this.#send("script.addPreloadScript", { functionDeclaration: String(watch) });
    this.#context = (await this.#send("browsingContext.getTree", {})).contexts[0].context;
    await this.fillScreen(await this.display.window(firefox, "Mozilla Firefox$"));
  }

  async visit(url) {
    await this.#send("browsingContext.navigate", { context: this.#context, url, wait: "interactive" });
    await this.loaded();
  }

  async evaluate(source) {
    // JSON is less work than BiDi's own form of a value.
    const expression = `Promise.resolve(${source}).then((value) => JSON.stringify(value ?? null))`;
    const answer = await this.#send("script.evaluate", { expression, target: { context: this.#context }, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.text);
    return JSON.parse(answer.result.value);
  }

  async #send(method, params) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, method, params }));
    const { result, error, message } = await until(`an answer to ${method}`, () => this.#firefox.check() ?? this.#answers.get(id));
    this.#answers.delete(id);
    if (error) throw new Error(`${method}: ${error}: ${message}`);
    return result;
  }
}
