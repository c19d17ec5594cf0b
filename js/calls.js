// Calls into the C library: its statuses become exceptions, and its buffers and handles values.
// @ts-expect-error The build writes this file.
import instantiate from "./core.js";

const core = await instantiate();
const encoder = new TextEncoder();
const decoder = new TextDecoder();

// By status.
const CODES = [
  "ok",
  "bad_argument",
  "illegal_move",
  "invalid_state",
  "bad_components",
  "no_room",
  "interrupted",
  "out_of_memory",
  "internal_error",
];
const NO_ROOM = CODES.indexOf("no_room");

export class LowlandsError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.name = "LowlandsError";
    this.code = code;
  }
}

/** @typedef {Uint8ArrayConstructor | Int32ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor | BigInt64ArrayConstructor | BigUint64ArrayConstructor} ArrayType */

/** @param {number} bytes @returns {number} */
function allocate(bytes) {
  const address = bytes < 2 ** 31 ? core._malloc(bytes || 1) : 0;
  if (!address) throw new LowlandsError("out_of_memory", "out of memory");
  return address;
}

// Every call has the same room for its error, for one number, and for a result that is small.
const ROOM = 2 ** 16;
const [error, number, room] = [1024, 8, ROOM].map(allocate);

/** Memory may grow in any call, so this is good only until the next.
 * @param {ArrayType} Type @param {number} address @param {number} length @returns {any} */
const over = (Type, address, length) => new Type(core.HEAPU8.buffer, address, length);

/** @param {number} address */
export const textAt = (address) =>
  decoder.decode(core.HEAPU8.subarray(address, core.HEAPU8.indexOf(0, address)));

/** Text and typed arrays are copied in, and a function is a callback.
 * @param {string} name @param {unknown[]} given @returns {number} */
function status(name, given) {
  /** @type {(() => void)[]} */
  const cleanUps = [];
  /** @type {unknown[]} */
  const thrown = [];
  const passed = (/** @type {unknown} */ value) => {
    if (typeof value === "function") {
      // An exception must not unwind the engine's frames, so it ends the job and is thrown after.
      const pointer = core.addFunction(() => {
        try {
          return value() ? 1 : 0;
        } catch (cause) {
          return thrown.push(cause);
        }
      }, "ip");
      cleanUps.push(() => core.removeFunction(pointer));
      return pointer;
    }
    if (typeof value === "string" && value.includes("\0")) {
      throw new LowlandsError("bad_argument", "a text must not hold a zero character");
    }
    const data = typeof value === "string" ? encoder.encode(`${value}\0`) : value;
    if (!ArrayBuffer.isView(data)) return data ?? 0;
    const address = allocate(data.byteLength);
    cleanUps.push(() => core._free(address));
    core.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  };
  try {
    const result = core[`_lowlands_${name}`](...given.map(passed), error);
    if (thrown.length > 0) throw thrown[0];
    return result;
  } finally {
    for (const cleanUp of cleanUps) cleanUp();
  }
}

/** @param {number} result */
function check(result) {
  if (result !== 0) throw new LowlandsError(CODES[result], textAt(error));
}

/** @param {string} name @param {unknown[]} given */
export const call = (name, ...given) => check(status(name, given));

/** For a function whose last result is one number or a handle.
 * @param {ArrayType} Type @param {string} name @param {unknown[]} given */
export function scalar(Type, name, ...given) {
  call(name, ...given, number);
  return over(Type, number, 1)[0];
}

/** Lends room for so many items of each type, and gives copies of what was written there.
 * @param {[ArrayType, number][]} shapes @param {(...addresses: number[]) => void} write */
export function written(shapes, write) {
  /** @type {number[]} */
  const addresses = [];
  try {
    for (const [Type, length] of shapes) addresses.push(allocate(length * Type.BYTES_PER_ELEMENT));
    write(...addresses);
    return shapes.map(([Type, length], at) => over(Type, addresses[at], length).slice());
  } finally {
    for (const address of addresses) core._free(address);
  }
}

/** For a function that fills a buffer. Text needs one item more than its size.
 * @param {ArrayType} Type @param {string} name @param {unknown[]} given */
export function array(Type, name, ...given) {
  const result = status(name, [...given, room, ROOM / Type.BYTES_PER_ELEMENT, number]);
  const size = over(Int32Array, number, 1)[0];
  if (result === NO_ROOM) {
    const fill = (/** @type {number} */ address) => call(name, ...given, address, size + 1, 0);
    return written([[Type, size + 1]], fill)[0].subarray(0, size);
  }
  check(result);
  return over(Type, room, size).slice();
}

/** @param {string} name @param {unknown[]} given */
export const text = (name, ...given) => decoder.decode(array(Uint8Array, name, ...given));
/** @param {string} name @param {unknown[]} given */
export const json = (name, ...given) => JSON.parse(text(`${name}_json`, ...given));

export const version = textAt(core._lowlands_version());

/** @type {FinalizationRegistry<[string, number]>} */
const registry = new FinalizationRegistry(([kind, address]) => {
  core[`_lowlands_${kind}_free`](address);
});

/** It owns what the C function of this name makes, until it is freed or collected. */
export class Handle {
  #kind;
  #address;

  /** @param {string} kind @param {string} name @param {unknown[]} given */
  constructor(kind, name, ...given) {
    this.#kind = kind;
    this.#address = scalar(Int32Array, name, ...given);
    registry.register(this, [kind, this.#address], this);
  }

  /** @returns {number} */
  get address() {
    if (!this.#address) throw new LowlandsError("bad_argument", `this ${this.#kind} was freed`);
    return this.#address;
  }

  free() {
    registry.unregister(this);
    core[`_lowlands_${this.#kind}_free`](this.#address);
    this.#address = 0;
  }

  /** Gives what `use` does, and frees the handle.
   * @template T @param {(handle: this) => T} use */
  spend(use) {
    try {
      return use(this);
    } finally {
      this.free();
    }
  }
}
