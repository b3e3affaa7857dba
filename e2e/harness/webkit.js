// A player in WebKitGTK's MiniBrowser, which is read through classic WebDriver.

import { Headed } from "./headed.js";
import { freeAddress } from "./programs.js";
import { until } from "./wait.js";
import { watch } from "./watcher.js";

/** Runs in the browser. It makes the present document into the one at `url`, and keeps the window's globals. */
async function become(url, first) {
  const html = await (await fetch(url)).text();
  document.open();
  history.replaceState(null, "", url);
  first();
  document.write(html);
  document.close();
}

export class WebKit extends Headed {
  #driverUrl;
  #session;
  #lastCommand = Promise.resolve();

  async launch() {
    const address = await freeAddress();
    const [host, port] = address.split(":");
    this.#driverUrl = `http://${address}`;
    const driver = this.display.start("WebKitWebDriver", [`--host=${host}`, `--port=${port}`], this.env);
    await until("WebKitWebDriver to listen", () => driver.check() ?? this.#send("GET", "/status").catch(() => undefined));
    const alwaysMatch = { proxy: { proxyType: "direct" }, timeouts: { script: 120_000 } };
    const { sessionId } = await this.#send("POST", "/session", { capabilities: { alwaysMatch } });
    this.#session = `/session/${sessionId}`;
    await this.fillScreen(await this.display.window(driver, "MiniBrowser"));
  }

  /** This WebDriver cannot run a script ahead of a page's own. So the watcher starts in a plain document of the same origin. */
  async visit(url) {
    await this.#send("POST", `${this.#session}/url`, { url: new URL("/healthz", url) });
    await this.evaluate(`(${become})(${JSON.stringify(url)}, ${watch})`);
    await this.loaded();
  }

  evaluate(expression) {
    return this.#send("POST", `${this.#session}/execute/sync`, { script: `return ${expression}`, args: [] });
  }

  async close() {
    try {
      // The browser is the driver's child, and would outlive it.
      if (this.#session) await this.#send("DELETE", this.#session);
    } finally {
      await super.close();
    }
  }

  /** A session takes one command at a time. */
  #send(method, route, body) {
    const send = async () => {
      const response = await fetch(this.#driverUrl + route, { method, body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${method} ${route}: ${value.error}: ${value.message}`);
      return value;
    };
    return (this.#lastCommand = this.#lastCommand.then(send, send));
  }
}
