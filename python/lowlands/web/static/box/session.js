// An open box: the entry in hand, and the changes on their way to the server.

import { call } from "../api.js";
import { isSame } from "./words.js";

/** @import {Address, Box, Entry} from "./types.js" */

// Calls go one at a time, each with the version that the last one left. The next page waits too.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @template Result
 * @param {() => Promise<Result>} task
 */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Box>}
 */
export const opened = (name, signal) => inTurn(() => call("box/open", { name }, signal));

export class Session {
  /** @type {Record<string, any> | null} The latest value of the entry in hand, until it is sent. */
  #unsent = null;
  #calls = 0;
  #tasks = 0;
  /** Why the last change was not saved. */
  failure = "";
  /** Called whenever the box or the state of saving has changed. */
  onchange = () => {};

  /**
   * @param {string} name
   * @param {Box} box
   * @param {Address} at
   */
  constructor(name, box, at) {
    this.name = name;
    this.box = box;
    this.at = at;
  }

  /** @returns {Entry} */
  get entry() {
    return this.box.entries.find((entry) => isSame(entry.at, this.at)) ?? this.box.entries[0];
  }

  get isSaved() {
    return !this.#unsent && !this.#calls;
  }

  /** The entry in hand may be about to change, so it must not be edited. */
  get isBusy() {
    return this.#tasks > 0;
  }

  /**
   * Changes that come faster than the server answers are sent as one.
   * @param {Record<string, any>} value
   */
  change(value) {
    this.#unsent = value;
    inTurn(() => this.#flush());
  }

  /**
   * Does something once the entry in hand is saved, and not at all if it cannot be.
   * @param {() => unknown} task
   */
  whenSaved(task) {
    this.#tasks++;
    return inTurn(async () => {
      try {
        await this.#flush();
        await task();
      } finally {
        this.#tasks--;
      }
    });
  }

  async #flush() {
    while (this.#unsent) {
      const value = this.#unsent;
      this.#unsent = null;
      try {
        await this.send("set", { value });
      } catch (error) {
        this.#unsent ??= value;
        throw error;
      }
    }
  }

  /**
   * A call about the entry in hand. An entry moves when one before it is removed.
   * @param {string} verb
   * @param {Record<string, unknown>} [fields]
   */
  async send(verb, fields = {}) {
    const [section, index] = this.at;
    const about = { name: this.name, version: this.box.version, section, index };
    this.#calls++;
    this.onchange();
    try {
      const { at, ...contents } = await call(`box/${verb}`, { ...about, ...fields });
      Object.assign(this.box, contents);
      const left = this.box.entries.filter((entry) => entry.at[0] === section);
      this.at = at ?? (left[index] ?? left.at(-1) ?? this.box.entries[0]).at;
      this.failure = "";
    } catch (error) {
      this.failure = error instanceof Error ? error.message : `${error}`;
      throw error;
    } finally {
      this.#calls--;
      this.onchange();
    }
  }
}
