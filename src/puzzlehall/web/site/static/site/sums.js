// Keeps sums in order on a right-to-left page, where a browser would show 12 ÷ 2 = 6 as 6 = 2 ÷ 12.
// They come from templates, from games' messages and from teachers, so they are found on the page.

const [ISOLATE, END] = ["\u2066", "\u2069"];
const SUM = /[-+−×÷*/]?\d+(?:\s?[-+−×÷*/=]\s?\d+)*[-+−×÷*/]?/g;

/** @param {string} found */
function isolated(found) {
  // A hyphen before a lone number joins it to a word, as in Hebrew.
  return /^-?\d+-?$/.test(found) ? found : `${ISOLATE}${found}${END}`;
}

/** @param {Node} node */
function isolateSumsIn(node) {
  for (const child of node.childNodes) isolateSumsIn(child);
  const parent = node.parentElement;
  if (!(node instanceof Text) || !parent || parent.closest("script, textarea")) return;
  if (node.data.includes(ISOLATE)) return;
  const text = node.data.replace(SUM, isolated);
  if (text !== node.data && getComputedStyle(parent).direction === "rtl") node.data = text;
}

isolateSumsIn(document.body);
new MutationObserver((changes) => {
  for (const change of changes) change.addedNodes.forEach(isolateSumsIn);
}).observe(document.body, { childList: true, subtree: true });
