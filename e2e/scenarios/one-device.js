// Two at one keyboard, and a gamepad with no keyboard or mouse at all.

import assert from "node:assert/strict";
import { scenario, until } from "../harness/arcade.js";
import { Gamepad } from "../harness/gamepad.js";
import { assertFlew } from "../harness/rooms.js";

const xOf = ({ value }) => Number(value.split(" ")[1]);
const toTheEnd = (player) => until("the match to end", async () => (await player.room()).phase === "finished", 600_000);

scenario("two players at one keyboard finish a versus match", async (arcade) => {
  const both = await arcade.page();
  for (const button of ["Grid Strike modes", "Versus", "Two at one device"]) await both.click(button);
  await both.fill("Player 2's name", "Bo");
  await both.press("Enter");
  await both.see("Bo");
  await arcade.picture(both, "pair-setup");
  await both.click("Play");
  await both.room("playing");

  const [first, second] = [await both.field(), xOf(await both.see("second ship"))];
  await both.hold(["Space", "Enter", "KeyA", "ArrowRight"], async () => {
    await both.field(({ x }) => x < first.x);
    await both.see("second ship", (ship) => xOf(ship) > second);
    await arcade.picture(both, "pair-versus");
  });
  await both.hold(["Enter"], async () => {
    await toTheEnd(both);
    await both.result();
  });

  const replay = await arcade.server.api(`/matches/${await both.result()}/replay`);
  assertFlew(replay, 0, -1);
  assertFlew(replay, 1, 1);
  assert.ok(!replay.inputs.some(({ seat, input }) => Math.sign(input?.dx) === (seat ? -1 : 1)), "one's keys flew the other's ship");
  const { reason, unranked_reason, seats } = replay.result;
  assert.deepEqual([reason, unranked_reason, seats[1].player.name], ["completed", "friendly", "Bo"]);
  const winner = seats.find(({ outcome }) => outcome === "won");
  await both.see(winner ? `${winner.player.name} wins` : "Draw");
  await arcade.server.verify(replay);
  await arcade.picture(both, "pair-result");

  for (const button of ["Other game", "Sky Raid", "Play this"]) await both.click(button);
  await both.see("room", ({ value }) => value.endsWith("sky-raid versus playing"));
  await both.hold(["Space", "Enter"], async () => {
    await both.field(({ tick }) => tick > 200);
    await arcade.picture(both, "pair-sky-raid");
  });
});

/** Steers the focus to a control with the cross, as somebody who looks at the screen would. */
async function pick(player, gamepad, name) {
  await until(`the focus on ${name}`, async () => {
    const [goal, focus] = [await player.see(name, ({ role }) => role === "Button"), await player.look(({ focused }) => focused)];
    if (goal.focused) return true;
    const [across, down] = focus ? [goal.x - focus.x, goal.y - focus.y] : [0, Infinity];
    await gamepad.tap(Math.abs(down) < 10 ? (across > 0 ? "Right" : "Left") : down > 0 ? "Down" : "Up");
  });
  await gamepad.tap("A");
}

scenario("a gamepad goes from home to a result, and pulling it out pauses", async (arcade) => {
  const ann = await arcade.page();
  await ann.see("Play Grid Strike");
  const gamepad = await Gamepad.plugInto(ann);
  await ann.see(/^Gamepad found/);
  await pick(ann, gamepad, "Play Grid Strike");
  const start = await ann.field(({ tick }) => tick > 30);
  assert.equal(start.x, 7, "the resting stick has moved the ship");

  await gamepad.set("A", true);
  await gamepad.stick(0.9, 0);
  await ann.field(({ x }) => x > start.x);
  await gamepad.pullOut();
  await ann.room("paused");
  await arcade.picture(ann, "gamepad-pulled-out");
  await gamepad.plugIn();
  await pick(ann, gamepad, "Resume");
  await ann.room("playing");
  await toTheEnd(ann);

  assertFlew(await arcade.server.api(`/matches/${await ann.result()}/replay`), 0, 1);
  await pick(ann, gamepad, "Hero board");
  await ann.see("Find me");
  await gamepad.tap("B");
  await ann.result();
});
