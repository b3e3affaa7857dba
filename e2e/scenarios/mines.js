// Minesweeper, won by real clicks and by real taps.

import assert from "node:assert/strict";
import { PHONE, scenario } from "../harness/arcade.js";
import { cellPoints } from "../harness/boards.js";
import { begin, invite } from "../harness/rooms.js";

const MOST_DEALS = 20;

/** The next move as a novice finds it, one number at a time, and a guess when no number helps. */
function nextMove(text) {
  const start = text.match(/start (\d+) (\d+)/);
  if (start) return ["open", start.slice(1).map(Number)];
  const cells = text.split("\n").flatMap((row, y) => [...row].map((shown, x) => ({ shown, at: [x, y] })));
  for (const { shown, at } of cells) {
    const around = cells.filter((near) => near.at.every((value, axis) => Math.abs(value - at[axis]) <= 1));
    const [closed, flags] = ["#", "F"].map((letter) => around.filter((near) => near.shown === letter));
    if (closed.length && Number(shown) === flags.length) return ["chord", at];
    if (closed.length && Number(shown) === flags.length + closed.length) return ["flag", closed[0].at];
  }
  return ["open", cells.find((cell) => cell.shown === "#").at];
}

/** Plays a beginner board to its end with `hands`, and returns whether it was cleared. */
async function sweep(player, hands) {
  let { value } = await player.see("board");
  const pointOf = await cellPoints(player, 9);
  while (value.includes("#") && !/[*X]/.test(value)) {
    const [move, cell] = nextMove(value);
    await player.gone("frozen");
    const answered = () => player.see("board", (board) => board.value !== value);
    await hands[move](pointOf(cell), answered);
    ({ value } = await answered());
  }
  return !/[*X]/.test(value);
}

scenario("Minesweeper is won with the mouse, chording in all three ways", async (arcade) => {
  const ann = await arcade.page();
  const { mouse } = ann.page;
  const bothButtons = async ({ x, y }) => {
    await mouse.move(x, y);
    await mouse.down();
    await mouse.down({ button: "right" });
    await ann.see("face", (face) => face.value === "Anxious");
    await mouse.up();
    await mouse.up({ button: "right" });
  };
  const click = (button) => (point) => ann.clickAt(point.x, point.y, button);
  const ways = [bothButtons, click("middle"), click("left")];
  let chords = 0;
  const hands = { open: click("left"), flag: click("right"), chord: (point) => ways[chords++ % ways.length](point) };

  await ann.click("Play Minesweeper");
  for (let deals = 1; !(await sweep(ann, hands)) || chords < ways.length; deals++) {
    assert.ok(deals < MOST_DEALS);
    await ann.click("Deal again");
    await ann.see("board", (board) => /^[#\n]+$/.test(board.value));
  }
  await ann.see("face", (face) => face.value === "Cool");
  const { ranked, seats } = await arcade.server.api(`/matches/${await ann.result()}`);
  assert.deepEqual([ranked, seats[0].outcome], [true, "won"]);
  assert.ok(seats[0].stats.three_bv >= 10);
  await arcade.picture(ann, "mines-won");
});

scenario("a Minesweeper race is won on a phone, with long presses for flags", async (arcade) => {
  const ann = await arcade.page(PHONE);
  const bo = await arcade.window({ address: await invite(ann, "Minesweeper", "Versus") });
  await begin([ann, bo]);
  const tap = ({ x, y }) => ann.clickAt(x, y);
  const hold = (point, answered) => ann.drag(point, point, answered);
  assert.ok(await sweep(ann, { open: tap, chord: tap, flag: hold }));
  await bo.see("progress 0", (progress) => progress.value === "100");
  const { seats } = await arcade.server.api(`/matches/${await ann.result()}`);
  assert.deepEqual(seats.map((seat) => [seat.outcome, seat.stats.progress]), [["won", 100], ["lost", 0]]);
  await arcade.pictureEverybody("mines-race");
});
