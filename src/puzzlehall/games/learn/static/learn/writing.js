// The page on which a teacher writes an exercise, which also works without this. It marks blanks,
// hides the fields of other kinds, and has the exercise checked whenever the typing pauses.

import { find, hit, parse } from "../site/dom.js";
import { bodyOf, send, unreachableNotice } from "../site/send.js";
import { type } from "./editor.js";

const PAUSE_MILLIS = 900;
const PATIENCE_MILLIS = 30_000; // the engine may have to start, or have a queue
const MARKED = /«([^«»\n]*)»|\?\?(.+?)\?\?/g;
const WORD = /[\p{L}\p{N}_]+/gu;

const form = find(document, "#writing", HTMLFormElement);
const code = find(form, "[name=code]", HTMLTextAreaElement);
const marker = find(form, "#mark", HTMLButtonElement);
let timer = 0;
let isChecking = false;
let isOutOfDate = false;

function showFieldsThatApply() {
  const chosen = [...form.querySelectorAll("select")].map((each) => each.value);
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !chosen.includes(part.getAttribute("data-for") ?? ""));
  }
}

/** Unmarks the blank at the selection, or else marks the selection or the word at the caret. */
function toggleMark() {
  const { value, selectionStart: start, selectionEnd: end } = code;
  /** @param {RegExp} pattern @param {number} reach is 1 if a match need only touch the selection */
  const near = (pattern, reach) =>
    [...value.matchAll(pattern)].find(
      ({ 0: text, index = 0 }) => index < end + reach && start - reach < index + text.length,
    );
  const marked = near(MARKED, start === end ? 1 : 0);
  const found = marked ?? (start === end ? near(WORD, 1) : undefined);
  if (found) code.setSelectionRange(found.index ?? 0, (found.index ?? 0) + found[0].length);
  const selected = value.slice(code.selectionStart, code.selectionEnd);
  // A blank stays within one line, and a double click may have selected a space too.
  type(code, marked ? (marked[1] ?? marked[2] ?? "") : selected.replace(/\S(.*\S)?/, "«$&»"));
}

/** Only one check is under way at a time, so that a slow answer never replaces a newer one. */
async function check() {
  clearTimeout(timer);
  isOutOfDate = isChecking;
  if (isChecking) return;
  isChecking = true;
  const answer = await send(form.action, bodyOf(form, null), PATIENCE_MILLIS);
  isChecking = false;
  if (isOutOfDate) return check();
  const page = parse(answer?.text ?? "");
  for (const selector of ["#findings", "#shown"]) {
    const otherwise = selector === "#findings" ? [unreachableNotice("")] : [];
    const fresh = page.querySelector(selector)?.childNodes ?? otherwise;
    find(form, selector, HTMLElement).replaceChildren(...fresh);
  }
}

form.addEventListener("input", () => {
  showFieldsThatApply();
  clearTimeout(timer);
  if (code.value.trim()) timer = window.setTimeout(check, PAUSE_MILLIS);
});

form.addEventListener("click", (event) => {
  if (!hit(event, "[name=check]")) return;
  event.preventDefault();
  check();
});

// The button must not take the focus, or a phone would drop the selection.
marker.addEventListener("mousedown", (event) => event.preventDefault());
marker.addEventListener("click", toggleMark);
marker.hidden = false;
showFieldsThatApply();
