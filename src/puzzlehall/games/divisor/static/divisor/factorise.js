// The twin of divisor/factorise/rules.py, which is the authority. The page is given the plan.

import { Game, remove } from "./rules.js";
import { clearest } from "./supervisor.js";
import { div, newCube, newWorld, note, starsFor, T } from "./world.js";

/** @import {Cube, Settings} from "./world.js" */
/** @typedef {{numbers: number[][], needs: number[][], primes: number[], speed: number, speed_per_form: number, every: number, respite: number, bonus: number}} Plan */
/** @typedef {ReturnType<typeof newFactoriseWorld>} FactoriseWorld */

/** @type {(left: number[], prime: number) => number[]} */
export const divided = (left, prime) => left.map((each) => (each % prime ? each : each / prime));

/** @type {(numbers: number[]) => number} */
const productOf = (numbers) => numbers.reduce((a, b) => a * b, 1);

function newFactoriseWorld() {
  const none = () => /** @type {number[]} */ ([]);
  return { ...newWorld(0), left: none(), found: none(), last: none(), bag: none(), spent: none() };
}

export class Factorise extends Game {
  /**
   * @param {Settings} settings
   * @param {number} seed
   * @param {Plan} plan
   */
  constructor(settings, seed, plan) {
    const world = newFactoriseWorld();
    super(settings, seed, world);
    this.world = world; // This gives it the fuller type.
    this.plan = plan;
    this.start();
  }

  /** @param {number} keys */
  advance(keys) {
    const { spent, rest } = this.world;
    spent.push((spent.pop() ?? 0) + Number(!rest));
    super.advance(keys);
  }

  beginPlay() {
    const { world, plan } = this;
    world.left = plan.numbers[world.solved.length] ?? [];
    world.needs = [...(plan.needs[world.solved.length] ?? [])];
    Object.assign(world, { number: productOf(world.needs), found: [], clock: T.clock, slips: 0 });
    world.spent.push(0);
  }

  supply() {
    const [{ world, plan }, below] = [this, this.draws("cubes")];
    if (!world.bag.length) world.bag = [...plan.primes];
    const [number = 0] = world.bag.splice(below(world.bag.length), 1);
    const [id, speed] = [world.sent + 1, plan.speed + plan.speed_per_form * world.form];
    const cube = newCube({ id, kind: "number", why: "turn", number, x: 0, y: -T.size, speed });
    cube.x = clearest(world, cube, below);
    this.send(cube);
    world.wait = plan.every;
  }

  /** @param {Cube} cube */
  take(cube) {
    const [{ world }, prime] = [this, cube.number];
    if (!world.needs.includes(prime)) {
      world.mistakes.push([world.solved.length, prime]);
      world.rest = this.plan.respite;
      return this.hurt(cube, "wrong", 1);
    }
    remove(world.needs, prime);
    world.found.push(prime);
    [world.left, world.number] = [divided(world.left, prime), div(world.number, prime)];
    [world.score, world.clock] = [world.score + prime, T.clock];
    note(world, "needed", cube);
    if (!world.needs.length) this.finishPlay();
  }

  finishPlay() {
    const { world, plan } = this;
    world.last = world.found;
    world.solved.push(productOf(world.found));
    world.events.push(["finished", 0, world.x, T.floor, productOf(world.found)]);
    world.stars = Math.min(world.stars + 1, T.stars);
    if (!world.slips) {
      [world.flawless, world.form] = [world.flawless + 1, Math.min(world.form + 1, T.form)];
      world.score += plan.bonus;
    }
    if (world.solved.length === plan.numbers.length) {
      world.mastery.push(starsFor(world.mistakes.length));
      world.status = "complete";
    } else {
      world.rest = plan.respite;
      this.beginPlay();
    }
  }
}
