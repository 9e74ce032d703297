// Coming between a page's requests and the server.

import assert from "node:assert/strict";

/** The server applies the request, and the browser never hears of it. */
export async function loseReply(route) {
  await route.fetch();
  await route.abort();
}

/** Lets `change` edit the server's answers on their way to the page. */
export function editAnswers({ page }, path, change) {
  return page.route(path, async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: change(json) });
  });
}

/** Keeps the page's next request to `path` on its way. `reached` resolves when it has been made, and
 * `land()` then gives it to the server, as a slow link would even after the page has given up. */
export async function holdRequest({ page }, method, path) {
  let hold;
  const reached = new Promise((resolve) => {
    hold = resolve;
  });
  await page.route(path, (route) => {
    if (!hold || route.request().method() !== method) return route.fallback();
    hold(route.request());
    hold = undefined;
  });
  async function land() {
    const request = await reached;
    const init = { method, headers: request.headers(), body: request.postData() };
    assert.ok((await fetch(request.url(), init)).ok);
  }
  return { reached, land };
}
