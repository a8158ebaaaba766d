// Looks features up in MDN's compatibility data, for the browserslist in package.json.

import { createRequire } from "node:module";
import browserslist from "browserslist";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const compare = (one, other) => one.localeCompare(other, "en", { numeric: true });

/** The oldest supported version of each browser, by MDN's name for the browser. */
const OLDEST = new Map(
  browserslist()
    .map((entry) => entry.replace("ios_saf", "safari_ios").split(/[ -]/, 2))
    .sort(([, one], [, other]) => compare(other, one)),
);

/** Partial support counts, because MDN gives that mark for the smallest flaw. */
function covers(range, version) {
  const { version_added: added, version_removed: removed } = range;
  if (!added || added === "preview" || range.flags || range.prefix || range.alternative_name)
    return false;
  const isAdded = compare(added.replace("≤", ""), version) <= 0;
  return isAdded && !(removed && compare(removed, version) <= 0);
}

/**
 * Reports a feature if a supported browser lacks it, unless the rule's options allow it.
 * @param {import("eslint").Rule.RuleContext} context
 * @param {object} place the `node` or `loc` to report
 * @param {string} name
 * @param {object | undefined} feature its entry in the data
 */
export function check(context, place, name, feature) {
  const support = feature?.__compat?.support;
  if (!support || context.options.includes(name)) return;
  const lacking = [...OLDEST]
    .filter(([browser, version]) => ![support[browser]].flat().some((r) => covers(r, version)))
    .map((browser) => browser.join(" "));
  if (lacking.length)
    context.report({ ...place, message: `${name} is missing from ${lacking.join(", ")}.` });
}

/** Each rule's options are the names that it allows. */
export const meta = { schema: { type: "array", items: { type: "string" } } };
