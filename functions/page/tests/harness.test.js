// The harness does in each browser what the other tests take for granted. Where a driver lacks one
// of these things it often says nothing, and those tests would pass without testing.

import assert from "node:assert/strict";
import { base, browserTest, LOOKS } from "./harness.js";
import { until } from "./traffic.js";

for (const [size, device, colorScheme] of LOOKS) {
  browserTest(`the page sees the device that a test asks for: ${size}`, async (newPlayer) => {
    const ada = await newPlayer({ signedIn: false, device: { ...device, colorScheme } });
    await ada.visit();
    const features = [
      `(width: ${device.viewport.width}px)`,
      `(prefers-color-scheme: ${colorScheme})`,
      "(prefers-reduced-motion: reduce)",
      ...(device.hasTouch ? ["(pointer: coarse)", "(hover: none)"] : ["(hover: hover)"]),
    ];
    const unmet = (features) => features.filter((it) => !matchMedia(it).matches);
    assert.deepEqual(await ada.page.evaluate(unmet, features), []);

    await ada.page.evaluate(() =>
      addEventListener("pointerdown", ({ pointerType }) => Object.assign(window, { pointerType })),
    );
    await ada.link("Daily")[device.hasTouch ? "tap" : "click"]();
    await ada.page.waitForURL(/#\/daily/);
    assert.equal(await ada.page.evaluate("pointerType"), device.hasTouch ? "touch" : "mouse");
    await ada.page.goBack();
    assert.equal(ada.page.url(), base);
  });
}

browserTest("a click scrolls only to what is out of view", async (newPlayer) => {
  const ada = await newPlayer({
    signedIn: false,
    device: { viewport: { width: 1280, height: 400 } },
  });
  await ada.visit("#/api");
  const operations = ada.page.locator(".operation > summary");
  await operations.last().click({ trial: true });
  assert.ok((await ada.page.evaluate("scrollY")) > 0);

  await operations.nth(9).evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 300));
  const before = await ada.page.evaluate("scrollY");
  await operations.nth(9).click({ trial: true });
  assert.equal(await ada.page.evaluate("scrollY"), before);
});

browserTest("a script's error and a breach of the policy are noticed", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit();
  await ada.page.route(/faulty\.js$/, (route) =>
    route.fulfill({
      contentType: "text/javascript",
      body: `document.body.setAttribute("style", "color: red");
        Promise.reject(new Error("unhandled"));
        setTimeout(() => { throw new Error("uncaught"); });`,
    }),
  );
  await ada.page.evaluate('import("/faulty.js").then(() => {})');
  for (const words of [/style-src/, /unhandled/, /uncaught/]) {
    await until(() => ada.problems.some((problem) => words.test(problem)));
  }
  ada.problems = [];
});
