import assert from "node:assert/strict";
import { test } from "node:test";
import { slowLink } from "./harness/links.js";
import { base, browserTest, LOOKS, servedKinds } from "./harness.js";
import { CODE, MINEFIELD, TILES } from "./puzzles.js";

const BUDGET_BYTES = 60_000;

/** The requests on a link since the last call, with no fingerprints. */
const takeRequests = ({ requests }) =>
  requests.splice(0).map((line) => line.replace(/\.[0-9a-f]{12}\./, "."));

for (const kind of await servedKinds()) {
  browserTest(`a first visit is four requests and under 60 KB: ${kind}`, async (newPlayer) => {
    const [ada, wire] = [
      await newPlayer({ signedIn: false, hasCache: true }),
      await slowLink(base),
    ];
    await ada.page.goto(wire.address);
    await ada.page.locator(`.game-card.${kind}`).getByRole("button", { name: /^Play/ }).click();
    await ada.page.getByLabel("Name", { exact: true }).fill(`First at ${kind}`);
    await ada.press("Enter");
    await ada.page.locator("main:not([inert]) .stage").waitFor();
    const { bytes } = wire;
    // Whatever the page has asked for by now is on the wire before this is answered.
    await ada.page.evaluate(() => fetch("assets/api.js", { method: "HEAD" }));
    const requests = takeRequests(wire).filter((it) => !it.startsWith("HEAD"));
    console.log(`A first visit to ${kind}: ${bytes} bytes in ${requests.length} requests`);
    assert.deepEqual(requests, [
      "GET /",
      "GET /assets/main.js",
      "POST /v1/users",
      "POST /v1/games",
    ]);
    assert.ok(bytes <= BUDGET_BYTES);
  });
}

browserTest("another screen is one script, and no script is fetched twice", async (newPlayer) => {
  const [ada, wire] = [await newPlayer({ signedIn: false, hasCache: true }), await slowLink(base)];
  const takeScripts = () => takeRequests(wire).filter((it) => it.endsWith(".js"));
  async function open(hash) {
    await ada.page.goto(wire.address + hash);
    await ada.page.locator("main:not([inert]) h1").waitFor();
  }
  const screens = ["#/", "#/rankings", "#/daily", "#/races", "#/groups", "#/devices"];
  for (const hash of screens) {
    await ada.page.evaluate(() => document.querySelector("h1")?.remove());
    await open(hash);
    assert.equal(takeScripts().length, 1, hash);
  }
  for (const hash of screens) {
    await ada.page.goto("about:blank");
    await open(hash);
  }
  assert.deepEqual(takeScripts(), []);
});

test("the page and the client are asked about each time, and the script never", async () => {
  const page = await fetch(base);
  const [script] = (await page.text()).match(/assets\/[^"]+/);
  const cachingOf = async (path) => (await fetch(base + path)).headers.get("cache-control");
  assert.equal(await cachingOf(""), "public, no-cache");
  assert.equal(await cachingOf("assets/api.js"), "public, no-cache");
  assert.match(await cachingOf(script), /immutable/);
  const headers = { "If-None-Match": page.headers.get("etag") };
  assert.equal((await fetch(base, { headers })).status, 304);
  assert.doesNotMatch(page.headers.get("content-security-policy"), /unsafe|script-src[^;]*data:/);
});

test("the client is one module that stands alone, with all of its exports", async () => {
  const source = await (await fetch(`${base}assets/api.js`)).text();
  const client = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  assert.deepEqual(Object.keys(client), Object.keys(await import("../client/src/index.js")));
  const classes = "ApiError Client MoveQueue".split(" ");
  for (const name of classes) assert.equal(client[name].name, name);
  const functions = "hasCode isOver isUnknownKey mayHaveLanded randomId".split(" ");
  for (const name of functions) assert.equal(typeof client[name], "function", name);
});

browserTest("the policy refuses markup from strings, and inline styles", async (newPlayer) => {
  const ada = await newPlayer({ signedIn: false });
  await ada.visit();
  await assert.rejects(
    ada.page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b>")),
    /TrustedHTML/,
  );
  const display = await ada.page.evaluate(() => {
    document.body.setAttribute("style", "display: none");
    return getComputedStyle(document.body).display;
  });
  assert.equal(display, "block");
  // The same watch that fails any other test on a violation saw these two.
  await ada.sees("classics. One more go.");
  assert.equal(ada.problems.splice(0).length, 2);
});

for (const [size, device, colorScheme] of LOOKS) {
  browserTest(`every screen fits and passes axe: ${size}, ${colorScheme}`, async (newPlayer) => {
    const ada = await newPlayer({ name: size.padEnd(40, "W"), device: { ...device, colorScheme } });
    const won = await ada.winMastermind();
    const minefield = await ada.move(await ada.newGame(MINEFIELD), {
      action: "reveal",
      row: 6,
      col: 0,
    });
    const lost = await ada.move(await ada.newGame(MINEFIELD), { action: "reveal", row: 1, col: 0 });
    const screens = [
      ["#/", "Carry on"],
      [`#/game/${minefield.game_key}`, "Chord", "Hint", "chance of a mine"],
      [`#/game/${(await ada.newGame(CODE)).game_key}`, "Lobby", "Options", "New Mastermind game"],
      [`#/game/${(await ada.newGame(TILES)).game_key}`, "with the gap last"],
      [`#/game/${won.game_key}`, "You won!"],
      [`#/replay/${lost.game_key}`, "Review"],
      ["#/daily", "Missed a day?"],
      ["#/rankings", "Around me"],
      ["#/account", "Your data", "Change name", "once a day"],
      ["#/devices", "This device", "Add a key", "which device has this key"],
      [`#/players/${ada.name}`, "anyone can see"],
      ["#/api", "API reference"],
      ["#/nowhere", "Nothing here"],
    ];
    await ada.visit();
    for (const [hash, text, button, nextText] of screens) {
      await ada.page.evaluate((hash) => location.assign(hash), hash);
      await ada.sees(text);
      if (button) await Promise.all([ada.button(button).click(), ada.sees(nextText)]);
      await ada.audit();
    }
  });
}
