// Two phones, with no keyboard and no typing.

import assert from "node:assert/strict";
import { PHONE, scenario } from "../harness/arcade.js";
import { begin, giveUp, invite } from "../harness/rooms.js";

async function dragLeft(player) {
  const start = await player.field();
  await player.drag({ x: 300, y: 700 }, { x: 180, y: 700 }, () => player.field(({ x }) => x < start.x));
}

scenario("two phones play a match, a rematch, and then another game", async (arcade) => {
  const ann = await arcade.page(PHONE);
  const bo = await arcade.page({ ...PHONE, url: await invite(ann, "Grid Strike", "Versus") });
  await begin([ann, bo]);
  await Promise.all([dragLeft(ann), dragLeft(bo)]);
  await arcade.pictureEverybody("touch-versus");
  await giveUp(bo);
  await Promise.all([ann.see("Victory!"), bo.see("Defeat")]);
  const first = await ann.result();

  await ann.click("Rematch");
  await begin([bo], "Accept the rematch");
  await giveUp(ann);
  await bo.see("Victory!");
  assert.notEqual(await bo.result(), first);

  await bo.click("Other game");
  await bo.click("Sky Raid");
  await bo.click("Co-op");
  await bo.click("Play this");
  await begin([ann]);
  const room = await bo.room("playing");
  assert.deepEqual([room.game, room.mode], ["sky-raid", "coop"]);
  await Promise.all([dragLeft(ann), dragLeft(bo)]);
  await arcade.pictureEverybody("touch-coop");
});
