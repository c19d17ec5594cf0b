// A painted value as rows of cells, and back. An empty cell is "".

/** @import {Brush, Grid} from "./types.js" */
/** @typedef {string[][]} Cells */

/**
 * @param {number} height
 * @param {number} width
 * @param {(y: number, x: number) => string | undefined} at
 * @returns {Cells}
 */
const made = (height, width, at) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(y, x) ?? ""));

/** @param {Cells} cells */
export const flipped = (cells) => cells.map((row) => row.toReversed());

/** @param {Cells} cells */
export const turned = (cells) =>
  made(cells[0].length, cells.length, (y, x) => cells.at(-1 - x)?.[y]);

/** @param {Cells} cells */
export const cleared = (cells) => cells.map((row) => row.map(() => ""));

/** @param {Cells} cells */
function trimmed(cells) {
  const ys = cells.flatMap((row, y) => (row.some(Boolean) ? [y] : []));
  const xs = cells.flatMap((row) => row.flatMap((cell, x) => (cell ? [x] : [])));
  if (!ys.length) return [[""]];
  const rows = cells.slice(ys[0], Math.max(...ys) + 1);
  return rows.map((row) => row.slice(Math.min(...xs), Math.max(...xs) + 1));
}

/**
 * A shape is put in the middle of its grid.
 * @param {Grid} grid
 * @param {string[]} value
 */
export function read(grid, value) {
  const { rows, columns, size } = grid;
  if (grid.is_list) {
    const { code } = grid.brushes[0];
    return made(rows.length, columns.length, (y, x) =>
      value.includes(columns[x] + rows[y]) ? code : "",
    );
  }
  const typed = value.map((row) =>
    row
      .trim()
      .split(/\s+/)
      .map((cell) => cell.replaceAll(".", "")),
  );
  if (!size) return made(rows.length, columns.length, (y, x) => typed[y]?.[x]);
  const shape = trimmed(typed);
  const [top, left] = [shape.length, shape[0].length].map((long) => Math.max(0, size - long) >> 1);
  return made(size, size, (y, x) => shape[y - top]?.[x - left]);
}

/**
 * @param {Grid} grid
 * @param {Cells} cells
 */
export function written(grid, cells) {
  if (grid.is_list) {
    return cells.flatMap((row, y) =>
      row.flatMap((cell, x) => (cell ? [grid.columns[x] + grid.rows[y]] : [])),
    );
  }
  const kept = grid.size ? trimmed(cells) : cells;
  const pitch = Math.max(2, ...kept.flat().map((cell) => cell.length));
  return kept.map((row) => row.map((cell) => (cell || ".").padEnd(pitch)).join(" "));
}

/**
 * What is on a cell, from the bottom up.
 * @param {Grid} grid
 * @param {string} cell
 */
export function layers(grid, cell) {
  const base = grid.brushes.find((brush) => !brush.is_mark && cell.startsWith(brush.code));
  const rest = cell.slice(base?.code.length);
  const marks = grid.brushes.filter((brush) => brush.is_mark && rest.includes(brush.code));
  return base ? [base, ...marks] : marks;
}

/**
 * A cell with a brush put on it or taken off. In a shape, a mark needs a space to lie on.
 * @param {Grid} grid
 * @param {string} cell
 * @param {Brush} brush
 * @param {boolean} isOn
 */
export function painted(grid, cell, brush, isOn) {
  const had = layers(grid, cell);
  if (!brush.is_mark && !isOn) return had.includes(brush) ? "" : cell;
  if (brush.is_mark && grid.size && !cell) return cell;
  const kept = had.filter((one) => one !== brush && (one.is_mark || brush.is_mark));
  const all = grid.brushes.filter((one) => kept.includes(one) || (isOn && one === brush));
  return all
    .sort((one, other) => +one.is_mark - +other.is_mark)
    .map((one) => one.code)
    .join("");
}
