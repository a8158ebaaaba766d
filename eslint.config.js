// Holds scripts, styles and templates to the browserslist in package.json, and styles to logical
// properties. Biome does the rest.

import css from "@eslint/css";
import html, { TEMPLATE_ENGINE_SYNTAX } from "@html-eslint/parser";
import es from "eslint-plugin-es-x";
import apis from "./scripts/compatibility/apis.js";
import direction from "./scripts/compatibility/direction.js";
import markup from "./scripts/compatibility/markup.js";

const compatibility = { rules: { apis, direction, markup } };
const NEW_UNITS = "[sld]v(?:[whib]|min|max)|v[ib]|cq(?:[whib]|min|max)|r?lh|r?cap|r?ic|rex|rch";
const UNGUARDED = ':not(Atrule[name="supports"] *)';
const restricted = (message, ...selectors) => selectors.map((selector) => ({ selector, message }));

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compatibility, "es-x": es },
    rules: {
      "compatibility/apis": "error",
      // These are the parts of ES2022's syntax that Safari 15.4 lacks.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-syntax": [
        "error",
        ...restricted(
          "Older browsers throw on this selector.",
          "Literal[value=/:(has\\(|popover-open|modal|user-(in)?valid)/]",
          "TemplateElement[value.raw=/:(has\\(|popover-open|modal|user-(in)?valid)/]",
        ),
      ],
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { compatibility, css },
    rules: {
      "compatibility/direction": "error",
      // All the supported browsers date from 2022, so they have the Baseline of 2021. Anything
      // newer belongs inside @supports, or in these lists.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowSelectors: ["backdrop", "focus-visible"],
          allowPropertyValues: {
            "align-content": ["start"],
            "align-self": ["end"],
            "overflow-wrap": ["anywhere"],
          },
          allowProperties: [
            ...["accent-color", "appearance", "outline"],
            // These have a -webkit- twin beside them.
            ...["print-color-adjust", "user-select"],
            // A browser that ignores these loses only some polish.
            ...["field-sizing", "overflow-clip-margin", "resize", "scrollbar-width", "text-wrap"],
          ],
        },
      ],
      "no-restricted-syntax": [
        "error",
        ...restricted(
          "Older browsers lack this unit or function: use it inside @supports.",
          `Dimension[unit=/^(${NEW_UNITS})$/i]${UNGUARDED}`,
          `Raw[value=/\\d(${NEW_UNITS})\\b|(color-mix|light-dark|okl(ab|ch))\\(/i]${UNGUARDED}`,
        ),
        ...restricted("Safari 15.4 lacks ranges: use min- and max-.", "FeatureRange"),
        ...restricted("Older browsers lack nesting.", "Rule Rule", "Rule Atrule"),
      ],
    },
  },
  {
    files: ["**/*.html"],
    languageOptions: {
      parser: html,
      parserOptions: { templateEngineSyntax: TEMPLATE_ENGINE_SYNTAX.TWIG },
    },
    plugins: { compatibility },
    rules: {
      "compatibility/markup": [
        "error",
        // site/dialogs.js acts on these in every browser.
        ...["command", "commandfor"],
        // These are only hints, which a browser may ignore.
        ...["autocapitalize", "autocorrect", "autofocus", "translate"],
      ],
    },
  },
];
