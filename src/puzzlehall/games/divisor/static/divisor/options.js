// The options: muting, and remapping the keys.

import { find } from "../site/dom.js";
import { given } from "./setup.js";

/** @type {Record<string, string>} */
const NAMES = {
  " ": given.words.space,
  arrowleft: "←",
  arrowright: "→",
  arrowup: "↑",
  arrowdown: "↓",
};

/**
 * @param {import("./input.js").Input} input
 * @param {import("./sound.js").Sound} sound
 */
export function wireOptions(input, sound) {
  const muted = find(document, "#muted", HTMLInputElement);
  muted.checked = sound.muted;
  muted.addEventListener("change", () => {
    sound.muted = muted.checked;
  });

  const buttons = [...document.querySelectorAll("button")].filter((each) => each.dataset.remap);
  /** @type {HTMLButtonElement | null} */
  let waiting = null;
  const show = (/** @type {HTMLButtonElement | null} */ next) => {
    waiting = next;
    for (const button of buttons) {
      const key = input.bindings[button.dataset.remap ?? ""] ?? "";
      const name = NAMES[key] ?? key.toUpperCase();
      find(button, "kbd", HTMLElement).textContent = button === waiting ? given.words.press : name;
    }
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.focus();
      show(button);
    });
    button.addEventListener("blur", () => show(null));
    // On release, or Space would press the button again.
    button.addEventListener(
      "keydown",
      (event) => waiting && event.key !== "Tab" && event.preventDefault(),
    );
    button.addEventListener("keyup", (event) => {
      if (!waiting || ["Tab", "Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      input.remap(button.dataset.remap ?? "", event.key.toLowerCase());
      show(null);
    });
  }
  show(null);
}
