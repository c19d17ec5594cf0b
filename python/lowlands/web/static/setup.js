// The form that begins a game, or the following of a real table.

import { call, link, Refusal } from "./api.js";
import { capitalised, dialog, fill, h } from "./dom.js";

/** @import {Box, Offer} from "./types.js" */

const PERSON = "person";
const USUAL_BOT = "expert:level=1";

/** @param {Record<string, string>} captions By value. @param {Record<string, unknown>} [settings] */
const menu = (captions, settings = {}) =>
  h(
    "select",
    settings,
    Object.entries(captions).map(([value, caption]) => h("option", { value }, caption)),
  );

/** @param {string} caption @param {HTMLElement} control */
const field = (caption, control) =>
  h("label", { class: "field" }, h("span", {}, capitalised(caption.replaceAll("_", " "))), control);

/** @param {(string | number)[]} values */
const asThemselves = (values) => Object.fromEntries(values.map((value) => [value, `${value}`]));

/**
 * @param {Offer} game
 * @param {Record<string, string>} bots
 * @param {Box[]} boxes
 * @param {{follows?: boolean, box?: string, isEstimated: boolean}} wish
 */
export function askSetup(game, bots, boxes, { follows = false, box, isEstimated }) {
  const seats = Array.from({ length: Math.max(...game.players) }, (_, seat) => {
    const label = `Seat ${seat}`;
    const name = h("input", { maxLength: 40, "aria-label": `${label}: name` });
    const kind = menu({ [PERSON]: "A person", ...bots }, { "aria-label": label, onchange: update });
    kind.value = seat === 0 || follows ? PERSON : USUAL_BOT;
    const own = h("input", { type: "radio", name: "own", checked: seat === 0, onchange: update });
    const who = follows ? h("label", {}, own, " My seat") : kind;
    return { name, kind, own, row: h("div", { class: "field" }, h("span", {}, label), who, name) };
  });
  const players = menu(asThemselves(game.players), { onchange: update });
  players.value = `${Math.max(game.players[0], 2)}`;
  const variants = Object.entries(game.variants).map(([option, captions]) => ({
    option,
    control: menu(asThemselves(captions)),
  }));
  const sets = menu({
    ...Object.fromEntries(game.sets.map((set) => [`set ${set}`, capitalised(set)])),
    ...Object.fromEntries(boxes.map(({ name }) => [`box ${name}`, `Your box: ${name}`])),
  });
  const chosen = boxes.find(({ name }) => name === box || (follows && !box));
  if (chosen) sets.value = `box ${chosen.name}`;
  const fault = h("p", { class: "fault", role: "alert" });
  const seated = () => seats.slice(0, Number(players.value));

  function update() {
    if (!seated().some(({ own }) => own.checked)) seats[0].own.checked = true;
    const people = seated().filter(({ kind }) => kind.value === PERSON);
    for (const [at, seat] of seats.entries()) {
      seat.row.hidden = !seated().includes(seat);
      seat.name.hidden = seat.kind.value !== PERSON;
      const isUser = follows ? seat.own.checked : people.length === 1;
      seat.name.placeholder = isUser ? "You" : `Player ${"ABCDE"[at]}`;
    }
  }

  /** @param {SubmitEvent} event */
  async function begin(event) {
    event.preventDefault();
    const request = {
      game: game.name,
      seats: seated().map(({ name, kind }) =>
        kind.value === PERSON
          ? { name: name.value.trim() || name.placeholder }
          : { bot: kind.value },
      ),
      variants: Object.fromEntries(variants.map(({ option, control }) => [option, control.value])),
      [sets.value.slice(0, 3)]: sets.value.slice(4),
      follow: follows ? seats.findIndex(({ own }) => own.checked) : null,
    };
    try {
      location.hash = link("play", (await call("new", request)).name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(fault, capitalised(error.message));
    }
  }

  const purpose =
    "Enter the deal, and then each move as it is made at your table. You never enter another " +
    "player's hand. On your turn, Hint gives the expert's advice. Seat 0 is the first player.";
  const warning =
    "Many of this game's tiles are only estimates here, so they will not match yours. " +
    "Enter your box first.";
  const form = h(
    "form",
    { class: "stack", onsubmit: begin },
    h("h2", {}, `${follows ? "Follow a table of" : "Play"} ${game.title}`),
    follows && h("p", { class: "muted" }, purpose),
    follows && isEstimated && boxes.length === 0 && h("p", { class: "fault" }, warning),
    field("Players", players),
    seats.map(({ row }) => row),
    variants.map(({ option, control }) => field(option, control)),
    sets.length > 1 && field("Components", sets),
    fault,
    h(
      "div",
      { class: "row end" },
      h("button", { type: "button", onclick: () => shown.close() }, "Cancel"),
      h("button", { class: "primary", autofocus: true }, "Begin"),
    ),
  );
  update();
  const shown = dialog(form);
}
