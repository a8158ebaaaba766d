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

/** @type {Set<string>} */
const sending = new Set();

/**
 * Sends this now or later. The document gets a "delivered" event, with the hall's answer.
 * @param {string} url
 * @param {string} body
 */
export async function post(url, body) {
  shelf[PREFIX + url] = body;
  await flush();
  return !(PREFIX + url in shelf);
}

async function flush() {
  for (const [key, body] of Object.entries(shelf)) {
    if (!key.startsWith(PREFIX) || sending.has(key)) continue;
    const url = key.slice(PREFIX.length);
    sending.add(key);
    const answer = await send(url, body);
    sending.delete(key);
    // After a 403 it waits for its own player to sign in again.
    if (!answer || answer.response.status === 403) continue;
    delete shelf[key];
    document.dispatchEvent(new CustomEvent("delivered", { detail: { url, text: answer.text } }));
  }
}

window.addEventListener("online", flush);
setInterval(flush, RETRY_MILLIS);
flush();
