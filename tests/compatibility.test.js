// The compatibility linter refuses what a supported browser lacks, and takes what all have.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

const linter = new ESLint();
const FORM = 'const form = document.createElement("form");';
const PEN = 'const pen = document.createElement("canvas").getContext("2d");';

/** For each kind of file: a text that is refused, a word of the reason, and one that passes. */
const CASES = {
  js: [
    ["AbortSignal.timeout(1);", "AbortSignal.timeout", "new AbortController().abort();"],
    [`${PEN} pen?.roundRect(0, 0, 1, 1);`, "roundRect", `${PEN} pen?.rect(0, 0, 1, 1);`],
    [`${FORM} form.requestSubmit();`, "requestSubmit", `${FORM} form.submit();`],
    [`${FORM} form.hidePopover();`, "hidePopover", "({ hidePopover() {} }).hidePopover();"],
    [`${FORM} form.ariaBusy = "true";`, "ariaBusy", `${FORM} form.hidden = true;`],
    [`${FORM} const { inert } = form;`, "inert", `${FORM} const { id } = form;`],
    [`${FORM} form.matches(":popover-open");`, "selector", `${FORM} form.matches(":active");`],
    ["[1].toSorted();", "toSorted", "[1].at(-1);"],
    ["[1].findLast(Boolean);", "firefox 99", "[1].find(Boolean);"],
    ["new Map().keys().map(String);", "Iterator.map", "[...new Map().keys()].map(String);"],
    ["Object.groupBy([], String);", "groupBy", 'Object.hasOwn({}, "a");'],
    ["new OffscreenCanvas(1, 1);", "OffscreenCanvas", "structuredClone(1);"],
    ["requestIdleCallback(String);", "safari 15.4", "requestAnimationFrame(String);"],
    ["/(?<=a)b/;", "lookbehind", "/(?<a>a)b/;"],
    ["/a/v;", "flag", "/a/u;"],
    ["class A { static {} }", "static", "class A { static #a; }"],
    ['import a from "./a.json" with { type: "json" };', "Parsing", 'import a from "./a.js";'],
  ],
  css: [
    ["a:not(:popover-open) { top: 0 }", "popover-open", "a:not([open]) { top: 0 }"],
    ["a:has(b) { top: 0 }", "has", "@supports selector(:has(*)) { a:has(b) { top: 0 } }"],
    ["a { width: 1cqi }", "unit", "@supports (width: 1cqi) { a { width: 1cqi } }"],
    ["a { height: calc(1dvh - 1px) }", "unit", "a { height: calc(1vh - 1px) }"],
    ["a { --b: 100dvh }", "unit", "a { --b: 100vh }"],
    ["a { color: color-mix(in srgb, red, tan) }", "color-mix", "a { color: #0008 }"],
    ["a { --b: color-mix(in srgb, red, tan) }", "function", "a { --b: red }"],
    ["a { color: light-dark(red, tan) }", "light-dark", "a { color: red }"],
    ["a { container-type: size }", "container-type", "a { aspect-ratio: 1 }"],
    ["a { translate: 1px }", "translate", "a { transform: translate(1px) }"],
    ["a { b { top: 0 } }", "nesting", "a b { top: 0 }"],
    ["@media (width > 1px) { a { top: 0 } }", "ranges", "@media (min-width: 1px) { a { top: 0 } }"],
    ["a { margin-left: 0 }", "logical", "a { margin-inline-start: 0 }"],
    ["a { right: 0 }", "logical", "a { inset-inline-end: 0; color: var(--right) }"],
    ["a { border-top-left-radius: 0 }", "logical", "a { border-start-start-radius: 0 }"],
    ["a { text-align: right }", "logical", "a { text-align: end; --left: 1 }"],
    ["a { padding: 0 0 0 calc(1px + 1em) }", "logical", "a { padding: 0 1px 2px 1px }"],
    ["a { border-radius: 1px 1px 1px 0 }", "logical", "a { border-radius: 1px 1px 0 0 }"],
  ],
  html: [
    ["<dialog popover></dialog>", "popover", "<dialog></dialog>"],
    ['<button popovertarget="a"></button>', "popovertarget", '<button form="a"></button>'],
    ["<p{% if a %} inert{% endif %}></p>", "inert", "<p{% if a %} hidden{% endif %}></p>"],
    ["<p {% if a %}inert{% endif %}></p>", "inert", "<p {% if inert %}hidden{% endif %}></p>"],
    ["<search></search>", "<search>", "<form></form>"],
  ],
};

for (const [kind, cases] of Object.entries(CASES)) {
  const complaints = async (text) => {
    const [{ messages }] = await linter.lintText(text, { filePath: `src/sample.${kind}` });
    return messages.map(({ message }) => message).join("\n");
  };
  for (const [refused, reason, taken] of cases) {
    test(refused, async () => {
      const said = await complaints(refused);
      assert.ok(said.includes(reason), said);
      assert.equal(await complaints(taken), "");
    });
  }
}
