// Turning away from a shooter, with real windows, tabs and keys: the run waits, and no key stays held.

import assert from "node:assert/strict";
import { scenario, until } from "../harness/arcade.js";

/** Waits until the server itself has paused the room, since a hidden page reports nothing. */
const paused = (arcade, code) => until("the pause", async () => (await arcade.server.api(`/rooms/${code}`)).phase === "paused");

/** Flies towards `key`, and lets go of it only after `leave`. Back after `comeBack`, the ship must stand still. */
async function turnAway(arcade, player, key, leave, comeBack) {
  const { code } = await player.room("playing");
  const start = await player.field();
  await player.hold([key], async () => {
    await player.field(({ x }) => x !== start.x);
    await leave();
    await paused(arcade, code);
  });
  await comeBack();
  await player.click("Resume");
  await player.room("playing");
  // A key that had stuck would hold the ship against a wall, where it stands still too. So it is flown off first.
  const resumed = await player.field();
  const away = key === "ArrowLeft" ? "ArrowRight" : "ArrowLeft";
  await player.hold([away], async () => {
    await player.field(({ x }) => x !== resumed.x);
    await player.press("F3");
    await player.room("paused");
  });
  const rest = await player.field();
  await player.click("Resume");
  assert.equal((await player.field(({ tick }) => tick > rest.tick + 30)).x, rest.x, `${key} is still held`);
}

scenario("another tab pauses a solo shooter, and lets go of its keys", async (arcade) => {
  const ann = await arcade.desk();
  await ann.click("Play Sky Raid");
  const leave = async () => {
    await ann.shortcut("ctrl+t");
    await until("the tab to be hidden", () => ann.evaluate("document.hidden"));
  };
  await turnAway(arcade, ann, "ArrowLeft", leave, () => ann.shortcut("ctrl+w"));
});

scenario("Alt-Tab pauses a shooter beside a bot, and lets go of its keys", async (arcade) => {
  const ann = await arcade.desk();
  for (const button of ["Sky Raid modes", "Co-op", "Play with a bot"]) await ann.click(button);
  const switchTo = (inFront) => async () => {
    await ann.shortcut("alt+Tab");
    await until("the switch", () => ann.evaluate(`document.hasFocus() === ${inFront} && !document.hidden`));
  };
  await turnAway(arcade, ann, "ArrowRight", switchTo(false), switchTo(true));
});

scenario("another window pauses the desktop client, where WASD goes by place on AZERTY", async (arcade) => {
  const bo = await arcade.window({ width: 640, height: 560 });
  const { display } = bo;
  await display.run("setxkbmap", "fr");
  const own = await display.run("xdotool", "getwindowfocus");
  const other = await display.window(display.start("xlogo", ["-geometry", "8x8+0+0"]), "^xlogo$");
  const focus = (id) => () => display.run("xdotool", "windowfocus", "--sync", id);
  await bo.click("Play Sky Raid");
  // The key code of the place where QWERTY has A, and AZERTY has Q.
  await turnAway(arcade, bo, "38", focus(other), focus(own));
  await bo.press("Escape");
  for (const button of ["Leave the room", "Settings"]) await bo.click(button);
  await bo.see("Left 2: Q");
});
