/** An exact, fast rules engine for modern board games. Bad input throws and changes nothing. */

/** The `currentPlayer` when a draw is due. */
export const CHANCE: -1;
/** The `currentPlayer` when the game is over. */
export const TERMINAL: -2;
/** In place of a seat: someone who watches the table and holds no hand. */
export const SPECTATOR: -3;
/** For `View.child`, a draw whose outcome the viewer does not see. */
export const UNSEEN: -4;
export const version: string;

/** A move or a chance outcome, as its id or its name. */
export type Move = number | string;
/** From 0 to 2^64 - 1. */
export type Seed = number | bigint;
/** Who makes the draws: the state itself, or its user. */
export type ChanceMode = "sampled" | "explicit";
/** A saved form, with the keys that every other door of the engine has. */
export type Saved = Record<string, any>;

export class LowlandsError extends Error {
  code:
    | "bad_argument"
    | "illegal_move"
    | "invalid_state"
    | "bad_components"
    | "out_of_memory"
    | "internal_error";
}

export interface MoveInfo {
  kind: string;
  arguments: Record<string, any>;
}

export interface EventInfo extends MoveInfo {
  /** Whom it concerns, or null for the whole table. */
  seat: number | null;
  text: string;
}

export interface SearchResult {
  /** Every legal move, the best first, with the mover's mean return. */
  moves: { move: number; visits: number; value: number }[];
  /** The expert's candidates, the best first. */
  turns: { line: number[]; win_chance: number; score: number; visits: number }[];
  /** Each seat's mean return. */
  values: number[];
  iterations: number;
}

export interface Settings {
  players?: number;
  /** The rule options, by name. */
  options?: Record<string, unknown>;
  /** The name of a shipped set, or a whole one as `Game.components` gives it. */
  components?: string | Saved;
  /** By default the newest. */
  rulesVersion?: number;
}

/** The names that `load` takes. */
export function games(): string[];
export function load(name: string, settings?: Settings): Game;
/** The game that the saved form of a game, a state or a view names, if its set is a shipped one. */
export function gameOf(saved: Saved | string): Game;

declare class Handle {
  protected constructor();
  /** Gives back its memory now. Otherwise that happens some time after it is collected. */
  free(): void;
}

/** Rules, options and components. It never changes. */
export class Game extends Handle {
  readonly name: string;
  readonly title: string;
  readonly players: number;
  readonly minPlayers: number;
  readonly maxPlayers: number;
  /** Moves have the ids below this, and chance outcomes follow. */
  readonly numMoves: number;
  readonly numOutcomes: number;
  readonly maxLength: number;
  readonly observationSize: number;
  readonly rulesVersion: number;
  readonly isCooperative: boolean;
  readonly hasHiddenHands: boolean;
  readonly hasChance: boolean;

  /** Game number `index` of the seed. */
  newState(deal?: { seed?: Seed; index?: Seed; chance?: ChanceMode }): State;
  /** These three check it in full. It keeps the rules version that it was saved with. */
  stateFromJSON(saved: Saved | string): State;
  stateFromBytes(bytes: Uint8Array): State;
  viewFromJSON(saved: Saved | string): View;
  parseMove(move: Move): number;
  moveName(move: number): string;
  moveInfo(move: Move): MoveInfo;
  /** Plays games by uniform random moves. `scores` and `returns` have each seat of each game. */
  playouts(
    count: number,
    games?: { seed?: Seed; first?: Seed },
  ): { scores: Float32Array; returns: Float32Array; moves: Int32Array };
  components(): Saved;
  /** Its settings and the layout of its observations. */
  toJSON(): Saved;
}

declare class Position extends Handle {
  readonly game: Game;
  /** A seat, CHANCE or TERMINAL. */
  readonly currentPlayer: number;
  readonly isTerminal: boolean;
  readonly atTurnStart: boolean;
  /** The name of the decision or draw that is due. */
  readonly prompt: string;
  /** What the seat to move must do, in words. */
  readonly question: string | null;
  /** A hash of the position, not of the luck to come. */
  key(): bigint;
  /** The exact saved form. */
  toJSON(): Saved;
}

/** A game in progress, with every hidden card and the luck to come. */
export class State extends Position {
  legalMoves(): number[];
  chanceOutcomes(): { move: number; probability: number }[];
  apply(move: Move): void;
  /** A copy on which the move has been played. */
  child(move: Move): State;
  copy(): State;
  /** What a legal move does and costs, in plain words. */
  label(move: Move): string;
  /** What a seat would see happen if the move were played. Without one, nothing is hidden. */
  narrate(move: Move, seat?: number): string;
  eventInfo(move: Move, seat?: number): EventInfo[];
  scores(): number[];
  /** Each seat's share of the win, and 0 until the end. */
  returns(): number[];
  scoreSheet(): Record<string, number>[];
  /** What a seat, or a SPECTATOR, knows now. */
  view(seat: number): View;
  /** Each distinct result of the mover's turn, up to 100,000 unless `limit` says otherwise. */
  expandTurn(scope?: {
    /** The moves that a line may hold. */
    moves?: Move[];
    /** Only the game's short list. */
    candidates?: boolean;
    /** By default a line stops at a draw. */
    chance?: ChanceMode;
    limit?: number;
  }): Turns;
  /** The number of paths of so many moves and chance outcomes. */
  perft(depth: number): bigint;
  toBytes(): Uint8Array;
}

/** All that one seat knows. It never changes. */
export class View extends Position {
  readonly seat: number;
  /** The moves that some hand of the mover's allows, the outcomes that may be drawn, or UNSEEN. */
  possibleMoves(): number[];
  /** The view after one of those, as at a real table. */
  child(move: Move): View;
  eventInfo(move: Move): EventInfo[];
  /** A state, dealt at random, that agrees with this view. */
  sample(deal?: { seed?: Seed; chance?: ChanceMode }): State;
  observation(): Uint8Array;
}

export class Turns extends Handle {
  /** The moves to each result. */
  readonly lines: number[][];
  /** False if the limit cut them short. */
  readonly complete: boolean;
  state(result: number): State;
}

/** A built-in player. A search blocks its thread, so a page runs it in a worker. */
export class Bot extends Handle {
  /** "random", "greedy", "ismcts", "expert" or "beam", then any settings: "expert:level=1". */
  constructor(spec?: string, settings?: { seed?: Seed });
  /** The view's seat must be to move. */
  choose(view: View): number;
  /** `cancel` is asked about every 50 ms. Once it says true, the search gives its best so far. */
  search(view: View, settings?: { cancel?: () => boolean }): SearchResult;
}
