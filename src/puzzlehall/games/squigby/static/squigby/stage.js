// The spelling that changes. It comes from the module that the library exports, as anyone's can.

import { find } from "../site/dom.js";

const EVERY_MILLIS = 5000;

const stage = find(document, "#stage", HTMLElement);
const pause = find(stage, "#pause", HTMLButtonElement);
/** @type {typeof import("../../../../strings/exports/sampler.js")} */
const machine = await import(stage.dataset.machine ?? "");
const walks = machine.walks();
let timer = 0;

function spell() {
  const { text, arcs } = walks.next().value;
  const number = Math.round(1 / machine.probability(text)).toLocaleString(
    document.documentElement.lang,
  );
  const odds = stage.dataset.odds?.replace("{number}", number) ?? "";
  const spelling = find(stage, "#spelling", HTMLElement);
  const fresh = Object.assign(document.createElement("span"), { textContent: text });
  spelling.replaceChildren(fresh);
  // Letters differ in width, and readers in text size, so only measuring shows what fits.
  fresh.style.setProperty(
    "--fit",
    `${Math.min(1, (0.96 * spelling.clientWidth) / fresh.offsetWidth)}`,
  );
  find(stage, "#odds", HTMLElement).textContent = odds;
  const taken = new Set(arcs.map((arc) => arc.join(".")));
  for (const arc of document.querySelectorAll("#machine .arc")) {
    arc.classList.toggle("lit", taken.has(arc.getAttribute("data-arc") ?? ""));
  }
  return `${text} ${odds}`;
}

/** @param {boolean} running */
function run(running) {
  clearInterval(timer);
  timer = running ? setInterval(spell, EVERY_MILLIS) : 0;
  pause.textContent = stage.dataset[running ? "pause" : "resume"] ?? "";
}

pause.addEventListener("click", () => run(!timer));

// Only a spelling that was asked for is read out: one every five seconds would drown the page.
find(stage, "#next", HTMLElement).addEventListener("click", () => {
  find(stage, "#said", HTMLElement).textContent = spell();
  run(Boolean(timer));
});

const popOut = stage.querySelector("a#pop-out");
popOut?.addEventListener("click", (event) => {
  const address = popOut.getAttribute("href") ?? "";
  if (window.open(address, "squigby", "popup,width=440,height=220")) event.preventDefault();
});

spell();
run(true);
