// The page itself: what it downloads, what it says while it cannot start, and the browser's Back.

import assert from "node:assert/strict";
import { NEIGHBOUR, scenario } from "../harness/arcade.js";

scenario("the download is compressed, small, and not fetched a second time", async (arcade) => {
  const ann = await arcade.page({ url: arcade.server.url.replace("127.0.0.1", NEIGHBOUR) });
  const assets = () =>
    ann.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/assets/")).map((it) => it.toJSON()));
  await ann.see("Play Grid Strike");
  const first = await assets();
  const wasm = first.find(({ name }) => name.endsWith(".wasm"));
  assert.ok(wasm.encodedBodySize < wasm.decodedBodySize / 2);
  assert.ok(first.reduce((sum, asset) => sum + asset.transferSize, 0) <= 2_500_000);

  const { headers } = await fetch(arcade.server.url + new URL(wasm.name).pathname, { method: "HEAD" });
  assert.match(headers.get("cache-control"), /immutable/);
  await ann.page.goto(ann.page.url());
  await ann.see("Play Grid Strike");
  const scripts = (await assets()).filter(({ name }) => name.endsWith(".js"));
  assert.deepEqual(scripts.map((script) => script.transferSize), [0, 0]);
});

scenario("a failed download says so in the browser's language, and can be tried again", async (arcade) => {
  const ann = await arcade.page({ url: null, locale: "zh-CN" });
  await ann.page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await ann.page.goto(arcade.server.url);
  await ann.page.getByText("加载失败").waitFor();
  await ann.page.getByRole("button", { name: "重新加载" }).click();
  await ann.see("英雄榜");
});

scenario("Back goes back one screen, and an idle menu draws no frames", async (arcade) => {
  const ann = await arcade.page();
  await ann.click("Hero board");
  await ann.see("No heroes yet");
  await ann.page.goBack();
  await ann.see("Play Grid Strike");

  const frame = async () => (await ann.report()).frame;
  const before = await frame();
  for (let chance = 0; chance < 50; chance++) await ann.drawn();
  assert.ok((await frame()) - before < 25, "it drew in a quarter or more of 100 of the browser's frames");
});
