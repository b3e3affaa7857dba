// An invite over plain http, and a match that outlasts a reload and a server's restart.

import assert from "node:assert/strict";
import { NEIGHBOUR, scenario } from "../harness/arcade.js";
import { begin, invite } from "../harness/rooms.js";

scenario("an invited friend joins, and the match goes on after a reload and a restart", async (arcade) => {
  const ann = await arcade.page({ url: arcade.server.url.replace("127.0.0.1", NEIGHBOUR) });
  assert.equal(await ann.page.evaluate(() => isSecureContext), false);
  const link = await invite(ann, "Sky Raid", "Co-op", "Classic");
  await ann.click("Copy link");
  await ann.see("Copied");

  const bo = await arcade.page();
  await bo.click("Join or watch");
  await bo.click("Code or link");
  await bo.see("Code or link", (field) => field.focused);
  await bo.page.keyboard.press("Control+V");
  await bo.see("Code or link", (field) => field.value === link);
  await bo.page.goto(link);
  const players = [ann, bo];
  await begin(players);
  const { code } = await ann.room();
  const match = async () => (await arcade.server.api(`/rooms/${code}`)).match_id;
  const first = await match();

  await bo.field(({ tick }) => tick > 30);
  // Held up, so that the other player gets to see the absence.
  await bo.page.route("**/api/v1/games", (route) => ann.see(/ is away$/).finally(() => route.continue()), { times: 1 });
  await bo.page.reload();
  await bo.room();
  await begin(players, "Resume");
  assert.equal(await match(), first);

  await ann.press("F3");
  await ann.room("paused");
  await arcade.server.stop("SIGTERM");
  await ann.see("The server is restarting");
  const before = await ann.field();
  await arcade.picture(ann, "restarting");
  await arcade.server.start();
  await Promise.all(players.map((player) => player.gone("The server is restarting")));
  const after = await ann.field();
  assert.ok(after.tick >= before.tick && after.score === before.score, "the restart lost some of the match");
  await begin(players, "Resume");

  await arcade.server.stop("SIGKILL");
  await bo.see("Reconnecting…");
  await arcade.server.start();
  await Promise.all(players.map((player) => player.room("paused")));
  await begin(players, "Resume");
  await bo.field(({ tick }) => tick > before.tick);
  assert.equal(await match(), first);
});
