// The project's main job: a page and a desktop window fly together and against each other, with real keys.

import assert from "node:assert/strict";
import { scenario, until } from "../harness/arcade.js";
import { assertFlew, begin, invite, outcome, strafe } from "../harness/rooms.js";

/** Sweeps the field from edge to edge until the team has scored, for a run without points sets no record. */
async function earnPoints(player) {
  for (let turn = 0; !(await player.field()).score; turn++) {
    const [key, edge] = turn % 2 ? ["ArrowRight", 14] : ["ArrowLeft", 0];
    await player.hold([key], () => player.field(({ x, score }) => score > 0 || x === edge));
  }
}

/** Flies right and then left with the trigger held. The ship then idles, until the match ends by its own rules. */
async function fight(player, inTheThick) {
  await strafe(player, async () => {
    if ((await player.room()).mode === "coop") await earnPoints(player);
    await inTheThick;
  });
  await until("the match to end", async () => (await player.room()).phase === "finished", 600_000);
}

scenario("a browser and a desktop window play, and their run stays on the hero board", async (arcade) => {
  const ann = await arcade.page();
  const bo = await arcade.window({ address: await invite(ann, "Grid Strike", "Co-op") });
  const play = async (name) => {
    const picture = bo.field(({ tick }) => tick > 260).then(() => arcade.pictureEverybody(name));
    await Promise.all([fight(ann, picture), fight(bo, picture)]);
    const replay = await outcome(arcade, [ann, bo]);
    [0, 1].forEach((seat) => assertFlew(replay, seat, 1));
    return replay.result;
  };
  await begin([ann, bo]);
  const run = await play("coop");

  await ann.fill("Your name", "安 Ann");
  await ann.click("Sign");
  await ann.gone("Sign");
  await bo.fill("Your name", "Bo");
  await bo.press("Enter");
  await bo.gone("Sign");

  for (const button of ["Other game", "Versus", "Play this"]) await ann.click(button);
  await begin([bo]);
  assert.equal((await play("versus")).mode, "versus");

  await arcade.server.stop();
  await arcade.server.start();
  const { records } = await arcade.server.api("/boards/grid-strike.coop.normal/records");
  assert.deepEqual(records.map((record) => [record.match_id, record.score]), [[run.match_id, run.seats[0].score]]);
  assert.deepEqual(records[0].players.map((player) => player.name).sort(), ["Bo", "安 Ann"]);

  await ann.visit(arcade.server.url);
  await ann.click("Hero board");
  await ann.click("Co-op");
  await ann.see(`1. 安 Ann: ${records[0].score.toLocaleString("en")}`);
  await ann.drawn();
  await arcade.picture(ann, "hero-board");
});
