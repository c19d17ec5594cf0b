// The box editor: #/box/NAME, #/box/NAME/SECTION/INDEX and #/box/NAME/sheet.

import { link } from "../api.js";
import { bar, capitalised, dialog, fill, h } from "../dom.js";
import { Bench } from "./bench.js";
import { playLink, showFinish } from "./finish.js";
import { schemaOf } from "./form.js";
import { entryList } from "./list.js";
import { initial } from "./schema.js";
import { opened, Session } from "./session.js";
import { showSheet } from "./sheet.js";
import { groupsOf, isSame, isToDo, titleOf } from "./words.js";

/** @import {Address, Box} from "./types.js" */

const ONWARD = {
  open: "Matches my box",
  held: "Come back to it later",
  checked: "Next to check",
  known: "Next to check",
};

/** @param {Box} box */
const inOrder = (box) => groupsOf(box).flatMap((group) => group.entries);

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {...string} more
 */
export async function show(root, signal, name = "", ...more) {
  const box = await opened(name, signal);
  if (more[0] === "sheet") return showSheet(root, name, box);
  const entries = inOrder(box);
  const asked = entries.find((entry) => `${entry.at}` === `${more}`);
  const first = asked ?? entries.find(isToDo) ?? entries[0];
  new Editor(new Session(name, box, first.at), root, signal).take(first.at);
}

class Editor {
  #meter = h("progress");
  #count = h("p", { class: "box-count" });
  #saving = h("span", { class: "box-saving muted" });
  #onward = h("button", { class: "primary", onclick: () => this.#goOn() });
  #uncheck = h("button", { onclick: () => this.#send("check", { checked: false }) }, "Uncheck");
  #session;
  #signal;
  #list;
  #bench;
  #frame;

