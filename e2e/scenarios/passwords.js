// The page's own password forms, and two tabs of one browser.

import assert from "node:assert/strict";
import { NEIGHBOUR, PHONE, scenario } from "../harness/arcade.js";

const isFocused = (thing) => thing.focused;

/** What a password manager reads of the open form. */
const inputs = (player) =>
  player.page.locator("dialog form input[autocomplete]").evaluateAll((all) => all.map((it) => [it.autocomplete, it.type, it.value]));

scenario("a password is composed, shown, pasted and saved in real inputs, on a phone over plain http", async (arcade) => {
  const ann = await arcade.page({ ...PHONE, url: arcade.server.url.replace("127.0.0.1", NEIGHBOUR) });
  await ann.click("Account");
  const { value: name } = await ann.see("Your name");
  await ann.click("Add a password");
  await ann.see("New password", isFocused);
  await ann.compose("hunter");
  await ann.press("Enter");
  await ann.see(/^That password cannot be used/);
  await ann.see("New password", isFocused);
  await ann.press("End");
  await ann.type("23");
  assert.deepEqual(await inputs(ann), [["username", "text", name], ["new-password", "password", "hunter23"]]);
  await ann.click("Show password");
  await ann.see("New password", ({ role }) => role === "TextInput");
  await arcade.picture(ann, "password-phone");
  await ann.click("New password");
  for (const chord of ["Control+A", "Control+C"]) await ann.page.keyboard.press(chord);
  await ann.click("Save password");
  await ann.see("Change password");
  await arcade.server.api("/login", { body: { name, password: "hunter23" } });

  const laptop = await arcade.page({ width: 640, height: 320 });
  await laptop.click("Account");
  await laptop.click("Sign in");
  await laptop.see("Name", isFocused);
  await laptop.press("Escape");
  await laptop.gone("Show password");
  await laptop.click("Sign in");
  await laptop.see("Name", isFocused);
  await laptop.type(name);
  await laptop.press("Enter");
  await laptop.see("Password", isFocused);
  await laptop.page.keyboard.press("Control+V");
  assert.deepEqual(await inputs(laptop), [["username", "text", name], ["current-password", "password", "hunter23"]]);
  await laptop.see("Continue", ({ y, height }) => y + height <= 320);
  await arcade.picture(laptop, "sign-in-sideways");
  await laptop.press("Enter");
  await laptop.see("Your name", ({ value }) => value === name);
});

scenario("a browser that was signed out is told so, and its two tabs go on as one guest", async (arcade) => {
  const ann = await arcade.page({ width: 320, height: 568 });
  const token = () => ann.page.evaluate(() => JSON.parse(localStorage[Object.keys(localStorage).find((key) => /identity.*json$/.test(key))]).token);
  await ann.see("Account");
  const other = await ann.newTab();
  await other.see("Account");
  await arcade.server.api("/logout", { method: "POST", token: await token() });

  for (const tab of [ann, other]) {
    await tab.page.reload();
    await tab.see("You have been logged out");
  }
  await arcade.picture(ann, "signed-out");
  await ann.click("Continue as a guest");
  await ann.see("Account");
  const guest = await token();
  await other.click("Continue as a guest", "Account");
  await other.see("Account");
  assert.equal(await token(), guest);
});
