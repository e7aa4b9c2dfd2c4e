// Starts the Web Worker of an engine.

/**
 * @param {WebAssembly.Module} module
 * @returns {import("../messages.js").StartThread}
 */
export const workerOf = (module) => (onReply, onCrash) => {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onCrash(new Error(message ?? "the engine's worker cannot be loaded"));
  worker.postMessage(module);
  return {
    post: (request) => worker.postMessage(request),
    // Shared memory needs special headers. That a blob's address is revoked, any worker can see.
    newStopFlag() {
      const token = URL.createObjectURL(new Blob());
      return { token, raise: () => URL.revokeObjectURL(token) };
    },
    terminate: () => worker.terminate(),
  };
};
