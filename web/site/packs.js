// The packs that the host offers and those that this browser keeps. A download goes part by part, and
// each is checked and stored as it arrives, so one that breaks off goes on from there.

/** @import { PackCard, PackInfo } from "../page/types.js" */

/** @typedef {{file: string, size: number, sha256?: string}} Part */
/** @typedef {PackInfo & {name: string, parts: Part[]}} Manifest */

const FOLDER = new URL("./packs/", import.meta.url);

/** Other folders of the host may hold other boards. */
const storage = () => caches.open(`merels-packs ${FOLDER}`);
/** @type {(file: string) => URL} */
const addressOf = (file) => new URL(encodeURIComponent(file), FOLDER);
const KEPT = ".kept";

/** @type {(parts: Part[]) => number} */
const sizeOf = (parts) => parts.reduce((sum, { size }) => sum + size, 0);

/** @returns {Promise<Manifest[]>} */
async function offered() {
  const index = fetch(addressOf("index.json")).then((response) => response.json());
  return index.catch(() => []);
}

/**
 * Those whose download has begun. They stay in use when the host has moved on to others.
 * @returns {Promise<Manifest[]>}
 */
async function kept() {
  const cache = await storage();
  const requests = (await cache.keys()).filter(({ url }) => url.endsWith(KEPT));
  const manifests = await Promise.all(requests.map(async (request) => (await cache.match(request))?.json()));
  return manifests.filter(Boolean);
}

/** @type {(manifest: Manifest) => Promise<Part[]>} */
async function missingParts({ parts }) {
  const stored = new Set((await (await storage()).keys()).map(({ url }) => url));
  return parts.filter(({ file }) => !stored.has(addressOf(file).href));
}

/** @type {(manifest: Manifest) => Promise<void>} */
const keep = async (manifest) =>
  (await storage()).put(addressOf(manifest.name + KEPT), new Response(JSON.stringify(manifest)));

/** @returns {Promise<PackCard[]>} */
export async function list() {
  const [own, hosts] = await Promise.all([kept(), offered()]);
  const all = [...own, ...hosts.filter(({ name }) => !own.some((one) => one.name === name))];
  const card = async (/** @type {Manifest} */ manifest) => {
    const { name, rules, whole, parts } = manifest;
    return {
      name,
      rules,
      whole,
      size: sizeOf(parts),
      stored: sizeOf(parts) - sizeOf(await missingParts(manifest)),
    };
  };
  return Promise.all(all.toSorted((a, b) => a.name.localeCompare(b.name)).map(card));
}

/**
 * Those that are whole, as files that the browser need not hold in memory.
 * @returns {Promise<File[]>}
 */
export async function files() {
  const cache = await storage();
  const fileOf = async (/** @type {Manifest} */ { name, parts }) => {
    const blobs = await Promise.all(
      parts.map(async ({ file }) => (await cache.match(addressOf(file)))?.blob()),
    );
    return blobs.every((blob) => blob !== undefined) ? [new File(blobs, name)] : [];
  };
  return (await Promise.all((await kept()).map(fileOf))).flat();
}

/** @type {(part: Part, signal: AbortSignal, onBytes: (bytes: number) => void) => Promise<Blob>} */
async function fetchPart({ file, sha256 }, signal, onBytes) {
  const response = await fetch(addressOf(file), { signal, cache: "no-store" });
  if (!response.ok) throw new Error(`status ${response.status} from ${response.url}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      onBytes(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${file} has arrived damaged`);
  return new Blob([bytes]);
}

/** @type {(name: string, signal: AbortSignal, onStored: (bytes: number) => void) => Promise<void>} */
export async function download(name, signal, onStored) {
  const isNamed = (/** @type {Manifest} */ one) => one.name === name;
  const [begun, latest] = [(await kept()).find(isNamed), (await offered()).find(isNamed)];
  const manifest = latest ?? begun;
  if (!manifest) throw new Error(`the host no longer has ${name}`);
  if (begun && begun.parts[0].file !== manifest.parts[0].file) await remove(name);
  await keep(manifest);
  const missing = await missingParts(manifest);
  let stored = sizeOf(manifest.parts) - sizeOf(missing);
  for (const part of missing) {
    const blob = await fetchPart(part, signal, (bytes) => onStored((stored += bytes)));
    signal.throwIfAborted();
    await (await storage()).put(addressOf(part.file), new Response(blob));
  }
}

/**
 * Keeps a copy of the user's own file, beside any pack of the same name.
 * @type {(file: File, info: PackInfo) => Promise<void>}
 */
export async function adopt(file, info) {
  const taken = (await list()).map(({ name }) => name);
  let name = file.name;
  for (let number = 2; taken.includes(name); number++) name = `${file.name} (${number})`;
  const part = { file: `${name}.own`, size: file.size };
  await (await storage()).put(addressOf(part.file), new Response(file));
  await keep({ ...info, name, parts: [part] });
}

/** @param {string} name */
export async function remove(name) {
  const [cache, manifest] = [await storage(), (await kept()).find((one) => one.name === name)];
  await Promise.all(manifest?.parts.map(({ file }) => cache.delete(addressOf(file))) ?? []);
  await cache.delete(addressOf(name + KEPT));
}
