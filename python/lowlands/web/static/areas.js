// The hit areas of a picture, and the rule that ties them to moves and events.

/** @import {Area, Happening} from "./types.js" */

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} wanted @param {unknown} given @returns {boolean} */
function agrees(wanted, given) {
  if (JSON.stringify(wanted) === JSON.stringify(given)) return true;
  if (Array.isArray(given)) return given.some((item) => agrees(wanted, item));
  if (!isTable(wanted) || !isTable(given)) return false;
  return Object.keys(wanted).every((key) => key in given && agrees(wanted[key], given[key]));
}

/**
 * @param {Area} area
 * @param {Happening} happening
 * @param {number | null | undefined} seat
 */
export const matches = (area, happening, seat) =>
  area.patterns.some(
    (pattern) =>
      pattern.kinds.includes(happening.kind) &&
      (pattern.seat ?? seat) === seat &&
      agrees(pattern.arguments, happening.arguments ?? {}),
  );

/**
 * Their titles are taken out, since the page shows tips of its own.
 * @param {SVGSVGElement} picture
 * @returns {Area[]}
 */
export function areasOf(picture) {
  return [...picture.querySelectorAll("path[data-hit]")].map((found) => {
    const element = /** @type {SVGGraphicsElement} */ (found);
    const tip = element.textContent ?? "";
    element.replaceChildren();
    return { element, tip, patterns: JSON.parse(element.dataset.hit ?? "") };
  });
}
