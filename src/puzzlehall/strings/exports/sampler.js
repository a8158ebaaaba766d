// A machine of strings, exported by Puzzlehall. For a seed, it gives the strings that Python does.
//
//   import { sample } from "./machine.js";
//   sample(10, 1); // ten strings, from the seed 1

/** @type {number[][]} each set of characters: where its ranges start and stop */
const SETS = [];
/** @type {[weight: number | string, textOrSet: string | number, target: number][][]} */
const STATES = [];

/** @typedef {{text: string, arcs: [state: number, index: number][]}} Walk */
/** @typedef {Walk & {state: number, low: bigint, bits: number}} Walker */

const BLOCK = 512;
const LONGEST_WALK = 1_000_000;
const ENDS = STATES.map((arcs) => {
  let total = 0n;
  return arcs.map(([weight]) => {
    total += BigInt(weight);
    return total;
  });
});

/** @param {bigint} word */
function mix(word) {
  let bits = BigInt.asUintN(64, word);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/**
 * @param {number} set
 * @param {number} index
 */
function charOf(set, index) {
  const bounds = SETS[set] ?? [];
  for (let at = 0, left = index; ; at += 2) {
    const [start = 0, stop = Infinity] = bounds.slice(at, at + 2);
    if (left < stop - start) return String.fromCodePoint(start + left);
    left -= stop - start;
  }
}

/**
 * Deals the 256 lots of one random byte over as many choices as they can make.
 * @param {Walker} walker
 * @param {number} byte
 */
function advance(walker, byte) {
  let [lot, lots, gathered] = [byte, 256, 0];
  for (;;) {
    const [arcs = [], ends = []] = [STATES[walker.state], ENDS[walker.state]];
    const total = ends.at(-1);
    if (!total || (gathered >= 3 && arcs[0]?.[1] !== "")) return;
    const heavy = total > 256n; // then the ticket is drawn bit by bit
    const shift = walker.bits < 0 ? total.toString(2).length - 4 : walker.bits - 1;
    const ways = !heavy ? Number(total) : walker.bits < 0 ? Number(-(-total >> BigInt(shift))) : 2;
    if (lot >= lots - (lots % ways)) return;
    lots = Math.floor(lots / ways);
    let ticket = BigInt(Math.floor(lot / lots));
    lot %= lots;
    if (heavy) {
      ticket = walker.low + (ticket << BigInt(shift));
      [walker.low, walker.bits] = ticket < total ? [ticket, shift] : [0n, -1];
      if (ticket >= total) continue;
    }
    const index = ends.findIndex((end) => ticket < end);
    const [weight = 0, output = "", target = 0] = arcs[index] ?? [];
    const offset = Number(ticket - (ends[index - 1] ?? 0n));
    const room = typeof output === "string" ? (ends[index] ?? 0n) - ticket : 1n;
    if (heavy && 1n << BigInt(shift) > room) continue;
    if (!heavy && typeof output === "string") [lot, lots] = [offset * lots + lot, +weight * lots];
    const text = typeof output === "string" ? output : charOf(output, offset);
    gathered += [...text].length;
    walker.arcs.push([walker.state, index]);
    Object.assign(walker, { text: walker.text + text, state: target, low: 0n, bits: -1 });
  }
}

function newSeed() {
  return Math.floor(Math.random() * 2 ** 53);
}

/**
 * Walks without end: each one's text, and the arcs that it took.
 * @param {number | bigint} seed
 * @returns {Generator<Walk, never>}
 */
export function* walks(seed = newSeed()) {
  const key = mix(BigInt(seed));
  for (let block = 0n; ; block++) {
    let word = 0n;
    for (let used = 0; used < BLOCK; ) {
      /** @type {Walker} */
      const walker = { text: "", arcs: [], state: 0, low: 0n, bits: -1 };
      do {
        if (used > LONGEST_WALK) throw new RangeError("a walk went on too long");
        const count = (block << 32n) + BigInt(used >> 3) + 1n;
        word = used++ % 8 ? word >> 8n : mix(key + count * 0x9e3779b97f4a7c15n);
        advance(walker, Number(word & 255n));
      } while (STATES[walker.state]?.length);
      yield { text: walker.text, arcs: walker.arcs };
    }
  }
}

/**
 * @param {number} count
 * @param {number | bigint} seed
 */
export function sample(count = 1, seed = newSeed()) {
  const source = walks(seed);
  return Array.from({ length: count }, () => source.next().value.text);
}

/**
 * The chance of a string, summed over the paths that spell it, as a floating-point number.
 * @param {string} text
 */
export function probability(text) {
  const chars = [...text];
  const masses = Array.from({ length: chars.length + 1 }, () => new Map());
  let ended = 0;
  masses[0]?.set(0, 1);
  masses.forEach((here, place) => {
    const negligible = 1e-18 * Math.min(...here.values()); // ends the rounds of an empty cycle
    // A Map's loop also visits what is added during it, which follows the empty arcs.
    for (const [state, mass] of here) {
      here.delete(state);
      const total = Number(ENDS[state]?.at(-1) ?? 0);
      if (!total && place === chars.length) ended += mass;
      for (const [weight, output, target] of mass > negligible ? (STATES[state] ?? []) : []) {
        const isText = typeof output === "string";
        const length = isText ? [...output].length : 1;
        const next = chars.slice(place, place + length).join("");
        const code = next.codePointAt(0) ?? -1;
        if (
          isText ? next !== output : !((SETS[output] ?? []).filter((b) => b <= code).length % 2)
        ) {
          continue;
        }
        const there = masses[place + length];
        there?.set(target, (there.get(target) ?? 0) + (mass * (isText ? +weight : 1)) / total);
      }
    }
  });
  return ended;
}
