// The engine's API for JavaScript. lowlands.d.ts describes it.
import {
  array,
  call,
  Handle,
  json,
  LowlandsError,
  scalar,
  text,
  textAt,
  written,
} from "./calls.js";

export { LowlandsError, version } from "./calls.js";

export const CHANCE = -1;
export const TERMINAL = -2;
export const SPECTATOR = -3;
export const UNSEEN = -4;
const ALL_SEEING = -1;

// In the order of the C header's numbers for them.
const CHANCE_MODES = ["sampled", "explicit"];
const PROPERTIES = [
  "players",
  "minPlayers",
  "maxPlayers",
  "numMoves",
  "numOutcomes",
  "maxLength",
  "observationSize",
  "rulesVersion",
  "isCooperative",
  "hasHiddenHands",
  "hasChance",
];

/** @typedef {number | string} Move */

// WebAssembly would wrap or round a bad number without a word, so numbers are checked here.

/** @param {any} value @param {string} what @returns {number} */
function integer(value, what, low = -(2 ** 31)) {
  if (Number.isInteger(value) && value >= low && value < 2 ** 31) return value;
  throw new LowlandsError("bad_argument", `${what} must be a whole number in range, not ${value}`);
}

/** @param {any} value @param {string} what */
function seedOf(value, what) {
  const wide = Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof wide === "bigint" && wide === BigInt.asUintN(64, wide)) return wide;
  throw new LowlandsError("bad_argument", `${what} must be from 0 to 2^64 - 1, not ${value}`);
}

/** @param {unknown} value @param {string} what */
function textOf(value, what) {
  if (typeof value === "string") return value;
  throw new LowlandsError("bad_argument", `${what} must be a string, not ${typeof value}`);
}

/** @param {string} mode */
function chanceOf(mode) {
  if (CHANCE_MODES.includes(mode)) return CHANCE_MODES.indexOf(mode);
  throw new LowlandsError("bad_argument", `chance must be "sampled" or "explicit", not ${mode}`);
}

/** @param {unknown} saved */
const jsonOf = (saved) => (typeof saved === "string" ? saved : JSON.stringify(saved ?? null));

/** @param {unknown} view */
function viewOf(view) {
  if (view instanceof View) return view;
  throw new LowlandsError("bad_argument", "a bot takes a View, as from state.view(seat)");
}

export const games = () => Array.from(array(Int32Array, "games"), textAt);

/** @param {string} name @param {any} settings */
export function load(name, { players, options, components, rulesVersion } = {}) {
  const set = typeof components === "object" ? { values: components } : { set: components };
  const saved = { game: name, players, options, rules_version: rulesVersion, components: set };
  return new Game("game_load_json", JSON.stringify(saved));
}

/** @param {unknown} saved */
export const gameOf = (saved) => new Game("game_load_json", jsonOf(saved));

export class Game extends Handle {
  numMoves = 0;
  numOutcomes = 0;
  players = 0;

  /** @param {string} name @param {unknown[]} given */
  constructor(name, ...given) {
    super("game", name, ...given);
    PROPERTIES.forEach((property, number) => {
      const value = scalar(Int32Array, "game_property", this.address, number);
      Object.assign(this, { [property]: /^(is|has)/.test(property) ? value !== 0 : value });
    });
    const described = this.toJSON();
    this.name = described.game;
    this.title = described.title;
  }

