// The twin of divisor/world.py, which says what each field means.

/** @typedef {typeof import("../../../../divisor/tuning.json")} Tuning */
/** @typedef {{mode: string, level: number, timed: boolean, numbers: number[], pace: string, supervised: boolean}} Settings */
/** @typedef {[what: string, id: number, x: number, y: number, number: number]} Happening */
/** @typedef {ReturnType<typeof newCube>} Cube */
/** @typedef {ReturnType<typeof newWorld>} World */

/** Filled from the one file of tuning values, before any game is made. */
export const T = /** @type {Tuning} */ ({});

export const KEYS = { left: 1, right: 2, hurry: 4, shake: 8, undo: 16, quit: 32 };
export const FACES = [1, 2, 3, 5, 7];

/** Whole division. Neither number is ever negative. */
export const div = (/** @type {number} */ a, /** @type {number} */ b) => Math.floor(a / b);

/** @param {number} number */
export function factorsOf(number) {
  const factors = [];
  let left = number;
  for (const prime of FACES.slice(1)) {
    for (; left % prime === 0; left /= prime) factors.push(prime);
  }
  return factors;
}

export const NUMBERS = Array.from({ length: 98 }, (_, index) => index + 2).filter(
  (number) => factorsOf(number).reduce((a, b) => a * b, 1) === number,
);

/** @param {{id: number, kind: string, why: string, number: number, x: number, y: number, speed: number}} given */
export function newCube(given) {
  return { ...given, dx: 0, shape: "cube", age: 0, other: 0, fuse: 0, aim: -1, prey: 0 };
}

/** @param {number} level */
export function newWorld(level) {
  return {
    level,
    status: "playing",
    x: div(T.width - T.size, 2),
    number: 0,
    needs: /** @type {number[]} */ ([]),
    score: 0,
    stars: T.stars,
    clock: T.clock,
    rest: 0,
    pace: 1000,
    cubes: /** @type {Cube[]} */ ([]),
    wait: 0,
    sent: 0,
    since: 0,
    form: 0,
    charge: 0,
    quake: 0,
    shakes: 0,
    slips: 0,
    faults: 0,
    flawless: 0,
    solved: /** @type {number[]} */ ([]),
    mistakes: /** @type {number[][]} */ ([]),
    mastery: /** @type {number[]} */ ([]),
    drawn: { numbers: 0, cubes: 0, shakes: 0 },
    events: /** @type {Happening[]} */ ([]),
  };
}

/** @type {(world: World, feature: string) => boolean} */
export const has = (world, feature) =>
  world.level > T.levels.findIndex((level) => level.brings === feature);

/** @type {(world: World, what: string, cube: Cube, number?: number) => void} */
export const note = (world, what, cube, number = cube.number) => {
  world.events.push([what, cube.id, cube.x, cube.y, number]);
};

/** @type {(mistakes: number) => number} */
export const starsFor = (mistakes) => (!mistakes ? 3 : mistakes <= 2 ? 2 : 1);

/** @param {number} column */
export function xOf(column) {
  const lane = div(T.width, T.columns);
  return column * lane + div(lane - T.size, 2);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(limit: number) => number} below
 */
export function pick(items, below) {
  return /** @type {Item} */ (items[below(items.length)]);
}
