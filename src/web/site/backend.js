// The static site's back end. It takes the place of the page's `backend.js`, and answers the same
// requests from workers.

/** @import { Engine, Reply, Request } from "./worker.js" */

/** @param {Error} cause */
export const advice = (cause) =>
  cause instanceof WebAssembly.CompileError
    ? "It needs a browser that has WebAssembly SIMD."
    : `The cause: ${cause.message}.`;

/**
 * Without shared memory, which needs special headers, a worker hears nothing until it has
 * answered. So an unwanted search gets this long to end, and is then killed with all it has learnt.
 */
const GRACE_MILLIS = 300;

/** @param {string} path */
async function download(path) {
  // A site that is built again must not be mixed with what the browser has kept.
  const response = await fetch(new URL(path, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} cannot be had: ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<Engine>} */
async function load() {
  // Compiling from the stream would need the host to know WebAssembly's media type.
  const compiled = download("gorgon.wasm").then((bytes) => WebAssembly.compile(bytes));
  const [module, site] = await Promise.all([compiled, download("site.json")]);
  /** @type {string[]} */
  const paths = JSON.parse(new TextDecoder().decode(site)).networks;
  const networks = paths.map(async (path) => ({
    route: `network:${path}`,
    body: await download(path),
  }));
  const preparations = [...(await Promise.all(networks)), { route: "start:", body: site }];
  return { module, preparations };
}

/** @type {Promise<Engine> | undefined} */
let engine;

/** One worker, and the requests that wait for it. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {string} route
   * @param {RequestInit} options
   * @returns {Promise<Reply>}
   */
  send(route, { body, signal }) {
    const reply = this.#last.then(async () => {
      const request = { route, body: await new Response(body).arrayBuffer() };
      const worker = (this.#worker ??= await hire());
      signal?.throwIfAborted();
      return ask(worker, request, signal).catch((error) => {
        worker.terminate();
        this.#worker = undefined;
        throw error;
      });
    });
    this.#last = reply.catch(() => {});
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      reply.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }
}

async function hire() {
  const loaded = await (engine ??= load());
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(loaded);
  return worker;
}

/**
 * It fails only if the worker is of no more use.
 * @param {Worker} worker
 * @param {Request} request
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Reply>}
 */
function ask(worker, request, signal) {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => setTimeout(reject, GRACE_MILLIS, signal.reason));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "worker.js cannot be had"));
    };
    worker.postMessage(request);
  });
}

/** No search delays the board, and analysis neither delays the opponent nor helps it. */
const [rules, opponent, analyst, reviewer] = Array.from({ length: 4 }, () => new Lane());

/**
 * @param {string} route
 * @param {RequestInit} options
 */
function laneFor(route, { body }) {
  if (route === "search") return "level" in JSON.parse(String(body)).effort ? opponent : analyst;
  if (route === "keys") return analyst;
  return route === "review" ? reviewer : rules;
}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
export async function send(route, options = {}) {
  const { status, body } = await laneFor(route, options).send(route, options);
  return new Response(body, { status });
}
