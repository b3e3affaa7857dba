// Two phones, with no keyboard and no typing.

import assert from "node:assert/strict";
import { PHONE, scenario } from "../harness/arcade.js";
import { cellPoints } from "../harness/boards.js";
import { assertFlew, begin, invite, outcome } from "../harness/rooms.js";

async function dragLeft(player) {
  await player.room("playing");
  const start = await player.field();
  await player.drag({ x: 300, y: 700 }, { x: 180, y: 700 }, () => player.field(({ x }) => x < start.x));
}

scenario("two phones play a match, a rematch, and then another game", async (arcade) => {
  const ann = await arcade.page(PHONE);
  const bo = await arcade.page({ ...PHONE, url: await invite(ann, "Sky Raid", "Co-op", "Classic") });
  const players = [ann, bo];
  const flyAndLand = async () => {
    await Promise.all(players.map(dragLeft));
    await arcade.pictureEverybody("touch-coop");
    await ann.click("Pause");
    for (const button of ["End the run", "Yes, end it"]) await Promise.all(players.map((player) => player.click(button)));
    const replay = await outcome(arcade, players);
    [0, 1].forEach((seat) => assertFlew(replay, seat, -1));
    return replay.result.match_id;
  };
  await begin(players);
  const first = await flyAndLand();

  await ann.click("Rematch");
  await begin([bo], "Accept the rematch");
  assert.notEqual(await flyAndLand(), first);

  for (const button of ["Other game", "Minesweeper", "Play this"]) await bo.click(button);
  await begin([ann]);
  await ann.room("playing");
  const board = await ann.see("board", ({ value }) => value.includes("start"));
  const { x, y } = (await cellPoints(ann, 9))(board.value.split(" ").slice(-2).map(Number));
  await ann.clickAt(x, y);
  await bo.see("progress 0", ({ value }) => Number(value) > 0);
  await arcade.pictureEverybody("touch-race");
  await bo.click("Leave");
  await bo.click("Give up, but stay");
  const { result } = await outcome(arcade, players);
  assert.deepEqual([result.game, result.seats[0].outcome], ["mines", "won"]);
});
