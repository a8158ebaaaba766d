// Turns the screen's frames, at any rate, into the game's ticks.

const LONGEST_GAP_MILLIS = 250; // after a stall, the game slows rather than leaps

export class Metronome {
  /** @param {number} perSecond */
  constructor(perSecond) {
    this.period = 1000 / perSecond;
    this.last = 0;
  }

  /** @param {number} now */
  start(now) {
    this.last = now;
  }

  /**
   * The times of the ticks that are due.
   * @param {number} now
   */
  *due(now) {
    this.last = Math.max(this.last, now - LONGEST_GAP_MILLIS);
    while (this.last + this.period <= now) {
      this.last += this.period;
      yield this.last;
    }
  }

  /**
   * How far it is from the last tick to the next, from 0 to 1.
   * @param {number} now
   */
  fraction(now) {
    return Math.max(0, Math.min((now - this.last) / this.period, 1));
  }
}
