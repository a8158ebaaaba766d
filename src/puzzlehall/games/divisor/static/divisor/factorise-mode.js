// How the page shows Factorise. It never shows a prime that is still to be caught.

import { divided, Factorise } from "./factorise.js";
import { byId, cubeOf, given, made, worded } from "./setup.js";

/** @import {FactoriseWorld, Plan} from "./factorise.js" */

/**
 * The items of a factor tree, as in calm/tree.html.
 * @param {number[]} numbers
 * @param {number[]} primes in the order in which they were caught
 * @returns {HTMLElement[]}
 */
function treeOf(numbers, [prime, ...later]) {
  const node = made("b", "", numbers.join(", "));
  if (!prime) return [made("li", "", node)];
  const branch = made("li", "", node, made("span", "unseen", "÷"), cubeOf(prime));
  return [branch, ...treeOf(divided(numbers, prime), later)];
}

/**
 * @param {Plan} plan
 * @returns {import("./mode.js").Mode<FactoriseWorld>}
 */
export function factoriseMode(plan) {
  const { words, settings, seed } = given;
  /** @type {(numbers: number[]) => string} */
  const named = ([a = 1, b]) => (b ? worded(words.pair, { a, b }) : `${a}`);
  return {
    newGame: () => new Factorise(settings, seed, plan),
    handInAfter: "finished",
    isCoached: true,
    sign: "÷",

    lineOn({ left }, what, prime) {
      const unfinished = left.filter((number) => number > 1);
      if (what !== "wrong") return worded(words.goal, { left: named(unfinished) });
      const divisions = unfinished
        .filter((number) => number % prime)
        .map((number) => worded(words.remainder, { number, prime, remainder: number % prime }));
      return `${divisions.join(" ")}\n${words.rules[prime]}`;
    },

    showGoal({ solved, found, last, rest, slips }) {
      // A finished tree stays up during the rest that follows it.
      const showsLast =
        solved.length === plan.numbers.length || (rest > 0 && !found.length && !slips);
      const index = solved.length - Number(showsLast);
      byId("number").textContent = words.names[index];
      byId("progress").textContent = worded(words.progress, {
        n: index + 1,
        size: plan.numbers.length,
      });
      const tree = byId("tree");
      tree.replaceChildren(...treeOf(plan.numbers[index] ?? [], showsLast ? last : found));
      tree.scrollLeft = tree.scrollWidth;
    },

    playerOf: ({ left }) => ({ numbers: left, stripes: [], backdrop: left.join(", ") }),
    solutionOf: ({ solved, last }) => ({ text: words.solutions[solved.length - 1], primes: last }),
  };
}
