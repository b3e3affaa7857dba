// Another game's board on its own site and in the client, and the docs that the server has for its programmer.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { SMALL_PHONE, scenario } from "../harness/arcade.js";

const NAME = "<img src=x> 兔";

/** Gives a function that reports a score. */
async function addSnake(server) {
  const token = await server.admin("add-app", "snake", "--title", "Snake 贪吃蛇");
  const body = { order: "high", keep: "best", title: "Longest snake" };
  await server.api("/apps/snake/boards/longest", { method: "PUT", token, body });
  return (name, score) => server.api("/apps/snake/boards/longest/scores", { token, body: { player: { id: name, name }, score } });
}

scenario("an embed in a sandbox on another site shows a new record by itself, and loses a banned one", async (arcade) => {
  const report = await addSnake(arcade.server);
  const html = `<iframe sandbox="allow-scripts" src="${arcade.server.url}/embed/app.snake.longest" width="300" height="440"></iframe>`;
  const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  try {
    const visitor = await arcade.page({ ...SMALL_PHONE, url: `http://127.0.0.1:${site.address().port}/` });
    const embed = visitor.page.frameLocator("iframe");
    await embed.getByText("First place is free").waitFor();
    await report("Ann with a name that is longer than most", 12);
    await report(NAME, 9000);
    await embed.getByRole("cell", { name: NAME }).waitFor();
    assert.equal(await embed.locator("img").count(), 0);
    await arcade.picture(visitor, "embed");
    await arcade.server.admin("app-player", "snake", NAME, "ban");
    await embed.getByRole("cell", { name: NAME }).waitFor({ state: "detached" });
  } finally {
    site.closeAllConnections();
    site.close();
  }
});

scenario("an app's board opens from its link on a phone, and is saved for a spreadsheet", async (arcade) => {
  const report = await addSnake(arcade.server);
  await Promise.all(["Ann", "小明", "Bo", "Cy"].map((name, place) => report(name, 4000 - place * 999)));
  const ann = await arcade.page({ ...SMALL_PHONE, url: `${arcade.server.url}/boards/app.snake.longest?period=month` });
  await ann.see(/not verified/);
  await ann.see(/^Snake/);
  await arcade.picture(ann, "app-board");
  const [file] = await Promise.all([ann.page.waitForEvent("download"), ann.click("Save as CSV")]);
  assert.match(file.suggestedFilename(), /^app\.snake\.longest-\d{4}-\d\d\.csv$/);
  assert.match(await readFile(await file.path(), "utf8"), /^\uFEFFrank,.*\r\n1,Ann,4000,.*\r\n2,小明,/);
  await ann.click("Change");
  await ann.see("Longest snake");
  await arcade.picture(ann, "app-board-choice");
});

scenario("the docs list the routes, and lead to the protocol", async (arcade) => {
  const reader = await arcade.page({ url: `${arcade.server.url}/docs` });
  await reader.page.getByText("Report a score").waitFor();
  await arcade.picture(reader, "docs");
  await reader.page.getByRole("link", { name: "WebSocket protocol" }).click();
  await reader.page.getByRole("heading", { name: "From the client" }).waitFor();
  await arcade.picture(reader, "docs-protocol");
});
