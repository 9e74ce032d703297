// Nothing scrolls sideways or is cut off on a small phone or with large text, whatever the names.

import assert from "node:assert/strict";
import { browserTest, DESKTOP } from "./harness.js";
import { isInView } from "./racers.js";
import { filledSite, LONG_SITE_NAME, signIn } from "./tour/site.js";
import { walk } from "./tour/stops.js";

const setTextSize = ({ page }, size) =>
  page.evaluate((fontSize) => Object.assign(document.documentElement.style, { fontSize }), size);

/** Runs in the page: what juts out of the screen, or out of its card or dialog. */
function findOverflow() {
  const frames = "html, .card, .game-card .text, dialog";
  return [...document.querySelectorAll(frames)]
    .filter((frame) => frame.scrollWidth > frame.clientWidth + 1)
    .map(
      (frame) =>
        `${frame.className || frame.tagName} “${frame.querySelector("h1, h2")?.textContent}”`,
    );
}

browserTest("the header holds the longest names at any width and text size", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await signIn(ada, (await filledSite()).wide);
  await ada.sees("One more go.");
  await ada.page.locator(".brand span").evaluate((brand, name) => {
    brand.textContent = name;
  }, LONG_SITE_NAME);
  for (const size of ["100%", "200%"]) {
    await setTextSize(ada, size);
    for (const width of [320, 390, 540, 600, 768, 1024, 1280]) {
      await ada.page.setViewportSize({ width, height: 800 });
      const where = `${width} px, text at ${size}`;
      assert.deepEqual(await ada.page.evaluate(findOverflow), [], where);
      for (const link of await ada.page.locator(".top a").all())
        assert.ok(await isInView(link), where);
      const rows = await ada.page
        .locator(".top nav a")
        .evaluateAll((links) => new Set(links.map((link) => link.offsetTop)).size);
      if (size === "100%") assert.equal(rows, 1, where);
    }
  }
});

for (const [width, size] of [
  [320, "100%"],
  [390, "200%"],
]) {
  browserTest(`every screen fits ${width} px with text at ${size}`, async (newPlayer) => {
    const device = { ...DESKTOP, viewport: { width, height: 640 } };
    const ada = await newPlayer({ device, signedIn: false });
    const found = [];
    await walk(ada, async (name) => {
      await setTextSize(ada, size);
      for (const frame of await ada.page.evaluate(findOverflow)) found.push(`${name}: ${frame}`);
    });
    assert.deepEqual(found, []);
  });
}
