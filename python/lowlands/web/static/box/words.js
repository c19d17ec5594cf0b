// Names and icons, as the game's box guide has them.

import { capitalised, h } from "../dom.js";

/** @import {Address, Box, Entry, Word} from "./types.js" */

/** @param {unknown} name */
export const spelled = (name) => capitalised(`${name}`.replaceAll("_", " "));

/**
 * How a key is shown, or with a `choice` one of its values.
 * @param {Box} box
 * @param {string} key
 * @param {unknown} [choice]
 * @returns {Word}
 */
export function word(box, key, choice) {
  const own = choice === undefined ? key : `${key}=${choice}`;
  if (Object.hasOwn(box.words, own)) return box.words[own];
  return { label: choice === "" ? "None" : spelled(choice ?? key) };
}

/**
 * A picture as an image, which keeps its ids to itself.
 * @param {string | null | undefined} markup
 * @param {string} [style] A class.
 */
export function image(markup, style = "box-icon") {
  if (!markup) return null;
  const src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  return h("img", { class: style, src, alt: "", draggable: false });
}

/**
 * @param {Box} box
 * @param {string} section
 */
export const isList = (box, section) => box.schema.properties[section].type === "array";

/**
 * @param {Box} box
 * @param {Entry} entry
 */
export function titleOf(box, { at: [section], value }) {
  return isList(box, section) ? spelled(value.name ?? "") || "No name" : word(box, section).label;
}

/**
 * @param {Address | null} one
 * @param {Address | null} other
 */
export const isSame = (one, other) => `${one}` === `${other}`;

export const STATUS = {
  open: "Not checked yet",
  checked: "Checked against your box",
  known: "From the rulebook or the publisher",
  held: "Not in the file yet",
};

/** @param {Entry} entry */
export const isToDo = (entry) => entry.status === "open" || entry.status === "held";

/**
 * A mark whose shape says as much as its colour.
 * @param {Entry} entry
 */
export function statusMark({ status }) {
  const title = STATUS[status];
  return h("span", { class: `box-mark box-${status}`, role: "img", "aria-label": title, title });
}

/**
 * The entries under their headings: each list, and then the single tables. Those with estimates
 * come first, the longest list at the top, and what is known to be printed is set apart.
 * @param {Box} box
 */
export function groupsOf(box) {
  const sections = Object.keys(box.schema.properties).filter((key) =>
    box.schema.required.includes(key),
  );
  /** @param {string} section */
  const entriesOf = (section) => box.entries.filter((entry) => entry.at[0] === section);
  const lists = sections
    .filter((section) => isList(box, section))
    .map((section) => ({ section, title: word(box, section).label, entries: entriesOf(section) }));
  const tables = sections.filter((section) => !isList(box, section)).flatMap(entriesOf);
  return [
    ...lists.sort((one, other) => other.entries.length - one.entries.length),
    {
      section: "",
      title: "Boards and tracks",
      entries: tables.filter((one) => one.status !== "known"),
    },
    {
      section: "",
      title: "Already known",
      entries: tables.filter((one) => one.status === "known"),
    },
  ].filter((group) => group.section || group.entries.length);
}
