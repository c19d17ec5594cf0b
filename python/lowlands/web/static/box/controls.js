// The controls of single values.

import { h } from "../dom.js";
import { flat } from "./schema.js";
import { image, word } from "./words.js";

/** @import {Field} from "./types.js" */

// More choices than this go into a menu.
const MOST_BUTTONS = 5;

/**
 * A button that has the focus again after the form is redrawn.
 * @param {string} id
 * @param {Record<string, any>} settings
 * @param {...import("../dom.js").Child} children
 */
export const button = (id, settings, ...children) =>
  h("button", { type: "button", "data-id": id, ...settings }, ...children);

/** @param {Field} field */
const named = (field) => ({ "data-id": field.path, "aria-label": field.label });

/**
 * Whatever is typed goes to the core, which says what is wrong with it.
 * @param {Field} field
 * @param {boolean} hasButtons
 */
function number(field, hasButtons) {
  const { minimum = -Infinity, maximum = Infinity, multipleOf = 1 } = field.schema;
  const unset = field.schema.default ?? Math.max(minimum, 0);
  const typed = () => {
    const text = input.value.trim().replace("\u2212", "-");
    if (!text && field.isOptional) return undefined;
    return /^-?\d{1,9}(\.\d{1,9})?$/.test(text) ? Number(text) : text;
  };
  /** @param {number} steps */
  const step = (steps) => {
    const now = Number(typed() ?? unset) || 0;
    const next = Math.min(maximum, Math.max(minimum, now + steps * multipleOf));
    input.value = field.isOptional && next === unset ? "" : `${next}`;
    field.set(typed(), true);
  };
  const input = h("input", {
    ...named(field),
    class: "box-number",
    inputMode: minimum < 0 ? "text" : "decimal",
    autocomplete: "off",
    placeholder: field.isOptional ? `${unset}` : "",
    value: `${field.value ?? ""}`,
    onfocus: () => input.select(),
    oninput: () => field.set(typed(), true),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.altKey || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      step(event.key === "ArrowUp" ? 1 : -1);
    },
  });
  if (!hasButtons) return input;
  /** @type {(sign: string, label: string, steps: number) => HTMLElement} */
  const stepper = (sign, label, steps) => {
    const settings = { tabIndex: -1, "aria-label": `${field.label}: ${label}` };
    return h("button", { type: "button", ...settings, onclick: () => step(steps) }, sign);
  };
  return h(
    "span",
    { class: "box-stepper" },
    stepper("\u2212", "less", -1),
    input,
    stepper("+", "more", 1),
  );
}

/**
 * The choice that stands for leaving an optional key out.
 * @param {Field} field
 * @param {any[]} choices
 */
const unsetOf = ({ box, key }, choices) =>
  choices.find((choice) => word(box, key, choice).is_default) ?? "";

/**
 * Whether the only choice is what leaving the key out means too.
 * @param {Field} field
 */
export function isSettled(field) {
  const choices = field.schema.enum;
  return field.isOptional && choices?.length === 1 && unsetOf(field, choices) === choices[0];
}

/**
 * @param {Field} field
 * @param {any[]} choices
 */
export function menu(field, choices) {
  const unset = field.isOptional ? unsetOf(field, choices) : undefined;
  const offered = unset === "" ? ["", ...choices] : choices;
  const select = h("select", {
    ...named(field),
    onchange: () => {
      const chosen = offered.find((choice) => `${choice}` === select.value);
      field.set(chosen === unset ? undefined : chosen);
    },
  });
  /** @type {Map<string | null, HTMLElement[]>} */
  const groups = new Map();
  for (const choice of offered) {
    const { label, group = null } = word(field.box, field.key, choice);
    groups.set(group, [...(groups.get(group) ?? []), h("option", { value: choice }, label)]);
  }
  for (const [label, options] of groups) {
    select.append(...(label ? [h("optgroup", { label }, options)] : options));
  }
  select.value = `${field.value ?? unset}`;
  return select;
}

/**
 * @param {Field} field
 * @param {any[]} choices
 * @param {boolean} hasLabels
 */
function buttons(field, choices, hasLabels) {
  const radios = choices.map((choice) => {
    const { label, icon } = word(field.box, field.key, choice);
    const radio = h("input", {
      type: "radio",
      name: field.path,
      "data-id": `${field.path}=${choice}`,
      "aria-label": label,
      checked: choice === field.value,
      onchange: () => field.set(choice),
    });
    return h("label", { title: label }, radio, image(icon), hasLabels && label);
  });
  const style = hasLabels ? "box-choices" : "box-choices box-swatches";
  return h("span", { class: style, role: "radiogroup", "aria-label": field.label }, radios);
}

/**
 * A choice to which a second may be added, which makes it a list.
 * @param {Field} field
 */
function eitherOf(field) {
  const [first, second] = [field.value].flat();
  /** @type {any[]} */
  const pairable = flat(field.box.schema, field.schema.several.items).enum;
  /** @type {(one: any, other: any) => void} */
  const set = (one, other) =>
    field.set(other && other !== one && pairable.includes(one) ? [one, other] : one);
  const main = { ...field, value: first, set: (/** @type {any} */ one) => set(one, second) };
  const other = {
    ...field,
    path: `${field.path}.1`,
    label: `${field.label}: or`,
    value: second,
    isOptional: true,
    set: (/** @type {any} */ one) => set(first, one),
  };
  const others = pairable.filter((choice) => choice !== first);
  return h(
    "span",
    { class: "row" },
    buttons(main, field.schema.enum, true),
    pairable.includes(first) && h("span", { class: "row muted" }, "or", menu(other, others)),
  );
}

/**
 * The control of a value that is neither a table nor a list.
 * @param {Field} field
 * @param {boolean} isRoomy
 */
export function control(field, isRoomy) {
  const { box, key, schema } = field;
  if (schema.several) return eitherOf(field);
  if (schema.enum) {
    const isFew = isRoomy && !field.isOptional && schema.enum.length <= MOST_BUTTONS;
    return isFew ? buttons(field, schema.enum, true) : menu(field, schema.enum);
  }
  if (schema.type === "boolean") {
    const onchange = () => field.set(!field.value || (field.isOptional ? undefined : false));
    return h("input", { ...named(field), type: "checkbox", checked: field.value, onchange });
  }
  if (schema.type !== "string") return number(field, isRoomy);
  const choices = Object.keys(box.words).filter((own) => own.startsWith(`${key}=`));
  if (choices.length)
    return buttons(
      field,
      choices.map((own) => own.slice(key.length + 1)),
      false,
    );
  const input = h("input", {
    ...named(field),
    class: "box-text",
    autocomplete: "off",
    spellcheck: false,
    value: `${field.value ?? ""}`,
    oninput: () => field.set(input.value || (field.isOptional ? undefined : ""), true),
  });
  return input;
}
