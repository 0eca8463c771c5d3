// Building elements. Text only ever becomes text nodes, so a file cannot put markup on the page.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);

/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);

/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function html(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {Node | undefined} What a pointer is down on. */
let pressed;
/** @type {Map<Element, (Node | string)[]>} */
const postponed = new Map();

/**
 * Replaces an element's children, but not in the middle of a click on one, which would be lost.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
export function redraw(parent, children) {
  if (pressed && parent.contains(pressed)) {
    postponed.set(parent, children);
    return;
  }
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().findIndex((one) => one === document.activeElement);
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  postponed.delete(parent);
  parent.replaceChildren(fragment);
  buttons()[focused]?.focus({ preventScroll: true });
}

function release() {
  pressed = undefined;
  for (const [parent, children] of postponed) redraw(parent, children);
}

addEventListener("pointerdown", ({ target }) => (pressed = /** @type {Node} */ (target)), true);
// A click follows its pointerup at once; a context menu may swallow both.
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(type, () => setTimeout(release), true);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Whether each word of a search occurs in some of the texts.
 * @param {string} search
 * @param {string[]} texts
 */
export function matches(search, ...texts) {
  const all = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** @param {import("./api.js").Piece} piece */
export const imageOf = (piece) => `data:image/svg+xml,${encodeURIComponent(piece.image)}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Whether keys and pastes are meant for a field or a dialog, and not for the board. */
export function isEditing() {
  const field = document.activeElement?.matches("input:not([type=checkbox]), textarea");
  return Boolean(field || document.querySelector("dialog[open]"));
}
