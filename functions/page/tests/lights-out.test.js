import assert from "node:assert/strict";
import { describe } from "node:test";
import { browserTest, PHONE, servedKinds } from "./harness.js";

/** Solved by pressing the top left corner and the middle. */
const LIGHTS = {
  kind: "lights-out",
  layout: { lights: ["**...", "*.*..", ".***.", "..*..", "....."] },
};

const skip = !(await servedKinds()).includes(LIGHTS.kind) && "the server was built without it";

async function lightsShown({ page }) {
  const lights = await page
    .locator(".light")
    .evaluateAll((all) => all.map((it) => (it.ariaPressed === "true" ? "*" : ".")));
  return lights.join("").match(/.{5}/g);
}

describe("Lights Out", { skip }, () => {
  browserTest("taps show at once what the server then confirms", async (newPlayer) => {
    const ada = await newPlayer({ device: PHONE });
    ada.expectsFailedRequests = true;
    await ada.play(LIGHTS);
    await ada.context.setOffline(true);
    await ada.button("Row 2, column 5").tap();
    const foreseen = await lightsShown(ada);
    assert.deepEqual(foreseen, ["**..*", "*.***", ".****", "..*..", "....."]);
    await Promise.all([ada.page.waitForResponse(/moves$/), ada.context.setOffline(false)]);
    assert.deepEqual((await ada.game()).state.lights, foreseen);
  });

  browserTest("it is won by keyboard alone", async (newPlayer) => {
    const ada = await newPlayer();
    const game = await ada.play(LIGHTS);
    await ada.press("Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space");
    await ada.sees("You won!");
    assert.deepEqual(await ada.movesOf(game), [
      { row: 2, col: 2 },
      { row: 0, col: 0 },
    ]);
  });

  browserTest("a hint's presses can be clicked in any order", async (newPlayer) => {
    const ada = await newPlayer();
    await ada.play(LIGHTS);
    await ada.button("Hint").click();
    await ada.sees("2 presses to go.");
    await ada.page
      .locator(".light:not(.target)")
      .and(ada.page.getByLabel(/Row (1, column 1|3, column 3)/))
      .click();
    await ada.sees("1 press to go.");
    await ada.page.locator(".light.target").click();
    await ada.sees("You won!");
  });

  browserTest("a new game keeps the custom number of presses", async (newPlayer) => {
    const ada = await newPlayer();
    await ada.visit();
    await ada.button("Lights Out options").click();
    await ada.page.getByRole("radio", { name: "Custom" }).check();
    await ada.page.getByRole("spinbutton", { name: "Presses" }).fill("3");
    await ada.button("Start").click();
    await ada.sees("How to play");
    const [answer] = await Promise.all([
      ada.page.waitForResponse(/v1\/games$/),
      ada.button("New game").click(),
    ]);
    assert.deepEqual(answer.request().postDataJSON(), { kind: LIGHTS.kind, presses: "3" });
    assert.equal(answer.status(), 201);
  });
});
