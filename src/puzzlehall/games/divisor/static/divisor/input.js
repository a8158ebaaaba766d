// Keys, buttons and pointers, as the keys of each tick. A press belongs to the tick at which it
// happened and not to the next frame, so the frame rate changes nothing.

import { shelf } from "../site/shelf.js";
import { KEYS, T } from "./world.js";

/** @typedef {keyof typeof KEYS} Action */

const STORED = "puzzlehall divisor keys";
const DEFAULTS = {
  left: "arrowleft",
  right: "arrowright",
  pause: " ",
  hurry: "s",
  shake: "arrowup",
  undo: "u",
};
const HELD = KEYS.left | KEYS.right | KEYS.hurry; // the others act once for each press

export class Input {
  /** @type {Record<string, string>} */
  bindings = { ...DEFAULTS, ...JSON.parse(shelf[STORED] ?? "{}") };
  /** @type {{at: number, bit: number, down: boolean, goal: number | null}[]} */
  #queue = [];
  #held = 0;
  /** @type {number | null} */
  #goal = null;

  /** @param {KeyboardEvent} event */
  actionOf(event) {
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && event.type === "keydown")
      return key === "z" ? "undo" : undefined;
    return Object.keys(this.bindings).find((action) => this.bindings[action] === key);
  }

  /**
   * An action that already had this key takes the other's.
   * @param {string} action
   * @param {string} key
   */
  remap(action, key) {
    const rival = Object.keys(this.bindings).find((each) => this.bindings[each] === key);
    if (rival) this.bindings[rival] = this.bindings[action] ?? "";
    this.bindings[action] = key;
    shelf[STORED] = JSON.stringify(this.bindings);
  }

  /**
   * @param {string} action
   * @param {boolean} down
   */
  press(action, down) {
    const bit = KEYS[/** @type {Action} */ (action)];
    if (bit) this.#queue.push({ at: performance.now(), bit, down, goal: null });
  }

  /** @param {number} x where the player's cube should go */
  point(x) {
    const goal = Math.max(0, Math.min(x, T.width - T.size));
    this.#queue.push({ at: performance.now(), bit: 0, down: true, goal });
  }

  drop() {
    [this.#queue, this.#held, this.#goal] = [[], 0, null];
  }

  /**
   * @param {number} time of the tick
   * @param {number} x of the player
   */
  keysAt(time, x) {
    let tapped = 0; // a press counts even if it is over within the tick
    for (let next = this.#queue[0]; next && next.at <= time; next = this.#queue[0]) {
      this.#queue.shift();
      if (next.down) tapped |= next.bit;
      this.#held = next.down ? this.#held | (next.bit & HELD) : this.#held & ~next.bit;
      if (next.goal !== null || next.bit & (KEYS.left | KEYS.right)) this.#goal = next.goal;
    }
    const way = (this.#goal ?? x) - x;
    const steering = Math.abs(way) <= T.stride / 2 ? 0 : way < 0 ? KEYS.left : KEYS.right;
    return this.#held | tapped | steering;
  }
}
