// The client as an app on a phone: its manifest, the notch, the display, upgrades, and a guest's records.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { SMALL_PHONE, scenario, until } from "../harness/arcade.js";

scenario("it can be installed, keeps clear of a notch, and stays awake only in a match", async (arcade) => {
  const ann = await arcade.page(SMALL_PHONE);
  const devtools = await ann.page.context().newCDPSession(ann.page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.display], [[], `${arcade.server.url}/`, "kFullscreen"]);
  const widthOf = async (src) => {
    const image = Object.assign(new Image(), { src });
    return image.decode().then(() => image.naturalWidth);
  };
  assert.deepEqual(await Promise.all(manifest.icons.map(({ url }) => ann.page.evaluate(widthOf, url))), [192, 512]);

  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 40, bottom: 20, left: 4, right: 6 } });
  assert.deepEqual(await ann.page.locator("canvas").boundingBox(), { x: 4, y: 40, width: 310, height: 508 });
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: {} });

  // A browser with no display grants no lock, so this counts those that are asked for and not let go.
  await ann.page.evaluate(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
  });
  const locks = (count) => until(`${count} locks`, async () => (await ann.page.evaluate(() => window.locks)) === count);
  await ann.click("Play Grid Strike");
  await locks(1);
  await ann.click("Pause");
  await locks(0);
});

/** A copy of the browser client whose script has another name, as it would after a change. */
async function nextVersion(web) {
  const folder = await mkdtemp(path.join(tmpdir(), "heroboard-web-"));
  await cp(web, folder, { recursive: true });
  for (const name of (await readdir(path.join(folder, "assets"))).filter((name) => name.startsWith("page-"))) {
    await rename(path.join(folder, "assets", name), path.join(folder, "assets", `next-${name}`));
  }
  const page = path.join(folder, "index.html");
  await writeFile(page, (await readFile(page, "utf8")).replace("assets/page-", "assets/next-page-"));
  return folder;
}

scenario("an upgrade waits for the match, and then replaces the client by itself", async (arcade) => {
  const ann = await arcade.page();
  const isUpgraded = () => ann.page.evaluate(() => Boolean(document.querySelector("script[src*=next-page]"))).catch(() => false);
  await ann.click("Play Minesweeper");
  await ann.room("playing");

  await arcade.server.stop();
  arcade.server.web = await nextVersion(arcade.server.web);
  await arcade.server.start();
  await rm(arcade.server.web, { recursive: true });
  await until("the page to learn of the upgrade", () => ann.page.evaluate(() => window.heroboard.hasUpgrade()));
  await ann.click("Mute");
  await ann.see("Unmute");
  assert.equal(await isUpgraded(), false);

  for (const button of ["Leave", "Leave the room"]) await ann.click(button);
  await until("the new client", isUpgraded);
  await ann.see("Play Minesweeper");
});

scenario("a guest with a record is warned, and carries it to another phone", async (arcade) => {
  const ann = await arcade.page(SMALL_PHONE);
  await ann.page.evaluate(() => {
    navigator.storage.persist = async () => !(window.hasAsked = true);
  });
  await ann.click("Play Grid Strike");
  await ann.field(({ tick }) => tick > 0);
  assert.equal(await ann.page.evaluate(() => window.hasAsked), undefined);
  for (const button of ["Pause", "End the run", "Yes, end it"]) await ann.click(button);
  await ann.see(/^Browsers forget guests/);
  await arcade.picture(ann, "guest-warned");
  const { seats } = await arcade.server.api(`/matches/${await ann.result()}`);
  assert.equal(await ann.page.evaluate(() => window.hasAsked), true);

  for (const button of ["Keep my records", "Another device", "Show my code"]) await ann.click(button);
  const phone = await arcade.page({ ...SMALL_PHONE, url: (await ann.see("QR code")).value, locale: "zh-CN" });
  await phone.see("在这里玩");
  await arcade.pictureEverybody("transfer");
  await phone.click("在这里玩");
  await phone.see(new RegExp(seats[0].player.name));
});
