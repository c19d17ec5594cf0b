// What the pages for playing and for reviewing both show.

import { capitalised, dialog, fill, h } from "./dom.js";

/** @import {Board} from "./board.js" */
/** @import {Heading, Hint, Scene} from "./types.js" */

const PAUSES = "lowlands-pauses";
// As in table.css.
const NARROW = matchMedia("(max-width: 860px)");

/** A seat's number in its colour, as in the pictures. @param {Heading} heading @param {number | null} seat */
export function marker(heading, seat) {
  const found = heading.seats[seat ?? -1];
  const style = found ? `background: ${found.colour}; color: ${found.ink}` : "";
  return h("span", { class: "marker", style, "aria-hidden": "true" }, found ? seat : "");
}

/** A win chance, or in a solo game points. @param {Heading} heading @param {number} value */
export const figure = (heading, value, digits = 0) =>
  heading.inPoints ? value.toFixed(1) : `${(100 * value).toFixed(digits)}%`;

/**
 * Lines of the log as one paragraph, which names a player once for all that they do in a row.
 * @param {Heading} heading
 * @param {string[]} words
 */
export function sentences(heading, words) {
  const subject = (text = "") =>
    heading.seats.find(({ name }) => text.startsWith(`${name} `))?.name;
  const clauses = words.map((line, at) => {
    const [text, name] = [line.replace(/\.$/, ""), subject(line)];
    if (name && name === subject(words[at - 1])) return `;${text.slice(name.length)}`;
    return `${at ? ". " : ""}${capitalised(text)}`;
  });
  return words.length ? `${clauses.join("")}.` : "";
}

/** @param {Heading} heading @param {Scene} scene */
export function scorepad(heading, scene) {
  if (heading.shared || !scene.scorepad) return false;
  const names = heading.seats.map(({ name }) => h("th", { title: name }, name));
  const rows = scene.scorepad.map(([name, ...points]) =>
    h(
      "tr",
      {},
      h("th", {}, capitalised(name)),
      points.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", { class: "pad" }, h("tr", {}, h("td"), names), rows);
}

export const pauses = () => localStorage.getItem(PAUSES) === "yes";

/** @param {Heading} heading @param {() => void} changed */
export function pausesSwitch(heading, changed) {
  const box = h("input", { type: "checkbox", checked: pauses() });
  box.onchange = () => {
    localStorage.setItem(PAUSES, box.checked ? "yes" : "no");
    changed();
  };
  const words = ` Stop at every chance to ${heading.windows}`;
  return heading.windows !== "" && h("label", { class: "muted" }, box, words);
}

/** @param {Heading} heading */
export function rulesButton(heading) {
  const topics = {
    ...heading.primer,
    "On this page":
      "Click what has a blue outline, or choose from the list. Point at anything, or tap it, to " +
      "read what it does. A dashed orange outline marks what has just changed. The keys: / finds " +
      "a move, U takes one back, H gives a hint, R turns a piece and F flips it.",
  };
  const onclick = () => {
    const close = h("button", { onclick: () => box.close() }, "Close");
    const box = dialog(
      h("div", { class: "row spread" }, h("h2", {}, `${heading.title} in brief`), close),
      Object.entries(topics).map(([topic, text]) =>
        h("p", { class: "topic" }, h("b", {}, `${topic}. `), text),
      ),
      h("p", { class: "topic muted" }, "The publisher's rulebook has the rules in full."),
    );
  };
  return h("button", { onclick }, "Rules");
}

/** Panels of which a narrow window shows one at a time, or none. */
export class Panels {
  /** @param {Record<string, HTMLElement>} panels */
  constructor(panels) {
    this.parts = Object.entries(panels).map(([name, panel]) => {
      const tab = h(
        "button",
        { onclick: () => this.show(this.open === name && NARROW.matches ? "" : name) },
        name,
      );
      const caption = h("h2", { class: "caption" }, name);
      return { name, tab, card: h("section", { class: "card panel" }, caption, panel) };
    });
    this.tabs = h(
      "nav",
      { class: "tabs" },
      this.parts.map(({ tab }) => tab),
    );
    this.cards = this.parts.map(({ card }) => card);
    this.open = "";
    this.show(this.parts[0].name);
  }

  /** @param {string} open */
  show(open) {
    this.open = open;
    for (const { name, tab, card } of this.parts) {
      tab.ariaPressed = `${name === open}`;
      card.classList.toggle("shown", name === open);
    }
  }
}

/** The expert's best turns. One that is chosen is shown on the board, and can then be played. */
export class Hints {
  element = h("div", { class: "hints" });
  #asked = 0;

  /**
   * @param {Heading} heading
   * @param {Board} board
   * @param {{preview: (hint: Hint | null) => void, play: (line: number[]) => void}} page
   */
  constructor(heading, board, page) {
    this.heading = heading;
    this.board = board;
    this.page = page;
  }

  clear() {
    this.#asked += 1;
    this.element.replaceChildren();
  }

  /** @param {Promise<{turns: Hint[]}>} search */
  async show(search) {
    const asked = ++this.#asked;
    fill(this.element, h("p", { class: "muted busy" }, "The expert is thinking"));
    try {
      const { turns } = await search;
      if (asked !== this.#asked) return;
      const measure = this.heading.inPoints ? "expected score" : "win chance";
      const caption = h("h3", { class: "caption" }, `Best turns, by ${measure}`);
      fill(this.element, caption, turns.map(this.#button));
    } catch (error) {
      if (asked === this.#asked) this.clear();
      throw error;
    }
  }

  #button = (/** @type {Hint} */ hint) => {
    const value = figure(this.heading, this.heading.inPoints ? hint.score : hint.chance);
    const button = h(
      "button",
      { class: "hint" },
      h("b", {}, value),
      sentences(this.heading, hint.words),
    );
    button.onclick = () => this.#preview(button.ariaPressed === "true" ? null : hint, button);
    // A glance changes only the picture, so that nothing moves under the pointer.
    const glance = (/** @type {() => void} */ show) => (/** @type {PointerEvent} */ event) => {
      const isPinned = this.element.querySelector('[aria-pressed="true"]');
      if (event.pointerType === "mouse" && !isPinned && button.isConnected) show();
    };
    button.onpointerenter = glance(() => this.board.show(hint.picture, hint.marks));
    button.onpointerleave = glance(() => this.page.preview(null));
    return button;
  };

  /** @param {Hint | null} hint @param {HTMLElement} chosen */
  #preview(hint, chosen) {
    for (const button of this.element.querySelectorAll("button")) {
      button.ariaPressed = `${hint !== null && button === chosen}`;
    }
    this.page.preview(hint);
    if (!hint) return;
    this.board.announce(
      h("span", {}, "The table after this turn"),
      h("button", { class: "primary", onclick: () => this.page.play(hint.line) }, "Play it"),
      h("button", { onclick: () => this.#preview(null, chosen) }, "Back"),
    );
    this.board.reveal(this.board.areas.filter(({ element }) => element.matches(".marked")));
  }
}
