// The list of all entries, with what is done.

import { fill, h } from "../dom.js";
import { groupsOf, image, isSame, isToDo, statusMark, titleOf } from "./words.js";

/** @import {Address, Entry} from "./types.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {{go: (at: Address) => void, add: (section: string) => void}} actions
 */
export function entryList(session, { go, add }) {
  const { box } = session;
  const groups = h("div", { class: "box-groups" });
  const search = h("input", {
    type: "search",
    placeholder: "Find by name  ( / )",
    "aria-label": "Find an entry",
    oninput: () => draw(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") groups.querySelector("button")?.click();
    },
  });
  // A row is kept while it looks the same, so that a save neither reloads it nor swallows a click.
  /** @type {Map<string, HTMLElement>} */
  let rows = new Map();
  let drawn = "";

  /** @param {Entry} entry */
  function row(entry) {
    const settings = {
      type: "button",
      class: entry.is_removed ? "box-entry box-removed" : "box-entry",
      onclick: () => {
        search.value = "";
        go(entry.at);
      },
    };
    const words = h("span", {}, h("b", {}, titleOf(box, entry)), h("small", {}, entry.brief));
    const thumb = image(entry.picture, "box-thumb") ?? h("span", { class: "box-thumb" });
    return h("button", settings, thumb, words, statusMark(entry));
  }

  /** @param {Entry} entry */
  const lookOf = (entry) =>
    [entry.at, entry.status, entry.is_removed, entry.value.name, entry.brief, entry.picture].join();

  /** @param {ReturnType<typeof groupsOf>[number]} group */
  function heading({ title, entries }) {
    const asked = entries.filter((entry) => entry.status !== "known");
    const done = asked.filter((entry) => !isToDo(entry));
    const count = asked.length > 0 && h("span", {}, `${done.length} of ${asked.length}`);
    return h("h2", { class: "caption" }, h("span", {}, title), count);
  }

  function draw() {
    const sought = search.value.trim().toLowerCase().replaceAll("_", " ");
    const looks = box.entries.map(lookOf);
    const look = [sought, session.at, ...looks].join();
    if (look === drawn) return;
    drawn = look;
    rows = new Map(box.entries.map((entry, at) => [looks[at], rows.get(looks[at]) ?? row(entry)]));
    const sections = groupsOf(box).map((group) => {
      const { section, title, entries } = group;
      const found = entries.filter((entry) =>
        `${titleOf(box, entry)} ${entry.brief} ${title}`.toLowerCase().includes(sought),
      );
      const shown = found.map((entry) => {
        const element = /** @type {HTMLElement} */ (rows.get(lookOf(entry)));
        element.ariaCurrent = `${isSame(entry.at, session.at)}`;
        return element;
      });
      const hasRoom = section && entries.length < box.schema.properties[section].maxItems;
      const settings = { class: "box-add", "aria-label": `${title}: add an entry` };
      const more =
        hasRoom && !sought && h("button", { ...settings, onclick: () => add(section) }, "+ Add");
      return (found.length > 0 || more) && h("section", {}, heading(group), shown, more);
    });
    const none =
      !sections.some(Boolean) &&
      h(
        "p",
        { class: "muted" },
        "Nothing has that name. Rename an estimate that is not in your box.",
      );
    fill(groups, sections, none);
  }

  const reveal = () =>
    groups.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  return {
    element: h("nav", { class: "box-list", "aria-label": "Entries" }, search, groups),
    search,
    draw,
    reveal,
  };
}
