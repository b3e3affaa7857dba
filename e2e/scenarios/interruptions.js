// An invite over plain http, and a match that outlasts a reload, a server's restart and a faltering browser.

import assert from "node:assert/strict";
import { NEIGHBOUR, scenario, until } from "../harness/arcade.js";
import { begin, invite } from "../harness/rooms.js";

scenario("an invited friend joins, and the match goes on after a reload and a restart", async (arcade) => {
  const ann = await arcade.page({ url: arcade.server.url.replace("127.0.0.1", NEIGHBOUR) });
  assert.equal(await ann.page.evaluate(() => isSecureContext), false);
  const link = await invite(ann, "Sky Raid", "Co-op", "Classic");
  await ann.click("Copy link");
  await ann.see("Copied");

  const bo = await arcade.page();
  await bo.click("Join or watch");
  await bo.click("Code or link");
  await bo.see("Code or link", (field) => field.focused);
  await bo.page.keyboard.press("Control+V");
  await bo.see("Code or link", (field) => field.value === link);
  await bo.page.goto(link);
  const players = [ann, bo];
  await begin(players);
  const { code } = await ann.room();
  const match = async () => (await arcade.server.api(`/rooms/${code}`)).match_id;
  const first = await match();

  await bo.field(({ tick }) => tick > 30);
  // Held up, so that the other player gets to see the absence.
  await bo.page.route("**/api/v1/games", (route) => ann.see(/ is away$/).finally(() => route.continue()), { times: 1 });
  await bo.page.reload();
  await bo.room();
  await begin(players, "Resume");
  assert.equal(await match(), first);

  await ann.press("F3");
  await ann.room("paused");
  await arcade.server.stop("SIGTERM");
  await ann.see("The server is restarting");
  const before = await ann.field();
  await arcade.picture(ann, "restarting");
  await arcade.server.start();
  await Promise.all(players.map((player) => player.gone("The server is restarting")));
  const after = await ann.field();
  assert.ok(after.tick >= before.tick && after.score === before.score, "the restart lost some of the match");
  await begin(players, "Resume");

  await arcade.server.stop("SIGKILL");
  await bo.see("Reconnecting…");
  await arcade.server.start();
  await Promise.all(players.map((player) => player.room("paused")));
  await begin(players, "Resume");
  await bo.field(({ tick }) => tick > before.tick);
  assert.equal(await match(), first);
});

scenario("a match outlasts lost graphics, and a request that is never answered", async (arcade) => {
  const ann = await arcade.page({ width: 640, height: 480 });
  await ann.click("Play Sky Raid");
  const { code } = await ann.room("playing");
  const loseGraphics = () =>
    ann.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());

  await ann.page.route(`**/api/v1/rooms/${code}`, () => {}, { times: 1 });
  await Promise.all([ann.page.waitForEvent("requestfailed", (request) => request.url().endsWith(code)), loseGraphics()]);
  assert.equal((await ann.room("paused")).code, code);

  // Graphics that go again straight after a reload must not start an endless round of reloads.
  await ann.page.addInitScript(() => {
    const probe = window.heroboardProbe;
    window.heroboardProbe = (report) => {
      document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context")?.loseContext();
      probe(report);
    };
  });
  await ann.page.reload();
  await ann.page.getByText("took the graphics away").waitFor();
  await ann.page.getByRole("button", { name: "Reload" }).waitFor();
});

scenario("a page that draws slowly does not blame the link", async (arcade) => {
  const ann = await arcade.page({ width: 640, height: 480 });
  await ann.click("Play Grid Strike");
  await ann.see("Ping");
  await ann.page.evaluate(() => {
    const dawdle = () => {
      for (const end = performance.now() + 400; performance.now() < end; );
      requestAnimationFrame(dawdle);
    };
    dawdle();
  });
  const { frame } = await ann.report();
  await until("twenty slow frames", async () => {
    const report = await ann.report();
    assert.notEqual(report.things.find(({ name }) => name === "Ping")?.value, "Bad link");
    return report.frame >= frame + 20;
  });
});
