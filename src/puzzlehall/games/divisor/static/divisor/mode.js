// Chooses the page's mode: its rules, and all that it shows differently from the other.

import { classicMode } from "./classic-mode.js";
import { factoriseMode } from "./factorise-mode.js";
import { given } from "./setup.js";

/**
 * @template World
 * @typedef {object} Mode
 * @property {() => import("./rules.js").Game} newGame
 * @property {string} handInAfter the event after which the hall is sent the game so far
 * @property {boolean} isCoached whether everyone sees `lineOn`, and not just a screen reader
 * @property {string} sign what goes before the number that rises from a good catch
 * @property {(world: World, what: string, n: number) => string} lineOn what has just happened
 * @property {(world: World) => void} showGoal fills the mode's own part of the panel
 * @property {(world: World) => {numbers: number[], stripes: number[], backdrop: string}} playerOf
 * @property {(world: World) => {text: string, primes: number[]}} solutionOf the last finished play
 */

/** @type {Mode<any>} */
export const mode = given.plan ? factoriseMode(given.plan) : classicMode();
