// Each prime has its own note, so a play is a small tune.

import { shelf } from "../site/shelf.js";
import { playTune, wakeSound } from "../site/tunes.js";

const STORED = "puzzlehall divisor muted";
/** @type {Record<number, number>} semitones above middle C */
const NOTES = { 1: 7, 2: 12, 3: 14, 5: 16, 7: 19, 11: 21, 13: 24 };
/** @type {Record<string, [OscillatorType, ...number[]]>} */
const TUNES = {
  spare: ["triangle", 2, -1],
  wrong: ["sawtooth", -12, -17],
  hazard: ["sawtooth", -14, -19, -24],
  bolt: ["square", -10, -17],
  star: ["sine", 19, 24, 31],
  finished: ["triangle", 12, 16, 19, 24],
  warned: ["square", 22, 22],
  merged: ["sine", 5, 10],
  shake: ["sawtooth", -24, -22, -24, -22],
  undo: ["sine", 19, 14, 7],
  ended: ["triangle", 7, 3, 0, -5],
};

export class Sound {
  get muted() {
    return shelf[STORED] === "true";
  }

  set muted(muted) {
    shelf[STORED] = `${muted}`;
  }

  wake() {
    wakeSound();
  }

  /**
   * @param {string} what
   * @param {number} number
   */
  play(what, number = 0) {
    /** @type {[OscillatorType, ...number[]] | undefined} */
    const tune = what === "needed" ? ["triangle", NOTES[number] ?? 0] : TUNES[what];
    if (tune && !this.muted) playTune(tune);
  }
}
