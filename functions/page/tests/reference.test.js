// How the API reference draws unions, enums and samples.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { browserTest, PHONE, statusOf } from "./harness.js";

async function openOperation(player, summary) {
  await player.visit("#/api");
  const operation = player.page.locator(".operation", { hasText: summary });
  await operation.getByText(summary).click();
  return operation;
}

/** The entry of the field called `name`, among those that are open within `part`. */
const fieldIn = (part, name) =>
  part.locator(`.entry:has(> div:first-child > code:text-is("${name}"))`);

browserTest("a union shows what each kind has of its own, and the rest once", async (newPlayer) => {
  const device = { ...PHONE, viewport: { width: 360, height: 640 } };
  const ada = await newPlayer({ signedIn: false, device });
  const operation = await openOperation(ada, "Start a game.");
  await operation.getByText("NewMastermindGame").click();
  await fieldIn(operation, "pegs").waitFor();
  const presets = await fieldIn(operation, "preset").getByRole("listitem").allTextContents();
  assert.deepEqual(presets, ["standard", "easy"]);
  assert.equal(await fieldIn(operation, "mines").count(), 0);
  assert.equal(await fieldIn(operation, "daily").count(), 1);
  await ada.audit();
});

browserTest("the error codes and a socket's messages are listed", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  const operation = await openOperation(ada, "Get a group.");
  await operation.getByText("Fields").last().click();
  await operation.getByText(/^\d+ values$/).click();
  await operation.getByRole("listitem").getByText("name_taken").waitFor();
  await ada.page.getByText("GamePush").click();
  await fieldIn(ada.page.locator(".push"), "game_key").getByText("uuid").waitFor();
  assert.doesNotMatch(await ada.page.locator("main").textContent(), /`/);
});

browserTest("the sample that replaces a key is safe to repeat", async (newPlayer) => {
  const ada = await newPlayer();
  const operation = await openOperation(ada, "Replace the key of this request.");
  const sample = await operation.locator("pre").textContent();
  const request = sample.slice(sample.indexOf("curl"));
  const env = { PATH: process.env.PATH, KEY: ada.key };
  const { stdout } = await promisify(execFile)("sh", ["-c", `${sample}\necho\n${request}`], {
    env,
  });
  const [first, repeat] = stdout.split("\n").map((answer) => JSON.parse(answer));
  assert.deepEqual(repeat, first);
  assert.equal(await statusOf(first.user_key), 200);
});
