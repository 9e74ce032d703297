// The race on the screen, as the signed-in player sees it.

import { LiveRace as AnyonesRace } from "puzzlebox-client";
import { api, checkName, isMe } from "../../account/session.js";
import { reloadScreen } from "../../ui/dom.js";

export class LiveRace extends AnyonesRace {
  #hasCheckedName = false;

  /** @param {Race} race @param {AbortSignal} signal Ends the following. */
  constructor(race, signal) {
    super(api, race, signal);
    // Opening the screen afresh says what became of the race, or of the player's key.
    this.onFailure = reloadScreen;
    this.#followRename();
  }

  /** The player's own standing. */
  get mine() {
    return this.race.standings.find(isMe);
  }

  /** @param {Race} race */
  accept(race) {
    const isNews = super.accept(race);
    this.#followRename();
    return isNews;
  }

  /** Standings that lack the remembered name show a rename on another device. */
  async #followRename() {
    if (!this.race.joined || this.mine || this.#hasCheckedName) return;
    this.#hasCheckedName = true;
    await checkName();
    if (!this.signal.aborted) this.onChange(this.race);
  }
}
