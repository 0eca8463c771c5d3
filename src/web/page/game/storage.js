// JSON in the browser's storage, which may be full, damaged or forbidden.

import { element } from "../dom.js";

/** @typedef {"localStorage" | "sessionStorage"} Area The browser's, or this tab's. */

/** What could not be stored when it was last tried. */
const unwritten = new Set();

/**
 * @param {Area} area
 * @param {string} key
 * @param {number} format Any other is left alone, since it may be a later release's.
 */
export function read(area, key, format) {
  try {
    const value = JSON.parse(window[area].getItem(key) ?? "null");
    return value?.format === format ? value : undefined;
  } catch (error) {
    console.warn(`What is stored as ${key} cannot be read.`, error);
    return undefined;
  }
}

/**
 * All that the browser keeps under a prefix, the last changed first.
 * @param {string} prefix
 * @param {number} format
 */
export function readAll(prefix, format) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    const values = keys.map((key) => read("localStorage", key, format)).filter(Boolean);
    return values.sort((one, other) => other.changed - one.changed);
  } catch (error) {
    console.warn("The browser keeps nothing for this page.", error);
    return [];
  }
}

/**
 * Nothing is ever dropped to make room: the person is told instead.
 * @param {Area} area
 * @param {string} key
 * @param {{format: number} & Record<string, unknown>} value
 */
export function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    unwritten.delete(area + key);
  } catch {
    unwritten.add(area + key);
  }
  element("unsaved").hidden = unwritten.size === 0;
  return !unwritten.has(area + key);
}
