// Starts a browser, and names the devices that it can imitate. Importing this starts nothing.

import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Two far-apart ways to see the page: a name, a device and a colour scheme. */
export const LOOKS = [
  ["desktop", DESKTOP, "light"],
  ["phone", { ...PHONE, viewport: { width: 360, height: 640 } }, "dark"],
];

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
}
