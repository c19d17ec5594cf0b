// What to do with a box: play with it, or train the expert on it.

import { link } from "../api.js";
import { dialog, h } from "../dom.js";
import { isToDo } from "./words.js";

/** @import {Box} from "./types.js" */

/**
 * @param {string} name
 * @param {Box} box
 */
export const playLink = (name, box) =>
  h(
    "a",
    {
      class: "button primary",
      href: link("home", box.game, name),
      "aria-label": "Play with this box",
    },
    "Play",
    h("span", { class: "box-long" }, " with this box"),
  );

/**
 * @param {string} name
 * @param {Box} box
 */
export function showFinish(name, box) {
  const toDo = box.entries.filter(isToDo);
  const held = toDo.filter((entry) => entry.status === "held").length;
  const notes = Object.values(box.unplayed).map((text) => h("li", {}, text));
  const copy = async () => {
    const copying = navigator.clipboard.writeText(box.train);
    copier.textContent = await copying.then(
      () => "Copied",
      () => "Select it to copy it",
    );
  };
  const copier = h("button", { onclick: copy }, "Copy the command");
  const shown = dialog(
    h(
      "div",
      { class: "stack box-finish" },
      h("h2", {}, toDo.length ? "Your box so far" : "Your box is entered"),
      h(
        "p",
        {},
        toDo.length
          ? `Entries left to check: ${toDo.length}. It can be played as it is.`
          : "Every estimate has been held against the printed components.",
      ),
      held > 0 && h("p", { class: "fault" }, `Changes that are not in the file yet: ${held}.`),
      notes.length > 0 && [
        h("p", {}, "These effects are shown, but not played:"),
        h("ul", {}, notes),
      ],
      h("p", { class: "caption" }, "The component file"),
      h("code", {}, box.file),
      h("p", { class: "caption" }, "Train the expert on it"),
      h("code", {}, box.train),
      h("p", { class: "muted" }, "The expert uses those weights in every game with this box."),
      h(
        "div",
        { class: "row" },
        playLink(name, box),
        copier,
        h("button", { onclick: () => shown.close() }, "Close"),
      ),
    ),
  );
}
