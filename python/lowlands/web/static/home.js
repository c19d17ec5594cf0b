// The first page: the games, the saved ones and the boxes.

import { call, link, upload } from "./api.js";
import { bar, capitalised, fill, h, picture } from "./dom.js";
import { askSetup } from "./setup.js";

/** @import {Box, Offer} from "./types.js" */
/**
 * @typedef {object} Save
 * @property {string} name
 * @property {number} saved
 * @property {string} title
 * @property {string} players
 * @property {boolean} followed
 * @property {boolean} finished
 * @property {string} [error]
 */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} caption @param {string} accept @param {(file: File) => Promise<void>} take */
function filePicker(caption, accept, take) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    return file && take(file);
  };
  return [h("button", { onclick: () => input.click() }, caption), input];
}

/** @param {string} caption @param {string[]} parts */
const pageButton = (caption, ...parts) =>
  h("a", { class: "button", href: link(...parts) }, caption);

/** @param {string} title @param {string} detail @param {...(Node | false)} tools */
const entry = (title, detail, ...tools) =>
  h("li", {}, h("div", {}, h("b", {}, title), h("p", { class: "muted" }, detail)), tools);

/** @param {string} game */
async function beginBox(game) {
  location.hash = link("box", (await call("box/new", { game })).name);
}

/** @param {Save} save */
function savedGame({ name, saved, title, players, followed, finished, error }) {
  if (error) return entry(name, capitalised(error));
  return entry(
    `${title}${followed ? ", at a real table" : ""}`,
    [players, WHEN.format(1000 * saved), name].filter(Boolean).join(" \u00b7 "),
    !finished && pageButton(followed ? "Follow on" : "Play on", "play", name),
    !followed && pageButton("Review", "review", name),
  );
}

/** @type {(root: HTMLElement, signal: AbortSignal, game?: string, box?: string) => Promise<void>} */
export async function show(root, signal, wanted, box) {
  /** @type {[{games: Offer[], bots: Record<string, string>, saves: Save[], folder: string}, {boxes: Box[], games: string[]}]} */
  const [lobby, shelf] = await Promise.all([
    call("lobby", {}, signal),
    call("box/list", {}, signal),
  ]);

  /** @param {Offer} game @param {{follows?: boolean, box?: string}} wish */
  function setUp(game, wish) {
    const boxes = shelf.boxes.filter((each) => each.game === game.name && !each.error);
    askSetup(game, lobby.bots, boxes, { ...wish, isEstimated: shelf.games.includes(game.name) });
  }

  /** @param {Offer} game */
  function card(game) {
    const cover = h("div", {
      class: "cover",
      "aria-hidden": "true",
      onclick: () => setUp(game, {}),
    });
    call("cover", { game: game.name }, signal).then((reply) =>
      cover.append(picture(reply.picture)),
    );
    const begun = shelf.boxes.find((each) => each.game === game.name && !each.error);
    const enter = () => (begun ? location.assign(link("box", begun.name)) : beginBox(game.name));
    const players = `${game.players[0]} to ${game.players.at(-1)} players`;
    return h(
      "article",
      { class: "game card", "aria-label": game.title },
      cover,
      h("h2", {}, game.title),
      h("p", { class: "caption" }, game.shared ? `${players}, cooperative` : players),
      h("p", { class: "tagline" }, game.tagline),
      h("button", { class: "primary", onclick: () => setUp(game, {}) }, "Play"),
      h(
        "div",
        { class: "row" },
        h("button", { onclick: () => setUp(game, { follows: true }) }, "Follow a table"),
        shelf.games.includes(game.name) && h("button", { onclick: enter }, "Enter your box"),
      ),
    );
  }

  /** @param {Box} each */
  function savedBox({ name, game, done, total, error }) {
    if (error) return entry(name, capitalised(error));
    const title = lobby.games.find((offer) => offer.name === game)?.title ?? game;
    const detail = `${done} of ${total} values entered \u00b7 ${name}`;
    const another = h(
      "button",
      { onclick: () => beginBox(game), title: "Begin another box" },
      "New",
    );
    return entry(
      title,
      detail,
      shelf.games.includes(game) && another,
      pageButton("Open", "box", name),
    );
  }

  /** @param {string} title @param {Node[]} tools @param {Node[]} entries @param {string} empty */
  const listing = (title, tools, entries, empty) =>
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "row spread" }, h("h2", {}, title), tools),
      entries.length ? h("ul", { class: "entries" }, entries) : h("p", { class: "muted" }, empty),
    );
  const openRecord = filePicker("Open a record", ".json", async (file) => {
    const { name, followed } = await upload("upload", file);
    location.hash = link(followed ? "play" : "review", name);
  });
  const openBox = filePicker("Open a component file", ".toml,.json", async (file) => {
    location.hash = link("box", (await upload("box/upload", file)).name);
  });
  const noGames = `Each game is saved after every move, in the folder ${lobby.folder}.`;
  const noBoxes =
    "Values that are printed only on the tiles are estimates here. If you own a game, " +
    "enter your box and play with the real ones.";
  fill(
    root,
    bar(""),
    h(
      "main",
      { class: "home" },
      h("div", { class: "games" }, lobby.games.map(card)),
      listing("Your games", openRecord, lobby.saves.map(savedGame), noGames),
      listing("Your boxes", openBox, shelf.boxes.map(savedBox), noBoxes),
    ),
  );
  const game = lobby.games.find(({ name }) => name === wanted);
  if (game) setUp(game, { box });
}
