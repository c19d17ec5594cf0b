// All the components on one sheet, to print or to hold against the box.

import { link } from "../api.js";
import { bar, fill, h } from "../dom.js";
import { groupsOf, image, statusMark, titleOf } from "./words.js";

/** @import {Box, Entry} from "./types.js" */

/**
 * What has no picture is given in figures.
 * @param {any} value
 * @returns {string}
 */
function inWords(value) {
  if (Array.isArray(value))
    return value.map(inWords).join(value.some((item) => item instanceof Object) ? "; " : " ");
  if (!(value instanceof Object)) return `${value}`.replaceAll("_", " ");
  const keys = Object.keys(value).filter((key) => !["source", "note"].includes(key));
  return keys.map((key) => `${inWords(key)} ${inWords(value[key])}`).join(", ");
}

/**
 * @param {Box} box
 * @param {string} name
 * @param {Entry} entry
 */
function figure(box, name, entry) {
  const drawing = !entry.is_stale && image(entry.picture, "box-plate");
  const { name: _, ...rest } = entry.value;
  // The picture already shows what is said of the whole, so its parts are worth more.
  const { "": whole, ...parts } = entry.sentences;
  const text = drawing ? Object.values(parts).join(" ") || whole : inWords(rest);
  return h(
    "a",
    { class: "box-figure", href: link("box", name, ...entry.at) },
    drawing,
    h("b", {}, statusMark(entry), titleOf(box, entry)),
    h("small", {}, text),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 * @param {Box} box
 */
export function showSheet(root, name, box) {
  const sections = groupsOf(box).map(({ title, entries }) => {
    const figures = entries
      .filter((entry) => !entry.is_removed)
      .map((entry) => figure(box, name, entry));
    return h("section", {}, h("h3", {}, title), h("div", {}, figures));
  });
  const left = box.total - box.done;
  const summary = `${name}: ${left ? `${left} of ${box.total} values are still estimates` : "no value is an estimate"}.`;
  const key = "An empty ring marks what you have not checked yet.";
  fill(
    root,
    bar(
      `Sheet of ${name}`,
      h("a", { class: "button", href: link("box", name) }, "Edit"),
      h("button", { class: "primary", onclick: () => print() }, "Print"),
    ),
    h(
      "main",
      { class: "box-sheet" },
      h("header", {}, h("h2", {}, box.title), h("p", { class: "muted" }, `${summary} ${key}`)),
      sections,
    ),
  );
}
