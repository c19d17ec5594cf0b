// The form of an entry, made from its schema. Each value's element has its path as data-field.

import { h } from "../dom.js";
import { button, control, isSettled, menu } from "./controls.js";
import { painter } from "./painter.js";
import { conformed, flat, initial, keysOf } from "./schema.js";
import { image, word } from "./words.js";

/** @import {Box, Field, Schema} from "./types.js" */

/** @param {Field} field */
const isPainted = ({ box, key, path }) => key === path && Object.hasOwn(box.grids, key);

/** @param {Schema} schema */
const isNested = (schema) => schema.type === "object" || schema.type === "array";

/**
 * The fields of a table. Controls change its values in place, so none holds an old copy.
 * @param {Field} table
 * @param {Schema} given Its schema before any condition was applied.
 * @returns {Field[]}
 */
function fieldsOf(table, given) {
  const { box, value } = table;
  const schema = flat(box.schema, given, value);
  return keysOf(box.schema, schema, value).map(([key, own]) => ({
    box,
    key,
    path: table.path ? `${table.path}.${key}` : key,
    label: word(box, key).label,
    schema: own,
    value: value[key],
    parent: value,
    isOptional: !schema.required?.includes(key),
    set(item, isShown = false) {
      if (item === undefined) delete value[key];
      else value[key] = item;
      const isChoice = own.enum && !isShown;
      table.set(isChoice ? conformed(box.schema, given, value) : value, isShown);
    },
  }));
}

/**
 * @param {Field} list
 * @returns {Field[]}
 */
function itemsOf(list) {
  return list.value.map((/** @type {any} */ value, /** @type {number} */ index) => ({
    ...list,
    path: `${list.path}.${index}`,
    label: `${list.label} ${index + 1}`,
    schema: flat(list.box.schema, list.schema.items, value),
    value,
    parent: list.value,
    isOptional: false,
    set(/** @type {any} */ item, isShown = false) {
      list.value[index] = item;
      list.set(list.value, isShown);
    },
  }));
}

/**
 * A table inside an entry, as a row of small fields. One that may name any of many things shows
 * only those that it has.
 * @param {Field} table
 * @param {Schema} given
 * @param {boolean} isRoomy
 */
function innerTable(table, given, isRoomy) {
  const fields = fieldsOf(table, given);
  const isSparse = Boolean(table.schema.additionalProperties);
  const lacking = fields.filter((field) => isSparse && field.value === undefined);
  const adder = {
    ...table,
    path: `${table.path}+`,
    label: `${table.label}: add`,
    value: undefined,
    isOptional: true,
    set(/** @type {string} */ key) {
      const field = lacking.find((one) => one.key === key);
      field?.set(initial(table.box.schema, field.schema) || 1);
    },
  };
  const shown = fields.filter((field) => !lacking.includes(field) && !isSettled(field));
  const parts = shown.map((field) => {
    const style = isNested(field.schema) && field.value ? "box-part box-wide" : "box-part";
    const caption = h(
      "span",
      { class: "box-caption" },
      image(word(field.box, field.key).icon),
      field.label,
    );
    const title = field.schema.description ?? "";
    return h(
      "div",
      { class: style, "data-field": field.path, title },
      caption,
      editor(field, isRoomy),
    );
  });
  const more =
    lacking.length > 0 &&
    h(
      "div",
      { class: "box-part" },
      h("span", { class: "box-caption" }, "Add"),
      menu(
        adder,
        lacking.map((field) => field.key),
      ),
    );
  return h("div", { class: "box-parts" }, parts, more);
}

/**
 * A list of plain values, which grows and shrinks at its end.
 * @param {Field} list
 */
function strip(list) {
  const { minItems = 0, maxItems = Infinity, items } = list.schema;
  const { value, path, label } = list;
  const cells = itemsOf(list).map((item) =>
    h("span", { "data-field": item.path }, control(item, false)),
  );
  /** @type {(sign: string, what: string, can: boolean, next: () => any[]) => HTMLElement} */
  const resize = (sign, what, can, next) => {
    const title = `${label}: ${what}`;
    const settings = { class: "box-quiet", title, "aria-label": title, disabled: !can };
    return button(path + sign, { ...settings, onclick: () => list.set(next()) }, sign);
  };
  const longer = () => [...value, value.at(-1) ?? initial(list.box.schema, items)];
  const ends = minItems < maxItems && [
    resize("\u2212", "remove the last", value.length > minItems, () => value.slice(0, -1)),
    resize("+", "add one", value.length < maxItems, longer),
  ];
  return h("div", { class: "box-strip" }, cells, ends && h("span", { class: "box-ends" }, ends));
}

