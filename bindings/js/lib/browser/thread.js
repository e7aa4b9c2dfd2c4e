// Starts the Web Worker of an engine.

/**
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} module The worker loads its scripts meanwhile.
 * @returns {import("../messages.js").StartThread}
 */
export const workerOf = (module) => (onReply, onCrash) => {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onCrash(new Error(message ?? "the engine's worker cannot be loaded"));
  const started = Promise.resolve(module).then((compiled) => worker.postMessage(compiled));
  started.catch(onCrash);
  return {
    post: (request) => void started.then(() => worker.postMessage(request)).catch(() => {}),
    // Shared memory needs special headers. That a blob's address is revoked, any worker can see.
    newStopFlag() {
      const token = URL.createObjectURL(new Blob());
      return { token, raise: () => URL.revokeObjectURL(token) };
    },
    terminate: () => worker.terminate(),
  };
};
