// Runs Gorgon's WebAssembly off the page's thread, one request at a time. `wasm.rs` is the other side.

/**
 * @typedef {{route: string, body: ArrayBuffer}} Request
 * @typedef {{status: number, body: ArrayBuffer}} Reply
 * @typedef {{module: WebAssembly.Module, preparations: Request[]}} Engine What starts a worker.
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: number) => void} gorgon_seed
 * @property {(length: number) => number} gorgon_buffer
 * @property {(routeLength: number) => void} gorgon_answer
 */

/**
 * The engine cannot await, so the worker blocks.
 * @param {string} path
 */
function download(path) {
  const request = new XMLHttpRequest();
  request.open("GET", path, false);
  request.responseType = "arraybuffer";
  // A site that is built again must not be mixed with what the browser has kept.
  request.setRequestHeader("Cache-Control", "max-age=0");
  request.send();
  if (request.status !== 200) throw new Error(`${path} cannot be had: ${request.status}`);
  const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (request.response));
  // Some hosts answer with their front page for a file that is missing.
  if (!new TextDecoder().decode(bytes.subarray(0, 32)).startsWith("gorgon-network")) {
    throw new Error(`${path} is not a network`);
  }
  return bytes;
}

/**
 * @param {Engine} engine
 * @returns {Promise<(request: Request) => Reply>}
 */
async function start({ module, preparations }) {
  /** @type {Reply} */
  let last;
  let downloaded = new Uint8Array();
  const worker = {
    /** @type {(address: number, length: number) => number} */
    download(address, length) {
      downloaded = download(new TextDecoder().decode(bytesAt(address, length)));
      return downloaded.length;
    },
    /** @type {(address: number) => void} */
    deliver: (address) => bytesAt(address, downloaded.length).set(downloaded),
    now: () => performance.now(),
    /** @type {(status: number, address: number, length: number) => void} */
    reply(status, address, length) {
      last = { status, body: bytesAt(address, length).slice().buffer };
    },
  };
  const instance = await WebAssembly.instantiate(module, { worker });
  const gorgon = /** @type {Exports} */ (instance.exports);
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(gorgon.memory.buffer, address >>> 0, length);

  /** @param {Request} request */
  function answer({ route, body }) {
    const name = new TextEncoder().encode(route);
    const length = name.length + body.byteLength;
    const buffer = bytesAt(gorgon.gorgon_buffer(length), length);
    buffer.set(name);
    buffer.set(new Uint8Array(body), name.length);
    gorgon.gorgon_answer(name.length);
    return last;
  }

  gorgon.gorgon_seed(Math.random() * 2 ** 32);
  const refusal = preparations.map(answer).find(({ status }) => status !== 200);
  return refusal ? () => refusal : answer;
}

onmessage = (/** @type {MessageEvent<Engine>} */ first) => {
  const started = start(first.data);
  onmessage = (/** @type {MessageEvent<Request>} */ { data }) =>
    started.then((answer) => postMessage(answer(data))).catch(reportError);
};

export {};
