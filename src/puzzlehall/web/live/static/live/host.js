// The host's screen, which is made to be projected.

import { find, partOf } from "../site/dom.js";
import { shelf } from "../site/shelf.js";
import { playTune, wakeSound } from "../site/tunes.js";
import { greet, postForms } from "./room.js";
import { Screen } from "./screen.js";

const STORED = "puzzlehall live sound";
const SMALLEST_FIT = 0.4;
/** @type {Record<string, import("../site/tunes.js").Tune>} */
const TUNES = {
  arrival: ["sine", 12, 19],
  asking: ["triangle", 7, 12, 16],
  tick: ["square", 19],
  reveal: ["triangle", 12, 16, 19, 24],
  podium: ["triangle", 7, 7, 7, 12, 16, 12, 16, 19, 24],
};

const screen = new Screen();
const { root, clock } = screen;
const sound = find(document, "#sound", HTMLElement);
const players = find(document, "#players", HTMLDialogElement);

/** @param {string} name */
function play(name) {
  const tune = TUNES[name];
  if (tune && shelf[STORED] === "true") playTune(tune, name === "podium" ? 0.16 : 0.09);
}

/** Nobody can scroll a projector, so whatever is too large for its box is made smaller. */
function fit() {
  for (const box of root.querySelectorAll("[data-fits]")) {
    if (!(box instanceof HTMLElement)) continue;
    for (let size = 1; size >= SMALLEST_FIT; size -= 0.05) {
      box.style.setProperty("font-size", `${size}em`);
      if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) break;
    }
  }
}

async function listPlayers() {
  const seats = await partOf(players.dataset.url ?? "", "#seats");
  const focused = document.activeElement?.id ?? "";
  if (seats) find(players, "#seats", HTMLElement).replaceWith(seats);
  document.getElementById(focused)?.focus();
}

screen.addEventListener("new", () => {
  greet(root);
  play(root.firstElementChild?.getAttribute("data-phase") ?? "");
});
screen.addEventListener("shown", () => {
  fit();
  if (root.querySelector(".arriving:not(.greeted)")) play("arrival");
  for (const each of root.querySelectorAll(".arriving")) each.classList.add("greeted");
});
clock.addEventListener("second", () => {
  root.classList.toggle("is-time-up", !clock.left);
  if (clock.left && clock.left <= 5) play("tick");
});
window.addEventListener("resize", fit);
root.addEventListener("load", fit, true); // A picture has no size until then.

sound.setAttribute("aria-pressed", shelf[STORED] ?? "false");
sound.addEventListener("click", () => {
  shelf[STORED] = `${shelf[STORED] !== "true"}`;
  sound.setAttribute("aria-pressed", shelf[STORED]);
  wakeSound();
  play("arrival");
});
document.addEventListener("click", () => shelf[STORED] === "true" && wakeSound());

// A presenter's remote control sends these keys.
document.addEventListener("keydown", (event) => {
  const isFree = !document.querySelector("dialog[open], select:focus");
  if (isFree && ["PageDown", "ArrowRight"].includes(event.key))
    document.getElementById("next")?.click();
});

find(document, "#open-players", HTMLElement).addEventListener("click", listPlayers);

postForms((form, message) => {
  find(document, "#lost", HTMLElement).hidden = Boolean(message);
  if (players.contains(form)) listPlayers();
  else form.closest("dialog")?.close();
  if (message) screen.show(message);
});

screen.start();
