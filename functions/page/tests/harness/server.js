// Starts the server that $PUZZLEBOX names. Importing this starts nothing.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";

/** Gives the process and its address.
 * @returns {Promise<[import("node:child_process").ChildProcess, string]>} */
export async function startServer(...flags) {
  const options = { stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(process.env.PUZZLEBOX, ["--memory", "--port", "0", ...flags], options);
  process.on("exit", () => server.kill());
  const [banner] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = String(banner).match(/http:\/\/\S+/);
  assert.ok(address, `the server did not start: ${banner}`);
  return [server, `${address[0]}/`];
}
