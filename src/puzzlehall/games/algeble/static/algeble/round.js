// The table after a round of the clue phase, for which the server sends only what has changed.

import { find } from "../site/dom.js";

/**
 * @typedef {object} Round
 * @property {number} number of the next move
 * @property {string} row the new clue
 * @property {string} secret its row, if more of it is known
 * @property {string} keys those that were in the entry
 * @property {number} target
 * @property {string} progress
 * @property {string} summary
 */

/**
 * @param {HTMLElement} before
 * @param {Round | {problem: string}} round
 * @returns {string} the table, as the server would have drawn it
 */
export function afterRound(before, round) {
  const table = /** @type {HTMLElement} */ (before.cloneNode(true));
  /** @param {string} selector */
  const part = (selector) => find(table, selector, HTMLElement);
  const isRefused = "problem" in round;
  table.classList.remove("refused", "new-clue", "moved", "missed");
  // The page's policy lets a script set a style, but not write one into HTML.
  for (const styled of table.querySelectorAll("[style]")) styled.removeAttribute("style");
  delete table.dataset.suggested;
  part("#text").removeAttribute("value");
  if (isRefused) part("#text").setAttribute("aria-invalid", "true");
  else part("#text").removeAttribute("aria-invalid");
  part("#problem").className = isRefused ? "problem" : "news";
  part("#problem").textContent = isRefused ? round.problem : "";
  if (isRefused) return table.outerHTML;

  Object.assign(table.dataset, { number: round.number, summary: round.summary });
  for (const field of table.querySelectorAll("[name=number]")) {
    field.setAttribute("value", `${round.number}`);
  }
  for (const advice of table.querySelectorAll("[data-until]")) {
    if (round.number >= Number(advice.getAttribute("data-until"))) advice.remove();
  }
  part(".clues > .rows").insertAdjacentHTML("beforeend", round.row);
  if (round.secret) part(".secret").outerHTML = round.secret;
  const known = table.querySelectorAll(".secret .tile");
  table.querySelectorAll(".entry .tile").forEach((slot, place) => {
    slot.setAttribute("data-known", known[place]?.textContent ?? "");
  });
  const keys = Object.assign(document.createElement("div"), { innerHTML: round.keys });
  for (const key of keys.querySelectorAll("button")) {
    part(`[data-key="${key.dataset.key}"]`).replaceWith(key);
  }
  part("#target").textContent = `${round.target}`;
  part("#progress").textContent = round.progress;
  return table.outerHTML;
}
