// What a JSON Schema asks of one value. It only shapes the form: the core does the checking.

/** @import {Schema} from "./types.js" */

export const REMARKS = ["source", "note"];

/**
 * The component schemas test only for keys and for their choices.
 * @param {Schema} test
 * @param {any} value
 */
function passes(test, value) {
  const chosen = Object.entries(test.properties ?? {}).every(
    ([key, wanted]) =>
      value?.[key] === undefined || (wanted.enum ?? [wanted.const]).includes(value[key]),
  );
  return chosen && (test.required ?? []).every((/** @type {string} */ key) => key in Object(value));
}

/**
 * @param {Schema} whole
 * @param {Schema} part
 */
function narrow(whole, part) {
  for (const [word, given] of Object.entries(part)) {
    const had = whole[word];
    if (had === undefined) whole[word] = given;
    else if (word === "enum")
      whole.enum = had.filter((/** @type {any} */ one) => given.includes(one));
    else if (word === "required") whole.required = [...had, ...given];
    else if (word === "minimum" || word === "minItems") whole[word] = Math.max(had, given);
    else if (word === "maximum" || word === "maxItems") whole[word] = Math.min(had, given);
    else if (word === "items" || word === "propertyNames") whole[word] = { allOf: [had, given] };
    else if (word === "properties") {
      whole.properties = { ...had };
      for (const key in given) whole.properties[key] = { allOf: [had[key] ?? {}, given[key]] };
    }
  }
}

/**
 * One plain schema, with its references followed and the conditions that this value meets applied.
 * A choice that may also be a list of choices has that list's schema as `several`.
 * @param {Schema} root
 * @param {Schema | boolean} schema
 * @param {any} [value]
 * @returns {Schema}
 */
export function flat(root, schema, value) {
  if (typeof schema === "boolean") return schema ? {} : { enum: [] };
  const { $ref, allOf = [], anyOf, if: test, then, else: otherwise, const: only, ...own } = schema;
  /** @type {Schema} */
  const whole = own.description ? { description: own.description } : {};
  // What is referred to comes first, since it has the keys in their usual order.
  if ($ref) narrow(whole, flat(root, root.$defs[$ref.split("/").at(-1)], value));
  narrow(whole, only === undefined ? own : { ...own, enum: [only] });
  const parts = [...allOf];
  if (test) parts.push((passes(test, value) ? then : otherwise) ?? {});
  for (const part of parts) narrow(whole, flat(root, part, value));
  if (anyOf) {
    /** @type {Schema[]} */
    const ways = anyOf.map((/** @type {Schema} */ way) => flat(root, way, value));
    const several = ways.find((way) => way.type === "array");
    narrow(whole, { enum: ways.flatMap((way) => way.enum ?? []), several });
  }
  return whole;
}

/**
 * The keys that a table may have as it stands, each with its schema.
 * @param {Schema} root
 * @param {Schema} schema A flat one.
 * @param {Record<string, any>} table
 * @returns {[string, Schema][]}
 */
export function keysOf(root, schema, table) {
  const allowed = schema.propertyNames && flat(root, schema.propertyNames).enum;
  const keys = schema.additionalProperties ? allowed : Object.keys(schema.properties);
  /** @type {[string, Schema][]} */
  const found = [];
  for (const key of keys) {
    const own = flat(root, schema.properties[key] ?? schema.additionalProperties, table[key]);
    // Of two keys that need each other, the one that needs more is offered first.
    /** @type {string[]} */
    const needs = schema.dependentRequired?.[key] ?? [];
    const isUseless = needs.some(
      (other) => !(other in table) && !schema.dependentRequired[other]?.includes(key),
    );
    const isBarred = own.enum?.length === 0 || (allowed && !allowed.includes(key));
    if (!REMARKS.includes(key) && !isBarred && !isUseless) found.push([key, own]);
  }
  return found;
}

/**
 * The simplest value of a schema.
 * @param {Schema} root
 * @param {Schema} given
 * @returns {any}
 */
export function initial(root, given) {
  const schema = flat(root, given);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "object") {
    const first = (schema.required ?? []).map((/** @type {string} */ key) => [
      key,
      initial(root, schema.properties[key]),
    ]);
    const table = Object.fromEntries(first);
    // Its first choices may ask for more keys.
    return conformed(root, given, table);
  }
  if (schema.type === "array") {
    return Array.from({ length: schema.minItems ?? 0 }, () => initial(root, schema.items));
  }
  if (schema.type === "boolean") return false;
  if (schema.type === "string") return "";
  return schema.default ?? Math.max(schema.minimum ?? 0, schema.not?.const === 0 ? 1 : 0);
}

/**
 * A table after one of its choices has changed: it loses what no longer applies, and gains what
 * is now required.
 * @param {Schema} root
 * @param {Schema} given
 * @param {Record<string, any>} table
 */
export function conformed(root, given, table) {
  const schema = flat(root, given, table);
  /** @type {Record<string, any>} */
  const kept = {};
  for (const [key, own] of keysOf(root, schema, table)) {
    const fits = key in table && (!own.enum || own.several || own.enum.includes(table[key]));
    if (fits) kept[key] = table[key];
    else if (schema.required?.includes(key)) kept[key] = initial(root, own);
  }
  // A key that is dropped may take another with it.
  const applies = keysOf(root, schema, kept).map(([key]) => key);
  const keys = [...applies.filter((key) => key in kept), ...REMARKS.filter((key) => key in table)];
  return Object.fromEntries(keys.map((key) => [key, kept[key] ?? table[key]]));
}
