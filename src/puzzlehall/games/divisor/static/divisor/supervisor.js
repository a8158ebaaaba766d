// The twin of divisor/supervisor.py, which gives the reasons.

import { div, FACES, has, newCube, pick, T, xOf } from "./world.js";

/** @import {Cube, World} from "./world.js" */
/** @typedef {(limit: number) => number} Below */

const SHAPES = ["diamond", "ball", "dart"];
const APART = 5;
const CROWDED = 40;

/** @type {(world: World, below: Below, supervised: boolean) => Cube} */
export const nextCube = (world, below, supervised) => {
  if (!world.level) return fresh(world, "number", "chance", pick(FACES, below), lane(world, below));
  const wanted = supervised ? shortOf(world) : [];
  if (wanted.length) {
    const cube = fresh(world, "number", "needed", pick(wanted, below), 0);
    cube.x = clearest(world, cube, below);
    world.since = 0;
    return cube;
  }
  const chaser = supervised && surprise(world, below);
  if (chaser) return chaser;
  const cube = filler(world, below, supervised);
  if (supervised && world.form <= 0 && blocks(world, cube)) cube.x = clearest(world, cube, below);
  return cube;
};

/** @type {(world: World, kind: string, why: string, number: number, x: number) => Cube} */
const fresh = (world, kind, why, number, x) => {
  const speed = div((T.speed + T.speedPerUnit * number) * world.pace, 1000);
  return newCube({ id: world.sent + 1, kind, why, number, x, y: -T.size, speed });
};

/** @type {(world: World, below: Below) => number} */
const lane = (world, below) => {
  const taken = world.cubes.slice(-APART).map((cube) => cube.x);
  const columns = Array.from({ length: T.columns }, (_, column) => xOf(column));
  return pick(
    columns.filter((x) => !taken.includes(x)),
    below,
  );
};

/** @type {(cube: Cube) => number} */
const landing = (cube) => div(Math.max(0, T.floor - cube.y), cube.speed);

/** @type {(world: World) => number[]} */
const shortOf = (world) => {
  const late = world.clock <= div(T.clock, 2);
  if (world.since < T.supplyEvery + T.supplyPerForm * world.form && !late) return [];
  const coming = world.cubes
    .filter((cube) => cube.kind === "number" && !cube.other && !cube.prey && cube.y < T.floor)
    .filter((cube) => world.rest < landing(cube) && landing(cube) < world.rest + world.clock)
    .map((cube) => cube.number);
  /** @type {(numbers: number[], number: number) => number} */
  const count = (numbers, number) => numbers.filter((each) => each === number).length;
  const spare = Number(world.form < 0 || late);
  const short = world.needs.filter((n) => count(coming, n) < count(world.needs, n) + spare);
  const absent = short.filter((number) => !coming.includes(number));
  return absent.length ? absent : short;
};

/** @type {(one: Cube, other: Cube) => number} */
const gap = (one, other) =>
  Math.abs(landing(one) - landing(other)) < CROWDED ? Math.abs(one.x - other.x) : T.width;

/** @type {(world: World, cube: Cube) => boolean} */
const blocks = (world, cube) =>
  world.cubes.some((each) => each.why === "needed" && gap(cube, each) < 2 * T.size);

/** @type {(world: World, cube: Cube, below: Below) => number} */
export const clearest = (world, cube, below) => {
  let [best, most] = [0, -1];
  for (let tries = 0; tries < 3; tries++) {
    cube.x = lane(world, below);
    const room = Math.min(T.width, ...world.cubes.map((each) => gap(cube, each)));
    if (room > most) [best, most] = [cube.x, room];
  }
  return best;
};

/** @type {(world: World, below: Below) => Cube | null} */
const surprise = (world, below) => {
  if (!has(world, "surprise") || world.clock < div(T.clock, 2) || world.form < 0) return null;
  if (world.cubes.some((cube) => cube.prey)) return null;
  for (const prey of world.cubes) {
    const addends = FACES.filter((face) => FACES.includes(prey.number + face));
    const isWanted = prey.why === "needed" && world.needs.includes(prey.number);
    if (isWanted && addends.length && 2 * T.size < prey.y && prey.y < div(T.height, 4)) {
      if (below(100) >= T.odds.surprise) return null;
      const cube = fresh(world, "number", "surprise", pick(addends, below), 0);
      return Object.assign(cube, { x: prey.x, speed: 3 * prey.speed, prey: prey.id });
    }
  }
  return null;
};

/** @type {(world: World, below: Below, supervised: boolean) => Cube} */
const filler = (world, below, supervised) => {
  /** @type {(feature: string, percent: number) => boolean} */
  const happens = (feature, percent) => has(world, feature) && below(100) < percent;
  const x = lane(world, below);
  if (happens("star", T.odds.star * (T.stars - world.stars))) {
    return fresh(world, "star", "help", 0, x);
  }
  if (happens("hazard", T.odds.hazard + world.form)) {
    return fresh(world, "hazard", "challenge", 0, x);
  }
  const last = supervised ? world.cubes.at(-1)?.number : 0;
  const known = FACES.slice(0, FACES.indexOf(T.levels[world.level - 1]?.prime ?? 7) + 2);
  const faces = known.filter((face) => face !== last);
  const cube = fresh(world, "number", "variety", pick(faces, below), x);
  if (happens("two-faced", T.odds["two-faced"])) {
    const others = faces.filter((face) => face !== cube.number);
    Object.assign(cube, { other: pick(others, below), why: "challenge" });
  } else if (happens("shooter", T.odds.shooter + Number(world.form > 0))) {
    Object.assign(cube, { fuse: 2 * T.warning, why: "challenge" });
  } else if (happens("diamond", T.odds.shaped)) {
    const shapes = SHAPES.filter((shape) => has(world, shape));
    cube.shape = pick(shapes, below);
    if (cube.shape === "dart") cube.speed = div(cube.speed, 2);
    else cube.dx = below(2) ? T.drift : -T.drift;
  }
  return cube;
};
