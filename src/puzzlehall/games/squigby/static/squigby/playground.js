// Shows the playground's results as its form is edited, and brings in the audit.

import { find, partOf } from "../site/dom.js";

const SETTLE_MILLIS = 400;

const form = find(document, "#playground form", HTMLFormElement);
const results = find(document, "#results", HTMLElement);
const boxes = [...form.querySelectorAll("textarea")];
let timer = 0;
let asking = false;

function query() {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.set(name, `${value}`);
  for (const name of fields.get("kind") === "slots" ? ["pattern", "other"] : ["slots"]) {
    fields.delete(name);
  }
  return `${fields}`;
}

// One question at a time, so that a fast typist cannot fill the worker's queue.
async function show() {
  if (asking) return;
  const asked = query();
  asking = true;
  results.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(`${form.dataset.results}?${asked}`);
    if (!response.ok) throw new Error(response.statusText);
    results.innerHTML = await response.text();
  } catch {
    const notice = { className: "notice error", textContent: form.dataset.offline };
    results.replaceChildren(Object.assign(document.createElement("p"), notice));
  }
  asking = false;
  results.removeAttribute("aria-busy");
  if (asked !== query()) await show();
}

async function showAndKeep() {
  clearTimeout(timer);
  // The address has only the texts in use, to stay short. A reload finds the others in the state.
  const texts = Object.fromEntries(boxes.map((box) => [box.name, box.value]));
  history.replaceState(texts, "", `?${query()}#playground`);
  await show();
  const summary = results.querySelector("[data-summary]") ?? results;
  find(document, "#outcome", HTMLElement).textContent = summary.textContent;
}

function showKind() {
  form.dataset.kind = `${new FormData(form).get("kind")}`;
}

form.addEventListener("input", () => {
  showKind();
  clearTimeout(timer);
  timer = setTimeout(showAndKeep, SETTLE_MILLIS);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  showAndKeep();
});

find(form, "#reseed", HTMLElement).addEventListener("click", () => {
  find(form, "#id_seed", HTMLInputElement).value = `${Math.floor(Math.random() * 1e6)}`;
  showAndKeep();
});

for (const box of boxes) box.value = history.state?.[box.name] ?? box.value;
showKind();
if (!results.firstElementChild) await show();

const audit = find(document, "#audit", HTMLElement);
const plots = await partOf(audit.dataset.source ?? "", "#plots");
if (plots) audit.replaceChildren(plots);
