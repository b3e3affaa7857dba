// A co-op match of Grid Strike for somebody at a window and a scripted partner.

import { assertFlew, begin, invite, outcome, strafe } from "../../harness/rooms.js";
import { until } from "../../harness/wait.js";

/** Starts the match, flies right and then left with the trigger held, and returns the partner. */
export async function takeOff(rig, server, player) {
  await invite(player, "Grid Strike", "Co-op");
  const partner = await rig.script(server, (await player.room()).code);
  partner.say({ type: "ready" });
  await begin([player]);
  await strafe(player);
  return partner;
}

/** The partner gives up, and the player's ship idles until the match ends by its own rules. Returns the replay. */
export async function flyOn(server, player, partner) {
  await player.room("playing");
  partner.say({ type: "resign" });
  await until("the match to end", async () => (await player.room()).phase === "finished", 300_000);
  const replay = await outcome({ server }, [player]);
  [-1, 1].forEach((direction) => assertFlew(replay, 0, direction));
  return replay;
}
