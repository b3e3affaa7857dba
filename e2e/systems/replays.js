// Every system plays a replay to the same result, wherever it was made.

import assert from "node:assert/strict";
import { NATIVE } from "../harness/programs.js";
import { until } from "../harness/wait.js";
import { ARM64 } from "./rig/qemu.js";
import { scenario } from "./rig/scenario.js";

/** Bots play each game against each other for some seconds, and then leave. Returns a replay of each. */
async function makeReplays(server) {
  const { games } = await server.api("/games");
  assert.ok(games.length >= 5);
  const replays = [];
  for (const { id } of games) {
    await server.run("loadtest", "--url", server.url, "--game", id, "--mode", "versus", "--rooms", "1", "--seconds", "8");
    const first = await until(`a result of ${id}`, async () => (await server.api(`/matches?game=${id}`)).matches.at(-1));
    const replay = await server.api(`/matches/${first.match_id}/replay`);
    assert.ok(replay.inputs.some(({ input }) => input), `nobody moved in ${id}`);
    replays.push(replay);
  }
  return replays;
}

scenario("a replay of every game from each system verifies on the others", async (rig) => {
  const sites = [];
  for (const system of [NATIVE, ARM64, await rig.wine()]) sites.push({ system, server: await rig.server(system, ["--no-rate-limit"]) });
  const made = await Promise.all(sites.map(({ server }) => makeReplays(server)));

  for (const [index, { system, server }] of sites.entries()) {
    const foreign = made.toSpliced(index, 1).flat();
    for (const replay of foreign) assert.deepEqual(await server.verify(replay), replay.result, `${replay.result.game} on ${system.name}`);
    const forged = structuredClone(foreign[0]);
    forged.result.seats[0].score += 1;
    await assert.rejects(server.verify(forged), /does not prove its result/);
  }
});
