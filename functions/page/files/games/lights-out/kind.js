import { h } from "../../ui/dom.js";
import { lightsBoard } from "./board.js";

/** @type {Kind<LightState, LightMove, LightHint>} */
export default {
  name: "lights-out",
  title: "Lights Out",
  pitch: "Every press flips five lights. Turn them all off.",
  picture: () =>
    [...".*.***.*."].map((it) => h("span", { class: it === "*" ? "light lit" : "light" })),
  help: {
    goal: "Turn every light off. A press flips that light and the four beside it.",
    controls: [
      ["Press", "Click or Enter", "Tap a light"],
      ["Move", "Arrow keys", ""],
    ],
  },
  presets: { easy: "Scrambled by 5 presses", standard: "Scrambled by 15 presses" },
  fields: { presses: { label: "Presses", usual: 10 } },
  startNote: "The clock starts as soon as you see the lights.",
  board: lightsBoard,
  loadRecorder: () => import("./recording.js"),
};
