/** The browser's storage, or a stand-in for this page alone where it is switched off. */
export const shelf = (() => {
  try {
    localStorage.setItem("puzzlehall", "");
    return /** @type {Record<string, string>} */ (localStorage);
  } catch {
    return /** @type {Record<string, string>} */ ({});
  }
})();
