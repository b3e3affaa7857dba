// The project's main job: a page and a desktop window fly together and against each other, with real keys.

import assert from "node:assert/strict";
import { scenario } from "../harness/arcade.js";
import { begin, giveUp, invite } from "../harness/rooms.js";

/** Flies from side to side with the trigger held, until the server has moved the ship and given it points. */
async function fight(player) {
  const start = await player.field();
  await player.hold(["Space"], async () => {
    await player.hold(["ArrowLeft"], () => player.field(({ x }) => x < start.x));
    for (let turn = 0; ; turn++) {
      const { tick, score } = await player.field();
      if (score > 0) return;
      assert.equal((await player.room()).phase, "playing");
      await player.hold([turn % 2 ? "ArrowLeft" : "ArrowRight"], () => player.field((now) => now.score > 0 || now.tick > tick + 90));
    }
  });
}

scenario("a browser and a desktop window play, and their run stays on the hero board", async (arcade) => {
  const ann = await arcade.page();
  const bo = await arcade.window({ address: await invite(ann, "Grid Strike", "Co-op") });
  await begin([ann, bo]);
  await Promise.all([fight(ann), fight(bo)]);
  await arcade.pictureEverybody("coop");
  await ann.press("F3");
  await Promise.all([ann.click("End the run"), bo.click("End the run")]);
  const run = await ann.result();
  assert.equal(await bo.result(), run);

  await ann.fill("Your name", "安 Ann");
  await ann.click("Sign");
  await ann.gone("Sign");
  await bo.fill("Your name", "Bo");
  await bo.press("Enter");
  await bo.gone("Sign");

  await ann.click("Other game");
  await ann.click("Versus");
  await ann.click("Play this");
  await begin([bo]);
  await Promise.all([fight(ann), fight(bo)]);
  await arcade.pictureEverybody("versus");
  await giveUp(ann);
  await Promise.all([ann.see("Defeat"), bo.see("Victory!")]);

  await arcade.server.stop();
  await arcade.server.start();
  const { records } = await arcade.server.api("/boards/grid-strike.coop.normal/records");
  assert.deepEqual(records.map((record) => record.match_id), [run]);
  assert.deepEqual(records[0].players.map((player) => player.name).sort(), ["Bo", "安 Ann"]);
  assert.ok(records[0].score > 0);

  await ann.page.goto(arcade.server.url);
  await ann.click("Hero board");
  await ann.click("Co-op");
  await ann.see(`1. 安 Ann: ${records[0].score.toLocaleString("en")}`);
  await arcade.picture(ann, "hero-board");
});
