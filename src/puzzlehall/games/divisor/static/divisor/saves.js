// The game's save in this browser, which all its tabs share.

import { shelf } from "../site/shelf.js";
import { given } from "./setup.js";

/** @typedef {[keys: number, ticks: number][]} Inputs */

export const SAVED = `puzzlehall divisor ${given.result}`;

/** @returns {Inputs} */
const saved = () => JSON.parse(shelf[SAVED] ?? "[]");

/**
 * Whether the later inputs begin with all of the earlier ones.
 * @param {Inputs} later
 * @param {Inputs} earlier
 */
function continues(later, earlier) {
  return earlier.every(([keys, ticks], at) => {
    const [laterKeys, laterTicks = 0] = later[at] ?? [];
    const isLast = at === earlier.length - 1;
    return laterKeys === keys && (isLast ? laterTicks >= ticks : laterTicks === ticks);
  });
}

/** The inputs to start from: the save, unless the hall has been handed others from elsewhere. */
export function load() {
  if (!continues(saved(), given.inputs)) shelf[SAVED] = JSON.stringify(given.inputs);
  return saved();
}

/**
 * The save, if another tab has put something in it that these inputs lack.
 * @param {Inputs} inputs
 */
export function newerThan(inputs) {
  const other = saved();
  return continues(inputs, other) ? null : other;
}

/** @param {Inputs} inputs which are saved unless that would undo another tab's play */
export function store(inputs) {
  if (!newerThan(inputs)) shelf[SAVED] = JSON.stringify(inputs);
}

export function discard() {
  delete shelf[SAVED];
}
