// Making elements. Text only ever becomes a text node, so a name can never be markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * A key with a hyphen, `class` or `role` is an attribute, and any other is a property.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [settings]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  // A select takes its value only once it has its options.
  fill(element, ...children);
  for (const [key, value] of Object.entries(settings)) {
    if (/-|^class$|^role$/.test(key)) element.setAttribute(key, value);
    else Object.assign(element, { [key]: value });
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  fill(element, ...children);
  return element;
}

/**
 * Replaces the children, leaving out false, null and undefined.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * One of the server's pictures, as an element.
 * @param {string} markup
 */
export function picture(markup) {
  const parsed = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  return /** @type {SVGSVGElement} */ (/** @type {Element} */ (document.adoptNode(parsed)));
}

/**
 * The top of a page. It also names the browser's tab.
 * @param {string} title
 * @param {...Child} tools
 */
export function bar(title, ...tools) {
  document.title = title ? `${title} · lowlands` : "lowlands";
  const icon = h("img", { src: "icon.svg", width: 26, height: 26, alt: "" });
  const home = h("a", { href: "#/", "aria-label": "Home" }, icon, h("span", {}, "lowlands"));
  return h("header", { class: "bar" }, home, h("h1", {}, title), ...tools);
}

/**
 * Shows a modal dialog, which removes itself when it is closed.
 * @param {...(Child | Child[])} children
 */
export function dialog(...children) {
  const box = h("dialog", { onclose: () => box.remove() }, ...children);
  document.getElementById("page")?.append(box);
  box.showModal();
  return box;
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById("toast"));
  box.textContent = capitalised(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 3000 + 40 * text.length);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
