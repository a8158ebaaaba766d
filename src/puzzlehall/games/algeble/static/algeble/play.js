// The play page: takes keys, sends its forms, and swaps in the table that the server draws.

import { find, hit } from "../site/dom.js";
import { bodyOf, send, unreachableNotice } from "../site/send.js";
import { Entry } from "./entry.js";
import { Pencil } from "./pencil.js";
import { afterRound } from "./round.js";

const root = find(document, "#play", HTMLElement);
/** @type {Entry | null} */
let entry = null;
/** @type {Pencil | null} */
let pencil = null;
/** @type {string[] | null} keys that were pressed while a move was on its way */
let waiting = null;

const table = () => find(root, ".table", HTMLElement);

function wire() {
  const form = root.querySelector("form#move");
  entry = form instanceof HTMLFormElement ? new Entry(form) : null;
  pencil = entry && new Pencil(table(), announce);
  document.body.classList.toggle("finished", table().classList.contains("over"));
  if (table().dataset.number !== "0") scrollToLatest(find(root, ".clues", HTMLElement));
  (entry?.field ?? find(root, "#verdict", HTMLElement)).focus({ preventScroll: Boolean(entry) });
}

/**
 * Scrolls to the end, but never so far that the legend hides the latest clue.
 * @param {HTMLElement} clues
 */
function scrollToLatest(clues) {
  clues.scrollTop = clues.scrollHeight;
  const latest = clues.querySelector(".legend") && clues.querySelector(".rows > .row:last-child");
  if (!latest) return;
  const hidden = clues.getBoundingClientRect().top - latest.getBoundingClientRect().top;
  clues.scrollTop -= Math.max(0, Math.ceil(hidden));
}

/** @param {string} text */
function announce(text) {
  find(document, "#announcer", HTMLElement).textContent = text;
}

/** @param {string} answer the whole table as HTML, or a round as JSON */
function show(answer) {
  const before = { number: table().dataset.number, clues: clueCount(), text: entry?.text ?? "" };
  root.innerHTML = answer.startsWith("{") ? afterRound(table(), JSON.parse(answer)) : answer;
  wire();
  for (const row of root.querySelectorAll(".row")) {
    row.querySelectorAll("span.tile").forEach((tile, place) => {
      if (tile instanceof HTMLElement) tile.style.setProperty("--place", `${place}`);
    });
  }
  const problem = root.querySelector("#problem.problem");
  const isRefusedGuess = problem && entry?.isGuess;
  const text = table().dataset.suggested ?? (isRefusedGuess ? "" : before.text);
  if (table().dataset.number === before.number) entry?.set(text);
  else table().classList.add(clueCount() > before.clues ? "new-clue" : "moved");
  if (problem) table().classList.add("refused");
  if (root.querySelector(".moved .news:not(:empty)")) table().classList.add("missed");
  announce(problem?.textContent ?? table().dataset.summary ?? "");
}

function clueCount() {
  return root.querySelectorAll(".clues > .rows:first-child > .row").length;
}

function complain() {
  const message = root.dataset.offline ?? "";
  const problem = root.querySelector("#problem");
  if (problem) Object.assign(problem, { className: "problem", textContent: message });
  else table().append(unreachableNotice("toast")); // a finished game has no line for problems
  for (const dialog of root.querySelectorAll("dialog")) dialog.close();
  announce(message);
}

root.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.hasAttribute("action")) return;
  event.preventDefault();
  if (pencil?.isInHand && form === entry?.form) return pencil.moveTo(null);
  if (waiting) return form === entry?.form && press("Enter");
  if (form === entry?.form && !entry.text) return;
  waiting = [];
  root.setAttribute("aria-busy", "true");
  const answer = await send(location.href, bodyOf(form, event.submitter));
  const keys = waiting;
  waiting = null;
  root.removeAttribute("aria-busy");
  if (!answer) return complain();
  if (!answer.response.ok) return location.reload(); // the page itself will say what changed
  show(answer.text);
  // After a refusal, what was typed ahead was meant for a round that has not come.
  if (!table().classList.contains("refused")) keys.forEach(press);
});

/** @param {string} key */
function press(key) {
  if (waiting) waiting.push(key);
  else if (pencil?.isInHand) pencil.press(key);
  else if (key === "Enter") entry?.submit();
  else entry?.press(key);
}

root.addEventListener("click", (event) => {
  const key = hit(event, "[data-key]")?.dataset.key;
  if (key) press(key);
});

// A clicked key must not take the focus, or Enter would press it again.
root.addEventListener(
  "mousedown",
  (event) => hit(event, ".key, #pencil") && event.preventDefault(),
);

document.addEventListener("keydown", (event) => {
  // AltGr, which some layouts need for an operator, arrives as Ctrl and Alt together.
  const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
  if (!entry || shortcut || document.querySelector("dialog[open]")) return;
  const onControl = hit(event, "a, button");
  if (onControl && (event.key === "Enter" || event.key === " ")) return;
  const { field } = entry;
  if (event.key === "Enter") entry.submit();
  else if (!/^(.|Backspace|Delete|Escape|Arrow(Left|Right)|Home|End)$/.test(event.key)) return;
  else if (pencil?.isInHand || field.selectionStart === field.selectionEnd) press(event.key);
  else return; // the browser replaces what is selected
  event.preventDefault();
  field.focus();
});

wire();
