// What the page says about its game.

import { find } from "../site/dom.js";
import { T } from "./world.js";

/**
 * @typedef {object} Given
 * @property {import("./world.js").Settings} settings
 * @property {import("./world.js").Tuning} tuning
 * @property {number} seed
 * @property {string} look
 * @property {Record<string, any>} words
 * @property {[keys: number, ticks: number][]} inputs that the hall has
 * @property {boolean} isWork whether a teacher set it
 * @property {number} format of a play's replay
 * @property {string} result where that goes
 * @property {number[]} [mastered] levels of Journey, whose cards the player has seen
 * @property {import("./factorise.js").Plan} [plan] of a round of Factorise
 */

/** @type {Given} */
export const given = JSON.parse(find(document, "#game", HTMLElement).textContent ?? "");
Object.assign(T, given.tuning);

/** @type {(text: string, values: Record<string, unknown>) => string} */
export const worded = (text, values) => text.replace(/{(\w+)}/g, (_all, name) => `${values[name]}`);

/** @param {string} id */
export const byId = (id) => find(document, `#${id}`, HTMLElement);

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export const made = (tag, className, ...children) => {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
};

/** @param {number} number */
export const cubeOf = (number) => made("span", `cube n${number}`, `${number}`);