  toJSON() {
    return json("game", this.address);
  }
  components() {
    return json("game_components", this.address);
  }
  /** @param {Move} move @returns {number} */
  parseMove(move) {
    if (typeof move !== "string") return integer(move, "a move");
    return scalar(Int32Array, "game_parse_move", this.address, move);
  }
  /** @param {number} move */
  moveName(move) {
    return text("game_move_name", this.address, integer(move, "a move"));
  }
  /** @param {Move} move */
  moveInfo(move) {
    return json("game_move_info", this.address, this.parseMove(move));
  }
  newState({ seed = 0, index = 0, chance = "sampled" } = {}) {
    const deal = [seedOf(seed, "seed"), seedOf(index, "index"), chanceOf(chance)];
    return new State(this, "state_new", this.address, ...deal);
  }
  /** @param {unknown} saved */
  stateFromJSON(saved) {
    return new State(null, "state_load_json", this.address, jsonOf(saved));
  }
  /** @param {Uint8Array} bytes */
  stateFromBytes(bytes) {
    if (!(bytes instanceof Uint8Array)) {
      throw new LowlandsError("bad_argument", "expected a Uint8Array");
    }
    return new State(null, "state_load", this.address, bytes, bytes.length);
  }
  /** @param {unknown} saved */
  viewFromJSON(saved) {
    return new View(null, "view_load_json", this.address, jsonOf(saved));
  }
  /** @param {number} count */
  playouts(count, { seed = 0, first = 0 } = {}) {
    const seats = integer(count, "the number of games", 0) * this.players;
    const games = [this.address, count, seedOf(seed, "seed"), seedOf(first, "first")];
    const [scores, returns, moves] = written(
      [
        [Float32Array, seats],
        [Float32Array, seats],
        [Int32Array, count],
      ],
      (...results) => call("game_playouts", ...games, 1, null, null, ...results),
    );
    return { scores, returns, moves };
  }
}

class Position extends Handle {
  /** A position that was loaded may keep other rules, so it is asked for its game.
   * @param {string} kind @param {Game | null} game @param {string} name @param {unknown[]} given */
  constructor(kind, game, name, ...given) {
    super(kind, name, ...given);
    this.game = game ?? new Game(`${kind}_game`, this.address);
  }

  /** @returns {any} */
  status() {
    return {};
  }
  get currentPlayer() {
    return this.status().current_player;
  }
  get isTerminal() {
    return this.currentPlayer === TERMINAL;
  }
  get atTurnStart() {
    return this.status().at_turn_start;
  }
  get prompt() {
    return this.status().prompt;
  }
  get question() {
    return this.status().question;
  }
}

export class State extends Position {
  /** @param {Game | null} game @param {string} name @param {unknown[]} given */
  constructor(game, name, ...given) {
    super("state", game, name, ...given);
  }

  status() {
    return this.view(SPECTATOR).spend((view) => view.status());
  }
  get currentPlayer() {
    return scalar(Int32Array, "state_current_player", this.address);
  }
  legalMoves() {
    return Array.from(array(Int32Array, "state_legal_moves", this.address));
  }
  chanceOutcomes() {
    const most = this.game.numOutcomes;
    const [moves, odds, [size]] = written(
      [
        [Int32Array, most],
        [Float64Array, most],
        [Int32Array, 1],
      ],
      (first, second, count) =>
        call("state_chance_outcomes", this.address, first, second, most, count),
    );
    return Array.from({ length: size }, (_, at) => ({ move: moves[at], probability: odds[at] }));
  }
  /** @param {Move} move */
  apply(move) {
    call("state_apply", this.address, this.game.parseMove(move));
  }
  copy() {
    return new State(this.game, "state_copy", this.address);
  }
  /** @param {Move} move */
  child(move) {
    const child = this.copy();
    child.apply(move);
    return child;
  }
  /** @param {Move} move */
  label(move) {
    return text("state_label", this.address, this.game.parseMove(move));
  }
  /** @param {Move} move */
  narrate(move, seat = ALL_SEEING) {
    return text("state_narrate", this.address, this.game.parseMove(move), integer(seat, "seat"));
  }
  /** @param {Move} move */
  eventInfo(move, seat = ALL_SEEING) {
    return json("state_events", this.address, this.game.parseMove(move), integer(seat, "seat"));
  }
  scores() {
    return Array.from(array(Float64Array, "state_scores", this.address));
  }
  returns() {
    return Array.from(array(Float64Array, "state_returns", this.address));
  }
  scoreSheet() {
    return json("state_score_sheet", this.address);
  }
  key() {
    return scalar(BigUint64Array, "state_key", this.address);
  }
  /** @param {number} seat */
  view(seat) {
    return new View(this.game, "view_new", this.address, integer(seat, "seat"));
  }
  /** @param {number} depth */
  perft(depth) {
    const job = [this.address, integer(depth, "depth"), 1, null, null];
    return scalar(BigUint64Array, "state_perft", ...job);
  }
  /** @param {any} settings */
  expandTurn({ moves, candidates = false, chance = "explicit", limit = 100_000 } = {}) {
    const { game } = this;
    const allowed = moves && new Uint8Array(game.numMoves);
    for (const move of moves ?? []) {
      // This refuses an id that is none.
      game.moveInfo(move);
      allowed[game.parseMove(move)] = 1;
    }
    const scope = [allowed, candidates ? 1 : 0, chanceOf(chance), BigInt(integer(limit, "limit"))];
    const root = new Handle("batch", "batch_from_states", Int32Array.of(this.address), 1, 1);
    return root.spend(({ address }) => new Turns(game, address, ...scope, null, null));
  }
  toJSON() {
    return json("state", this.address, ALL_SEEING);
  }
  toBytes() {
    return array(Uint8Array, "state_save", this.address);
  }
}