/**
 * A list of tables, each on a card. Their order can matter, so a card can be moved.
 * @param {Field} list
 */
function cards(list) {
  const { minItems = 0, maxItems = Infinity, items } = list.schema;
  const { value, path } = list;
  const made = itemsOf(list).map((item, index) => {
    /** @type {(sign: string, what: string, next: () => any[]) => HTMLElement} */
    const tool = (sign, what, next) => {
      const title = `${item.label}: ${what}`;
      const settings = { class: "box-quiet", title, "aria-label": title };
      return button(item.path + sign, { ...settings, onclick: () => list.set(next()) }, sign);
    };
    const tools = h(
      "span",
      { class: "box-ends" },
      index > 0 &&
        tool("\u2191", "move up", () =>
          value.toSpliced(index - 1, 2, value[index], value[index - 1]),
        ),
      value.length > minItems && tool("\u00d7", "remove", () => value.toSpliced(index, 1)),
    );
    const sentence = h("p", { class: "box-sentence", "data-sentence": item.path });
    return h(
      "div",
      { class: "box-item", "data-field": item.path },
      innerTable(item, items, false),
      tools,
      sentence,
    );
  });
  const add = () => list.set([...value, initial(list.box.schema, items)]);
  const settings = { class: "box-add", "aria-label": `${list.label}: add`, onclick: add };
  return h(
    "div",
    { class: "box-items" },
    made,
    value.length < maxItems && button(`${path}+`, settings, "+ Add"),
  );
}

/**
 * @param {Field} field
 * @param {boolean} isRoomy
 * @returns {HTMLElement}
 */
function editor(field, isRoomy) {
  const { box, schema, path, label, value } = field;
  if (!isNested(schema)) return control(field, isRoomy);
  if (value === undefined) {
    const onclick = () => field.set(initial(box.schema, schema));
    return button(
      `${path}?`,
      { class: "box-add", "aria-label": `${label}: add`, onclick },
      "+ Add",
    );
  }
  let made;
  if (isPainted(field)) made = painter(field, box.grids[field.key]);
  else if (schema.type === "object") made = innerTable(field, schema, isRoomy);
  else made = flat(box.schema, schema.items).type === "object" ? cards(field) : strip(field);
  if (!field.isOptional) return made;
  const settings = { class: "box-add", "aria-label": `${label}: leave out` };
  const omit = button(
    `${path}?`,
    { ...settings, onclick: () => field.set(undefined) },
    "Leave out",
  );
  return h("div", { class: "box-items" }, made, omit);
}

/**
 * The schema of one entry of a section.
 * @param {Box} box
 * @param {string} section
 * @returns {Schema}
 */
export function schemaOf(box, section) {
  const schema = box.schema.properties[section];
  return schema.items ?? schema;
}

/**
 * @param {Box} box
 * @param {string} section
 * @param {Record<string, any>} value It is changed in place.
 * @param {Field["set"]} set
 */
export function form(box, section, value, set) {
  const schema = schemaOf(box, section);
  /** @type {Field} */
  const entry = {
    box,
    key: section,
    path: "",
    label: "",
    schema,
    value,
    parent: null,
    isOptional: false,
    set,
  };
  const rows = fieldsOf(entry, schema).map((field) => {
    const hint =
      field.key !== "name" &&
      !(isPainted(field) && field.value) &&
      (word(box, field.key).hint ?? field.schema.description);
    const source = h("span", { class: "box-source", "data-source": field.key });
    return h(
      "div",
      { class: "box-row" },
      h("div", { class: "box-label" }, h("span", {}, field.label), source),
      h(
        "div",
        { class: "box-value", "data-field": field.path },
        editor(field, true),
        hint && h("p", { class: "muted" }, hint),
      ),
    );
  });
  return [...rows, noteRow(entry)];
}

/**
 * A file may hold anything as a note, and only text can be edited here.
 * @param {Field} entry
 */
function noteRow({ value, set }) {
  if (typeof (value.note ?? "") !== "string") return null;
  const note = h("textarea", {
    class: "box-note",
    "data-id": "note",
    "aria-label": "Note",
    placeholder: "Anything to remember",
    rows: 1,
    value: value.note ?? "",
    oninput: () => {
      if (note.value) value.note = note.value;
      else delete value.note;
      set(value, true);
    },
  });
  return h("div", { class: "box-row" }, h("div", { class: "box-label" }, "Note"), note);
}
