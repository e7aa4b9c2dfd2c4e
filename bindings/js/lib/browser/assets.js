// Brings a worker the assets that it lacks. It cannot import them itself, since no bundler sees into it.

import { ASSETS } from "../../dist/assets.js";
import { notLoaded } from "../host.js";

/** @import { Request, StartThread } from "../messages.js" */

/** @param {string} name */
const load = (name) =>
  ASSETS[name]().then(
    (module) => [name, module.default],
    (cause) => Promise.reject(notLoaded(name, cause)),
  );

/** @type {(startThread: StartThread) => StartThread} */
export const withAssets = (startThread) => (onReply, onCrash) => {
  /** @type {Request<unknown>} */
  let latest;
  const thread = startThread((reply) => {
    if (reply.kind !== "lack") return onReply(reply);
    Promise.all(reply.text.split(" ").map(load)).then(
      (assets) => thread.post({ ...latest, assets: Object.fromEntries(assets) }),
      (error) => onReply({ kind: "failure", text: error.message }),
    );
  }, onCrash);
  return { ...thread, post: (request) => thread.post((latest = request)) };
};
