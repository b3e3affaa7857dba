// What a host sets up: a certificate from an authority, a private arcade, and an arcade under a path.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { connect } from "node:tls";
import { SMALL_PHONE, until, withArcade } from "../harness/arcade.js";
import { withAuthority } from "../harness/authority.js";
import { withNginx } from "../harness/nginx.js";
import { freeAddress } from "../harness/programs.js";
import { begin, invite } from "../harness/rooms.js";

const scenario = (name, play) => test(name, { timeout: 900_000 }, play);

/** Rejects unless the server's certificate is good. */
async function serialNumber(server, root) {
  const socket = connect({ host: "127.0.0.1", port: new URL(server.url).port, servername: "localhost", ca: await readFile(root) });
  await once(socket, "secureConnect");
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

async function resign(loser, winner) {
  for (const button of ["Leave", "Give up, but stay"]) await loser.click(button);
  await winner.see("Victory!");
}

scenario("a server gets its certificate, a page and a window play over it, and a renewal drops nobody", () =>
  withAuthority({ domain: "localhost", hasRecord: true }, (authority) =>
    withArcade(async (arcade) => {
      const { server } = arcade;
      const issued = () => server.log.split("got a certificate").length - 1;
      await until("a certificate", issued);
      const first = await serialNumber(server, authority.root);
      await server.stop();
      await server.start();
      assert.equal(await serialNumber(server, authority.root), first);

      arcade.authority = authority;
      const ann = await arcade.page({ url: null });
      const [sockets, heard] = [[], []];
      ann.page.on("websocket", (socket) => sockets.push(socket.on("framereceived", ({ payload }) => heard.push(String(payload)))));
      await ann.page.goto(`http://${authority.plain}/`);
      const link = await invite(ann, "Link Link", "Versus");
      assert.match(link, /^https:\/\/localhost:\d+\/join\//);
      const bo = await arcade.window({ address: link });
      await begin([ann, bo]);
      await Promise.all([ann.room("playing"), bo.room("playing")]);

      const [before, count] = [await serialNumber(server, authority.root), issued()];
      heard.length = 0;
      await until("a renewal", () => issued() > count);
      assert.notEqual(await serialNumber(server, authority.root), before);
      await resign(bo, ann);
      assert.deepEqual(sockets.map((socket) => [socket.url().split(":")[0], socket.isClosed()]), [["wss", false]]);
      assert.ok(heard.some((frame) => frame.includes('"connected":true')) && !heard.some((frame) => frame.includes('"connected":false')));
      assert.equal(await ann.page.evaluate(async () => (await fetch("/metrics")).status), 404);
    }, authority.flags),
  ),
);

scenario("a missing DNS record is logged with what to do", () =>
  withAuthority({ domain: "arcade.example", hasRecord: false }, ({ flags }) =>
    withArcade(({ server }) => until("the advice", () => server.log.includes("give arcade.example a DNS record")), flags),
  ),
);

scenario("a private arcade under a path, behind nginx, is played from the host's link and a member's invite", async () => {
  const address = await freeAddress();
  const base = `http://${address}/arcade`;
  const flags = ["--public-url", `${base}/`, "--trusted-proxy", "127.0.0.1", "--join-key", "open sesame", "--name", "三楼 Third floor"];
  const play = async (arcade) => {
    const ann = await arcade.page({ ...SMALL_PHONE, url: null });
    const strays = [];
    ann.page.on("request", (request) => request.url().startsWith(base) || strays.push(request.url()));
    await ann.page.goto(base);
    await ann.see("This arcade is private");
    await arcade.picture(ann, "private-door");
    // Pasted over the same page.
    await ann.page.goto(arcade.server.output.match(/lets people in: (\S+)/)[1]);
    await ann.see(/Third floor/);
    assert.equal(ann.page.url(), `${base}/`);
    await arcade.picture(ann, "private-home");
    await ann.click(/Third floor/);
    await ann.see("About this arcade");
    await arcade.picture(ann, "private-about");
    await ann.page.reload();
    await ann.see("The host has left no note.");
    await ann.page.goBack();

    const link = await invite(ann, "Link Link", "Versus");
    assert.ok(link.startsWith(`${base}/join/`) && link.includes("#pass="), link);
    await arcade.picture(ann, "private-invite");
    const bo = await arcade.window({ address: link });
    await begin([ann, bo]);
    const cy = await arcade.page({ url: link.replace("#", "?watch#") });
    await cy.room("playing");
    await resign(bo, ann);

    await ann.page.goto(`${base}/docs`);
    await ann.page.getByText("Report a score").waitFor();
    assert.equal((await arcade.server.api("/openapi.json")).servers[0].url, "/arcade/api/v1");
    assert.equal(await ann.page.getByRole("link", { name: "The manual" }).getAttribute("href"), "/arcade/docs/api.md");
    await ann.page.getByRole("link", { name: "HTTP API" }).click();
    await ann.page.getByRole("heading", { level: 1, name: /API/ }).waitFor();
    assert.deepEqual(strays.filter((url) => url.startsWith("http") && !url.endsWith("/favicon.ico")), []);
    for (const path of ["/metrics", "/metrics/"]) assert.equal((await fetch(base + path)).status, 404);
  };
  await withArcade((arcade) => withNginx(address, arcade.server.url, () => play(arcade)), flags);
});
