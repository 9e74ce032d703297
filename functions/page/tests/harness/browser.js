// Starts a browser, and names the devices that it can imitate. Importing this starts nothing.

import { chromium } from "playwright-core";
import { Firefox } from "./firefox.js";

/** "chromium" or "firefox". $CHROMIUM or $FIREFOX holds its path. */
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Two far-apart ways to see the page: a name, a device and a colour scheme. */
export const LOOKS = [
  ["desktop", DESKTOP, "light"],
  ["phone", { ...PHONE, viewport: { width: 360, height: 640 } }, "dark"],
];

/** Gives something with `newContext` and `close`. */
export async function launchBrowser() {
  if (BROWSER === "firefox") return new Firefox();
  if (BROWSER !== "chromium") throw new Error(`TEST_BROWSER is chromium or firefox: ${BROWSER}`);
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
}
