// An invite over plain http, and a match that outlasts a reload and a server's restart.

import assert from "node:assert/strict";
import { NEIGHBOUR, scenario } from "../harness/arcade.js";
import { begin, invite, pause } from "../harness/rooms.js";

scenario("an invited friend joins, and the match goes on after a reload and a restart", async (arcade) => {
  const ann = await arcade.page({ url: arcade.server.url.replace("127.0.0.1", NEIGHBOUR) });
  assert.equal(await ann.page.evaluate(() => isSecureContext), false);
  const link = await invite(ann, "Grid Strike", "Co-op");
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

  await bo.field(({ tick }) => tick > 90);
  await bo.page.goto("about:blank");
  await ann.see(/ is away$/);
  await arcade.picture(ann, "partner-away");
  await bo.page.goBack();
  await begin(players, "Resume");

  await ann.page.reload();
  await begin(players, "Resume");
  assert.equal(await match(), first);

  const [before] = await pause(players);
  await arcade.server.stop("SIGTERM");
  await ann.see("The server is restarting");
  await arcade.picture(ann, "restarting");
  await arcade.server.start();
  await Promise.all(players.map((player) => player.gone("The server is restarting")));
  assert.deepEqual(await ann.field(), before);
  await begin(players, "Resume");

  await arcade.server.stop("SIGKILL");
  await bo.see("Reconnecting…");
  await arcade.server.start();
  await begin(players, "Resume");
  await bo.field(({ tick }) => tick > before.tick);
  assert.equal(await match(), first);
});
