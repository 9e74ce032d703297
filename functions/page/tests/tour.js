// Photographs every screen and dialog at 320, 390 and 1280 px, light and dark, with long names and
// real data, for someone to look through. The check does not run it.
//
//   PUZZLEBOX=../../target/debug/puzzlebox CHROMIUM=/usr/bin/chromium node tests/tour.js FOLDER [WIDTH...]
//
// It writes FOLDER/WIDTH/SCREEN-SCHEME.png. pictures.js takes the pictures in the docs.

import { join } from "node:path";

const [folder, ...asked] = process.argv.slice(2);
const widths = asked.length > 0 ? asked.map(Number) : [320, 390, 1280];
if (!folder || !widths.every((width) => width > 0)) {
  console.error("usage: node tests/tour.js FOLDER [WIDTH...]");
  process.exit(2);
}

// These start a server and a browser.
const { browserTest, DESKTOP, PHONE } = await import("./harness.js");
const { walk } = await import("./tour/stops.js");

for (const width of widths) {
  browserTest(`the tour at ${width} px`, async (newPlayer) => {
    const viewport = { width, height: width < 360 ? 640 : 800 };
    const device = { ...(width < 600 ? PHONE : DESKTOP), viewport };
    const player = await newPlayer({ device, signedIn: false });
    await walk(player, async (name) => {
      for (const colorScheme of ["light", "dark"]) {
        await player.page.emulateMedia({ colorScheme });
        const path = join(folder, String(width), `${name}-${colorScheme}.png`);
        await player.page.screenshot({ path, fullPage: !name.endsWith("-dialog") });
      }
    });
  });
}
