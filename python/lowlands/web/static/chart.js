// The win chances over a game, or in a solo game the expected score.

import { svg } from "./dom.js";
import { figure } from "./parts.js";

/** @import {Heading, Judgement, Turn} from "./types.js" */

const PLOT = { left: 34, right: 332, top: 6, bottom: 94 };
const DASHES = ["", "6 3", "2 3", "9 3 2 3", "1 3"];

/**
 * @param {Heading} heading
 * @param {Turn[]} turns
 * @param {Judgement} judgement
 * @param {(turn: number) => void} go
 */
export function chart(heading, turns, { outlooks, pieces, worst }, go) {
  const turnOf = (/** @type {number} */ number) => turns.findIndex((turn) => turn.number >= number);
  const values = outlooks.flatMap((outlook) => outlook.values);
  const low = heading.inPoints ? 10 * Math.floor(Math.min(...values) / 10) : 0;
  const high = heading.inPoints ? 10 * Math.floor(Math.max(...values) / 10) + 10 : 1;
  const last = Math.max(turns.length - 1, 1);
  const xOf = (/** @type {number} */ turn) => PLOT.left + ((PLOT.right - PLOT.left) * turn) / last;
  const yOf = (/** @type {number} */ value) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);

  const rules = [low, (low + high) / 2, high].flatMap((value) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: yOf(value), y2: yOf(value), class: "rule" }),
    svg("text", { x: PLOT.left - 4, y: yOf(value) + 3 }, figure(heading, value).replace(".0", "")),
  ]);
  const lines = heading.seats.slice(0, heading.shared ? 1 : undefined).map(({ colour }, seat) => {
    const points = outlooks.map((each) => `${xOf(turnOf(each.number))},${yOf(each.values[seat])}`);
    const pen = { stroke: colour, "stroke-dasharray": DASHES[seat] };
    return svg("polyline", { points: points.join(" "), ...pen });
  });
  const dots = pieces.flatMap(({ number, seat }) => {
    const after = worst.includes(number) && outlooks.find((each) => each.number >= number);
    return after
      ? svg("circle", { cx: xOf(turnOf(number)), cy: yOf(after.values[seat]), r: 3 })
      : [];
  });
  const cursor = svg("line", { y1: PLOT.top, y2: PLOT.bottom, class: "cursor" });
  const name = heading.inPoints ? "The expected score by turn" : "The win chances by turn";
  const frame = { class: "chart", viewBox: "0 0 336 100", role: "img", "aria-label": name };
  const element = /** @type {SVGSVGElement} */ (svg("svg", frame, rules, lines, dots, cursor));
  element.onclick = ({ clientX, clientY }) => {
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM()?.inverse());
    go(Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * last));
  };
  const point = (/** @type {number} */ turn) =>
    cursor.setAttribute("transform", `translate(${xOf(turn)})`);
  return { element, point };
}
