// Shows the messages of a live game's feed in #screen.
//
// While a message's `data-screen` stays the same, only the `data-part`s that differ are replaced. So
// an answer that is half typed, or a list that is open, is left alone.

import { find, parse } from "../site/dom.js";
import { follow } from "../site/feed.js";
import { Clock } from "./clock.js";

/** @typedef {import("../site/feed.js").Message} Message */

/** It dispatches "new" for a new screen, "shown" after any message, and "leave" before it goes. */
export class Screen extends EventTarget {
  root = find(document, "#screen", HTMLElement);
  clock = new Clock();
  #order = -1;
  #name = "";
  #isLeaving = false;
  /** @type {Map<string, string>} */
  #parts = new Map();

  /** Shows the message that came with the page, if one did, and then follows the feed. */
  start() {
    const first = document.querySelector("#first")?.textContent;
    if (first) this.show(JSON.parse(first));
    const feed = follow(this.root.dataset.url ?? "", (message) => {
      document.querySelector("#lost")?.setAttribute("hidden", "");
      this.show(message);
    });
    feed.addEventListener("lost", () => document.querySelector("#lost")?.removeAttribute("hidden"));
    feed.addEventListener("gone", () => location.reload());
    return feed;
  }

  /** @param {Message} message */
  show(message) {
    if (message.order < this.#order || this.#isLeaving) return;
    this.#order = message.order;
    if (message.go) return this.#leaveFor(message.go);
    const isNew = this.#draw(message.html);
    this.#fill(message.values ?? {});
    this.clock.set(message);
    if (isNew) this.dispatchEvent(new Event("new"));
    this.dispatchEvent(new Event("shown"));
  }

  /** @param {string} url */
  #leaveFor(url) {
    this.#isLeaving = true;
    const mayGo = this.dispatchEvent(new CustomEvent("leave", { detail: url, cancelable: true }));
    if (mayGo) location.replace(url);
  }

  /**
   * @param {string} html
   * @returns {boolean} whether it is a new screen
   */
  #draw(html) {
    const fresh = find(parse(html), "[data-screen]", HTMLElement);
    const parts = [...fresh.querySelectorAll("[data-part]")];
    const [before, isNew] = [this.#parts, fresh.dataset.screen !== this.#name];
    this.#name = fresh.dataset.screen ?? "";
    this.#parts = new Map(
      parts.map((part) => [part.getAttribute("data-part") ?? "", part.outerHTML]),
    );
    if (isNew) {
      this.root.replaceChildren(fresh);
      return true;
    }
    for (const part of parts) {
      const name = part.getAttribute("data-part") ?? "";
      if (before.get(name) !== this.#parts.get(name)) this.#replace(name, part);
    }
    return false;
  }

  /**
   * @param {string} name
   * @param {Element} part
   */
  #replace(name, part) {
    const old = this.root.querySelector(`[data-part="${name}"]`);
    const focused = old?.contains(document.activeElement) && document.activeElement?.id;
    for (const each of part.querySelectorAll("li[id]")) {
      each.classList.toggle("arriving", !document.getElementById(each.id));
    }
    part.classList.add("redrawn");
    old?.replaceWith(part);
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Record<string, string | number>} values */
  #fill(values) {
    for (const [name, value] of Object.entries(values)) {
      for (const each of this.root.querySelectorAll(`[data-value="${name}"]`)) {
        each.textContent = `${value}`;
      }
      for (const each of this.root.querySelectorAll(`[data-needs="${name}"]`)) {
        each.toggleAttribute("hidden", value === "");
      }
      for (const each of name === "name" ? this.root.querySelectorAll("[data-name]") : []) {
        each.classList.toggle("own", each.getAttribute("data-name") === value);
      }
    }
  }
}
