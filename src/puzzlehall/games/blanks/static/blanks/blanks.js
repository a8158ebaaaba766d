// An exercise's page, which also works without this. It sends the moves and opens the reference
// in place, so that what was typed stays when the hall cannot be reached.

import { find, hit, parse, partOf } from "../site/dom.js";
import { bodyOf, send, unreachableNotice } from "../site/send.js";

const PATIENCE_MILLIS = 30_000; // the judge may have to start, or have a queue

const main = find(document, "main", HTMLElement);

/** Lets each blank grow with its text, show it wherever it recurs, and take a hint's choices. */
function wireBlanks(isAfterHint = false) {
  for (const field of main.querySelectorAll("input")) {
    const number = field.dataset.blank;
    if (!number) continue;
    const least = field.size;
    const echo = () => {
      field.size = Math.max(least, field.value.length);
      for (const place of main.querySelectorAll(`[data-echo="${number}"]`)) {
        place.textContent = field.value || "?";
      }
    };
    field.addEventListener("input", echo);
    for (const choice of main.querySelectorAll(`[data-fills="${number}"]`)) {
      choice.addEventListener("click", () => {
        field.value = choice.textContent ?? "";
        field.focus();
        echo();
      });
    }
    echo();
    // A wrong answer is selected, to be typed over. What was typed before a hint is to be kept.
    if (!field.hasAttribute("autofocus")) continue;
    if (isAfterHint) field.setSelectionRange(field.value.length, field.value.length);
    else field.select();
  }
}

/** @param {Element} part is told that the hall cannot be reached */
function complainIn(part) {
  main.querySelector(".unreachable")?.remove();
  part.prepend(unreachableNotice("unreachable"));
}

/**
 * @param {Element} fresh the main part of the page after a move
 * @param {boolean} isAfterHint
 */
function show(fresh, isAfterHint) {
  // The countdown is running, and the reference may be open at an entry.
  for (const selector of ["[data-clock]", "#lookup"]) {
    const kept = main.querySelector(selector);
    if (kept) fresh.querySelector(selector)?.replaceWith(kept);
  }
  main.replaceChildren(...fresh.children);
  main.querySelector(".unreachable")?.remove();
  const first = main.querySelector("[autofocus]") ?? main.querySelector("#verdict");
  if (first instanceof HTMLElement) first.focus();
  wireBlanks(isAfterHint);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function move(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const answer = await send(location.href, bodyOf(form, button), PATIENCE_MILLIS);
  form.removeAttribute("aria-busy");
  if (!answer) return complainIn(find(form, "#verdict", HTMLElement));
  const fresh = parse(answer.text).querySelector("main");
  if (fresh) show(fresh, button?.getAttribute("value") === "hint");
  else location.reload(); // it was a redirect, as when time is up, and the page will follow it
}

/** @param {string} url */
async function lookUp(url) {
  const [entry, old] = [await partOf(url, "#entry"), main.querySelector("#entry")];
  if (!old) return; // the exercise has ended meanwhile
  if (!(entry instanceof HTMLElement)) return complainIn(old);
  old.replaceWith(entry);
  entry.tabIndex = -1;
  entry.focus({ preventScroll: true });
}

main.addEventListener("submit", (event) => {
  const form = hit(event, "form#move, #lookup form");
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  if (form.id === "move") move(form, event.submitter);
  else lookUp(`${form.action}?${bodyOf(form, null)}`);
});

main.addEventListener("click", (event) => {
  const link = hit(event, "#lookup a:not([data-leaves])");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  lookUp(link.href);
});

wireBlanks();
