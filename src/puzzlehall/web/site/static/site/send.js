const PAUSES_MILLIS = [0, 500, 1500];
const PATIENCE_MILLIS = 8000;

/**
 * Posts until the hall answers. That is safe for a move, which carries its number.
 * @param {string} url
 * @param {BodyInit} body
 * @returns {Promise<{response: Response, text: string} | null>} null if it never answered
 */
export async function send(url, body) {
  for (const pause of PAUSES_MILLIS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const signal = AbortSignal.timeout(PATIENCE_MILLIS);
      const headers = { "X-Fragment": "1" };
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
