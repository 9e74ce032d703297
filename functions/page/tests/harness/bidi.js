// What Playwright's BiDi driver leaves out. Only this file reaches into Playwright's insides, so
// look here first if a newer Playwright fails in Firefox.

const BUTTONS = { left: 0, middle: 1, right: 2 };

/** The driver's own object behind a public one. */
const insideOf = (object) => object._connection.toImpl(object);

export async function completeBrowser(browser) {
  const session = insideOf(browser)._browserSession;
  leaveMediaToPreferences(session);
  await session.send("network.addDataCollector", {
    dataTypes: ["request"],
    maxEncodedDataSize: 1_000_000,
  });
}

export async function completeContext(context) {
  context.newCDPSession = async (page) => ({ send: translateInput(insideOf(page)) });
  insideOf(context).on("page", (page) => {
    addTaps(page);
    addRequestBodies(page);
    fillByEditing(page);
    nameDownloads(page);
    scrollOnlyIfNeeded(page);
  });
  await context.addInitScript(reportReturns);
}

/** Runs in the page. Firefox does not tell the driver of a step back to an address with no `#`, but
 * it does tell of a replaced one. */
function reportReturns() {
  addEventListener("popstate", () => location.hash || history.replaceState(history.state, ""));
}

/** The driver centres whatever it presses, which moves the page under a test's fingers. */
function scrollOnlyIfNeeded({ delegate }) {
  const scroll = delegate.scrollRectIntoViewIfNeeded.bind(delegate);
  const isInView = (element) =>
    new Promise((resolve) => {
      const observer = new IntersectionObserver(([{ intersectionRatio }]) => {
        observer.disconnect();
        resolve(intersectionRatio > 0.99);
      });
      observer.observe(element);
    });
  delegate.scrollRectIntoViewIfNeeded = async (handle, rect) =>
    (await handle.evaluate(isInView)) ? "done" : scroll(handle, rect);
}

/** Every new context sends a command that Firefox 153 lacks. `page.emulateMedia` still fails. */
function leaveMediaToPreferences(session) {
  const send = session.send.bind(session);
  session.send = async (method, parameters) =>
    method === "emulation.setMediaFeaturesOverride" ? {} : send(method, parameters);
}

function point(page, pointerType, ...actions) {
  const session = page.delegate._session;
  return session.send("input.performActions", {
    context: session.sessionId,
    actions: [{ type: "pointer", id: `pw_${pointerType}`, parameters: { pointerType }, actions }],
  });
}

const moveTo = ({ x, y }) => ({ type: "pointerMove", x, y });
const down = (button = "left") => ({ type: "pointerDown", button: BUTTONS[button] });
const up = (button = "left") => ({ type: "pointerUp", button: BUTTONS[button] });

/** The driver's own tap does nothing, and says nothing. */
function addTaps(page) {
  page.delegate.rawTouchscreen.tap = (_progress, x, y) =>
    point(page, "touch", moveTo({ x, y }), down(), up());
}

/** The driver's own `fill` appends to a number field instead of replacing its text. */
function fillByEditing(page) {
  page.delegate.rawKeyboard.sendText = async (_progress, text) => {
    const context = await page.mainFrame().mainContext();
    await context.evaluate((text) => document.execCommand("insertText", false, text), text);
  };
}

/** The driver ignores a download with no id, and Firefox gives none to a link's `download`. */
function nameDownloads(page) {
  for (const name of ["browsingContext.downloadWillBegin", "browsingContext.downloadEnd"]) {
    page.delegate._session.prependListener(name, (event) => {
      event.download ??= event.url;
    });
  }
}

/** Tests use Chromium's protocol to hold a finger down, and to click without waiting. */
function translateInput(page) {
  const events = {
    touchStart: ({ touchPoints }) => point(page, "touch", moveTo(touchPoints[0]), down()),
    touchMove: ({ touchPoints }) => point(page, "touch", moveTo(touchPoints[0])),
    touchEnd: () => point(page, "touch", up()),
    mousePressed: (event) => point(page, "mouse", moveTo(event), down(event.button)),
    mouseReleased: (event) => point(page, "mouse", up(event.button)),
  };
  return (method, event) => {
    if (!Object.hasOwn(events, event?.type)) throw new Error(`Firefox has no ${method}`);
    return events[event.type](event);
  };
}

/** The driver gives a request no body, so a test that passed it on would send an empty one. An
 * intercepted request waits here, in its turn, until Firefox has told its body. */
function addRequestBodies(page) {
  const announce = page.frameManager.requestStarted.bind(page.frameManager);
  let earlier = Promise.resolve();
  page.frameManager.requestStarted = (request, route) => {
    if (!route || request.isNavigationRequest()) return announce(request, route);
    earlier = earlier.then(async () => {
      if (request.bodySize() > 0) request._postData = await bodyOf(page, route._requestId);
      announce(request, route);
    });
  };
}

/** Null if the page has closed meanwhile. */
async function bodyOf(page, request) {
  const parameters = { request, dataType: "request" };
  const data = await page.delegate._session.sendMayFail("network.getData", parameters);
  return data
    ? Buffer.from(data.bytes.value, data.bytes.type === "base64" ? "base64" : "utf8")
    : null;
}
