// Every move on offer, as a list that works by keyboard.

import { capitalised, fill, h, picture } from "./dom.js";

/** @import {Move} from "./types.js" */

const SHORT_LIST = 8;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * A drawing takes the place of the diagram in letters with which such a label ends.
 * @param {Move} move
 * @param {(move: Move) => void} choose
 * @param {Element} [drawing]
 */
export function moveButton(move, choose, drawing) {
  const shown = move.picture ? h("span", { class: "portrait" }, picture(move.picture)) : drawing;
  const label = capitalised(drawing ? move.label.split(":")[0] : move.label);
  const words = h("span", {}, label, move.note && h("small", {}, capitalised(move.note)));
  const settings = { "data-move": move.move, title: move.name, onclick: () => choose(move) };
  return h("button", { class: "move", ...settings }, shown, words);
}

/** The arrow keys go through the controls of an element. @param {KeyboardEvent} event */
export function stepFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const within = /** @type {HTMLElement} */ (event.currentTarget);
  const stops = [...within.querySelectorAll("input:not([hidden]), button")];
  const at = stops.indexOf(/** @type {Element} */ (document.activeElement)) + step;
  /** @type {HTMLElement | undefined} */ (stops.at(at % stops.length))?.focus();
}

export class MoveList {
  /** @type {Move[]} */
  #moves = [];
  /** @type {(move: Move) => Element | undefined} */
  #drawingOf = () => undefined;
  #choose;
  #point;

  /**
   * @param {(move: Move) => void} choose
   * @param {(move: Move | null) => void} point Told of the move under the pointer or the focus.
   */
  constructor(choose, point) {
    this.#choose = choose;
    this.#point = point;
    this.filter = h("input", {
      type: "search",
      placeholder: "Type to find a move",
      "aria-label": "Find a move",
      oninput: () => this.#draw(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" && this.filter.value) this.list.querySelector("button")?.click();
      },
    });
    this.list = h("div", { class: "moves" });
    this.element = h("div", { class: "move-list", onkeydown: stepFocus }, this.filter, this.list);
  }

  /** @param {Move[]} moves @param {(move: Move) => Element | undefined} drawingOf */
  show(moves, drawingOf) {
    this.#drawingOf = drawingOf;
    const typed = this.element.querySelector(":focus-visible") !== null;
    this.#moves = moves;
    this.filter.value = "";
    this.#draw();
    // The filter keeps the focus while others move, so that a player can go on typing.
    this.filter.hidden = moves.length <= SHORT_LIST && !typed;
    if (typed) this.filter.focus();
    this.list.scrollTop = 0;
  }

  #draw() {
    const words = folded(this.filter.value).split(/\s+/).filter(Boolean);
    const fits = (/** @type {string} */ text) => words.every((word) => folded(text).includes(word));
    // A move that is typed in full comes first, and then those whose names fit.
    const rank = (/** @type {Move} */ { name }) =>
      Number(folded(name) !== words.join(" ")) + Number(!fits(name));
    const found = this.#moves
      .filter((move) => fits(`${move.name} ${move.label} ${move.note ?? ""}`))
      .sort((one, other) => rank(one) - rank(other));
    const button = (/** @type {Move} */ move) => {
      const [enter, leave] = [() => this.#point(move), () => this.#point(null)];
      const handlers = {
        onpointerenter: enter,
        onfocus: enter,
        onpointerleave: leave,
        onblur: leave,
      };
      return Object.assign(moveButton(move, this.#choose, this.#drawingOf(move)), handlers);
    };
    const asideOf = (/** @type {Move} */ move) => (words.length ? "" : move.aside);
    const groups = [...new Set(["", ...found.map(asideOf)])].flatMap((aside) => [
      aside !== "" && h("h3", { class: "caption" }, aside),
      ...found.filter((move) => asideOf(move) === aside).map(button),
    ]);
    fill(
      this.list,
      groups,
      found.length === 0 && words.length > 0 && h("p", { class: "muted" }, "No move fits."),
    );
  }
}
