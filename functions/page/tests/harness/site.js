// The server that the tests of one file share. Importing this starts it.

import { test } from "node:test";
import { startServer } from "./server.js";

export const OPERATOR_KEY = crypto.randomUUID();

const [server, address] = await startServer("--operator-key", OPERATOR_KEY);
test.after(() => server.kill());
export const base = address;

/** `path` may be a whole address, on another server. */
export async function call(key, method, path, body) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(new URL(path, base), {
    method,
    headers,
    body: JSON.stringify(body),
  });
  return { http: response.status, ...(response.status !== 204 && (await response.json())) };
}

/** 200 for a key that works, and 401 for one that has ended. */
export const statusOf = async (key) => (await call(key, "GET", "v1/me")).http;
