// Keeps the answer that is not yet checked, for one play at a time, so that it outlives its tab.

import { shelf } from "../site/shelf.js";

const KEY = "puzzlehall-draft";

/** @param {HTMLFormElement | null} form It has a draft only if `data-draft` names its play. */
export function keepDraft(form) {
  const play = form?.dataset.draft;
  if (play) shelf[KEY] = JSON.stringify([play, ...new FormData(form).getAll("answer")]);
}

/**
 * @param {HTMLFormElement | null} form
 * @returns {string[] | null} the values of its "answer" fields, as they were last kept
 */
export function draftOf(form) {
  const [play, ...answers] = JSON.parse(shelf[KEY] ?? "[]");
  return play && play === form?.dataset.draft ? answers : null;
}
