// The side panel: the score, the stars, the face, and what the mode shows of its goal.

import { find } from "../site/dom.js";
import { drawFace } from "./art.js";
import { mode } from "./mode.js";
import { byId, given, worded } from "./setup.js";
import { T } from "./world.js";

/** @type {Record<string, string>} */
const MOODS = {
  needed: "glad",
  star: "glad",
  finished: "proud",
  spare: "unsure",
  wrong: "hurt",
  hazard: "hurt",
  bolt: "hurt",
};
const MOOD_TICKS = 50;

export class Panel {
  #face = find(document, "#face", HTMLCanvasElement);
  #shown = "";
  #moodLeft = 1;

  /** @param {import("./world.js").World} world after a tick */
  show(world) {
    const mood = world.events
      .map(([what]) => MOODS[what])
      .filter(Boolean)
      .at(-1);
    if (mood) this.#moodLeft = MOOD_TICKS;
    if (mood || --this.#moodLeft === 0) this.#showFace(mood ?? "calm");
    const { score, stars, level, number, needs, rest } = world;
    const state = [score, stars, level, number, needs, !rest].join();
    if (state === this.#shown) return;
    this.#shown = state;
    byId("score").textContent = `${score}`.replace("-", "−");
    byId("stars").textContent = "★".repeat(stars) + "☆".repeat(T.stars - stars);
    if (level && given.settings.pace !== "tutorial") {
      byId("level").textContent = worded(given.words.level, { n: level });
    }
    mode.showGoal(world);
  }

  /** @param {string} mood */
  #showFace(mood) {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#face.getContext("2d"));
    pen.setTransform(2, 0, 0, 2, 64, 64);
    pen.clearRect(-32, -32, 64, 64);
    drawFace(pen, mood);
    this.#face.dataset.mood = mood;
  }
}
