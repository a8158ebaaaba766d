// A calm round's page. It posts each prime, and swaps in the parts of the page that have changed,
// so that the focus stays where it is and a screen reader hears one line.

import { find, hit, parse } from "../site/dom.js";
import { bodyOf, send, unreachableNotice } from "../site/send.js";

const round = find(document, "#round", HTMLElement);
const typed = find(round, "#typed", HTMLInputElement);
/** @type {URLSearchParams[]} the move that is on its way, and any that were made meanwhile */
let moves = [];

/** @type {(root: ParentNode) => string} */
const numberIn = (root) => find(root, "[name=number]", HTMLInputElement).value;

/** @param {Element} fresh the round as the hall now has it */
function show(fresh) {
  for (const part of fresh.querySelectorAll("[data-swapped]")) {
    find(round, `#${part.id}`, HTMLElement).replaceChildren(...part.childNodes);
  }
  for (const field of round.querySelectorAll("input")) {
    if (field.name === "number") field.value = numberIn(fresh);
  }
  for (const button of fresh.querySelectorAll("[aria-disabled]")) {
    const isTried = button.getAttribute("aria-disabled") ?? "";
    find(round, `#${button.id}`, HTMLElement).setAttribute("aria-disabled", isTried);
  }
  const said = round.querySelector("#feedback")?.textContent ?? "";
  find(document, "#announcer", HTMLElement).textContent = said.replace(/[✓✗\s]+/g, " ").trim();
}

/**
 * Makes a move, and says whether the next one still means what it did when it was pressed.
 * @param {URLSearchParams} move
 */
async function make(move) {
  move.set("number", numberIn(round));
  document.querySelector(".toast")?.remove();
  const answer = await send(location.href, move);
  if (!answer) {
    round.append(unreachableNotice("toast"));
    return false;
  }
  const fresh = parse(answer.text).querySelector("#round");
  if (!fresh) {
    location.reload(); // The round is over, and the page itself will say how.
    return false;
  }
  show(fresh);
  return fresh.hasAttribute("data-goes-on");
}

round.addEventListener("submit", async (event) => {
  if (!(event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  const isBusy = moves.push(bodyOf(event.target, event.submitter)) > 1;
  typed.value = "";
  if (isBusy) return;
  for (let move = moves[0]; move; move = moves[0]) moves = (await make(move)) ? moves.slice(1) : [];
});

// A digit goes to the field from anywhere on the page.
document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (/^\d$/.test(event.key) && !isShortcut && !hit(event, "input")) typed.focus();
});
