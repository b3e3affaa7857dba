// The ARM64 server, under qemu.

import assert from "node:assert/strict";
import { NATIVE } from "../harness/programs.js";
import { flyOn, takeOff } from "./rig/flight.js";
import { ARM64 } from "./rig/qemu.js";
import { scenario } from "./rig/scenario.js";

scenario("a match is played against the ARM64 server, and its result outlasts a restart", async (rig) => {
  const server = await rig.server(ARM64);
  const ann = await rig.window(NATIVE, server);
  const partner = await takeOff(rig, server, ann);
  const { result } = await flyOn(server, ann, partner);
  assert.equal(result.reason, "completed");

  await server.stop();
  await server.start();
  assert.deepEqual((await server.api(`/matches/${result.match_id}`)).seats, result.seats);
});
