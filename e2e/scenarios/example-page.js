// The example hero board, served from another origin than the arcade.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { scenario } from "../harness/arcade.js";

const NAME = "<img src=x> 兔";

scenario("the example page shows a new record by itself, with the name as text", async (arcade) => {
  const html = await readFile(new URL("../../examples/hero-board.html", import.meta.url));
  const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  try {
    const url = `http://127.0.0.1:${site.address().port}/?server=${arcade.server.url}/&board=sky-raid.solo.classic`;
    const visitor = await arcade.page({ url });
    await visitor.page.getByText("0 on this board").waitFor();

    const { token } = await arcade.server.api("/players", { body: { name: NAME } });
    const { ws_url } = await arcade.server.api("/rooms", { token, body: { game: "sky-raid", mode: "solo", level: "classic" } });
    await visitor.page.evaluate(
      ([url, messages]) => {
        const socket = (window.socket = new WebSocket(url));
        socket.onopen = () => messages.forEach((message) => socket.send(JSON.stringify(message)));
      },
      [ws_url, [{ type: "hello", protocol: 1, token }, { type: "ready" }, { type: "resign" }]],
    );
    await visitor.page.getByRole("cell", { name: NAME }).waitFor();
    assert.equal(await visitor.page.locator("img").count(), 0);
    await arcade.picture(visitor, "example-page");
  } finally {
    site.closeAllConnections();
    site.close();
  }
});
