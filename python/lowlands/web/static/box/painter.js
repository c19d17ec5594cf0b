// A grid that is painted by tapping, dragging or typing.

import { fill, h } from "../dom.js";
import { cleared, flipped, layers, painted, read, turned, written } from "./cells.js";
import { button } from "./controls.js";
import { image, word } from "./words.js";

/** @import {Brush, Field, Grid} from "./types.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The brush in hand stays there from one entry to the next. Null is the eraser.
/** @type {WeakMap<Grid, Brush | null>} */
const inHand = new WeakMap();

/** @param {Grid} grid */
function palette(grid) {
  const brushes = [...grid.brushes, null];
  const name = h("span", { class: "muted" });
  const swatches = brushes.map((brush) => {
    const label = brush?.label ?? "Eraser";
    const settings = {
      "aria-label": label,
      title: `${label} (${brush?.key ?? "Delete"})`,
      tabIndex: -1,
    };
    const face = brush ? image(brush.icon) : h("span", { class: "box-eraser" });
    return h("button", { type: "button", ...settings, onclick: () => take(brush) }, face);
  });
  /** @param {Brush | null} taken */
  function take(taken) {
    inHand.set(grid, taken);
    name.textContent = swatches[brushes.indexOf(taken)].title;
    for (const [at, swatch] of swatches.entries()) swatch.ariaPressed = `${brushes[at] === taken}`;
  }
  take(inHand.has(grid) ? (inHand.get(grid) ?? null) : grid.brushes[0]);
  return { take, element: h("div", { class: "box-palette" }, h("div", {}, swatches), name) };
}

/**
 * @param {Field} field
 * @param {Grid} grid
 */
export function painter(field, grid) {
  let cells = read(grid, field.value);
  const brushes = palette(grid);
  const places = cells.flatMap((row, y) => row.map((_, x) => ({ y, x })));
  const squares = places.map(({ y, x }) => {
    const name = grid.size ? `row ${y + 1}, column ${x + 1}` : grid.columns[x] + grid.rows[y];
    return button(`${field.path}:${y},${x}`, { "aria-label": name, tabIndex: y || x ? -1 : 0 });
  });

  /** @param {number} at */
  function draw(at) {
    const { y, x } = places[at];
    const on = layers(grid, cells[y][x]);
    const marks = on.filter((brush) => brush.is_mark).map((brush) => image(brush.icon));
    const ground = on.find((brush) => !brush.is_mark)?.icon ?? grid.ground;
    const name = !grid.size && h("small", {}, grid.columns[x] + grid.rows[y]);
    fill(squares[at], image(ground, "box-ground"), name, h("span", {}, marks));
    squares[at].title = on.map((brush) => brush.label).join(", ");
  }

  const save = () => field.set(written(grid, cells), true);

  /** @param {string[][]} next */
  function replace(next) {
    cells = next;
    for (const at of places.keys()) draw(at);
    save();
  }

  /** @type {(at: number, brush: Brush) => boolean} */
  const has = (at, brush) => layers(grid, cells[places[at].y][places[at].x]).includes(brush);

  /** @type {(at: number, brush: Brush | null, isOn: boolean) => void} */
  function paint(at, brush, isOn) {
    const { y, x } = places[at];
    const next = brush ? painted(grid, cells[y][x], brush, isOn) : "";
    if (next === cells[y][x]) return;
    cells[y][x] = next;
    draw(at);
    save();
  }

  /** @param {Element | EventTarget | null} target */
  const indexOf = (target) =>
    squares.findIndex((square) => target instanceof Node && square.contains(target));

  // A stroke puts its brush on, or takes it off, as its first cell decides.
  /** @type {{brush: Brush | null, isOn: boolean, x: number, y: number} | null} */
  let stroke = null;

  /** @param {PointerEvent} event */
  function begin(event) {
    const at = indexOf(event.target);
    if (at < 0) return;
    const brush = event.button === 2 ? null : (inHand.get(grid) ?? null);
    stroke = { brush, isOn: !(brush && has(at, brush)), x: event.clientX, y: event.clientY };
    board.setPointerCapture(event.pointerId);
    squares[at].focus({ preventScroll: true });
    paint(at, brush, stroke.isOn);
  }

  /**
   * A quick hand passes cells between two events, so the line between them is followed.
   * @param {PointerEvent} event
   */
  function drag({ clientX, clientY }) {
    if (!stroke) return;
    const { x, y, brush, isOn } = stroke;
    const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 16);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const at = indexOf(
        document.elementFromPoint(x + (clientX - x) * share, y + (clientY - y) * share),
      );
      if (at >= 0) paint(at, brush, isOn);
    }
    Object.assign(stroke, { x: clientX, y: clientY });
  }

  /** @param {KeyboardEvent} event */
  function typed(event) {
    const at = indexOf(event.target);
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const keyed = grid.brushes.filter((brush) => brush.key === event.key.toUpperCase());
    if (Object.hasOwn(ARROWS, event.key)) {
      const [down, across] = ARROWS[event.key];
      const [y, x] = [places[at].y + down, places[at].x + across];
      squares[places.findIndex((place) => place.y === y && place.x === x)]?.focus();
    } else if (["Delete", "Backspace", "."].includes(event.key)) {
      paint(at, null, false);
    } else if (keyed.length) {
      // Brushes that share a key take turns, and after the last the cell is bare again.
      const now = keyed.findIndex((brush) => has(at, brush));
      const next = keyed[now + 1];
      paint(at, next ?? keyed[now], Boolean(next));
      brushes.take(next ?? keyed[now]);
    } else return;
    event.preventDefault();
  }

  const board = h(
    "div",
    {
      class: grid.size ? "box-board box-shape" : "box-board",
      role: "group",
      "aria-label": field.label,
      style: `--columns: ${cells[0].length}`,
      onpointerdown: begin,
      onpointermove: drag,
      onlostpointercapture: () => {
        stroke = null;
      },
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      onkeydown: typed,
      // The space bar and screen readers click without a pointer.
      onclick: (/** @type {MouseEvent} */ event) => {
        const [at, brush] = [indexOf(event.target), inHand.get(grid) ?? null];
        if (at >= 0 && !event.detail) paint(at, brush, !(brush && has(at, brush)));
      },
    },
    squares,
  );
  for (const at of places.keys()) draw(at);

  /** @type {(label: string, next: () => string[][]) => HTMLElement} */
  const tool = (label, next) =>
    button(`${field.path}:${label}`, { onclick: () => replace(next()) }, label);
  const { mirrors } = grid;
  const tools = h(
    "div",
    { class: "row" },
    tool("Clear", () => cleared(cells)),
    grid.size > 0 && [tool("Turn", () => turned(cells)), tool("Flip", () => flipped(cells))],
    mirrors &&
      tool(`Mirror the ${word(field.box, mirrors).label.toLowerCase()}`, () =>
        flipped(read(grid, field.parent[mirrors])),
      ),
  );
  return h(
    "div",
    { class: "box-painter" },
    board,
    h("div", { class: "stack" }, brushes.element, tools),
  );
}
