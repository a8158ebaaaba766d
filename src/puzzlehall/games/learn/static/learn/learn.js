// What the courses add to an exercise's page: banks of names, lines to order, and "Try it".
// ../blanks/blanks.js sends the moves.

import { find, hit, parse, partOf } from "../site/dom.js";
import { bodyOf, send, unreachableNotice } from "../site/send.js";
import { draftOf, keepDraft } from "./drafts.js";
import "./editor.js";

/** @param {HTMLElement} choice */
function fillFrom(choice) {
  const field = find(document, `input[data-blank="${choice.dataset.bank}"]`, HTMLInputElement);
  field.value = choice.textContent ?? "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Element} line is moved into the program, or back out of it */
function toggle(line) {
  const input = find(line, "input", HTMLInputElement);
  input.disabled = !input.disabled;
  find(document, input.disabled ? "#loose" : "#placed", HTMLElement).append(line);
}

/** @param {HTMLElement} line has been tapped */
function place(line) {
  const following = line.nextElementSibling ?? line.previousElementSibling;
  toggle(line);
  (following instanceof HTMLElement ? following : line).focus({ preventScroll: true });
  keepDraft(line.closest("form"));
}

/** Puts lines to order back as they were left. The page itself has only the last checked order. */
function restoreLines() {
  const draft = draftOf(document.querySelector("#placed")?.closest("form") ?? null);
  if (!draft) return;
  document.querySelectorAll("#placed [data-line]").forEach(toggle);
  for (const value of draft) {
    const line = document.querySelector(`#loose [value="${value}"]`)?.closest("[data-line]");
    if (line) toggle(line);
  }
}

/** @param {HTMLAnchorElement} link whose example is to become an editor */
async function edit(link) {
  const [form, run] = [
    await partOf(link.href, "form.try"),
    link.closest(".worked")?.firstElementChild,
  ];
  if (!form) return link.parentElement?.after(unreachableNotice(""));
  run?.replaceWith(form);
  link.remove();
  find(form, "textarea", HTMLTextAreaElement).focus();
}

/** @param {HTMLFormElement} form */
async function run(form) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const answer = await send(form.action, bodyOf(form, null));
  form.removeAttribute("aria-busy");
  const page = parse(answer?.text ?? "");
  const output = page.querySelector(".output")?.childNodes ?? [unreachableNotice("")];
  find(form, ".output", HTMLElement).replaceChildren(...output);
}

// These listen first, so that a link or a form among the notes is not taken for the reference's.
document.addEventListener(
  "click",
  (event) => {
    const target = hit(event, "[data-bank], [data-line], [data-try]");
    if (target instanceof HTMLAnchorElement) {
      event.preventDefault();
      event.stopPropagation();
      edit(target);
    } else if (target) ("bank" in target.dataset ? fillFrom : place)(target);
  },
  true,
);

document.addEventListener(
  "submit",
  (event) => {
    const form = hit(event, "form.try");
    if (!(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    event.stopPropagation();
    run(form);
  },
  true,
);

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.blank)) return;
  for (const choice of document.querySelectorAll(`[data-bank="${target.dataset.blank}"]`)) {
    choice.setAttribute("aria-pressed", String(choice.textContent === target.value));
  }
});

restoreLines();
