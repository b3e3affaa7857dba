// The DevTools protocol, to a Chromium that was started with --remote-debugging-pipe.

import { until } from "./wait.js";

export class DevTools {
  #chromium;
  #answers = new Map();
  #lastId = 0;

  constructor(chromium) {
    this.#chromium = chromium;
    let rest = "";
    chromium.pipes.from.setEncoding("utf8").on("data", (chunk) => {
      const messages = (rest + chunk).split("\0");
      rest = messages.pop();
      for (const message of messages.map((text) => JSON.parse(text))) this.#answers.set(message.id, message);
    });
  }

  /** A function that sends a method and its parameters to that tab, and gives the result. */
  async firstTab() {
    const { targetInfos } = await this.#send("Target.getTargets");
    const { targetId } = targetInfos.find(({ type }) => type === "page");
    const { sessionId } = await this.#send("Target.attachToTarget", { targetId, flatten: true });
    return (method, params) => this.#send(method, params, sessionId);
  }

  async #send(method, params, sessionId) {
    const id = ++this.#lastId;
    this.#chromium.pipes.to.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await until(`an answer to ${method}`, () => this.#chromium.check() ?? this.#answers.get(id));
    this.#answers.delete(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
}
