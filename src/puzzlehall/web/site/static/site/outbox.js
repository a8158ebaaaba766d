// Results that must reach the hall. They wait in the browser's storage, and any page sends them.

import { send } from "./send.js";

const PREFIX = "puzzlehall outbox ";
const RETRY_MILLIS = 10_000;

/** The browser's storage, or a stand-in for this page alone where it is switched off. */
export const shelf = (() => {
  try {
    localStorage.setItem("puzzlehall", "");
    return /** @type {Record<string, string>} */ (localStorage);
  } catch {
    return /** @type {Record<string, string>} */ ({});
  }
})();

/** @type {Map<string, Promise<void>>} */
const sending = new Map();

/**
 * Sends this now or later, in place of any that waits for the same address. The document gets a
 * "delivered" event, with the hall's answer.
 * @param {string} url
 * @param {string} body
 */
export async function post(url, body) {
  shelf[PREFIX + url] = body;
  await flush();
  return !(PREFIX + url in shelf);
}

async function flush() {
  for (const key of Object.keys(shelf).filter((each) => each.startsWith(PREFIX))) {
    const delivery = sending.get(key) ?? deliver(key).finally(() => sending.delete(key));
    sending.set(key, delivery);
    await delivery;
  }
}

/**
 * @param {string} key
 * @returns {Promise<void>}
 */
async function deliver(key) {
  const [url, body] = [key.slice(PREFIX.length), shelf[key]];
  const answer = body === undefined ? null : await send(url, body);
  // After a 403 it waits for its own player to sign in again.
  if (!answer || answer.response.status === 403) return;
  if (key in shelf && shelf[key] !== body) return deliver(key);
  delete shelf[key];
  document.dispatchEvent(new CustomEvent("delivered", { detail: { url, text: answer.text } }));
}

window.addEventListener("online", flush);
setInterval(flush, RETRY_MILLIS);
flush();
