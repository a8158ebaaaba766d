// Keeps sums in order on a right-to-left page, where a browser would show 12 ÷ 2 = 6 as 6 = 2 ÷ 12.
// They come from templates, from games' messages and from teachers, so they are found on the page.

const [ISOLATE, END] = ["\u2066", "\u2069"];
// A hyphen after a letter is no minus sign. It joins the number to a word, as in Hebrew.
const SUM = /(\p{L}-)?([-+−×÷*/]?\d+(?:\s?[-+−×÷*/=]\s?\d+)*[+−×÷*/]?)/gu;

/** @type {(found: string, word: string | undefined, sum: string) => string} */
const isolated = (found, word, sum) =>
  /\D/.test(sum) ? `${word ?? ""}${ISOLATE}${sum}${END}` : found;

/** @param {Node} node */
function isolateSumsIn(node) {
  for (const child of node.childNodes) isolateSumsIn(child);
  const parent = node.parentElement;
  if (!(node instanceof Text) || !parent || parent.closest("script, textarea")) return;
  // The unseen marks would spoil an address that is copied.
  if (node.data.includes(ISOLATE) || node.data.includes("://")) return;
  const text = node.data.replace(SUM, isolated);
  if (text !== node.data && getComputedStyle(parent).direction === "rtl") node.data = text;
}

isolateSumsIn(document.body);
new MutationObserver((changes) => {
  for (const change of changes) change.addedNodes.forEach(isolateSumsIn);
}).observe(document.body, { childList: true, subtree: true });
