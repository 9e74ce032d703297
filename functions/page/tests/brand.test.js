// The owner's name and colour.

import assert from "node:assert/strict";
import { browserTest, startServer } from "./harness.js";

const AWKWARD_NAME = `<b>"$&" &amp; 'x'</title> שלום`;

/** Runs `visit` with a newcomer on the first screen of a server that has these flags. */
async function onSite(newPlayer, flags, visit) {
  const [server, address] = await startServer(...flags);
  try {
    const ada = await newPlayer({ signedIn: false });
    await ada.page.goto(address);
    await ada.sees("One more go.");
    await visit(ada);
    await ada.page.goto("about:blank");
  } finally {
    server.kill();
  }
}

async function auditBothSchemes(player) {
  for (const colorScheme of ["light", "dark"]) {
    await player.page.emulateMedia({ colorScheme });
    await player.audit();
  }
}

const backgroundOf = (element) => element.evaluate((it) => getComputedStyle(it).backgroundColor);

browserTest("the site's name is text wherever it is shown", (newPlayer) =>
  onSite(newPlayer, ["--site-name", AWKWARD_NAME], async (ada) => {
    assert.equal(await ada.page.title(), AWKWARD_NAME);
    assert.equal(await ada.page.locator(".brand").textContent(), AWKWARD_NAME);
    assert.doesNotMatch(await ada.page.content(), /Puzzlebox/);
    await ada.link("Rankings").click();
    await ada.sees("Ties go to");
    assert.equal(await ada.page.title(), `Rankings · ${AWKWARD_NAME}`);
  }),
);

browserTest("the longest name leaves the header on one line", (newPlayer) =>
  onSite(newPlayer, ["--site-name", "W".repeat(40)], async (ada) => {
    for (const width of [320, 600, 1280]) {
      await ada.page.setViewportSize({ width, height: 700 });
      await ada.audit();
      const { height } = await ada.page.locator(".top").boundingBox();
      assert.ok(height < 70, `${height} px high at ${width} px`);
    }
  }),
);

for (const [typed, color] of [
  ["#ffff00", "rgb(255, 255, 0)"],
  ["#000", "rgb(0, 0, 0)"],
  ["808080", "rgb(128, 128, 128)"],
  [" FFF ", "rgb(255, 255, 255)"],
]) {
  browserTest(`the accent ${typed} is on the buttons, and all can be read`, (newPlayer) =>
    onSite(newPlayer, ["--accent-color", typed], async (ada) => {
      const play = ada.page.locator(".game-card .primary").first();
      assert.equal(await backgroundOf(play), color);
      await auditBothSchemes(ada);
      await play.click();
      await ada.page.getByLabel("Name", { exact: true }).fill("Ada");
      await auditBothSchemes(ada);
      await ada.press("Enter");
      await ada.page.locator("main:not([inert]) .stage").waitFor();
      await auditBothSchemes(ada);
    }),
  );
}

browserTest("with no accent, each game's button has its own colour", (newPlayer) =>
  onSite(newPlayer, [], async (ada) => {
    const buttons = await ada.page.locator(".game-card .primary").all();
    assert.equal(new Set(await Promise.all(buttons.map(backgroundOf))).size, buttons.length);
    assert.equal(await ada.page.title(), "Puzzlebox");
  }),
);
