// A stock Firefox, driven over WebDriver BiDi.

import { firefox } from "playwright-core";
import { completeBrowser, completeContext } from "./bidi.js";

/** Playwright and Firefox's remote agent turn off updates, telemetry and safe browsing. These turn
 * off the rest, and leave Firefox no way to find another machine. */
const NO_BACKGROUND_TRAFFIC = {
  "app.normandy.enabled": false,
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};
/** Firefox then accepts the settings server above, and crashes sooner than leave loopback. */
const LOOPBACK_ONLY = { MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" };

const FOR_TESTS = {
  // Playwright waits for a load after Back, and a page from this cache has none.
  "browser.sessionhistory.max_total_viewers": 0,
  // The clipboard is read without asking.
  "dom.events.testing.asyncClipboard": true,
  "dom.ipc.processPrelaunch.enabled": false,
};

const POINTER = { coarse: 1, fine: 2, hover: 4 };

/** The options of a context that Firefox takes only as preferences. */
function devicePreferences({ colorScheme, hasTouch, reducedMotion }) {
  const pointer = hasTouch ? POINTER.coarse : POINTER.fine | POINTER.hover;
  return {
    "dom.w3c_touch_events.enabled": Number(Boolean(hasTouch)),
    "ui.allPointerCapabilities": pointer,
    "ui.primaryPointerCapabilities": pointer,
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "ui.systemUsesDarkTheme": Number(colorScheme === "dark"),
    "ui.useOverlayScrollbars": 1,
  };
}

async function launch(preferences) {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    env: { ...process.env, ...LOOPBACK_ONLY },
    firefoxUserPrefs: {
      ...NO_BACKGROUND_TRAFFIC,
      ...FOR_TESTS,
      ...preferences,
    },
  });
  await completeBrowser(browser);
  return browser;
}

/** Stands in for a Playwright `Browser`. Preferences hold for a whole Firefox, so each kind of
 * device gets its own, when it is first asked for. */
export class Firefox {
  #browsers = new Map();

  async newContext({ permissions: _grantedByPreference, ...options } = {}) {
    const preferences = devicePreferences(options);
    const kind = JSON.stringify(preferences);
    if (!this.#browsers.has(kind)) this.#browsers.set(kind, launch(preferences));
    const browser = await this.#browsers.get(kind);
    const context = await browser.newContext(options);
    await completeContext(context);
    return context;
  }

  async close() {
    await Promise.all([...this.#browsers.values()].map(async (it) => (await it).close()));
  }
}
