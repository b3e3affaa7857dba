// Steps that several scenarios take.

import assert from "node:assert/strict";

/** From the home screen to a waiting room, pressing `choices` on the way. Returns the link that the QR code holds. */
export async function invite(host, game, ...choices) {
  for (const button of [`${game} modes`, ...choices, "Invite a friend"]) await host.click(button);
  return (await host.see("QR code")).value;
}

/** Each of `players` presses the button called `ready`, and the match counts down or runs. */
export async function begin(players, ready = "Ready") {
  // A pause ends by itself if a player keeps the other waiting.
  const isRunning = ({ name, value }) => name === "room" && / (countdown|playing)$/.test(value);
  for (const player of players) await player.click(ready, isRunning);
  await Promise.all(players.map((player) => player.see(isRunning)));
}

/** Flies right and then left with the trigger held, and does `more` before it lets go. */
export async function strafe(player, more = () => {}) {
  await player.room("playing");
  const start = await player.field();
  await player.hold(["Space"], async () => {
    await player.hold(["ArrowRight"], () => player.field(({ x }) => x > start.x));
    const turn = await player.field();
    await player.hold(["ArrowLeft"], () => player.field(({ x }) => x < turn.x));
    await more();
  });
}

/** The replay of the match whose result all `players` have on screen, having checked what each is told. */
export async function outcome(arcade, players) {
  const [id, ...others] = await Promise.all(players.map((player) => player.result()));
  others.forEach((other) => assert.equal(other, id));
  const replay = await arcade.server.api(`/matches/${id}/replay`);
  const headlines = { won: "Victory!", lost: "Defeat", draw: "Draw", ended: /^(New record!|Game over)$/ };
  await Promise.all(players.map((player, seat) => player.see(headlines[replay.result.seats[seat].outcome])));
  return replay;
}

/** Checks that the server took, from `seat`, the trigger and a move in `direction`: -1 is left, and 1 right. */
export function assertFlew(replay, seat, direction) {
  const inputs = replay.inputs.filter((entry) => entry.seat === seat && entry.input).map((entry) => entry.input);
  assert.ok(inputs.some(({ fire }) => fire), `seat ${seat} never fired`);
  assert.ok(inputs.some(({ dx }) => Math.sign(dx) === direction), `seat ${seat} never moved`);
}

/** As a party's host. The dialog grows by the game's levels, which moves its last button from under a click. */
export async function chooseMinesweeper(host) {
  for (const button of ["Other game", "Minesweeper"]) await host.click(button);
  await host.see("Beginner");
  await host.press("Enter");
}
