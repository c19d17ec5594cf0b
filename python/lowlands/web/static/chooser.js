// Turns clicks on the board into a move. Each click keeps the moves that its area selects.

import { matches } from "./areas.js";
import { capitalised, fill, h } from "./dom.js";
import { MoveList, moveButton, stepFocus } from "./moves.js";
import { Hand, miniature, piecesOf } from "./pieces.js";

/** @import {Board} from "./board.js" */
/** @import {Area, Move, Piece} from "./types.js" */

// More moves than this are left to the list, and not given as buttons or in a tip.
const FEW = 4;

export class Chooser {
  /** @type {Move[]} */
  #moves = [];
  /** @type {Move[]} */
  #kept = [];
  /** @type {Map<Area, Move[]>} */
  #selected = new Map();
  /** @type {Area[]} */
  #clicked = [];
  /** @type {Piece[]} */
  #pieces = [];
  /** @type {Area[]} */
  #grid = [];
  /** @type {Hand | null} */
  #hand = null;
  #board;
  #play;

  /**
   * @param {Board} board
   * @param {(line: number[]) => void} play
   * @param {AbortSignal} signal
   */
  constructor(board, play, signal) {
    this.#board = board;
    this.#play = play;
    this.list = new MoveList(this.#choose, (move) => this.#highlight(move ? [move] : []));
    /** The moves that the board has no place for, and the controls of a piece. */
    this.tray = h("div", { class: "tray row" });
    const { scroller, float } = board;
    scroller.onclick = (event) => this.#click(/** @type {PointerEvent} */ (event));
    scroller.onpointermove = (event) => event.pointerType === "touch" || this.#hover(event);
    scroller.onpointerleave = (event) => {
      if (event.pointerType !== "touch" && float.role === "tooltip") board.hideFloat();
    };
    scroller.onscroll = () => float.role === "tooltip" && board.hideFloat();
    scroller.oncontextmenu = (event) => {
      if (!this.#hand) return;
      event.preventDefault();
      this.#hand.change("turn");
    };
    float.onkeydown = stepFocus;
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /**
   * Call it after the board has a new picture.
   * @param {Move[]} moves
   * @param {number} mover
   */
  offer(moves, mover) {
    const { areas, picture } = this.#board;
    this.#moves = moves;
    const selects = (/** @type {Area} */ area) =>
      moves.filter((move) => matches(area, move, mover));
    this.#selected = new Map(areas.map((area) => [area, selects(area)]));
    this.#pieces = picture && moves.length ? piecesOf(picture) : [];
    this.#grid = areas.filter(
      (area) => area.element.dataset.cell && area.patterns.some(({ seat }) => seat === mover),
    );
    this.#keep(moves, []);
  }

  /** Scrolls to what can be clicked. */
  reveal() {
    const grid = this.#pieces.length > 0 ? this.#grid.map(({ element }) => element) : null;
    const room = this.#hand?.room() ?? grid;
    const wanted = this.#board.areas.filter(({ element }) =>
      room ? room.includes(element) : element.classList.contains("open"),
    );
    this.#board.reveal(wanted);
  }

  #choose = (/** @type {Move} */ move) => this.#play([move.move]);

  /** @param {Area} area @param {Move[]} among */
  #of = (area, among) => (this.#selected.get(area) ?? []).filter((move) => among.includes(move));

  /** @param {Move} move */
  #hasArea = (move) => this.#board.areas.some((area) => this.#of(area, [move]).length > 0);

  /** @param {Move[]} moves */
  #piecesFor = (moves) =>
    this.#pieces.filter(({ fits }) => moves.some(({ move }) => fits[0].moves[0] === move));

  /** The areas whose click would tell some of the moves from the others. @param {Move[]} moves */
  #splitting = (moves) =>
    this.#board.areas.filter((area) => this.#of(area, moves).length % moves.length > 0);

  /** @param {Move[]} kept @param {Area[]} clicked */
  #keep(kept, clicked) {
    const { areas, picture } = this.#board;
    [this.#kept, this.#clicked] = [kept, clicked];
    this.#hand?.drop();
    const ready = clicked.length ? kept : kept.filter((move) => !this.#hasArea(move));
    const [piece] = this.#piecesFor(ready);
    this.#hand =
      piece && picture ? new Hand(picture, this.#pieces, piece, this.#grid, this.#play) : null;
    const open = clicked.length ? this.#splitting(kept) : areas;
    for (const area of areas) {
      const moves = this.#of(area, kept);
      const { classList } = area.element;
      classList.toggle("open", open.includes(area) && moves.some((move) => !move.aside));
      classList.toggle("clickable", this.#of(area, this.#moves).length > 0);
      classList.toggle("clicked", clicked.includes(area));
    }
    this.list.show(kept, (move) => this.#piecesFor([move]).map(miniature)[0]);
    this.#fillTray();
  }

  #fillTray() {
    const laid = new Set(this.#pieces.flatMap(({ fits }) => fits.map(({ moves }) => moves[0])));
    const rest = this.#kept.filter((move) => !this.#hasArea(move) && !laid.has(move.move));
    const answers = rest.filter((move) => !move.aside);
    // Pieces are offered here too, since their own place may be far from the grid.
    const stocks = [...this.#selected].flatMap(([area, moves]) => {
      const [piece] = this.#piecesFor(moves);
      if (!piece) return [];
      const onclick = () => this.#narrow(moves, [area]);
      const settings = { onclick, "aria-pressed": this.#clicked.includes(area), title: area.tip };
      const held = this.#clicked.includes(area) && this.#hand?.preview;
      return h("button", { ...settings, class: "stock" }, held || miniature(piece));
    });
    fill(
      this.tray,
      stocks,
      Object.values(this.#hand?.buttons ?? {}),
      answers.length <= (answers.length < this.#kept.length ? FEW : 0) &&
        answers.map((move) => moveButton(move, this.#choose)),
      this.#clicked.length > 0 &&
        stocks.length === 0 &&
        h("button", { onclick: () => this.#cancel() }, "Choose again"),
    );
  }

  /** @param {Move[]} kept @param {Area[]} clicked */
  #narrow(kept, clicked) {
    this.#keep(kept, clicked);
    this.reveal();
  }

  #cancel() {
    this.#board.hideFloat();
    if (this.#clicked.length > 0) this.#keep(this.#moves, []);
  }

  /**
   * What a click at this point means. If it fits none of the kept moves, it begins anew.
   * @param {MouseEvent} event
   */
  #meaning(event) {
    const under = this.#board.areasAt(event);
    const tip = under.find((area) => area.tip)?.tip ?? "";
    for (const among of [this.#kept, this.#moves]) {
      const area = under.find((each) => this.#of(each, among).length > 0);
      if (!area) continue;
      const clicked = among === this.#kept ? [...this.#clicked, area] : [area];
      return { moves: this.#of(area, among), clicked, tip: area.tip || tip };
    }
    return { moves: [], clicked: [], tip };
  }

  /** @param {PointerEvent} event */
  #click(event) {
    const isTouch = event.pointerType === "touch";
    const hadMenu = this.#board.float.role === "menu";
    this.#board.hideFloat();
    if (this.#hand) {
      const before = this.#hand.fit;
      this.#hand.moveTo(event);
      const { fit } = this.#hand;
      // A finger cannot hover, so its first tap only shows the place.
      if (fit) return (!isTouch || fit === before) && this.#play(fit.moves);
    }
    const { moves, clicked, tip } = this.#meaning(event);
    if (moves.length === 0) {
      if (this.#hand) return;
      this.#cancel();
      return tip && !hadMenu && this.#board.showFloat(event, "tooltip", tipLines(tip));
    }
    if (this.#piecesFor(moves).length > 0) return this.#narrow(moves, clicked);
    const needsReading = moves[0].aside || (isTouch && tip.includes("\n"));
    if (moves.length === 1 && !needsReading) return this.#choose(moves[0]);
    const splitting = this.#splitting(moves);
    const isToldApart = moves.every((move) =>
      splitting.some((area) => this.#of(area, [move]).length),
    );
    if (isToldApart && !this.#clicked.includes(clicked[clicked.length - 1])) {
      return this.#narrow(moves, clicked);
    }
    const buttons = moves.map((move) => moveButton(move, this.#choose));
    for (const button of buttons) button.role = "menuitem";
    this.#board.showFloat(event, "menu", [...tipLines(tip), ...buttons]);
    buttons[0].focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    this.#hand?.moveTo(event);
    if (this.#board.float.role === "menu") return;
    const { moves, tip } = this.#meaning(event);
    const labels = (moves.length <= FEW ? moves : []).map(({ label, note }) =>
      h("p", { class: "does" }, capitalised(note && !tip ? `${label}: ${note}` : label)),
    );
    const isMarked = this.#board.areasAt(event).some(({ element }) => element.matches(".marked"));
    const news = isMarked ? [h("p", { class: "news" }, "Dashed: this has just changed")] : [];
    const content = [...tipLines(tip), ...labels, ...news];
    if (content.length === 0 || this.#hand) this.#board.hideFloat();
    else this.#board.showFloat(event, "tooltip", content);
  }

  /** @param {Move[]} moves */
  #highlight(moves) {
    for (const area of this.#board.areas) {
      area.element.classList.toggle("pointed", this.#of(area, moves).length > 0);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") return this.#cancel();
    if (isTyping(event)) return;
    if (event.key === "r") this.#hand?.change("turn");
    if (event.key === "f") this.#hand?.change("flip");
    if (event.key === "/") {
      event.preventDefault();
      Object.assign(this.list.filter, { hidden: false }).focus();
    }
  }
}

/** Whether a key is meant for something other than the page's shortcuts. @param {KeyboardEvent} event */
export const isTyping = (event) =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  /** @type {Element} */ (event.target).closest('input[type="search"], dialog') !== null;

/** @param {string} tip */
const tipLines = (tip) =>
  tip
    .split("\n")
    .filter(Boolean)
    .map((line, at) => h(at ? "p" : "strong", {}, line));
