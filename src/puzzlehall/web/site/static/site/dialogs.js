// Opens and closes each <dialog> by its buttons, which name it in `commandfor` and have the
// `command` "show-modal" or "close". Only the newest browsers would do that by themselves.

import { find, hit } from "./dom.js";

document.addEventListener("click", (event) => {
  const button = hit(event, "[commandfor]");
  if (!button) return;
  event.preventDefault();
  const dialog = find(document, `#${button.getAttribute("commandfor")}`, HTMLDialogElement);
  if (button.getAttribute("command") === "close") dialog.close();
  else dialog.showModal();
});

// A click on the backdrop closes a dialog. It arrives as one on the dialog, outside its box.
document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
});
