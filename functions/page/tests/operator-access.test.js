// Getting to the operator's screen, and what becomes of the key.

import assert from "node:assert/strict";
import { browserTest, LOOKS, OPERATOR_KEY, startServer, User } from "./harness.js";
import { accountPath, admin, openAsOperator, ruledWin } from "./operator.js";

const keyField = ({ page }) => page.getByLabel("Operator’s key");

browserTest("a player fetches nothing of the operator's screen", async (newPlayer) => {
  const ada = await newPlayer();
  const assets = [];
  ada.page.on("request", (it) => it.url().includes("/assets/") && assets.push(it.url()));
  await ada.visit();
  await ada.sees("One more go.");
  await ada.link("Rankings").click();
  await ada.sees("Ties go to");
  const texts = await Promise.all(assets.map(async (url) => (await fetch(url)).text()));
  assert.doesNotMatch(texts.join(), /v1\/admin|\.operator\b/);
  assert.doesNotMatch(assets.splice(0).join(), /operator/);

  ada.expectsFailedRequests = true;
  await ada.visit("#/operator");
  await keyField(ada).waitFor();
  for (const type of ["js", "css"]) assert.match(assets.join(), RegExp(`operator[^,]*\\.${type}`));
});

browserTest("a server with no operator says so, and asks for no key", async (newPlayer) => {
  const [server, address] = await startServer();
  try {
    const owner = await newPlayer({ signedIn: false });
    owner.expectsFailedRequests = true;
    await owner.page.goto(`${address}#/operator`);
    await owner.sees("The operator is off");
    assert.equal(await keyField(owner).count(), 0);
  } finally {
    server.kill();
  }
});

browserTest("only the operator's key opens it, and is kept only in memory", async (newPlayer) => {
  const ada = await newPlayer();
  ada.expectsFailedRequests = true;
  const [requests, logged] = [[], []];
  ada.page.on("request", (request) => requests.push(request));
  ada.page.on("console", (message) => logged.push(message.text()));
  await ada.visit("#/operator/log");
  assert.equal(await keyField(ada).getAttribute("type"), "password");
  for (const wrong of [ada.key, "ключ"]) {
    await keyField(ada).fill(wrong);
    await ada.press("Enter");
    await ada.sees("That is not the operator’s key.");
  }
  await ada.audit();
  await keyField(ada).fill(OPERATOR_KEY);
  await ada.press("Enter");
  await ada.page.getByRole("heading", { name: "Log" }).waitFor();

  await ada.visit("#/account");
  await ada.sees("Your data");
  await ada.visit("#/operator/words");
  await ada.button("Save the list").waitFor();
  const kept = await ada.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  const elsewhere = [kept, JSON.stringify(await ada.context.cookies()), ...logged];
  assert.ok(![...elsewhere, ...requests.map((it) => it.url())].join().includes(OPERATOR_KEY));
  const withKey = requests.filter((it) => it.headers().authorization?.includes(OPERATOR_KEY));
  assert.deepEqual([...new Set(withKey.map((it) => it.url().includes("/v1/admin/")))], [true]);

  await ada.page.reload();
  await keyField(ada).fill(OPERATOR_KEY);
  await ada.press("Enter");
  await ada.button("Lock").click();
  await keyField(ada).waitFor();
});

browserTest("a key that stops working is asked for again", async (newPlayer) => {
  const owner = await openAsOperator(newPlayer, "#/operator/log", { signedIn: true });
  // A running server cannot change its key, so the page's is changed on the way.
  await owner.page.route(/v1\/admin\//, (route) => {
    const headers = route.request().headers();
    if (headers.authorization) headers.authorization += "x";
    return route.continue({ headers });
  });
  await owner.link("Statistics").click();
  await owner.sees("The server no longer takes the key that you gave.");
  await keyField(owner).waitFor();
  assert.equal((await owner.stored()).key, owner.key);
});

for (const [size, device, colorScheme] of LOOKS) {
  browserTest(`every section fits and passes axe: ${size}, ${colorScheme}`, async (newPlayer) => {
    const [ada, bob] = [await new User().signUp(size.padEnd(40, "W")), await new User().signUp()];
    const long = "W".repeat(300);
    await ruledWin(ada, "suspect", long);
    await ruledWin(bob, "unfair");
    await admin("PATCH", accountPath(bob), { banned: true, reason: long });
    const options = { device: { ...device, colorScheme } };
    const owner = await openAsOperator(newPlayer, "#/operator", options);
    const sections = [
      ["", "Waiting for review"],
      [`/players?name=${ada.name}`, "Keys and sign-ins"],
      [`/players?name=${bob.name}`, "Banned since"],
      ["/statistics", "Daily average"],
      ["/dailies", "Set a daily"],
      ["/words", "one on each line"],
      ["/log", "Ruled"],
    ];
    for (const [section, text] of sections) {
      await owner.visit(`#/operator${section}`);
      await owner.sees(text);
      await owner.audit();
    }
  });
}
