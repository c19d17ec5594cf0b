// The page on which a record is stepped through, judged, and left for a variation.

import { call, link } from "./api.js";
import { Board } from "./board.js";
import { chart } from "./chart.js";
import { Chooser, isTyping } from "./chooser.js";
import { bar, capitalised, fill, h } from "./dom.js";
import { figure, Hints, marker, Panels, pauses, rulesButton, sentences } from "./parts.js";

/** @import {Heading, Hint, Judged, Judgement, Scene, Turn} from "./types.js" */
/** @typedef {Scene & {words: string[], values: number[]}} Shown */

const VARIATION = "Variation";
const OWN = "Your variation";

/** @type {(root: HTMLElement, signal: AbortSignal, name: string, seat?: string) => Promise<void>} */
export async function show(root, signal, name, seat) {
  const subject = seat ? { name, seat: Number(seat) } : { name };
  /** @type {Heading & {turns: Turn[], finished: boolean, choose?: number[]}} */
  const heading = await call("review/open", subject, signal);
  if (heading.choose) return askSeat(root, heading, name, heading.choose);
  const { turns, seats } = heading;

  // The board shows the end of turn `turn`, or else a variation from move `number` of the record.
  let place = { turn: 0, number: 0, variation: /** @type {number[][]} */ ([]), title: "" };
  /** @type {Shown} */
  let now;
  /** @type {Judgement | undefined} */
  let judgement;
  /** @type {ReturnType<typeof chart> | undefined} */
  let plot;
  let requests = 0;

  const board = new Board(signal);
  const play = (/** @type {number[]} */ line) =>
    void visit({ ...place, variation: [...place.variation, line], title: OWN });
  const chooser = new Chooser(board, play, signal);
  const hints = new Hints(heading, board, { preview, play });
  const measure = h(
    "h3",
    { class: "caption" },
    heading.inPoints ? "Expected score" : "Win chances",
  );
  const figures = h("div", { class: "figures" });
  const graph = h("div", {}, h("p", { class: "muted busy" }, "Judging each turn"));
  const mistakes = h("div", { class: "mistakes row" });
  const counter = h("span", { class: "counter muted" });
  const step = (/** @type {string} */ sign, /** @type {string} */ title, to = () => 0) =>
    h("button", { title, "aria-label": title, onclick: () => go(to()) }, sign);
  const steps = {
    Home: step("\u00ab", "First turn"),
    ArrowLeft: step("\u2039", "Previous turn", () => place.turn - 1),
    ArrowRight: step("\u203a", "Next turn", () => place.turn + 1),
    End: step("\u00bb", "Last turn", () => turns.length - 1),
  };
  const { Home, ArrowLeft, ArrowRight, End } = steps;
  const stepper = h("div", { class: "stepper row" }, Home, ArrowLeft, counter, ArrowRight, End);
  const list = h("ol", { class: "turns" });
  const question = h("p", { class: "muted", role: "status" });
  const hint = h("button", { onclick: askHint, title: "H" }, "Hint");
  const choices = h("div", { class: "choices" }, question, chooser.tray, hints.element);
  choices.append(chooser.list.element);
  const panels = new Panels({
    Turns: list,
    Chances: h("div", { class: "stack tight" }, measure, graph, figures, mistakes),
    [VARIATION]: choices,
  });
  // A wide window always has room for the chances.
  for (const part of [panels.parts[1].tab, panels.parts[1].card]) part.classList.add("standing");
  panels.tabs.append(board.zooms());
  const status = h("p", { class: "muted" });
  const top = h("section", { class: "card asked" }, stepper, status);
  const main = h("main", { class: "table review" }, top, board.element, panels.cards, panels.tabs);
  const resume =
    !heading.finished && h("a", { class: "button", href: link("play", name) }, "Play on");
  fill(
    root,
    bar(`Review: ${heading.title}`, board.zooms(), hint, rulesButton(heading), resume),
    main,
  );

  const asked = (to = place) => ({ ...subject, pauses: pauses(), ...to });

  /** @param {typeof place} to */
  async function visit(to) {
    const request = ++requests;
    const before = place;
    // Keys that are pressed quickly count from the place that is on its way.
    place = to;
    main.ariaBusy = "true";
    try {
      const reply = await call("review/scene", asked(), signal);
      if (request !== requests) return;
      now = reply;
      draw();
    } catch (error) {
      if (request === requests) place = before;
      throw error;
    } finally {
      main.ariaBusy = `${request !== requests}`;
    }
  }

  /** @param {number} wanted */
  function go(wanted) {
    const turn = Math.min(Math.max(wanted, 0), turns.length - 1);
    return visit({ turn, number: turns[turn].number, variation: [], title: "" });
  }

  /** @param {Judged} piece */
  function showBetter({ number, line = [] }) {
    const turn = turns.findIndex((each) => each.number >= number);
    return visit({ turn, number: number - 1, variation: [line], title: "The better turn" });
  }

  function takeBack() {
    const variation = place.variation.slice(0, -1);
    return visit({ ...place, variation, title: OWN });
  }

  const isAside = () => place.variation.length > 0 || place.number !== turns[place.turn].number;

  function askHint() {
    panels.show(VARIATION);
    return hints.show(call("review/hint", asked(), signal));
  }

  /** @param {Hint | null} shown */
  function preview(shown) {
    const marks = isAside() ? now.marks : turns[place.turn].marks;
    board.show((shown ?? now).picture, shown?.marks ?? marks);
    chooser.offer(shown ? [] : now.moves, now.mover);
    if (!isAside()) return board.announce();
    board.announce(
      h("span", {}, h("b", {}, `${place.title}. `), sentences(heading, now.words.slice(-12))),
      place.variation.length > 0 && h("button", { onclick: takeBack }, "Undo"),
      h("button", { onclick: () => go(place.turn) }, "Back to the game"),
    );
  }

  function draw() {
    hints.clear();
    preview(null);
    const isTrying = place.title === OWN;
    if (panels.open === (isTrying ? "Turns" : VARIATION))
      panels.show(isTrying ? VARIATION : "Turns");
    if (isTrying) chooser.reveal();
    else board.reveal(board.areas.filter(({ element }) => element.matches(".marked")));
    counter.textContent = place.turn ? `Turn ${place.turn} of ${turns.length - 1}` : "The setup";
    question.textContent = now.verdict ?? `${seats[now.mover].name}: ${now.question}`;
    status.textContent = board.status;
    hint.disabled = now.moves.length === 0;
    drawJudgement();
  }

  /** @param {number} loss */
  const lossOf = (loss) => `\u2212${figure(heading, loss, 1)}`;

  /** @param {Turn} turn @param {number} at */
  function turnRow(turn, at) {
    const from = at ? turns[at - 1].number : -1;
    const pieces = (judgement?.pieces ?? []).filter(
      ({ number }) => number > from && number <= turn.number,
    );
    const loss = pieces.reduce((sum, piece) => sum + piece.loss, 0);
    const isWorst = pieces.some(({ number }) => judgement?.worst.includes(number));
    const kind = isWorst ? "loss worst" : pieces.some(({ line }) => line) ? "loss" : "loss slight";
    const isCurrent = at === place.turn;
    const words = h("span", {}, sentences(heading, turn.words) || "The game begins.");
    const badge =
      pieces.length > 0 && h("b", { class: kind }, loss >= 0.0005 ? lossOf(loss) : "best");
    const row = h("button", { onclick: () => go(at) }, marker(heading, turn.seat), words, badge);
    const better = pieces
      .filter(({ line }) => isCurrent && line)
      .map((piece) =>
        h(
          "div",
          { class: "better" },
          h(
            "p",
            {},
            h("b", {}, `Better by ${figure(heading, piece.loss, 1)}: `),
            sentences(heading, piece.words ?? []),
          ),
          h("button", { onclick: () => showBetter(piece) }, "Show it on the board"),
        ),
      );
    const onclick = () => {
      panels.show(VARIATION);
      return visit({ turn: at, number: from, variation: [], title: OWN });
    };
    const again = h(
      "div",
      { class: "better" },
      h("button", { onclick }, "Play this turn yourself"),
    );
    return h("li", { "aria-current": isCurrent }, row, better, isCurrent && at > 0 && again);
  }

  function drawJudgement() {
    fill(list, turns.map(turnRow));
    const current = /** @type {HTMLElement} */ (list.children[place.turn]);
    list.scrollTop = current.offsetTop - Math.max(list.clientHeight - current.offsetHeight, 0) / 2;
    plot?.point(place.turn);
    const rows = seats.map(({ name: player }, at) => {
      const mean = judgement?.meanLosses[at] ?? null;
      return h(
        "div",
        { class: "row" },
        marker(heading, at),
        h("span", {}, capitalised(player)),
        mean !== null && h("small", { class: "muted" }, `mean loss ${figure(heading, mean, 1)}`),
        h("b", {}, figure(heading, now.values[at])),
      );
    });
    fill(figures, rows);
  }

  /** @param {Judgement} judged */
  function drawSummary(judged) {
    plot = chart(heading, turns, judged, go);
    fill(graph, plot.element, !judged.complete && h("p", { class: "muted" }, "Time ran out here."));
    const buttons = judged.worst.flatMap((number) => {
      const piece = judged.pieces.find((each) => each.number === number);
      const turn = turns.findIndex((each) => each.number >= number);
      const onclick = () => {
        panels.show("Turns");
        return go(turn);
      };
      const settings = { onclick, title: `Turn ${turn}` };
      return piece ? h("button", settings, marker(heading, piece.seat), lossOf(piece.loss)) : [];
    });
    const caption = buttons.length ? "The worst mistakes" : "No mistake was found";
    fill(mistakes, h("h3", { class: "caption" }, caption), buttons);
  }

  const keys = /** @type {Record<string, HTMLElement>} */ ({ ...steps, h: hint });
  const press = (/** @type {KeyboardEvent} */ event) => {
    if (isTyping(event)) return;
    if (event.key === "u" && place.variation.length > 0) takeBack();
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key].click();
  };
  addEventListener("keydown", press, { signal });

  await go(0);
  call("review/judge", subject, signal).then(
    (judged) => {
      judgement = judged;
      drawSummary(judged);
      drawJudgement();
    },
    (error) => fill(graph, h("p", { class: "fault" }, capitalised(error.message))),
  );
}

/** @param {HTMLElement} root @param {Heading} heading @param {string} name @param {number[]} seats */
function askSeat(root, heading, name, seats) {
  const words = "This game is not over, so a review shows only one player's hand. Whose?";
  const buttons = seats.map((seat) =>
    h("a", { class: "button", href: link("review", name, seat) }, heading.seats[seat].name),
  );
  const notice = h("main", { class: "notice card stack" }, h("p", {}, words), buttons);
  fill(root, bar(`Review: ${heading.title}`), notice);
}
