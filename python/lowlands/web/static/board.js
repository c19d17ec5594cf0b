// The picture of the table: its size, its scrolling, its marks and what floats over it.

import { areasOf, matches } from "./areas.js";
import { fill, h, picture } from "./dom.js";

/** @import {Area, Happening} from "./types.js" */

// Below this the smallest words cannot be read, so the picture scrolls and does not shrink further.
const READABLE = 0.76;
const ZOOM_STEP = 1.25;
const MARGIN = 14;

export class Board {
  /** @type {Area[]} */
  areas = [];
  /** @type {SVGSVGElement | null} */
  picture = null;
  /** Where the game stands, such as its round. */
  status = "";
  #zoom = 1;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.scroller = h("div", { class: "scroller", tabIndex: 0, "aria-label": "The table" });
    this.banner = h("div", { class: "banner row", hidden: true });
    this.float = h("div", { class: "float", hidden: true });
    this.element = h("section", { class: "board" }, this.banner, this.scroller, this.float);
    const resizes = new ResizeObserver(() => this.#resize());
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** A new pair of buttons that change the picture's size. */
  zooms() {
    const zoom = (/** @type {string} */ sign, /** @type {string} */ name, factor = ZOOM_STEP) =>
      h("button", { "aria-label": name, title: name, onclick: () => this.#zoomBy(factor) }, sign);
    return h(
      "div",
      { class: "zooms" },
      zoom("\u2212", "Smaller", 1 / ZOOM_STEP),
      zoom("+", "Larger"),
    );
  }

  /** @param {string} markup @param {Happening[]} marks */
  show(markup, marks) {
    const { scrollLeft, scrollTop } = this.scroller;
    this.picture = picture(markup);
    this.areas = areasOf(this.picture);
    // The page keeps the heading's words in view, so the picture does without.
    const facts = this.picture.querySelector("[data-heading]")?.getAttribute("data-heading");
    const { status = "", task = "", height = 0 } = JSON.parse(facts ?? "{}");
    this.status = [status, ...task.split(" \u00b7 ").slice(1)].join(" \u00b7 ");
    const frame = this.picture.viewBox.baseVal;
    this.picture.setAttribute("viewBox", `0 ${height} ${frame.width} ${frame.height - height}`);
    for (const area of this.areas) {
      const isMarked = marks.some((mark) => matches(area, mark, mark.seat));
      area.element.classList.toggle("marked", isMarked);
    }
    this.#resize();
    this.scroller.replaceChildren(this.picture);
    this.scroller.scrollTo(scrollLeft, scrollTop);
    this.hideFloat();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const before = this.picture?.clientWidth ?? 1;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    this.#zoom = Math.min(Math.max(this.#zoom * factor, ZOOM_STEP ** -4), ZOOM_STEP ** 4);
    this.#resize();
    const ratio = (this.picture?.clientWidth ?? 1) / before;
    const [across, down] = [clientWidth / 2, clientHeight / 2];
    this.scroller.scrollTo(
      (scrollLeft + across) * ratio - across,
      (scrollTop + down) * ratio - down,
    );
  }

  #resize() {
    if (!this.picture) return;
    const { width, height } = this.picture.viewBox.baseVal;
    // The room of a scroll bar is always left, so that its coming and going changes nothing.
    const across = (this.element.clientWidth - 16) / width;
    const whole = Math.min(across, this.element.clientHeight / height);
    const fitted = whole >= 0.94 * READABLE ? whole : Math.min(across, 1);
    const scale = this.#zoom * (fitted < 0.9 * READABLE ? READABLE : fitted);
    this.picture.setAttribute("style", `width: ${width * scale}px; height: ${height * scale}px`);
  }

  /**
   * The areas under a point of the window, the topmost first.
   * @param {{clientX: number, clientY: number}} point
   */
  areasAt({ clientX, clientY }) {
    const under = document.elementsFromPoint(clientX, clientY);
    return under.flatMap((element) => this.areas.filter((area) => area.element === element));
  }

  /**
   * Scrolls to where the most of these are in view, and no further than that takes.
   * @param {Area[]} areas
   */
  reveal(areas) {
    const frame = this.scroller.getBoundingClientRect();
    const [width, height] = [this.scroller.clientWidth, this.scroller.clientHeight];
    const boxes = areas.map((area) => area.element.getBoundingClientRect());
    /** The shifts along one axis that bring the edge of some box just into view. */
    const shifts = (/** @type {[number, number][]} */ spans, /** @type {number} */ room) => [
      ...new Set([
        0,
        ...spans.flatMap(([from, to]) => [from - MARGIN, to + MARGIN - room].map(Math.round)),
      ]),
    ];
    /** @type {[number, number][][]} */
    const [columns, rows] = [
      boxes.map((box) => [box.left - frame.left, box.right - frame.left]),
      boxes.map((box) => [box.top - frame.top, box.bottom - frame.top]),
    ];
    let best = { seen: /** @type {DOMRect[]} */ ([]), left: 0, top: 0 };
    for (const top of shifts(rows, height)) {
      for (const left of shifts(columns, width)) {
        const within = (/** @type {number[]} */ [from, to], start = 0, room = 0) =>
          from >= start && to <= start + room;
        const seen = boxes.filter(
          (_, at) => within(rows[at], top, height) && within(columns[at], left, width),
        );
        const isNearer = Math.hypot(left, top) < Math.hypot(best.left, best.top);
        const gain = seen.length - best.seen.length;
        if (gain > 0 || (gain === 0 && isNearer)) best = { seen, left, top };
      }
    }
    // Once it must move at all, it leaves some of their surroundings in view too.
    const more = (/** @type {number} */ shift, /** @type {number[]} */ edges, room = 0) => {
      const spare = room - 2 * MARGIN - Math.max(...edges) + Math.min(...edges);
      return shift && shift + Math.sign(shift) * Math.min(Math.max(spare / 2, 0), room / 6);
    };
    best.left = more(
      best.left,
      best.seen.flatMap((box) => [box.left, box.right]),
      width,
    );
    best.top = more(
      best.top,
      best.seen.flatMap((box) => [box.top, box.bottom]),
      height,
    );
    this.scroller.scrollBy(best.left, best.top);
  }

  /**
   * Shows a tip or a menu beside a point of the window, and wholly within the window.
   * @param {{clientX: number, clientY: number}} point
   * @param {"tooltip" | "menu"} role
   * @param {(Node | false)[]} content
   */
  showFloat({ clientX, clientY }, role, content) {
    fill(this.float, content);
    Object.assign(this.float, { hidden: false, role });
    const { width, height } = this.float.getBoundingClientRect();
    const below = clientY + MARGIN + height < innerHeight;
    const left = Math.max(4, Math.min(clientX + MARGIN, innerWidth - width - 4));
    const top = Math.max(4, below ? clientY + MARGIN : clientY - MARGIN - height);
    Object.assign(this.float.style, { left: `${left}px`, top: `${top}px` });
  }

  hideFloat() {
    Object.assign(this.float, { hidden: true, role: null });
  }

  /**
   * Says that the picture is not the game's own. Without content it takes that back.
   * @param {...(Node | string | false)} content
   */
  announce(...content) {
    fill(this.banner, content);
    this.banner.hidden = content.length === 0;
  }
}
