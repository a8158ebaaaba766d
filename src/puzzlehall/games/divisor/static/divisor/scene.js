// Draws the field, between one tick and the next.

import { DANGER, disc, drawCube, drawPlayer, GOLD, roundedBox, write } from "./art.js";
import { Effects } from "./effects.js";
import { mode } from "./mode.js";
import { T } from "./world.js";

/** @import {Cube, World} from "./world.js" */
/** @typedef {{fraction: number, paused?: boolean, ending?: string, endedFor?: number, followed?: number, timed: boolean}} Moment */

/** @type {Record<string, string[]>} the sky's top and bottom, and the hills */
const LOOKS = {
  night: ["#0d0b24", "#3a2a7a", "#171238"],
  dusk: ["#1c0f33", "#93395a", "#2a1030"],
  reef: ["#041a2e", "#0b6470", "#04232e"],
  aurora: ["#060d1f", "#1d6b48", "#081c1c"],
};
const [WIDTH, HEIGHT, SPRITE] = [400, 600, 56];
const PULSE_MILLIS = 4000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Scene {
  effects = new Effects();
  /** @type {Map<string, HTMLCanvasElement>} */
  #pictures = new Map();
  /** @type {Map<number, number[]>} where each cube was a tick ago; the player is 0 */
  #before = new Map();
  #ticks = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} look
   */
  constructor(canvas, look) {
    this.canvas = canvas;
    this.colours = LOOKS[look] ?? [];
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.shownWidth = canvas.clientWidth;
    new ResizeObserver(() => {
      this.shownWidth = canvas.clientWidth;
    }).observe(canvas);
  }

  /**
   * Makes one tick, and notes what is needed to draw it.
   * @param {import("./rules.js").Game} game
   * @param {number} keys
   */
  step(game, keys) {
    this.#before = new Map(game.world.cubes.map(({ id, x, y }) => [id, [x, y]]));
    this.#before.set(0, [game.world.x, T.floor]);
    game.step(keys);
    this.effects.take(game.world, ++this.#ticks);
  }

  /**
   * @param {World} world
   * @param {Moment} moment
   */
  draw(world, moment) {
    const { pen } = this;
    const now = this.#ticks + moment.fraction + ((moment.endedFor ?? 0) * T.second) / 1000;
    const scale = this.#fit();
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.drawImage(
      this.#picture("sky", WIDTH, HEIGHT, (sky) => this.#paintSky(sky)),
      0,
      0,
      WIDTH,
      HEIGHT,
    );
    const { numbers, stripes, backdrop } = mode.playerOf(world);
    // A thumb hides the player's cube, so the sky repeats its number.
    if (backdrop) write(pen, backdrop, WIDTH / 2, 385, numbers.length > 1 ? 84 : 130, "#ffffff59");
    const hurt = Math.max(0, 1 - (now - this.effects.hurtAt) / 14);
    const tremor = calm.matches || moment.paused || moment.ending ? 0 : world.quake / 3 + 4 * hurt;
    pen.save();
    pen.translate(tremor * Math.sin(now * 2.1), tremor * Math.cos(now * 2.7) * 0.6);
    const [x, y] = this.#place({ id: 0, x: world.x, y: T.floor }, moment.fraction);
    pen.fillStyle = "#ffffff0d";
    pen.fillRect(x - 15, 0, 30, y); // shows what the player is under
    for (const cube of world.cubes) this.#drawCube(cube, world, moment, now);
    const squash = calm.matches ? 0 : 0.25 * Math.max(0, 1 - (now - this.effects.caughtAt) / 10);
    pen.translate(x, y + 15 * squash);
    pen.scale(1 + squash, 1 - squash);
    drawPlayer(pen, numbers, stripes);
    pen.restore();
    if (hurt) this.#veil(DANGER, 0.2 * hurt);
    this.effects.draw(pen, now, calm.matches);
    if (moment.timed) this.#drawClock(world.clock);
    if (moment.ending) this.#drawEnding(moment.ending, moment.endedFor ?? 0);
    else if (moment.paused) this.#drawPause();
  }

  /** Keeps one pixel of the canvas to each of the screen's. */
  #fit() {
    const width = Math.round(this.shownWidth * devicePixelRatio) || WIDTH;
    if (this.canvas.width !== width) {
      Object.assign(this.canvas, { width, height: Math.round((width * HEIGHT) / WIDTH) });
      this.#pictures.clear();
    }
    return width / WIDTH;
  }

  /**
   * What is slow to draw is drawn once.
   * @param {string} key
   * @param {number} width
   * @param {number} height
   * @param {(pen: CanvasRenderingContext2D) => void} paint
   */
  #picture(key, width, height, paint) {
    let picture = this.#pictures.get(key);
    if (!picture) {
      const scale = this.canvas.width / WIDTH;
      picture = Object.assign(document.createElement("canvas"), {
        width: width * scale,
        height: height * scale,
      });
      const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
      pen.scale(picture.width / width, picture.height / height);
      paint(pen);
      this.#pictures.set(key, picture);
    }
    return picture;
  }

  /**
   * A cube's centre. One that has leapt, as in a shake, is not drawn on the way.
   * @param {{id: number, x: number, y: number}} cube
   * @param {number} fraction
   * @returns {[number, number]}
   */
  #place({ id, x, y }, fraction) {
    const [oldX = x, oldY = y] = this.#before.get(id) ?? [];
    const back = Math.abs(x - oldX) + Math.abs(y - oldY) > 1.5 * T.size ? 0 : 1 - fraction;
    return [(x - (x - oldX) * back) / 100 + 15, (y - (y - oldY) * back) / 100 + 15];
  }

  /**
   * @param {Cube} cube
   * @param {World} world
   * @param {Moment} moment
   * @param {number} now
   */
  #drawCube(cube, world, moment, now) {
    const { pen } = this;
    const [x, y] = this.#place(cube, moment.fraction);
    const prey = cube.prey && world.cubes.find((each) => each.id === cube.prey);
    if (cube.aim >= 0) this.#dotted(x, y, cube.aim / 100 + 15, T.floor / 100 + 30, DANGER, now);
    if (prey) this.#dotted(x, y, ...this.#place(prey, moment.fraction), "#fff", now);
    if (cube.id === moment.followed) disc(pen, x, y, 27, "#ffffff66");
    const key = [cube.kind, cube.shape, cube.number, cube.other, cube.fuse > 0].join();
    const picture = this.#picture(key, SPRITE, SPRITE, (sprite) => {
      sprite.translate(SPRITE / 2, SPRITE / 2);
      drawCube(sprite, cube);
    });
    const toFlip = Math.min(cube.age % T.flip, T.flip - (cube.age % T.flip));
    const width = SPRITE * (cube.other && !calm.matches ? Math.min(1, 0.2 + toFlip / 7) : 1);
    pen.globalAlpha = world.rest && y > 500 ? 0.35 : 1; // between plays, nothing is caught
    pen.drawImage(picture, x - width / 2, y - SPRITE / 2, width, SPRITE);
    pen.globalAlpha = 1;
  }

  /** @type {(x: number, y: number, toX: number, toY: number, colour: string, now: number) => void} */
  #dotted = (x, y, toX, toY, colour, now) => {
    const { pen } = this;
    pen.save();
    Object.assign(pen, {
      strokeStyle: colour,
      lineWidth: 3,
      lineCap: "round",
      lineDashOffset: -now,
    });
    pen.setLineDash([1, 9]);
    pen.stroke(new Path2D(`M${x} ${y}L${toX} ${toY}`));
    pen.restore();
  };

  /** @param {CanvasRenderingContext2D} pen */
  #paintSky(pen) {
    const [top = "", bottom = "", hills = ""] = this.colours;
    const sky = pen.createLinearGradient(0, 0, 0, HEIGHT);
    sky.addColorStop(0, top);
    sky.addColorStop(1, bottom);
    pen.fillStyle = sky;
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    for (let star = 1; star < 90; star++) {
      const [x, y] = [(star * star * 37.7) % WIDTH, (star * star * 13.3 + star * 71) % 500];
      disc(pen, x, y, star % 7 ? 0.6 : 1.2, star % 3 ? "#fff4" : "#fff8");
    }
    pen.fillStyle = `${hills}77`;
    pen.fill(new Path2D("M0 520L50 478 96 512 160 452 228 516 286 474 340 510 400 466V600H0Z"));
    pen.fillStyle = hills;
    pen.fill(new Path2D("M0 556Q70 516 150 548T290 540 400 548V600H0Z"));
    pen.fillStyle = "#ffffff38";
    pen.fillRect(0, 588, WIDTH, 2);
  }

  /** @param {number} ticks */
  #drawClock(ticks) {
    const { pen } = this;
    const seconds = Math.ceil(ticks / T.second);
    const colour = seconds <= 5 ? "#ff9aa8" : "#fff";
    pen.fillStyle = colour;
    pen.fillRect(0, 0, (WIDTH * ticks) / T.clock, 3);
    pen.beginPath();
    roundedBox(pen, 8, 11, 76, 28, 14);
    pen.fillStyle = "#0d0b1fcc";
    pen.fill();
    write(pen, `00:${`${seconds}`.padStart(2, "0")}`, 46, 25, 18, colour);
  }

  /** @type {(colour: string, opacity: number) => void} */
  #veil = (colour, opacity) => {
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: opacity });
    this.pen.fillRect(0, 0, WIDTH, HEIGHT);
    this.pen.globalAlpha = 1;
  };

  #drawPause() {
    this.#veil("#0d0b1f", 0.6);
    this.pen.beginPath();
    for (const x of [170, 208]) roundedBox(this.pen, x, 100, 22, 70, 6);
    this.pen.fillStyle = "#fff";
    this.pen.fill();
  }

  /**
   * @param {string} message
   * @param {number} millis since the end
   */
  #drawEnding(message, millis) {
    this.#veil("#0d0b1f", 0.7);
    const pulse =
      calm.matches || millis > PULSE_MILLIS ? 0 : Math.sin((Math.PI * millis) / 1000) ** 2;
    write(this.pen, message, 200, 130, 52, GOLD);
    this.pen.globalAlpha = pulse;
    write(this.pen, message, 200, 130, 52, DANGER);
    this.pen.globalAlpha = 1;
  }
}
