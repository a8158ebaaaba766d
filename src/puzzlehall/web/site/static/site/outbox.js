// Results that must reach the hall. They wait in the browser's storage, and any page sends them.

import { parse } from "./dom.js";
import { send } from "./send.js";
import { shelf } from "./shelf.js";

const PREFIX = "puzzlehall outbox ";
const RETRY_MILLIS = 10_000;
// These are not final, and nor is a server's error, for which `send` gives no answer. A redirect,
// whose status reads 0, comes from a network's sign-in page. After a 403 a result waits for its
// own player to sign in again.
const TRY_LATER = [0, 403, 408, 429];

/** @type {Map<string, Promise<void>>} */
const sending = new Map();

/**
 * Sends this now or later, in place of any that waits for the same address. The document gets a
 * "delivered" event, with the hall's answer. Unless a listener cancels that, the page shows the
 * part of the answer that is marked `data-notice`.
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
  if (!answer || TRY_LATER.includes(answer.response.status)) return;
  if (key in shelf && shelf[key] !== body) return deliver(key);
  delete shelf[key];
  const parsed = parse(answer.text);
  const notice = parsed.querySelector("[data-notice]");
  const detail = { url, text: answer.text, refusal: notice?.getAttribute("data-refusal") };
  const event = new CustomEvent("delivered", { detail, cancelable: true });
  if (document.dispatchEvent(event) && notice) show(notice);
}

/** @param {Element} notice whose `data-notice` names the game that it is about */
function show(notice) {
  const line = Object.assign(document.createElement("p"), {
    className: "notice",
    textContent: `${notice.getAttribute("data-notice")}: ${notice.textContent}`,
  });
  line.setAttribute("role", "alert");
  document.querySelector("main")?.prepend(line);
}

window.addEventListener("online", flush);
setInterval(flush, RETRY_MILLIS);
flush();
