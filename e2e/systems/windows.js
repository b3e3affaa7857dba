// The Windows server and desktop client, under Wine.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { NATIVE } from "../harness/programs.js";
import { begin } from "../harness/rooms.js";
import { until } from "../harness/wait.js";
import { flyOn, takeOff } from "./rig/flight.js";
import { scenario } from "./rig/scenario.js";
import { SoundDevices } from "./rig/sound-devices.js";
import { CONSOLE_EVENTS } from "./rig/wine.js";

async function stopsCleanly(wine, server, event) {
  // SQLite removes its log when the database is closed in good order.
  const log = path.join(server.folder, "arcade.db-wal");
  assert.ok(existsSync(log));
  assert.equal(await wine.tellServer(event), 0, `the exit code after ${event}`);
  await until("the server to end", () => server.ended);
  assert.ok(!existsSync(log), `${event} left the database open`);
}

scenario("a match on Windows goes on after the server gets the event of a closed console", async (rig) => {
  const wine = await rig.wine();
  const server = await rig.server(wine);
  const ann = await rig.window(wine, server);
  const partner = await takeOff(rig, server, ann);
  const [{ code, match_id }, before] = [partner.room, await ann.field()];

  await stopsCleanly(wine, server, "close");
  await ann.see("The server is restarting");
  await server.start();
  await until("the partner to be back", () => partner.room.phase === "paused" && partner.view);
  assert.ok(partner.tick >= before.tick, "the restart lost some of the match");
  partner.say({ type: "ready" });
  await ann.gone("The server is restarting");
  await begin([ann], "Resume");
  const { result } = await flyOn(server, ann, partner);
  assert.deepEqual([result.match_id, result.reason], [match_id, "completed"]);

  // The client has kept its player, whose room is still open.
  await stopsCleanly(wine, server, "Ctrl-C");
  await ann.close();
  await server.start();
  const again = await rig.window(wine, server);
  await again.click("Return");
  assert.equal((await again.room()).code, code);
});

scenario("the Windows server stops cleanly on every console event, and locks, backs up and restores its file", async (rig) => {
  const wine = await rig.wine();
  const server = await rig.server(wine);
  const file = (name) => wine.path(path.join(server.folder, name));
  const database = ["--database", file("arcade.db")];
  const kept = await server.api("/players", { body: { name: "Ann" } });
  await server.run("backup", ...database, file("copy.db"));
  const lost = await server.api("/players", { body: { name: "Bo" } });
  await assert.rejects(server.run("serve", "--listen", "127.0.0.1:0", ...database), /another Heroboard server is using it/);
  await assert.rejects(server.run("restore", ...database, file("copy.db")), /another Heroboard server is using it/);

  for (const event of Object.keys(CONSOLE_EVENTS)) {
    if (server.ended) await server.start();
    await server.api("/me", lost);
    await stopsCleanly(wine, server, event);
  }

  await server.run("restore", ...database, file("copy.db"));
  assert.ok((await readdir(server.folder)).some((name) => name.startsWith("arcade.db.before-")));
  await server.start();
  await server.api("/me", kept);
  await assert.rejects(server.api("/me", lost), /401/);
});

scenario("sound on Windows follows the default device, and comes back after one that cannot be opened", async (rig) => {
  const wine = await rig.wine();
  const devices = new SoundDevices(wine);
  await devices.install();
  await devices.makeDefault("default");
  const ann = await rig.window(wine, await rig.server(NATIVE));
  // The clicks never let up, so the client has no quiet spell in which to close a device anyway.
  const click = async () => {
    await ann.click("Grid Strike modes");
    await ann.see("Versus");
    await ann.press("Escape");
    await ann.gone("Versus");
  };
  const hear = async (name) => {
    await devices.forget(name);
    await until(`a sound from ${name}`, () => click().then(() => devices.hasSounded(name)));
  };
  await hear("default");
  await devices.makeDefault("headphones");
  await hear("headphones");

  await devices.plugIn([]);
  await devices.makeDefault("default");
  await devices.forget("default");
  for (let clicks = 0; clicks < 3; clicks++) await click();
  assert.ok(!(await devices.hasSounded("default")));
  await devices.plugIn(["default"]);
  await hear("default");
});