export class View extends Position {
  /** @param {Game | null} game @param {string} name @param {unknown[]} given */
  constructor(game, name, ...given) {
    super("view", game, name, ...given);
  }

  status() {
    return json("view_status", this.address);
  }
  get seat() {
    return this.status().seat;
  }
  possibleMoves() {
    return Array.from(array(Int32Array, "view_possible_moves", this.address));
  }
  /** @param {Move} move */
  child(move) {
    return new View(this.game, "view_child", this.address, this.game.parseMove(move));
  }
  /** @param {Move} move */
  eventInfo(move) {
    return json("view_events", this.address, this.game.parseMove(move));
  }
  sample({ seed = 0, chance = "sampled" } = {}) {
    const deal = [seedOf(seed, "seed"), chanceOf(chance)];
    return new State(this.game, "view_sample", this.address, ...deal);
  }
  observation() {
    return this.sample({ chance: "explicit" }).spend(({ address }) =>
      array(Uint8Array, "state_observation", address, this.seat),
    );
  }
  key() {
    return scalar(BigUint64Array, "view_key", this.address);
  }
  toJSON() {
    return json("view", this.address);
  }
}

export class Turns extends Handle {
  /** @param {Game} game @param {unknown[]} given */
  constructor(game, ...given) {
    super("batch", "batch_expand_turn", ...given);
    const moves = array(Int32Array, "batch_line_moves", this.address);
    const offsets = Array.from(array(BigInt64Array, "batch_line_offsets", this.address), Number);
    this.game = game;
    this.lines = offsets.slice(1).map((end, at) => Array.from(moves.subarray(offsets[at], end)));
    this.complete = array(Uint8Array, "batch_complete", this.address)[0] !== 0;
  }

  /** @param {number} result */
  state(result) {
    return new State(this.game, "batch_state", this.address, integer(result, "a result", 0));
  }
}

export class Bot extends Handle {
  constructor(spec = "expert", { seed = 0 } = {}) {
    super("bot", "bot_new", textOf(spec, "a bot's name"), seedOf(seed, "seed"));
  }

  /** @param {View} view */
  choose(view) {
    const { seat, current_player: mover } = viewOf(view).status();
    if (seat !== mover) throw new LowlandsError("bad_argument", "the view's seat is not to move");
    return view
      .sample()
      .spend(({ address }) => scalar(Int32Array, "bot_choose", this.address, address, null, null));
  }
  /** @param {View} view @param {{cancel?: () => boolean}} settings */
  search(view, { cancel } = {}) {
    const asked = cancel && (() => cancel());
    const search = new Handle(
      "search",
      "bot_search",
      this.address,
      viewOf(view).address,
      asked,
      null,
    );
    return search.spend(({ address }) => json("search", address));
  }
}
