// The page on which a game is played, or a real table followed.

import { call, link, Refusal } from "./api.js";
import { Board } from "./board.js";
import { Chooser, isTyping } from "./chooser.js";
import { bar, capitalised, fill, h } from "./dom.js";
import { Hints, marker, Panels, pauses, pausesSwitch, rulesButton, scorepad } from "./parts.js";

/** @import {Heading, Hint, Sitting} from "./types.js" */

// Between two turns of bots, so that a person can follow them.
const BREATH_MS = 450;

/** @type {(root: HTMLElement, signal: AbortSignal, name: string) => Promise<void>} */
export async function show(root, signal, name) {
  /** @type {Heading & Sitting} */
  const heading = await call("table/open", { name, pauses: pauses() }, signal);
  /** @type {Sitting} */
  let now = heading;
  // Only the reply to the latest request is shown.
  let requests = 0;
  let isMoving = false;

  const board = new Board(signal);
  const play = (/** @type {number[]} */ line) => void move("move", { line });
  const chooser = new Chooser(board, play, signal);
  const hints = new Hints(heading, board, { preview, play });
  const question = h("div", { class: "question", role: "status" });
  const outcome = h("div", { class: "stack" });
  const log = h("ol", { class: "log" });
  const undo = h("button", { onclick: () => move("undo"), title: "U" }, "Undo");
  const hint = h("button", { onclick: askHint, title: "H" }, "Hint");
  const choices = h("div", { class: "choices" }, hints.element, chooser.list.element);
  choices.append(pausesSwitch(heading, () => send("open")) || "");
  const panels = new Panels({ Moves: choices, Log: log });
  panels.tabs.append(board.zooms());
  const review = !now.followed && h("a", { class: "button", href: link("review", name) }, "Review");
  const asked = h("section", { class: "card asked" }, question, chooser.tray, outcome);
  const main = h("main", { class: "table" }, asked, board.element, panels.cards, panels.tabs);
  fill(root, bar(heading.title, board.zooms(), undo, hint, rulesButton(heading), review), main);

  /** @param {string} verb @param {Record<string, unknown>} [fields] */
  async function send(verb, fields = {}) {
    const request = ++requests;
    const common = { name, pauses: pauses() };
    try {
      const reply = await call(`table/${verb}`, { ...common, ...fields }, signal);
      if (request === requests) draw(reply);
    } catch (error) {
      if (request !== requests) return;
      if (!(error instanceof Refusal) || verb === "open") throw error;
      // The table may have moved on elsewhere. A bot that has failed is not asked again at once.
      const reply = await call("table/open", common, signal);
      draw(reply, verb === "think" && reply.revision === fields.revision ? 5000 : BREATH_MS);
      throw error;
    }
  }

  /** A second click, before the first is answered, is a slip. @param {string} verb */
  async function move(verb, fields = {}) {
    if (isMoving) return;
    isMoving = true;
    main.ariaBusy = "true";
    try {
      await send(verb, { ...fields, revision: now.revision });
    } finally {
      isMoving = false;
    }
  }

  function askHint() {
    panels.show("Moves");
    return hints.show(call("table/hint", { name, revision: now.revision }, signal));
  }

  /** @param {Hint | null} shown */
  function preview(shown) {
    board.announce();
    board.show((shown ?? now).picture, (shown ?? now).marks);
    chooser.offer(shown ? [] : now.moves, now.mover);
  }

  /** @param {Sitting} sitting */
  function draw(sitting, breath = BREATH_MS) {
    now = sitting;
    hints.clear();
    preview(null);
    undo.disabled = !now.canUndo;
    hint.disabled = !now.canHint;
    main.ariaBusy = `${now.thinking}`;
    drawQuestion();
    drawLog();
    if (now.moves.length > 0) chooser.reveal();
    if (now.verdict) panels.show("");
    const request = requests;
    const think = () =>
      signal.aborted || request !== requests || send("think", { revision: now.revision });
    if (now.thinking) setTimeout(think, breath);
  }

  function drawQuestion() {
    const who = heading.seats[now.mover]?.name;
    const say = (/** @type {string} */ first, /** @type {string} */ second, kind = "") =>
      fill(
        question,
        !now.verdict && marker(heading, now.mover),
        h("div", {}, h("h2", { class: kind }, second), h("p", { class: "muted" }, first)),
      );
    outcome.replaceChildren();
    if (now.verdict) {
      say("The game is over", now.verdict);
      const next = h(
        "a",
        { class: "button primary", href: link("review", name) },
        "Review the game",
      );
      fill(outcome, scorepad(heading, now), !now.followed && next);
    } else if (now.awaited !== null) {
      const words = now.isHidden ? `I am ${who}` : "Hide my hand";
      if (now.isHidden) say("The hands are hidden", `Pass the screen to ${who}`);
      else say("Have a look at your new cards first", `${who} is next`);
      fill(outcome, h("button", { class: "primary", onclick: () => move("sit") }, words));
      outcome.querySelector("button")?.focus();
    } else if (now.thinking) {
      say(board.status, `${who} is thinking`, "busy");
    } else if (now.mover < 0) {
      say("Choose what came up at your table", `Enter the draw: ${now.question}`);
    } else {
      const mover = now.followed && !now.canHint ? `Enter what ${who} did` : who;
      const parts = [!board.status.startsWith(mover) && mover, board.status];
      say(parts.filter(Boolean).join(" \u00b7 "), capitalised(now.question));
    }
  }

  function drawLog() {
    const entries = now.log.map(({ step, seat, lines }, at) => {
      const isNewSeat = at === 0 || now.log[at - 1].seat !== seat;
      const kind = `${step >= now.news ? "new" : ""} ${isNewSeat ? "first" : ""}`;
      const words = h(
        "div",
        {},
        lines.map((line) => h("p", {}, capitalised(line))),
      );
      return h("li", { class: kind }, marker(heading, seat), words);
    });
    // The list is upside down, so that it rests at its end however it is resized.
    fill(log, entries.reverse());
    log.scrollTop = 0;
  }

  const keys = /** @type {Record<string, HTMLElement>} */ ({ u: undo, h: hint });
  addEventListener("keydown", (event) => isTyping(event) || keys[event.key]?.click(), { signal });
  draw(now);
}
