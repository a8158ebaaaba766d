// The running value of an entry. It is only a preview: the server judges what is sent.

/** @type {Record<string, string>} */
const LOOK_ALIKES = { "×": "*", x: "*", X: "*", "·": "*", "÷": "/", "−": "-", "–": "-" };
/** @type {Record<string, string>} */
const GLYPHS = { "*": "×", "-": "−" };

/**
 * What was typed, in the game's plain characters.
 * @param {string} typed
 */
export function plain(typed) {
  const text = typed.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
  return text.replace(/./g, (char) => LOOK_ALIKES[char] ?? char);
}

/** @param {string} text */
export function glyphs(text) {
  return text.replace(/./g, (char) => GLYPHS[char] ?? char);
}

/**
 * The expression in `476+10`, `476+10=486` or `486=476+10`.
 * @param {string} text
 */
export function withoutResult(text) {
  const [left = "", right = ""] = text.split("=");
  return /^\d*$/.test(left) && /\D/.test(right) ? right : left;
}

/**
 * The exact value so far, such as "120" or "-7/3", or null if there is none.
 * @param {string} text
 * @returns {string | null}
 */
export function valueSoFar(text) {
  if (!/^\d+([-+*/]\d+)*[-+*/]?$/.test(text)) return null;
  // The value is (total + term) / divisor.
  let [total, term, divisor] = [0n, 0n, 1n];
  for (const [, operator, digits = ""] of text.matchAll(/(\D?)(\d+)/g)) {
    const number = BigInt(digits);
    if (operator === "*") term *= number;
    else if (operator === "/") [total, divisor] = [total * number, divisor * number];
    else [total, term] = [total + term, divisor * (operator === "-" ? -number : number)];
  }
  if (divisor === 0n) return null;
  const sum = total + term;
  let [common, rest] = [divisor, sum < 0n ? -sum : sum];
  while (rest) [common, rest] = [rest, common % rest];
  return divisor === common ? `${sum / common}` : `${sum / common}/${divisor / common}`;
}
