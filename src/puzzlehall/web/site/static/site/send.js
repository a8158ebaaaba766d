const PAUSES_MILLIS = [0, 500, 1500];
const PATIENCE_MILLIS = 8000;

/**
 * Posts until the hall answers. That is safe for a move, which carries its number.
 * @param {string} url
 * @param {BodyInit} body
 * @returns {Promise<{response: Response, text: string} | null>} null if it never answered
 */
export async function send(url, body) {
  // The cookie's token is always current. A page's goes stale when another tab signs in.
  const token = document.cookie.match(/puzzlehall_csrf=(\w+)/)?.[1] ?? "";
  const headers = { "X-Fragment": "1", "X-CSRFToken": token };
  if (body instanceof URLSearchParams) body.delete("csrfmiddlewaretoken");
  for (const pause of PAUSES_MILLIS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const signal = AbortSignal.timeout(PATIENCE_MILLIS);
      const response = await fetch(url, {
        method: "POST",
        body,
        headers,
        signal,
        redirect: "manual",
      });
      if (response.status < 500) return { response, text: await response.text() };
    } catch {
      // The connection dropped or timed out.
    }
  }
  return null;
}
