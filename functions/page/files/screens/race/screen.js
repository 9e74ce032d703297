// A race, from its invitation to its results: `#/race/KEY`.

import { api } from "../../account/session.js";
import { requireKind } from "../../games/catalog.js";
import { deadLink, followLink } from "../../together/parts.js";
import { fill, focusStart, h, linkButton, notice, reloadScreen } from "../../ui/dom.js";
import { announce, button, PRIMARY, sentence } from "../../ui/feedback.js";
import { SITE_NAME } from "../../ui/site.js";
import { shield } from "../../ui/slips.js";
import { countdownView } from "./countdown.js";
import { LiveRace } from "./live-race.js";
import { lobbyView } from "./lobby.js";
import { racingView } from "./racing.js";
import { resultsView } from "./results.js";
import { watchingView } from "./watching.js";

/** One stage of a race. `draw` is called after each change.
 * @typedef {{element: HTMLElement, draw(): void}} View */

/** @param {Visit} visit */
export async function raceScreen({ id, signal }) {
  const race = await followLink(id, (key) => api.race(key));
  if (!race) return deadLink("race", "the race has expired", linkButton("#/races", "Start a race"));
  return followRace(new LiveRace(race, signal));
}

/** @param {Race} race @returns {(live: LiveRace, signal: AbortSignal) => View | Promise<View>} */
function viewOf({ status, joined, game_key }) {
  if (status === "lobby") return lobbyView;
  if (status === "finished") return resultsView;
  if (game_key) return racingView;
  return status === "countdown" && joined ? countdownView : watchingView;
}

/** Shows whichever stage the race is in. @param {LiveRace} live */
export async function followRace(live) {
  const element = h("div", { class: `race ${requireKind(live.race.kind).name}` });
  let showing = new AbortController();
  /** @type {ReturnType<typeof viewOf> | undefined} */
  let makeView;
  /** @type {View | undefined} */
  let view;

  async function draw() {
    if (makeView === viewOf(live.race)) return view?.draw();
    const wasRacing = makeView === racingView;
    [makeView, view] = [viewOf(live.race), undefined];
    showing.abort();
    showing = new AbortController();
    const signal = AbortSignal.any([live.signal, showing.signal]);
    const next = await Promise.resolve(makeView(live, signal)).catch(failureView);
    if (signal.aborted) return;
    view = next;
    view.draw();
    fill(element, wasRacing ? shield(view.element) : view.element);
    if (element.isConnected) turnTo(element);
  }

  live.onChange = draw;
  await draw();
  return element;
}

/** A new stage is met as a new screen is. @param {HTMLElement} stage */
export function turnTo(stage) {
  const title = stage.querySelector("h1")?.textContent ?? "";
  document.title = `${title} · ${SITE_NAME}`;
  scrollTo(0, 0);
  if (!document.querySelector("dialog[open]")) focusStart();
  announce(stage.querySelector(".play") ? "Go!" : title);
}

/** @param {unknown} error @returns {View} */
const failureView = (error) => ({
  element: notice("That didn’t work", sentence(error), button("Try again", reloadScreen, PRIMARY)),
  draw() {},
});
