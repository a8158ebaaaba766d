// The replay's page, where any cube's life can be followed.

import { find } from "../site/dom.js";
import { Metronome } from "./metronome.js";
import { mode } from "./mode.js";
import { Panel } from "./panel.js";
import { Scene } from "./scene.js";
import { byId, given, worded } from "./setup.js";
import { T } from "./world.js";

/** @typedef {{name: string, born: number, lines: string[]}} Life */

const { words, settings } = given;
const keys = given.inputs.flatMap(([held = 0, ticks = 0]) => Array(ticks).fill(held));
const field = find(document, "#field", HTMLCanvasElement);
const [seek, follow] = [
  find(document, "#seek", HTMLInputElement),
  find(document, "#follow", HTMLSelectElement),
];
const [scene, panel, metronome] = [
  new Scene(field, given.look),
  new Panel(),
  new Metronome(T.second),
];
const lives = allLives();
let game = mode.newGame();
let [running, followed, endedAt] = [true, 0, 0];

/** @param {number} ticks */
function timeOf(ticks) {
  const seconds = Math.floor(ticks / T.second);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** By id. After an undo an id is used again, so it may have several lives. */
function allLives() {
  /** @type {Map<number, Life[]>} */
  const found = new Map();
  const run = mode.newGame();
  /** @type {(id: number, line: string) => void} */
  const record = (id, line) => {
    found
      .get(id)
      ?.at(-1)
      ?.lines.push(`${timeOf(run.ticks)} ${line}`);
  };
  const begin = (/** @type {import("./world.js").Cube} */ cube) => {
    const name = `${cube.id}: ${worded(words.kinds[cube.kind], { n: cube.number })}`;
    found.set(cube.id, [...(found.get(cube.id) ?? []), { name, born: run.ticks, lines: [] }]);
    record(cube.id, words.whys[cube.why]);
  };
  run.world.cubes.forEach(begin);
  for (const held of keys) {
    const falling = [...run.world.cubes];
    run.step(held);
    const { events, cubes } = run.world;
    const other = events.find(([what]) => what === "joined")?.[1];
    for (const [what, id, , , n] of events) {
      if (what === "sent") cubes.filter((cube) => cube.id === id).forEach(begin);
      else if (what === "undo") for (const cube of falling) record(cube.id, words.fates.undo);
      else if (what in words.fates) record(id, worded(words.fates[what], { n, other }));
    }
  }
  return found;
}

/** @param {number} id */
function lifeOf(id) {
  return lives
    .get(id)
    ?.filter((life) => life.born <= game.ticks)
    .at(-1);
}

/** Offers the cubes that are falling now. */
function listCubes() {
  const ids = [...new Set([followed, ...game.world.cubes.map((cube) => cube.id)])];
  follow.replaceChildren(...ids.map((id) => new Option(lifeOf(id)?.name ?? "–", `${id}`)));
}

/** @param {number} id */
function followCube(id) {
  followed = id;
  const lines = lifeOf(id)?.lines ?? [];
  byId("life").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

/** @param {boolean} on */
function run(on) {
  running = on;
  byId("pause").textContent = byId("pause").dataset[on ? "pause" : "play"] ?? "";
  metronome.start(performance.now());
  listCubes();
}

function frame() {
  const now = performance.now();
  for (const _time of running ? metronome.due(now) : []) {
    if (game.ticks === keys.length) break;
    scene.step(game, keys[game.ticks]);
    panel.show(game.world);
    seek.value = `${game.ticks}`;
  }
  if (running && game.ticks === keys.length) run(false);
  const ending = words.endings[game.world.status];
  endedAt = ending ? endedAt || now : 0;
  const fraction = running ? metronome.fraction(now) : 1;
  scene.draw(game.world, {
    fraction,
    followed,
    ending,
    endedFor: endedAt && now - endedAt,
    timed: settings.timed,
  });
  requestAnimationFrame(frame);
}

seek.max = `${keys.length}`;
seek.addEventListener("input", () => {
  if (seek.valueAsNumber < game.ticks) game = mode.newGame();
  while (game.ticks < seek.valueAsNumber - 1) game.step(keys[game.ticks]);
  if (game.ticks < seek.valueAsNumber) scene.step(game, keys[game.ticks]);
  panel.show(game.world);
  listCubes();
});
byId("pause").addEventListener("click", () => {
  if (game.ticks === keys.length) game = mode.newGame(); // At the end, Play starts again.
  run(!running);
});
follow.addEventListener("focus", () => run(false));
follow.addEventListener("change", () => followCube(Number(follow.value)));
field.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  // Without container units, the canvas's box may be taller than its picture.
  const margin = (field.clientHeight - (field.clientWidth * field.height) / field.width) / 2;
  const [x = 0, y = 0] = [offsetX, offsetY - margin].map(
    (at) => (at / field.clientWidth) * T.width - T.size / 2,
  );
  const away = (/** @type {{x: number, y: number}} */ cube) => Math.hypot(cube.x - x, cube.y - y);
  const [nearest] = [...game.world.cubes].sort((one, other) => away(one) - away(other));
  if (nearest && away(nearest) < 2 * T.size) followCube(nearest.id);
  listCubes();
});

panel.show(game.world);
run(true);
requestAnimationFrame(frame);