  /**
   * @param {Session} session
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(session, root, signal) {
    const { name, box } = session;
    this.#session = session;
    this.#signal = signal;
    /** @param {Address} at */
    const go = (at) => session.whenSaved(() => this.take(at));
    this.#list = entryList(session, { go, add: (section) => this.#add(section) });
    this.#bench = new Bench(session, {
      go,
      drop: () => this.#send("drop"),
      remove: () => this.#remove(),
    });
    /** @type {(sign: string, label: string, steps: number) => HTMLElement} */
    const arrow = (sign, label, steps) => {
      const title = `${label} (Page ${steps < 0 ? "Up" : "Down"})`;
      return h("button", { "aria-label": label, title, onclick: () => this.#step(steps) }, sign);
    };
    const drawer = h(
      "button",
      { class: "box-drawer", onclick: () => this.#toggleList() },
      "All entries",
    );
    const arrows = [arrow("\u2039", "Previous entry", -1), arrow("\u203a", "Next entry", 1)];
    this.#frame = h(
      "main",
      { class: "box-editor" },
      h("div", { class: "box-progress" }, h("div", {}, this.#count, this.#meter), drawer),
      this.#list.element,
      this.#bench.element,
      h(
        "footer",
        { class: "box-foot" },
        arrows,
        this.#bench.banner,
        this.#saving,
        this.#uncheck,
        this.#onward,
      ),
    );
    const sheet = h(
      "a",
      { class: "button", href: link("box", name, "sheet"), title: "All entries at once, to print" },
      "Sheet",
    );
    const train = h(
      "button",
      {
        onclick: () => session.whenSaved(() => showFinish(name, box)),
        title: "Teach the expert your box",
      },
      "Train",
    );
    fill(root, bar(`${name} \u00b7 ${box.title}`, sheet, train, playLink(name, box)), this.#frame);
    session.onchange = () => this.#update();
    addEventListener("keydown", (event) => this.#typed(event), { signal });
    addEventListener("beforeunload", (event) => session.isSaved || event.preventDefault(), {
      signal,
    });
  }

  /**
   * Puts an entry on the bench.
   * @param {Address} at
   */
  take(at) {
    this.#session.at = at;
    this.#frame.classList.remove("box-listing");
    this.#bench.load();
    this.#update();
    this.#list.reveal();
    this.#bench.element.scrollTo(0, 0);
    // A phone would cover the entry with its keyboard.
    if (matchMedia("(pointer: fine)").matches) this.#bench.focus();
  }

  #update() {
    if (this.#signal.aborted) return;
    const { name, box, at, entry, failure, isSaved } = this.#session;
    if (location.hash !== link("box", name, ...at))
      history.replaceState(null, "", link("box", name, ...at));
    Object.assign(this.#meter, { max: box.total || 1, value: box.total ? box.done : 1 });
    const count = [h("b", {}, box.done), ` of ${box.total} estimates done`];
    const advice =
      "Make each entry agree with your printed one, and confirm it. Overwrite any that your box " +
      "lacks with one that the list lacks. You can stop and play at any time.";
    const intro = box.done === 0 && h("p", { class: "muted" }, advice);
    fill(this.#count, box.total ? [...count, intro] : "Nothing here is estimated");
    const held = box.entries.filter((one) => one.status === "held").length;
    const saved = held ? `Saved, with ${held} kept aside` : "Saved";
    fill(
      this.#saving,
      failure ? `Not saved. ${capitalised(failure)}` : isSaved ? saved : "Saving\u2026",
    );
    this.#saving.classList.toggle("fault", Boolean(failure));
    this.#uncheck.hidden = entry.status !== "checked";
    const onward = box.entries.some(isToDo) ? ONWARD[entry.status] : "Finish";
    if (this.#onward.textContent !== onward) fill(this.#onward, onward);
    this.#list.draw();
    this.#bench.update();
  }

  /**
   * @param {string} verb
   * @param {Record<string, unknown>} [fields]
   */
  #send(verb, fields) {
    return this.#session.whenSaved(async () => {
      await this.#session.send(verb, fields);
      this.take(this.#session.at);
    });
  }

  /** The entries that follow the one in hand, round to the one before it. */
  #following() {
    const entries = inOrder(this.#session.box);
    const here = entries.findIndex((entry) => isSame(entry.at, this.#session.at));
    return [...entries.slice(here + 1), ...entries.slice(0, here)];
  }

  /** @param {number} steps */
  #step(steps) {
    this.#session.whenSaved(() =>
      this.take((this.#following().at(steps < 0 ? -1 : 0) ?? this.#session.entry).at),
    );
  }

  /** Confirms the entry in hand if that is due, and takes up the next that is not done. */
  #goOn() {
    const session = this.#session;
    const { at, isSaved } = session;
    const wasHeld = session.entry.status === "held";
    session.whenSaved(async () => {
      // A second press, made before the next entry was on show, must not confirm that one unseen.
      if (!isSame(at, session.at)) return;
      // Nor may a press pass over a fault that was not on show yet.
      if (session.entry.status === "held" && !(wasHeld && isSaved)) return;
      if (session.entry.status === "open") await session.send("check", { checked: true });
      const next = this.#following().find(isToDo);
      this.take(next?.at ?? session.at);
      if (!next) showFinish(session.name, session.box);
    });
  }

  /** @param {string} section */
  #add(section) {
    const { box } = this.#session;
    const value = initial(box.schema, schemaOf(box, section));
    const names = box.entries.map((entry) => entry.value.name);
    let number = 1;
    while (names.includes(`new ${number}`)) number++;
    this.#send("add", { section, value: { ...value, name: `new ${number}` } });
  }

  #remove() {
    const { box, entry } = this.#session;
    const remove = () => {
      asking.close();
      this.#send("remove");
    };
    const asking = dialog(
      h(
        "div",
        { class: "stack" },
        h("h2", {}, `Remove ${titleOf(box, entry)}?`),
        h("p", {}, "It will be gone from this box, with all that you have entered for it."),
        h(
          "div",
          { class: "row" },
          h("button", { onclick: () => asking.close() }, "Keep it"),
          h("button", { class: "primary", onclick: remove }, "Remove it"),
        ),
      ),
    );
  }

  #toggleList() {
    this.#frame.classList.toggle("box-listing");
    this.#list.reveal();
  }

  /** @param {KeyboardEvent} event */
  #typed(event) {
    const { key, target } = event;
    if (!(target instanceof Element) || document.querySelector("dialog[open]")) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const isWriting = target.matches(".box-text, textarea, [type=search]");
    // Enter keeps its own meaning on a button, a menu or a link, and in a note or the search.
    const isPlain = target.matches("body, .box-fields input, .box-board button");
    if (key === "Enter" && (isCommand || isPlain)) {
      if (!event.repeat) this.#goOn();
    } else if (key === "PageUp" || key === "PageDown") this.#step(key === "PageUp" ? -1 : 1);
    else if (key === "z" && isCommand && !isWriting) this.#bench.undo();
    else if (key === "/" && !isWriting) this.#list.search.focus();
    else return;
    event.preventDefault();
  }
}
