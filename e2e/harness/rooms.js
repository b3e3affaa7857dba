// Steps that several scenarios take.

/** From the home screen to a waiting room. Returns the invite link that the QR code holds. */
export async function invite(host, game, mode) {
  await host.click(`${game} modes`);
  await host.click(mode);
  await host.click("Invite a friend");
  return (await host.see("QR code")).value;
}

/** Everybody presses the button called `ready`, and the match starts. */
export async function begin(players, ready = "Ready") {
  for (const player of players) await player.click(ready);
  await Promise.all(players.map((player) => player.room("playing")));
}

/** Pauses a co-op or solo shooter, and returns the field as each player then has it. */
export async function pause(players) {
  await players[0].press("F3");
  await Promise.all(players.map((player) => player.room("paused")));
  return Promise.all(players.map((player) => player.field()));
}

/** Gives up a match against somebody, and stays in the room. */
export async function giveUp(player) {
  await player.click("Leave");
  await player.click("Give up, but stay");
}
