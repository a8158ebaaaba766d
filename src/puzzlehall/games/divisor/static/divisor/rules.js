// The twin of divisor/rules.py, which is the authority. Tests compare them on every tick.

import { Stream } from "./chance.js";
import { nextCube } from "./supervisor.js";
import {
  div,
  factorsOf,
  has,
  KEYS,
  NUMBERS,
  newCube,
  newWorld,
  note,
  pick,
  starsFor,
  T,
  xOf,
} from "./world.js";

/** @import {Cube, Settings, World} from "./world.js" */

export class Game {
  /** @type {World[]} */
  #past = [];
  #streams;

  /**
   * @param {Settings} settings
   * @param {number} seed
   * @param {World} [world] from a subclass, which calls `start` once it is ready
   */
  constructor(settings, seed, world) {
    this.settings = settings;
    this.world = world ?? newWorld(settings.mode === "journey" ? settings.level : 0);
    this.ticks = 0;
    this.undos = T.undos;
    const stream = (/** @type {string} */ purpose) => new Stream(seed, purpose);
    this.#streams = {
      numbers: stream("numbers"),
      cubes: stream("cubes"),
      shakes: stream("shakes"),
    };
    if (!world) this.start();
  }

  start() {
    this.beginPlay();
    for (let tick = 0; tick < T.headStart; tick++) this.#fall();
  }

  /** @param {number} keys */
  step(keys) {
    const { world } = this;
    world.events = [];
    if (this.ticks % T.undoEvery === 0 && has(world, "undo")) {
      this.#past = [...this.#past.slice(1 - T.undoDepth * T.undos), copyOf(world)];
    }
    this.ticks += 1;
    if (keys & KEYS.undo && this.undos && this.#past.length) {
      this.#past = this.#past.slice(0, Math.max(1, this.#past.length + 1 - T.undoDepth));
      [this.world, this.undos] = [copyOf(this.#past.at(-1) ?? world), this.undos - 1];
      this.world.events = [["undo", 0, this.world.x, T.floor, 0]];
    } else if (keys & KEYS.quit) world.status = "quit";
    else this.advance(keys);
    if (this.ticks >= T.longest && this.world.status === "playing") this.world.status = "complete";
  }

  /** @param {number} keys */
  advance(keys) {
    const { world } = this;
    const stride = T.stride * (Math.sign(keys & KEYS.right) - Math.sign(keys & KEYS.left));
    world.x = onField(world.x + stride);
    world.quake = Math.max(0, world.quake - 1);
    if (keys & KEYS.shake && world.charge === T.charge) this.#shake();
    for (let turns = keys & KEYS.hurry && has(world, "hurry") ? 2 : 1; turns; turns--) {
      this.#fall();
      this.#catch();
    }
    if (world.rest) world.rest -= 1;
    else if (this.settings.timed && world.status === "playing" && !--world.clock) {
      world.status = "timeout";
    }
  }

  /** @param {keyof World["drawn"]} purpose */
  draws(purpose) {
    const [stream, { drawn }] = [this.#streams[purpose], this.world];
    return (/** @type {number} */ limit) => {
      stream.drawn = drawn[purpose];
      const number = stream.below(limit);
      drawn[purpose] = stream.drawn;
      return number;
    };
  }

  beginPlay() {
    const { world } = this;
    const level = T.levels[world.level - 1];
    if (level) world.pace = level.pace;
    else if (world.solved.length && world.solved.length % T.playsPerPace === 0) {
      world.pace = Math.min(div(world.pace * 11, 10), T.fastest);
    }
    const isNew = level && world.level <= 4;
    const numbers = NUMBERS.filter(
      (number) => number !== world.number && (!isNew || factorsOf(number).at(-1) === level.prime),
    );
    world.number =
      this.settings.numbers[world.solved.length] ?? pick(numbers, this.draws("numbers"));
    Object.assign(world, { needs: [1, ...factorsOf(world.number)], clock: T.clock, slips: 0 });
  }

  #fall() {
    const { world } = this;
    world.since += 1;
    if (!world.wait) this.supply();
    world.wait -= 1;
    for (const cube of [...world.cubes]) {
      cube.y += cube.speed;
      cube.age += 1;
      if (cube.dx || cube.shape === "dart") steer(cube);
      if (cube.other && cube.age % T.flip === 0) {
        [cube.number, cube.other] = [cube.other, cube.number];
        note(world, "flipped", cube);
      }
      if (cube.fuse) this.#burn(cube);
      if (cube.prey && this.#merged(cube)) remove(world.cubes, cube);
      else if (cube.y >= T.height) {
        note(world, "missed", cube);
        remove(world.cubes, cube);
      }
    }
  }

  supply() {
    const { world } = this;
    this.send(nextCube(world, this.draws("cubes"), this.settings.supervised));
    world.wait = T.levels[world.level - 1]?.every ?? T.every;
  }

  /** @param {Cube} cube */
  send(cube) {
    this.world.sent = cube.id;
    this.world.cubes.push(cube);
    note(this.world, "sent", cube);
  }

  /** @param {Cube} shooter */
  #burn(shooter) {
    const { world } = this;
    shooter.fuse -= 1;
    if (shooter.fuse === T.warning) {
      shooter.aim = world.x;
      note(world, "warned", shooter);
    } else if (!shooter.fuse) {
      const { x, y, aim } = shooter;
      const ticks = Math.max(1, div(Math.max(0, T.floor - y), T.bolt));
      const bolt = newCube({
        id: world.sent + 1,
        kind: "bolt",
        why: "fired",
        number: 0,
        x,
        y,
        speed: T.bolt,
      });
      bolt.dx = div(Math.abs(aim - x), ticks) * Math.sign(aim - x);
      note(world, "fired", shooter);
      this.send(bolt);
      shooter.aim = -1;
    }
  }

  /** @param {Cube} chaser */
  #merged(chaser) {
    const { world } = this;
    const prey = world.cubes.find((cube) => cube.id === chaser.prey);
    if (!prey) {
      chaser.prey = 0;
      return false;
    }
    chaser.x = prey.x;
    if (chaser.y < prey.y) return false;
    prey.number += chaser.number;
    note(world, "joined", chaser, prey.id);
    note(world, "merged", prey);
    return true;
  }

  #shake() {
    const [{ world }, below] = [this, this.draws("shakes")];
    Object.assign(world, { charge: 0, quake: T.quake, shakes: world.shakes + 1 });
    world.events.push(["shake", 0, world.x, T.floor, 0]);
    const columns = Array.from({ length: T.columns }, (_, column) => xOf(column));
    const clear = columns.filter((x) => Math.abs(x - world.x) >= 2 * T.size);
    for (const cube of world.cubes) {
      cube.x = world.needs.includes(cube.number) && below(2) ? world.x : pick(clear, below);
      note(world, "shaken", cube);
    }
  }

  #catch() {
    const { world } = this;
    const touching = world.cubes.filter(
      (cube) => Math.abs(cube.y - T.floor) < T.size && Math.abs(cube.x - world.x) < T.size,
    );
    for (const cube of touching) {
      if (world.rest || world.status !== "playing") return;
      remove(world.cubes, cube);
      this.take(cube);
    }
  }

  /** @param {Cube} cube */
  take(cube) {
    const { world } = this;
    if (cube.kind === "star") {
      world.stars = Math.min(world.stars + 1, T.stars);
      note(world, "star", cube);
    } else if (cube.kind !== "number") this.hurt(cube, cube.kind, cube.kind === "hazard" ? 2 : 1);
    else if (world.needs.includes(cube.number)) {
      remove(world.needs, cube.number);
      world.score += cube.number;
      world.charge = Math.min(world.charge + Number(has(world, "shake")), T.charge);
      note(world, "needed", cube);
      if (!world.needs.length) this.finishPlay();
    } else {
      world.mistakes.push([world.number, cube.number]);
      if (world.number % cube.number) return this.hurt(cube, "wrong", 1);
      world.score -= cube.number;
      world.slips += 1;
      note(world, "spare", cube);
    }
  }

  /**
   * @param {Cube} cube
   * @param {string} how
   * @param {number} stars
   */
  hurt(cube, how, stars) {
    const { world } = this;
    world.stars = Math.max(0, world.stars - stars);
    world.slips += 1;
    world.form = Math.max(world.form - 1, -T.form);
    note(world, how, cube);
    if (!world.stars) world.status = "over";
  }

  finishPlay() {
    const { world } = this;
    const plays = world.solved.push(world.number);
    world.events.push(["finished", 0, world.x, T.floor, world.number]);
    world.faults += world.slips;
    if (!world.slips) {
      world.flawless += 1;
      world.form = Math.min(world.form + 1, T.form);
    }
    if (!has(world, "star")) world.stars = Math.min(world.stars + 1, T.stars);
    const isCleared = world.level > 0 && plays % T.playsPerLevel === 0;
    if (isCleared) {
      world.mastery.push(starsFor(world.faults));
      world.faults = 0;
      world.events.push(["cleared", 0, world.x, T.floor, world.level]);
    }
    if (plays === this.settings.numbers.length || (isCleared && world.level === T.levels.length)) {
      world.status = "complete";
      return;
    }
    world.level += Number(isCleared);
    world.rest = T.rest;
    this.beginPlay();
  }
}

/** @param {number} x */
function onField(x) {
  return Math.max(0, Math.min(x, T.width - T.size));
}

/** @param {Cube} cube */
function steer(cube) {
  if (cube.shape === "dart") cube.speed += T.plunge;
  cube.x += cube.dx;
  const turns = cube.shape === "diamond" && cube.age % T.sway === 0;
  if (turns || cube.x !== onField(cube.x)) [cube.x, cube.dx] = [onField(cube.x), -cube.dx];
}

/** @type {<Item>(items: Item[], item: Item) => void} */
export const remove = (items, item) => {
  items.splice(items.indexOf(item), 1);
};

/** @type {(world: World) => World} */
const copyOf = (world) => JSON.parse(JSON.stringify(world));
