// The row of tiles being typed. Its text lives in a real field, for screen readers and pasting.

import { find } from "../site/dom.js";
import { glyphs, plain, valueSoFar, withoutResult } from "./arithmetic.js";

export class Entry {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.field = find(form, "#text", HTMLInputElement);
    this.tiles = [...form.querySelectorAll(".entry .tile")];
    this.target = form.querySelector("#target")?.textContent;
    this.isEquation = form.querySelector('[data-key="="]') !== null;
    this.isGuess = !this.target && !this.isEquation;
    this.isPastEquals = false; // the player is typing a result, which is no part of an entry
    this.cursor = 0;
    this.field.inputMode = "none"; // the keypad stands in for a phone's keyboard
    this.field.addEventListener("input", () => this.#read());
    this.tiles.forEach((tile, place) => {
      tile.addEventListener("click", () => {
        this.field.focus();
        this.set(this.text, place);
      });
    });
    form.classList.add("scripted");
    this.#read();
  }

  get text() {
    return this.field.value;
  }

  /** Presses the Enter key's button, because Safari 15 lacks `requestSubmit`. */
  submit() {
    find(this.form, ".key.enter", HTMLButtonElement).click();
  }

  /**
   * Acts on a key, named as by a KeyboardEvent. A character replaces the one under the cursor.
   * @param {string} key
   */
  press(key) {
    const { text, cursor } = this;
    const char = key.length === 1 ? plain(key) : "";
    const moves = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: text.length };
    if (key in moves) this.set(text, moves[/** @type {keyof typeof moves} */ (key)]);
    else if (this.isPastEquals) this.isPastEquals = key !== "Backspace";
    else if (key === "Backspace" && cursor === text.length) this.set(text.slice(0, -1));
    else if (key === "Backspace" || key === "Delete") this.#replace("");
    else if (char === "=" && this.target) this.#pressEquals();
    else if ((this.isGuess ? /^\d$/ : /^[-+*/=\d]$/).test(char)) this.#replace(char);
  }

  /**
   * @param {string} text
   * @param {number} cursor
   */
  set(text, cursor = text.length) {
    // A guess keeps a digit too many, so that 1234 is refused and not taken for 123.
    const last = this.tiles.length - 1;
    this.field.value = text.slice(0, last + (this.isGuess ? 2 : 1));
    this.isPastEquals = false;
    this.cursor = Math.max(0, Math.min(cursor, this.text.length));
    this.tiles.forEach((tile, place) => {
      const shown = this.text.slice(place, place < last ? place + 1 : undefined);
      tile.textContent = glyphs(shown);
      tile.classList.toggle("cursor", place === this.cursor);
      tile.classList.toggle("overfull", shown.length > 1);
    });
    const running = this.form.querySelector("#running");
    if (!running) return;
    const [left = "", right = ""] = this.text.split("=");
    const value = valueSoFar(left);
    running.textContent = value ? `= ${value.replace("-", "−")}` : "";
    running.classList.toggle(
      "reached",
      value !== null && value === (this.target ?? valueSoFar(right)),
    );
  }

  #read() {
    const text = plain(this.text);
    this.set(this.isEquation ? text : withoutResult(text));
  }

  /** A bare number before the = was the result. After an expression, the result is to come. */
  #pressEquals() {
    if (/^\d*$/.test(this.text)) this.set("");
    else this.isPastEquals = true;
  }

  /** @param {string} char */
  #replace(char) {
    const { text, cursor } = this;
    this.set(text.slice(0, cursor) + char + text.slice(cursor + 1), cursor + char.length);
  }
}
