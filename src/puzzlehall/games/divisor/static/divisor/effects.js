// Bursts, rising numbers and banners. They run on the game's ticks, and never affect it.

import { COLOURS, DANGER, disc, GOLD, write } from "./art.js";
import { mode } from "./mode.js";

/** @typedef {{x: number, y: number, born: number, life: number, colour: string}} Effect */

const HARMS = { wrong: "−★", bolt: "−★", hazard: "−★★" };

export class Effects {
  /** @type {(Effect & {dx: number, dy: number})[]} */
  #sparks = [];
  /** @type {(Effect & {text: string, size: number, rise: number})[]} */
  #texts = [];
  hurtAt = -Infinity;
  caughtAt = -Infinity;

  /**
   * @param {import("./world.js").World} world
   * @param {number} now in ticks
   */
  take(world, now) {
    for (const [what, , left, top, number] of world.events) {
      const [x, y, colour] = [left / 100 + 15, top / 100 + 15, COLOURS[number] ?? GOLD];
      /** @type {(text: string, colour: string) => void} */
      const float = (text, colour) => {
        this.#texts.push({
          x: Math.max(24, Math.min(x, 376)),
          y: y - 16,
          born: now,
          life: 50,
          colour,
          text,
          size: 21,
          rise: 1,
        });
      };
      /** @type {(text: string, y: number, size: number, colour: string) => void} */
      const banner = (text, y, size, colour) => {
        this.#texts.push({ x: 200, y, born: now, life: 110, colour, text, size, rise: 0.1 });
      };
      if (what === "needed" || what === "star") {
        this.#burst(x, y, now, [colour, "#fff"], 18, 3.2);
        float(what === "star" ? "+★" : `${mode.sign}${number}`, colour);
        this.caughtAt = now;
      } else if (what === "spare") {
        this.#burst(x, y, now, ["#9a96b5"], 8, 1.6);
        float(`−${number}`, "#d8d5ea");
      } else if (what in HARMS) {
        this.#burst(x, y, now, [DANGER, "#fff"], 22, 4);
        float(HARMS[/** @type {keyof typeof HARMS} */ (what)], "#ff9aa8");
        this.hurtAt = now;
      } else if (what === "merged" || what === "undo") this.#burst(x, y, now, [colour], 14, 2.5);
      else if (what === "cleared") {
        const stars = world.mastery.at(-1) ?? 0;
        banner("★".repeat(stars) + "☆".repeat(3 - stars), 200, 46, GOLD);
      } else if (what === "finished") {
        const { text, primes } = mode.solutionOf(world);
        this.#burst(
          x,
          y,
          now,
          primes.map((factor) => COLOURS[factor] ?? GOLD),
          50,
          7,
        );
        banner(text, 270, text.length > 18 ? 25 : 33, "#fff");
      }
    }
    const isLive = (/** @type {Effect} */ effect) => now - effect.born < effect.life;
    this.#sparks = this.#sparks.filter(isLive);
    this.#texts = this.#texts.filter(isLive);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} now in ticks, with a fraction
   * @param {boolean} calm for reduced motion
   */
  draw(pen, now, calm) {
    for (const { x, y, dx, dy, born, life, colour } of calm ? [] : this.#sparks) {
      const age = now - born;
      const flown = age * (1 - age / life / 2);
      pen.globalAlpha = Math.max(0, 1 - age / life);
      disc(
        pen,
        x + dx * flown,
        y + dy * flown + 0.03 * age * age,
        1 + 2.5 * pen.globalAlpha,
        colour,
      );
    }
    for (const { x, y, born, life, colour, text, size, rise } of this.#texts) {
      const age = now - born;
      pen.globalAlpha = Math.max(0, Math.min(1, (life - age) / 15));
      if (size > 21) {
        pen.fillStyle = "#0d0b1fb3";
        pen.fillRect(0, y - size * 0.8 - (calm ? 0 : rise * age), 400, size * 1.6);
      }
      const pop = calm ? 1 : Math.min(1, 0.6 + age / 15);
      write(pen, text, x, y - (calm ? 0 : rise * age), Math.round(size * pop), colour);
    }
    pen.globalAlpha = 1;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} born
   * @param {string[]} colours
   * @param {number} count
   * @param {number} force
   */
  #burst(x, y, born, colours, count, force) {
    for (let index = 0; index < count; index++) {
      const [angle, speed] = [Math.random() * 2 * Math.PI, force * (0.3 + 0.7 * Math.random())];
      const [dx, dy] = [speed * Math.cos(angle), speed * Math.sin(angle) - force / 2];
      this.#sparks.push({
        x,
        y,
        dx,
        dy,
        born,
        life: 25 + 5 * force,
        colour: colours[index % colours.length] ?? GOLD,
      });
    }
  }
}
