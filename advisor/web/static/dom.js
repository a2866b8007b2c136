// Making elements, and the player's language. Text only ever becomes text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {Record<string, string>} words */
export function useWords(words) {
  catalogue = words;
}

/** @param {string} template @param {Record<string, string | number>} [values] */
export function say(template, values = {}) {
  return (catalogue[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A card that a sentence names is shown in its colour. @param {Node | string} child @returns {(Node | string)[]} */
function withCardsColoured(child) {
  if (typeof child !== "string") return [child];
  return child.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).map((part, at) => {
    const looks = { class: /[♦♥]/.test(part) ? "named warm" : "named" };
    return at % 2 ? html("span", looks, part.slice(0, -1), html("span", {}, part.slice(-1))) : part;
  });
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  const given = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  parent.replaceChildren(...given.flatMap(withCardsColoured).filter(Boolean));
}

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} selector @param {ParentNode} [parent] */
export function find(selector, parent = document) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

const ICONS = {
  home: "M4 11l8-7 8 7M6 10v10h4v-6h4v6h4V10",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 010 9h-4",
  restart: "M19 12a7 7 0 11-3-5.7M17 2v5h-5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0112 0c0 3.5-3 4.5-3 6.5z",
  nudge: "M2 12s4-6 10-6 10 6 10 6-4 6-10 6-10-6-10-6zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  cards: "M9 4h10v15H9zM9 7L4 8l2.5 13 7-2",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  window: "M3 5h18v12H3zM9 21h6M12 17v4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  done: "M4 13l5 5L20 6",
  erase: "M9 6h12v12H9l-6-6zM12 9.5l5 5M17 9.5l-5 5",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  hand: "M5 19l1-4L17 4l3 3L9 18z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  chart: "M4 4v16h16M7 15l4-5 3 3 6-7",
  puzzle: "M12 3a9 9 0 100 18 9 9 0 000-18M12 8a4 4 0 100 8 4 4 0 000-8M12 12h.01",
  book: "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2v14",
  first: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  flag: "M6 21V4h12l-3 4 3 4H6",
  stop: "M6 6h12v12H6z",
};
/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

/**
 * With `bare`, only the icon shows.
 * @param {string} label @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes & {icon?: Icon, bare?: boolean}} [looks]
 */
export function button(label, onclick, { icon: name, bare, ...attributes } = {}) {
  const named = bare ? { "aria-label": label, title: label } : {};
  const text = !bare && html("span", {}, label);
  return html("button", { type: "button", onclick, ...named, ...attributes }, name && icon(name), text);
}

/** Like `fill`, but the focus stays on the control of the same name. @param {Element} parent @param {...Child} children */
export function refill(parent, ...children) {
  const nameOf = (/** @type {Element} */ control) => control.id || control.ariaLabel || control.textContent;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  fill(parent, ...children);
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(".picker, button:enabled")]);
  (controls.find((control) => nameOf(control) === nameOf(focused)) ?? controls[0])?.focus({ preventScroll: true });
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Single keys, unless the player is typing or a dialog is open.
 * @param {Record<string, () => unknown>} actions @param {AbortSignal} [signal]
 */
export function onKeys(actions, signal) {
  const obey = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.toLowerCase()];
    const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", obey, { signal });
}
