// The entry in hand: its form, its picture and what the core says of it.

import { capitalised, fill, h, picture } from "../dom.js";
import { form } from "./form.js";
import { isList, isSame, STATUS, statusMark, titleOf, word } from "./words.js";

/** @import {Address, Fault} from "./types.js" */
/** @import {Session} from "./session.js" */

// Typing or painting in one place without such a pause is one step to undo, in milliseconds.
const PAUSE = 700;
/** @type {Record<string, string>} */
const SOURCES = { estimated: "estimate", rulebook: "rulebook", published: "published" };

export class Bench {
  #fields = h("div", { class: "box-fields" });
  #heading = h("div", { class: "box-heading" });
  /** Why the entry is kept aside. It belongs where it is always in view, and moves no field. */
  banner = h("div", { class: "box-banner", role: "status" });
  #look = h("aside", { class: "box-look", "aria-label": "Picture" });
  #drawn = "";
  /** @type {Record<string, any>} */
  #value = {};
  /** @type {string[]} The value after each step since the entry was taken up, as JSON. */
  #steps = [];
  #last = { time: 0, focus: /** @type {Element | null} */ (null) };
  #session;
  #actions;

  /**
   * @param {Session} session
   * @param {{go: (at: Address) => void, drop: () => void, remove: () => void}} actions
   */
  constructor(session, actions) {
    this.#session = session;
    this.#actions = actions;
    const sheet = h("div", { class: "box-form card" }, this.#fields);
    this.element = h("div", { class: "box-bench" }, this.#heading, this.#look, sheet);
    // A quick hand is already entering the next entry, and must not spoil the one just confirmed.
    for (const type of ["keydown", "beforeinput", "pointerdown", "click"]) {
      const hold = (/** @type {Event} */ event) => {
        if (!session.isBusy) return;
        event.preventDefault();
        event.stopPropagation();
      };
      this.element.addEventListener(type, hold, { capture: true });
    }
  }

  /** Takes up the session's entry afresh. */
  load() {
    this.#steps = [JSON.stringify(this.#session.entry.value)];
    this.#value = JSON.parse(this.#steps[0]);
    this.#drawForm();
  }

  /** Puts the cursor where entering begins: on a grid, or else in the first field. */
  focus() {
    const first =
      this.#fields.querySelector(".box-board button") ??
      this.#fields.querySelector("input, select");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    if (first instanceof HTMLInputElement) first.select();
  }

  undo() {
    if (this.#steps.length < 2 || this.#session.isBusy) return;
    this.#steps.pop();
    this.#last.time = 0;
    this.#value = JSON.parse(/** @type {string} */ (this.#steps.at(-1)));
    this.#session.change(this.#value);
    this.#drawForm();
  }

  /** @type {(value: Record<string, any>, isShown?: boolean) => void} */
  #set = (value, isShown = false) => {
    if (this.#session.isBusy) return;
    const now = { time: performance.now(), focus: document.activeElement };
    const goesOn = isShown && now.focus === this.#last.focus && now.time - this.#last.time < PAUSE;
    if (goesOn && this.#steps.length > 1) this.#steps.pop();
    this.#steps.push(JSON.stringify(value));
    this.#last = now;
    this.#value = value;
    this.#session.change(value);
    if (!isShown) this.#drawForm();
  };

  #drawForm() {
    const { box, at, entry } = this.#session;
    const focused = document.activeElement?.getAttribute("data-id");
    fill(this.#fields, form(box, at[0], this.#value, this.#set));
    this.#fields.inert = entry.is_removed;
    for (const control of this.#fields.querySelectorAll("[data-id]")) {
      if (control instanceof HTMLElement && control.dataset.id === focused) control.focus();
    }
    this.update();
  }

  /** Shows the server's last word, and leaves the controls as they are. */
  update() {
    const { entry } = this.#session;
    for (const mark of this.#fields.querySelectorAll("[data-source]")) {
      const source = entry.sources[mark.getAttribute("data-source") ?? ""];
      mark.textContent = Object.hasOwn(SOURCES, source) ? SOURCES[source] : "";
      mark.classList.toggle("box-estimate", source === "estimated");
    }
    for (const line of this.#fields.querySelectorAll("[data-sentence]")) {
      const sentence = entry.sentences[line.getAttribute("data-sentence") ?? ""];
      line.textContent = entry.is_stale ? "" : (sentence ?? "");
    }
    const elsewhere = this.#placeFaults();
    // What holds buttons is left alone while nothing in it changes, or a click could be lost.
    const look = JSON.stringify([entry, elsewhere, this.#steps.length > 1]);
    if (look === this.#drawn) return;
    this.#drawn = look;
    this.#drawHeading();
    this.#drawBanner(elsewhere);
    this.#drawLook();
  }

  /** Puts each of the entry's faults beside its field, and returns those for the banner. */
  #placeFaults() {
    const { box, at, entry } = this.#session;
    for (const old of this.#fields.querySelectorAll(".box-fault")) old.remove();
    const fields = [...this.#fields.querySelectorAll("[data-field]")];
    for (const field of fields) field.classList.remove("box-wrong");
    if (entry.status !== "held") return [];
    const own = box.faults.filter((fault) => isSame(fault.at, at));
    const unplaced = own.filter(({ field, cause }) => {
      const place = fields.findLast((one) =>
        `${field}.`.startsWith(`${one.getAttribute("data-field")}.`),
      );
      place?.classList.add("box-wrong");
      const line = h("p", { class: "box-fault", role: "alert" }, capitalised(cause));
      place?.closest(".box-item, .box-value")?.append(line);
      return !place;
    });
    // The field may be out of view, so the banner repeats the first.
    if (own.length)
      return unplaced.length ? unplaced : [{ ...own[0], text: capitalised(own[0].cause) }];
    // Two held entries may clash, and the core then blames only the later one.
    const held = box.entries.filter((one) => one.status === "held");
    const free = box.faults.filter((fault) => !held.some((one) => isSame(one.at, fault.at)));
    return free.length ? free : box.faults;
  }

  #drawHeading() {
    const { box, at, entry } = this.#session;
    const [section, index] = at;
    const count = box.entries.filter((one) => one.at[0] === section).length;
    const place = isList(box, section) && `${word(box, section).label}, ${index + 1} of ${count}`;
    const canGo =
      place && !entry.is_removed && count > (box.schema.properties[section].minItems ?? 0);
    const undo = { disabled: this.#steps.length < 2, title: "Ctrl+Z", onclick: () => this.undo() };
    fill(
      this.#heading,
      h(
        "div",
        {},
        h("p", { class: "caption" }, place || box.title),
        h("h2", {}, titleOf(box, entry)),
      ),
      h("button", { class: "box-quiet", ...undo }, "Undo"),
      canGo && h("button", { class: "box-quiet", onclick: this.#actions.remove }, "Remove"),
    );
  }

  /** @param {Fault[]} faults */
  #drawBanner(faults) {
    const { box, at, entry } = this.#session;
    if (entry.status !== "held") return fill(this.banner);
    const lines = faults.map((fault) => {
      const other = box.entries.find((one) => isSame(one.at, fault.at) && !isSame(one.at, at));
      const go =
        other &&
        h(
          "button",
          { class: "box-link", onclick: () => this.#actions.go(other.at) },
          `Go to ${titleOf(box, other)}`,
        );
      return h("p", { class: "fault" }, fault.text, " ", go);
    });
    const what = entry.is_removed ? "Its removal is kept" : "Kept";
    const drop = h("button", { class: "box-link", onclick: this.#actions.drop }, "Take it back");
    fill(this.banner, lines, h("p", {}, `${what} aside until it fits. `, drop));
  }

  #drawLook() {
    const { entry } = this.#session;
    const sentences = Object.values(entry.sentences).map((one) => h("p", {}, one));
    const shown = h(
      "div",
      { class: entry.is_stale ? "box-shown box-stale" : "box-shown" },
      entry.picture && picture(entry.picture),
      sentences.length > 0 && h("div", { class: "box-reading" }, sentences),
    );
    fill(
      this.#look,
      shown,
      h("p", { class: "box-status" }, statusMark(entry), STATUS[entry.status]),
    );
  }
}
