// The picker's page, which also works without this. It adds and removes exercises in place, so
// that the page stays just where it was.

import { find, hit, parse } from "../site/dom.js";
import { ask, bodyOf, unreachableNotice } from "../site/send.js";

const main = find(document, "main", HTMLElement);

/**
 * Shows the draft as it now is. A removal renumbers other exercises, so every card is renewed.
 * @param {Document} fresh
 */
function show(fresh) {
  const focused = document.activeElement?.closest("[data-in-place]")?.id;
  for (const card of main.querySelectorAll("[data-in-place]:not([aria-busy])")) {
    card.replaceWith(fresh.getElementById(card.id) ?? card);
  }
  find(main, "#tally", HTMLElement).textContent = find(fresh, "#tally", HTMLElement).textContent;
  if (focused) find(main, `#${focused} button`, HTMLElement).focus({ preventScroll: true });
}

/**
 * @param {HTMLFormElement} card
 * @param {URLSearchParams} body
 */
async function change(card, body) {
  const answer = await ask(location.href, { method: "POST", body });
  card.removeAttribute("aria-busy");
  main.querySelector(".toast")?.remove();
  if (!answer) return main.append(unreachableNotice("toast"));
  const fresh = parse(answer.text);
  if (!fresh.querySelector("#tally")) return location.reload(); // It is no longer a draft.
  const refusal = fresh.querySelector("main > .notice.error");
  show(fresh);
  refusal?.setAttribute("role", "alert");
  if (refusal) find(main, `#${card.id} .actions`, HTMLElement).before(refusal);
}

// Changes go one at a time, so that puzzles are added in the order of the clicks.
let last = Promise.resolve();

main.addEventListener("submit", (event) => {
  const card = hit(event, "[data-in-place]");
  if (!(card instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (card.hasAttribute("aria-busy")) return;
  card.setAttribute("aria-busy", "true");
  const body = bodyOf(card, event.submitter);
  last = last.then(() => change(card, body));
});

// The second half of a double click on Add would land on Remove.
main.addEventListener("click", (event) => {
  if (event.detail > 1 && hit(event, "[data-in-place] button")) event.preventDefault();
});
