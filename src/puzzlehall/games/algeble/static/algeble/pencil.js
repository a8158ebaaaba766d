// The player's own notes in the unknown places of the secret. They stay in this tab.

import { find } from "../site/dom.js";
import { glyphs, plain, valueSoFar } from "./arithmetic.js";

const STORE = `pencil ${location.pathname}`;
const BLANK = " ";

let notes = "";
try {
  notes = sessionStorage.getItem(STORE) ?? "";
} catch {
  // Without storage, the notes last until the page is reloaded.
}

export class Pencil {
  /**
   * @param {HTMLElement} table
   * @param {(text: string) => void} announce
   */
  constructor(table, announce) {
    this.table = table;
    this.announce = announce;
    this.button = find(table, "#pencil", HTMLButtonElement);
    this.caption = find(table, "#pencilled", HTMLOutputElement);
    this.tiles = [...find(table, ".secret", HTMLElement).querySelectorAll(".tile")];
    this.open = this.tiles.flatMap((tile, place) => (tile.textContent ? [] : [place]));
    /** @type {number | null} an index into `open`, which may be just past its end */
    this.cursor = null;
    this.button.hidden = false;
    this.button.addEventListener("click", () => this.moveTo(this.isInHand ? null : 0));
    this.open.forEach((place, index) => {
      this.tiles[place]?.addEventListener("click", () => this.moveTo(index));
    });
    find(table, ".entry", HTMLElement).addEventListener("click", () => this.moveTo(null));
    this.#draw();
  }

  get isInHand() {
    return this.cursor !== null;
  }

  /** @param {number | null} cursor null puts the pencil down */
  moveTo(cursor) {
    const wasInHand = this.isInHand;
    this.cursor = cursor === null ? null : Math.max(0, Math.min(cursor, this.open.length));
    this.#draw();
    if (wasInHand || this.isInHand) this.announce(this.caption.value);
  }

  /** @param {string} key named as by a KeyboardEvent */
  press(key) {
    const cursor = this.cursor ?? 0;
    const char = key.length === 1 ? plain(key) : "";
    if (key === "Enter" || key === "Escape") this.moveTo(null);
    else if (key === "ArrowLeft") this.moveTo(cursor - 1);
    else if (key === "ArrowRight" || key === " ") this.moveTo(cursor + 1);
    else if (key === "Backspace" || key === "Delete") {
      const index = this.#noteAt(this.open[cursor]) || key === "Delete" ? cursor : cursor - 1;
      this.#write(index, BLANK);
      this.moveTo(index);
    } else if (/^[-+*/=\d]$/.test(char)) {
      this.#write(cursor, char);
      this.moveTo(cursor + 1);
    }
  }

  /** @param {number | undefined} place */
  #noteAt(place) {
    return place === undefined ? "" : notes.charAt(place).trim();
  }

  /**
   * @param {number} index
   * @param {string} char
   */
  #write(index, char) {
    const place = this.open[index];
    if (place === undefined) return;
    notes = notes.padEnd(place, BLANK).slice(0, place) + char + notes.slice(place + 1);
    try {
      sessionStorage.setItem(STORE, notes);
    } catch {
      // The notes still hold on this page.
    }
  }

  #draw() {
    const chars = this.tiles.map((tile, place) => {
      const note = tile.textContent ? "" : this.#noteAt(place);
      if (note) tile.setAttribute("data-note", glyphs(note));
      else tile.removeAttribute("data-note");
      tile.classList.toggle("cursor", this.cursor !== null && place === this.open[this.cursor]);
      return plain(tile.textContent ?? "") || note || BLANK;
    });
    const [secret = ""] = chars.join("").split("=");
    const value = /\d$/.test(secret) ? valueSoFar(secret) : null;
    const { idle = "", asks = "", makes = "" } = this.caption.dataset;
    const made = makes.replace("{secret}", glyphs(secret)).replace("{value}", glyphs(value ?? ""));
    // A player who has not touched the pencil is left to do the sum.
    const isShown = value !== null && (this.isInHand || this.open.some((at) => this.#noteAt(at)));
    const unfinished = this.isInHand ? asks : idle;
    this.caption.value = isShown ? made : unfinished;
    this.caption.toggleAttribute("data-whole", isShown);
    this.table.toggleAttribute("data-solved", value !== null);
    this.button.setAttribute("aria-pressed", `${this.isInHand}`);
    this.table.toggleAttribute("data-pencilling", this.isInHand);
  }
}
