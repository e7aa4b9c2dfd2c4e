// Starts the Web Worker of an engine.

/** @param {ErrorEvent} event */
const errorOf = ({ message }) => new Error(message || "the engine's worker cannot be loaded");

/**
 * Gives the worker once its script has run.
 * @type {(worker: Worker) => Promise<Worker>}
 */
export const started = (worker) =>
  new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(errorOf(event));
    };
  });

/**
 * @param {() => Promise<Worker>} startWorker
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} module The worker loads its scripts meanwhile.
 * @returns {import("../messages.js").StartThread}
 */
export const threadOf = (startWorker, module) => (onReply, onCrash) => {
  const starting = startWorker();
  const ready = Promise.all([starting, module]).then(([worker, compiled]) => {
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = (event) => onCrash(errorOf(event));
    worker.postMessage(compiled);
    return worker;
  });
  ready.catch(onCrash);
  return {
    post: (request) => void ready.then((worker) => worker.postMessage(request)).catch(() => {}),
    // Shared memory needs special headers. That a blob's address is revoked, any worker can see.
    newStopFlag() {
      const token = URL.createObjectURL(new Blob());
      return { token, raise: () => URL.revokeObjectURL(token) };
    },
    terminate: () => void starting.then((worker) => worker.terminate()).catch(() => {}),
  };
};
