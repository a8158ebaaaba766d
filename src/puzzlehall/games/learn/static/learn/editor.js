// Makes a textarea fit for Python. Tab is left alone, so that the keyboard can always move on.

import { find, hit } from "../site/dom.js";
import { draftOf, keepDraft } from "./drafts.js";

const INDENT = "    ";

/** @param {HTMLTextAreaElement} area */
function fit(area) {
  area.rows = Math.max(area.rows, area.value.split("\n").length + 1);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {string} text replaces the selection, or else the characters from `start` to the caret
 */
export function type(area, text, start = area.selectionStart) {
  area.focus();
  area.setRangeText(text, start, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

// Phones' keyboards do not name their keys, but they do say what an input will do.
document.addEventListener("beforeinput", (event) => {
  const area = hit(event, ".editor textarea");
  if (!(area instanceof HTMLTextAreaElement)) return;
  const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
  const isInIndent = /^( {4})+$/.test(line) && area.selectionStart === area.selectionEnd;
  if (event.inputType === "insertLineBreak") {
    const indent = /^ */.exec(line)?.[0] ?? "";
    type(area, `\n${indent}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
  } else if (event.inputType === "deleteContentBackward" && isInIndent) {
    type(area, "", area.selectionStart - INDENT.length);
  } else return;
  event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const form = hit(event, ".editor textarea")?.closest("form");
  if (!form || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  find(form, "[data-runs], .primary", HTMLButtonElement).click();
});

// A sign must not take the focus, or a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => {
  if (hit(event, "[data-types]")) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const sign = hit(event, "[data-types]");
  const editor = sign?.closest(".editor");
  if (editor) type(find(editor, "textarea", HTMLTextAreaElement), sign?.dataset.types ?? "");
});

document.addEventListener("input", (event) => {
  const area = hit(event, ".editor textarea");
  if (!(area instanceof HTMLTextAreaElement)) return;
  fit(area);
  keepDraft(area.form);
});

for (const area of document.querySelectorAll("textarea")) {
  area.value = draftOf(area.form)?.[0] ?? area.value;
  fit(area);
}
