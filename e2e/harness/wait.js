// Waiting on state. The limit only turns a hang into a failure that says what was awaited.

import { setTimeout as sleep } from "node:timers/promises";

const LIMIT_MS = Number(process.env.HEROBOARD_PATIENCE_S ?? 120) * 1000;

/** Asks `check` until it gives something truthy, and returns that. `what` may be a function. */
export async function until(what, check, limitMs = LIMIT_MS) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(40)) {
    const answer = await check();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}
