// What stands between a browser and the server: a slow link, and a site on another origin.

import { once } from "node:events";
import { createServer as createWebServer } from "node:http";
import { connect, createServer } from "node:net";

async function addressOf(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

/**
 * The server at `base` behind a link with that round trip. `requests` gains the method and path of
 * each request, and `bytes` counts all that passes either way. The browser's own tools would not do:
 * they hide preflights, and turn caches off.
 */
export async function slowLink(base, roundTripMs = 0) {
  const requests = [];
  const wire = { requests, bytes: 0 };
  const later = (action) => setTimeout(action, roundTripMs / 2);
  function carry(from, to) {
    from.on("data", (bytes) => {
      wire.bytes += bytes.length;
      later(() => to.write(bytes));
    });
    from.on("close", () => later(() => to.destroy()));
    from.on("error", () => {});
  }
  const link = createServer({ noDelay: true }, (browser) => {
    browser.unref().on("error", () => {});
    // Opening a connection takes a round trip of its own.
    setTimeout(() => {
      const server = connect({ host: "127.0.0.1", port: new URL(base).port, noDelay: true });
      carry(browser, server.unref());
      carry(server, browser);
      browser.on("data", (bytes) => requests.push(...(`${bytes}`.match(/^[A-Z]+ \/\S*/) ?? [])));
    }, roundTripMs);
  });
  return Object.assign(wire, { address: await addressOf(link) });
}

/** The address of an empty page, on an origin of its own. */
export const otherOrigin = () =>
  addressOf(
    createWebServer((_, response) => {
      response.writeHead(200, { "Content-Type": "text/html", Connection: "close" });
      response.end('<!doctype html><link rel="icon" href="data:,"><title>Elsewhere</title>');
    }),
  );
