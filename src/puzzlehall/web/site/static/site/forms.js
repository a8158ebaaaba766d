// Guards on the forms that the browser itself posts, and then leaves the page for the answer.

import { ask, unreachableNotice } from "./send.js";

// A double click must not start two games, or find a new name already taken by its first half.
const DOUBLE_CLICK_MILLIS = 3000;
/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();
/** @type {HTMLFormElement | null} the form that may go now, because the hall has just answered */
let cleared = null;

/**
 * Presses the button again if the hall answers, so that nobody lands on the browser's error page.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} button
 */
async function submitIfReachable(form, button) {
  document.querySelector(".toast")?.remove();
  form.setAttribute("aria-busy", "true");
  const answer = await ask(document.body.dataset.health ?? "");
  form.removeAttribute("aria-busy");
  if (!answer) return document.querySelector("main")?.append(unreachableNotice("toast"));
  cleared = form;
  button.click();
  cleared = null;
}

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post")
    return;
  if (sending.has(form) || form.hasAttribute("aria-busy")) return event.preventDefault();
  if (form.hasAttribute("data-checks-connection") && form !== cleared && event.submitter) {
    event.preventDefault();
    return submitIfReachable(form, event.submitter);
  }
  sending.add(form);
  setTimeout(() => sending.delete(form), DOUBLE_CLICK_MILLIS);
});
