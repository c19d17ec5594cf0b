// What the server sends. scenes.py makes it, and docs/pictures.md has the patterns and the pieces.

export interface Seat {
  name: string;
  colour: string;
  ink: string;
}

export interface Heading {
  title: string;
  seats: Seat[];
  shared: boolean;
  inPoints: boolean;
  primer: Record<string, string>;
  windows: string;
}

export interface Happening {
  kind: string;
  arguments?: Record<string, unknown>;
  seat?: number | null;
}

export interface Move extends Happening {
  move: number;
  name: string;
  label: string;
  note?: string;
  /** What sets it apart from the usual answers, such as "at any time". */
  aside: string;
  picture?: string | null;
}

export interface Scene {
  picture: string;
  mover: number;
  question: string;
  moves: Move[];
  marks: Happening[];
  verdict: string | null;
  scorepad: string[][] | null;
}

export interface Sitting extends Scene {
  log: { step: number; seat: number | null; lines: string[] }[];
  news: number;
  revision: number;
  canUndo: boolean;
  canHint: boolean;
  thinking: boolean;
  awaited: number | null;
  isHidden: boolean;
  followed: boolean;
}

export interface Hint {
  line: number[];
  words: string[];
  chance: number;
  score: number;
  picture: string;
  marks: Happening[];
}

export interface Pattern {
  kinds: string[];
  arguments: Record<string, unknown>;
  seat?: number;
}

export interface Area {
  element: SVGGraphicsElement;
  patterns: Pattern[];
  tip: string;
}

export interface Fit {
  at: [number, number];
  moves: number[];
}

export interface Piece {
  element: SVGGraphicsElement;
  cells: [number, number][];
  size: number;
  fits: Fit[];
  turn: number;
  flip: number;
}

export interface Turn {
  number: number;
  seat: number | null;
  words: string[];
  marks: Happening[];
}

/** A turn, or a piece of one, with the better line if it was a mistake. */
export interface Judged {
  number: number;
  seat: number;
  loss: number;
  line?: number[];
  words?: string[];
}

export interface Judgement {
  complete: boolean;
  meanLosses: (number | null)[];
  outlooks: { number: number; values: number[] }[];
  worst: number[];
  pieces: Judged[];
}

export interface Offer {
  name: string;
  title: string;
  tagline: string;
  players: number[];
  shared: boolean;
  variants: Record<string, string[]>;
  sets: string[];
}

export interface Box {
  name: string;
  game: string;
  done: number;
  total: number;
  error?: string;
}
