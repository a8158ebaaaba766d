// Comforts for the game's pages, which all work without them.

import { find, hit, partOf } from "../site/dom.js";

for (const field of document.querySelectorAll("input")) {
  const number = field.dataset.blank;
  if (!number) continue;
  const least = field.size;
  const echo = () => {
    field.size = Math.max(least, field.value.length);
    for (const place of document.querySelectorAll(`[data-echo="${number}"]`)) {
      place.textContent = field.value || "?";
    }
  };
  field.addEventListener("input", echo);
  for (const choice of document.querySelectorAll(`[data-fills="${number}"]`)) {
    choice.addEventListener("click", () => {
      field.value = choice.textContent ?? "";
      field.focus();
      echo();
    });
  }
  echo();
  if (field.autofocus) field.select();
}

// The reference opens beside the exercise, so nothing that was typed is lost.
const lookup = document.querySelector("#lookup");

/** @param {string} url */
async function lookUp(url) {
  const entry = await partOf(url, "#entry");
  if (!(entry instanceof HTMLElement)) return location.assign(url);
  find(document, "#entry", HTMLElement).replaceWith(entry);
  entry.tabIndex = -1;
  entry.focus({ preventScroll: true });
}

lookup?.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = new URLSearchParams({ q: find(lookup, "input", HTMLInputElement).value });
  lookUp(`${find(lookup, "form", HTMLFormElement).action}?${query}`);
});

lookup?.addEventListener("click", (event) => {
  const link = hit(event, "a");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  lookUp(link.href);
});
