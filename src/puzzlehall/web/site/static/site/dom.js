/**
 * The element that a page is known to have.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page lacks ${selector}`);
}

/**
 * The element at or around an event's target that matches, if any.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {string} html a page, or a part of one */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * A part of another page, or null if it cannot be had.
 * @param {string} url
 * @param {string} selector
 * @param {string} [stamp] that of the part as it was, for which the hall may answer with nothing
 */
export async function partOf(url, selector, stamp) {
  const html = await fetch(url, { headers: stamp ? { "X-Stamp": stamp } : {} }).then(
    (response) => response.text(),
    () => "",
  );
  return parse(html).querySelector(selector);
}
