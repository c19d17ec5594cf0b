// A piece that follows the pointer, turns and flips, and settles where it fits.

import { h, svg } from "./dom.js";

/** @import {Area, Fit, Piece} from "./types.js" */

// How far from a fit the pointer may be, in cells, for the piece to settle there.
const PULL = 1.1;
const HOVERS = matchMedia("(hover: hover)");

/** @param {SVGSVGElement} picture @returns {Piece[]} */
export const piecesOf = (picture) =>
  [...picture.querySelectorAll("g[data-piece]")].map((element) => ({
    element,
    ...JSON.parse(element.getAttribute("data-piece") ?? ""),
  }));

/** A small drawing of a piece, for a button. @param {Piece} piece */
export function miniature(piece) {
  const drawing = /** @type {SVGGraphicsElement} */ (piece.element.cloneNode(true));
  for (const name of ["display", "transform", "data-piece", "class"]) drawing.removeAttribute(name);
  const placed = /** @type {SVGGraphicsElement} */ (piece.element.firstElementChild);
  const { e: left, f: top } = placed.transform.baseVal.consolidate()?.matrix ?? { e: 0, f: 0 };
  const [width, height] = [0, 1].map(
    (axis) => piece.size * (1 + Math.max(...piece.cells.map((cell) => cell[axis]))),
  );
  // The drawing has the middle of its first cell at its origin.
  const edge = piece.size / 2 + 2;
  const viewBox = `${left - edge} ${top - edge} ${width + 4} ${height + 4}`;
  return svg("svg", { class: "miniature", viewBox, "aria-hidden": "true" }, drawing);
}

export class Hand {
  /** Where the piece has settled. @type {Fit | undefined} */
  fit;
  /** The pointer, in cells of the grid. @type {[number, number] | undefined} */
  #pointer;

  /**
   * @param {SVGSVGElement} picture
   * @param {Piece[]} pieces
   * @param {Piece} piece
   * @param {Area[]} grid
   * @param {(line: number[]) => void} lay
   */
  constructor(picture, pieces, piece, grid, lay) {
    this.pieces = pieces;
    this.piece = piece;
    /** The piece as it is held now. */
    this.preview = h("span", {}, miniature(piece));
    this.cells = new Map(
      grid.map(({ element }) => [`${JSON.parse(element.dataset.cell ?? "")}`, element]),
    );
    const button = (/** @type {string} */ name, /** @type {() => void} */ onclick, title = "") =>
      h("button", { onclick, title }, name);
    this.buttons = {
      turn: button("Turn", () => this.change("turn"), "R, or the right button"),
      flip: button("Flip", () => this.change("flip"), "F"),
      lay: button("Lay", () => this.fit && lay(this.fit.moves)),
      advice: h("p", { class: "muted advice" }),
    };
    this.buttons.lay.className = "primary by-touch";
    // The pieces lie over all else.
    picture.append(...pieces.map((each) => each.element));
    this.#draw();
  }

  /** @param {"turn" | "flip"} how */
  change(how) {
    this.drop();
    this.piece = this.pieces[this.piece[how]];
    this.preview.replaceChildren(miniature(this.piece));
    this.#draw();
  }

  /** @param {{clientX: number, clientY: number}} point */
  moveTo({ clientX, clientY }) {
    const [[name, cell]] = this.cells;
    const [x, y] = name.split(",").map(Number);
    const { left, top, width } = cell.getBoundingClientRect();
    this.#pointer = [x + (clientX - left) / width, y + (clientY - top) / width];
    this.#draw();
  }

  drop() {
    this.piece.element.setAttribute("display", "none");
    for (const cell of this.cells.values()) cell.classList.remove("room");
  }

  /** The cells that the piece may cover. */
  room() {
    const { cells, fits } = this.piece;
    const names = fits.flatMap(({ at }) => cells.map(([x, y]) => `${[at[0] + x, at[1] + y]}`));
    return [...new Set(names)].flatMap((name) => this.cells.get(name) ?? []);
  }

  #draw() {
    const { element, cells, size, fits, turn, flip } = this.piece;
    for (const cell of this.room()) cell.classList.add("room");
    this.buttons.turn.hidden = this.pieces[turn] === this.piece;
    this.buttons.flip.hidden = this.pieces[flip] === this.piece;
    this.fit = undefined;
    if (this.#pointer) {
      // The pointer holds the piece by its middle.
      const [x, y] = this.#pointer.map(
        (place, axis) =>
          place - cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length - 0.5,
      );
      const distance = (/** @type {Fit} */ { at }) => Math.hypot(at[0] - x, at[1] - y);
      const nearest = fits.reduce((best, fit) => (distance(fit) < distance(best) ? fit : best));
      if (distance(nearest) < PULL) this.fit = nearest;
      const [left, top] = this.fit?.at ?? [x, y];
      element.setAttribute("transform", `translate(${left * size} ${top * size})`);
      element.setAttribute("class", this.fit ? "held fits" : "held");
      element.removeAttribute("display");
    }
    this.buttons.lay.disabled = !this.fit;
    const isAstray = this.#pointer && !this.fit && !HOVERS.matches;
    this.buttons.advice.textContent = isAstray
      ? "It does not fit there."
      : "Lay it on the blue spaces.";
  }
}
