// Takes over the page's clock and frames, so that a test plays minutes in moments, at any frame rate.

{
  let now = 0;
  let waiting = [];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);

  /** Runs frames for so long. Each press is [millis from now, "keydown" or "keyup", key]. */
  window.runFrames = (millis, perSecond = 30, presses = []) => {
    const [start, left] = [now, [...presses]];
    for (let frame = 1; now < start + millis; frame++) {
      const next = Math.min(start + (frame * 1000) / perSecond, start + millis);
      while (left.length && start + left[0][0] <= next) {
        const [at, type, key] = left.shift();
        now = start + at;
        document.activeElement.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
      }
      now = next;
      const callbacks = waiting;
      waiting = [];
      for (const callback of callbacks) callback(now);
    }
  };
}
