// The side panel: the score, the stars, the cubes still needed, and the face.

import { find } from "../site/dom.js";
import { drawFace } from "./art.js";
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
    const state = [world.score, world.stars, world.level, world.number, world.needs].join();
    if (state === this.#shown) return;
    this.#shown = state;
    byId("score").textContent = `${world.score}`.replace("-", "−");
    byId("stars").textContent = "★".repeat(world.stars) + "☆".repeat(T.stars - world.stars);
    byId("number").textContent = `${world.number}`;
    if (world.level && given.settings.pace !== "tutorial") {
      byId("level").textContent = worded(given.words.level, { n: world.level });
    }
    const needs = [...new Set(world.needs)].map((need) => {
      const count = world.needs.filter((each) => each === need).length;
      const item = document.createElement("span");
      const cube = Object.assign(document.createElement("span"), {
        className: `cube n${need}`,
        textContent: need,
      });
      item.append(cube, `×${count}`);
      return item;
    });
    byId("needs").replaceChildren(...needs);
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
