// The twin of puzzlehall/chance.py: SplitMix64, with a stream for each purpose.

const STEP = 0x9e3779b97f4a7c15n;

/** @param {bigint} word */
function mix(word) {
  const cut = (/** @type {bigint} */ bits) => BigInt.asUintN(64, bits);
  const first = cut((cut(word) ^ (cut(word) >> 30n)) * 0xbf58476d1ce4e5b9n);
  const second = cut((first ^ (first >> 27n)) * 0x94d049bb133111ebn);
  return second ^ (second >> 31n);
}

export class Stream {
  /**
   * @param {number} seed
   * @param {string} purpose in ASCII
   */
  constructor(seed, purpose) {
    this.key = 0n;
    for (const char of `${seed}/${purpose}`) {
      this.key = mix((this.key ^ BigInt(char.charCodeAt(0))) + STEP);
    }
    this.drawn = 0;
  }

  /** @param {number} limit */
  below(limit) {
    const size = BigInt(limit);
    for (;;) {
      const word = mix(this.key + BigInt(++this.drawn) * STEP);
      if (word < ((1n << 64n) / size) * size) return Number(word % size);
    }
  }
}
