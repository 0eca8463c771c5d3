// The back end of `gorgon serve`. A static site has `site/backend.js` in this file's place.

/**
 * What to say when a request gets no reply.
 * @type {(cause: Error) => string}
 */
export const advice = () => "Is `gorgon serve` still running?";

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
export function send(route, options) {
  return fetch(`api/${route}`, options);
}
