// The browser's Back, Forward and reload, on every screen.

import assert from "node:assert/strict";
import { scenario, until } from "../harness/arcade.js";

/** A small phone is also the quickest to draw. */
const SMALL = { width: 320, height: 568 };
const HOME = "Play Grid Strike";

// Playwright's own `goBack` waits for a navigation, and the client may undo that before it is seen.
const go = (player, steps) => player.page.evaluate((by) => history.go(by), steps);
const addressOf = (player) => player.page.evaluate(() => location.pathname + location.search);

/** Waits for the thing called `sight`, and for the address bar to show `address`, which is a text or a RegExp. */
async function isAt(player, address, sight) {
  await player.see(sight);
  const fits = (found) => (address instanceof RegExp ? address.test(found) : address === found) && found;
  return until(async () => `${address}, not ${await addressOf(player)}`, async () => fits(await addressOf(player)));
}

/** Goes back from a screen, forward to it, and reloads it. */
async function retrace(player, before, [address, sight]) {
  const exact = await isAt(player, address, sight);
  await go(player, -1);
  await isAt(player, ...before);
  await go(player, 1);
  await isAt(player, exact, sight);
  assert.equal((await player.page.reload()).status(), 200);
  await isAt(player, exact, sight);
}

scenario("Back, Forward and a reload work on every menu, and Back closes a dialog", async (arcade) => {
  const ann = await arcade.page(SMALL);
  const home = ["/", HOME];
  // The first entry of the history is the browser's own, and no reload has touched it yet.
  for (const button of ["Account", "My records and matches", "Back", "Back"]) await ann.click(button);
  await isAt(ann, ...home);
  assert.deepEqual(await ann.page.evaluate(() => history.state.trail), ["/"]);

  const board = [/^\/boards\/grid-strike\.solo\.normal$/, "No heroes yet"];
  for (const [button, ...place] of [
    ["Settings", "/settings", "English"],
    ["Join or watch", "/rooms", "Code or link"],
    ["Hero board", ...board],
  ]) {
    await ann.click(button);
    await retrace(ann, home, place);
    // The client's own button goes back in the browser's history too, although the page is a new one.
    await ann.click("Back");
    await isAt(ann, ...home);
  }
  await go(ann, 1);
  await ann.click("Week");
  await ann.click("Change");
  await ann.click("Bots");
  await go(ann, -1);
  await ann.gone("Choose a board");
  await retrace(ann, home, ["/boards/grid-strike.solo.normal?period=week&players=bots", /^Week$/]);
  await ann.see("Week", ({ selected }) => selected);
  await arcade.picture(ann, "history-board");
  await go(ann, -1);

  const account = ["/account", "Rename"];
  await ann.click("Account");
  await ann.click("Sign in");
  await ann.see("Show password");
  await go(ann, -1);
  await retrace(ann, home, account);
  await ann.click("My records and matches");
  await retrace(ann, account, [/^\/players\/[\w-]+$/, "ALL-TIME BESTS"]);
  await arcade.picture(ann, "history-player");
  await go(ann, -2);
  await isAt(ann, ...home);
  await go(ann, 2);
  await isAt(ann, /^\/players\//, "ALL-TIME BESTS");
});

scenario("no Back, Forward or reload makes a second room or search, and Back in a match asks first", async (arcade) => {
  const ann = await arcade.page({ ...SMALL, url: `${arcade.server.url}/games/mines/?mode=versus` });
  let roomsMade = 0;
  ann.page.on("request", (request) => (roomsMade += request.method() === "POST" && request.url().endsWith("/rooms")));
  const versus = ["/games/mines?mode=versus&level=beginner", "Invite a friend"];
  await ann.click("Quick match (rated)");
  await retrace(ann, versus, ["/queue/mines?mode=versus&level=beginner", "Looking for a player…"]);
  await go(ann, -1);

  const solo = ["/games/mines?mode=solo&level=beginner", "Play"];
  for (const button of ["Solo", "Play"]) await ann.click(button);
  const room = await isAt(ann, /^\/join\/\w{6}$/, "board");
  await ann.page.reload();
  await isAt(ann, room, "board");
  for (const answer of [() => go(ann, -1), () => ann.click("Keep playing")]) {
    await go(ann, -1);
    await isAt(ann, room, "Leave the match?");
    await answer();
    await ann.gone("Leave the match?");
    await isAt(ann, room, "board");
  }
  await go(ann, -1);
  await ann.click("Leave the room");
  await isAt(ann, ...solo);
  await go(ann, 1);
  await until("Forward to be answered", () => ann.page.evaluate(() => !navigation.canGoForward && !location.pathname.includes("join")));
  await isAt(ann, ...solo);
  assert.equal(roomsMade, 1);

  for (const button of ["Back", "Back", "Account", "My records and matches"]) await ann.click(button);
  const profile = [/^\/players\//, "Watch the replay"];
  await ann.click("Watch the replay");
  await retrace(ann, profile, [/^\/replay\//, "Position"]);
});

scenario("Back from a link to a room stays in the arcade, and whoever a rival leaves searches on", async (arcade) => {
  const choice = { game: "mines", mode: "versus" };
  const { token } = await arcade.server.api("/players", { body: {} });
  const { code } = await arcade.server.api("/rooms", { body: choice, token });
  const ann = await arcade.page({ ...SMALL, url: `${arcade.server.url}/join/${code}?from=chat` });
  await isAt(ann, `/join/${code}`, "Ready");
  await arcade.picture(ann, "history-lobby");
  await go(ann, -1);
  await isAt(ann, "/", HOME);

  for (const button of ["Minesweeper modes", "Versus", "Quick match (rated)"]) await ann.click(button);
  await ann.see("Looking for a player…");
  const room = await until("a rival", () => arcade.server.api("/queue", { body: choice, token }).then((it) => it.code && it));
  await isAt(ann, `/join/${room.code}`, /^Match found/);
  await arcade.picture(ann, "history-found");
  // Node has no WebSocket without a flag, so the rival borrows the page's.
  await ann.page.evaluate(([url, hello]) => {
    const socket = new WebSocket(url);
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.addEventListener("message", () => socket.send('{"type": "leave"}'), { once: true });
  }, [room.ws_url, { type: "hello", protocol: 1, token }]);
  await isAt(ann, "/queue/mines?mode=versus&level=beginner", /back in the queue/);
  await arcade.picture(ann, "history-queued-again");
});

scenario("a link that leads nowhere says so, and leads home", async (arcade) => {
  const ann = await arcade.page({ ...SMALL, url: null });
  for (const [address, status, complaint] of [
    ["/boards/chess.solo.normal/", 200, "No such board"],
    ["/players/nobody", 200, "No such player"],
    ["/no/where", 404, "No such page"],
  ]) {
    assert.equal((await ann.page.goto(arcade.server.url + address)).status(), status);
    await ann.see(complaint);
  }
  await arcade.picture(ann, "history-nowhere");
  await ann.click("Back");
  await isAt(ann, "/", HOME);
  assert.equal((await (await fetch(`${arcade.server.url}/no/where`)).json()).error.code, "not_found");
});
