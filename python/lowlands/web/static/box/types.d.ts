// What web/boxes/views.py sends.

export type Schema = Record<string, any>;
export type Address = [section: string, index: number];

export interface Word {
  label: string;
  icon?: string | null;
  group?: string | null;
  hint?: string | null;
  is_default?: boolean;
}

export interface Brush {
  code: string;
  label: string;
  icon: string;
  key: string;
  is_mark: boolean;
}

export interface Grid {
  brushes: Brush[];
  columns: string;
  rows: string;
  ground: string | null;
  size: number;
  is_list: boolean;
  mirrors: string | null;
}

export interface Entry {
  at: Address;
  value: Record<string, any>;
  status: "open" | "checked" | "known" | "held";
  is_removed: boolean;
  /** The picture and the words are of the saved entry, since the wanted one cannot be drawn. */
  is_stale: boolean;
  sources: Record<string, string>;
  picture: string | null;
  brief: string;
  sentences: Record<string, string>;
}

export interface Fault {
  at: Address | null;
  field: string;
  cause: string;
  text: string;
}

export interface Box {
  game: string;
  title: string;
  file: string;
  train: string;
  schema: Schema;
  words: Record<string, Word>;
  grids: Record<string, Grid>;
  done: number;
  total: number;
  version: string;
  unplayed: Record<string, string>;
  entries: Entry[];
  faults: Fault[];
}

/** One value in a form. Setting undefined leaves its key out. */
export interface Field {
  box: Box;
  key: string;
  /** Dotted, from the entry down. */
  path: string;
  label: string;
  schema: Schema;
  value: any;
  /** The table or the list that holds it. */
  parent: any;
  isOptional: boolean;
  /** A control that already shows the new value keeps the form from being drawn again. */
  set(value: any, isShown?: boolean): void;
}
