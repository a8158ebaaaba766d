// How the page shows Classic and Journey, in which the player is told which cubes to catch.

import { Game } from "./rules.js";
import { byId, cubeOf, given, made, worded } from "./setup.js";
import { factorsOf } from "./world.js";

/** @returns {import("./mode.js").Mode<import("./world.js").World>} */
export function classicMode() {
  const { words, settings, seed } = given;
  const isTutorial = settings.pace === "tutorial";
  return {
    newGame: () => new Game(settings, seed),
    // A teacher's run is handed in after each number, and a journey after each level.
    handInAfter: given.isWork ? "finished" : "cleared",
    isCoached: isTutorial,
    sign: "+",

    lineOn(world, what, n) {
      const values = { ...world, needs: world.needs.join(", "), n };
      return worded(isTutorial ? words.coach[what] : words.needs, values);
    },

    showGoal({ number, needs }) {
      byId("number").textContent = `${number}`;
      const items = [...new Set(needs)].map((need) => {
        const count = needs.filter((each) => each === need).length;
        return made("span", "", cubeOf(need), count > 1 ? `×${count}` : "");
      });
      byId("needs").replaceChildren(...items);
    },

    playerOf: ({ number, needs }) => ({ numbers: [number], stripes: needs, backdrop: "" }),

    solutionOf({ solved }) {
      const number = solved.at(-1) ?? 1;
      const primes = factorsOf(number);
      return {
        text: `${number} = ${primes.length > 1 ? "" : "1 × "}${primes.join(" × ")}`,
        primes,
      };
    },
  };
}
