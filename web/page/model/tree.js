// A tree of moves as a flat list, which nothing changes in place and no depth makes hard to store.
// The root comes first, a parent before its children, and the first child continues its line.

/** @import { Motif, Score, Value } from "../types.js" */

/**
 * @typedef {object} Review What the engine found about a move.
 * @property {Score | null} score White's, after the move.
 * @property {Lesson} [lesson] If the move was bad.
 */

/**
 * @typedef {object} Lesson
 * @property {string[]} best The line that should have been played.
 * @property {string[]} refutation The line that punishes the move.
 * @property {Motif[]} motifs
 * @property {[Value, Value] | null} values Before the move and after it, if they are proven.
 */

/**
 * @typedef {object} MoveNode
 * @property {number} parent
 * @property {string} move
 * @property {number[]} glyphs
 * @property {string} comment
 * @property {Review} [review]
 * @property {number} [clock] The mover's milliseconds after the move.
 */

export const ROOT = 0;

/**
 * @param {number} parent
 * @param {string} move
 * @returns {MoveNode}
 */
export const newNode = (parent, move) => ({ parent, move, glyphs: [], comment: "" });

export const newTree = () => [newNode(-1, "")];

/** @type {WeakMap<MoveNode[], number[][]>} */
const childLists = new WeakMap();

/**
 * @param {MoveNode[]} nodes
 * @param {number} node
 */
export function childrenOf(nodes, node) {
  let lists = childLists.get(nodes);
  if (!lists) {
    lists = nodes.map(() => []);
    for (let child = 1; child < nodes.length; child++) lists[nodes[child].parent].push(child);
    childLists.set(nodes, lists);
  }
  return lists[node];
}

/**
 * @param {MoveNode[]} nodes
 * @param {number} node
 * @param {string} move
 */
export const childBy = (nodes, node, move) =>
  childrenOf(nodes, node).find((child) => nodes[child].move === move);

/**
 * The nodes from the first move to this one.
 * @param {MoveNode[]} nodes
 * @param {number} last
 */
export function pathTo(nodes, last) {
  const path = [];
  for (let node = last; node !== ROOT; node = nodes[node].parent) path.push(node);
  return path.reverse();
}

/**
 * A node and the rest of its line.
 * @param {MoveNode[]} nodes
 * @param {number} first
 */
export function lineFrom(nodes, first) {
  const line = [];
  for (let node = first; node !== undefined; node = childrenOf(nodes, node)[0]) line.push(node);
  return line;
}

/**
 * The root, then the node after each move.
 * @param {MoveNode[]} nodes
 */
export const mainLine = (nodes) => lineFrom(nodes, ROOT);

/** @param {MoveNode[]} nodes */
export const endOf = (nodes) => mainLine(nodes).at(-1) ?? ROOT;

/**
 * The other moves that were tried in place of this one, if it continues its line.
 * @param {MoveNode[]} nodes
 * @param {number} node
 */
export function alternativesTo(nodes, node) {
  const [first, ...others] = node === ROOT ? [] : childrenOf(nodes, nodes[node].parent);
  return first === node ? others : [];
}

/**
 * Plays moves from a node, and adds those that are new.
 * @param {MoveNode[]} nodes
 * @param {number} from
 * @param {string[]} moves
 */
export function follow(nodes, from, moves) {
  const added = [];
  let node = from;
  for (const move of moves) {
    const known = added.length ? undefined : childBy(nodes, node, move);
    if (known === undefined) added.push(newNode(node, move));
    node = known ?? nodes.length + added.length - 1;
  }
  return { nodes: added.length ? [...nodes, ...added] : nodes, node };
}

/**
 * Keeps the nodes of `order`, in that order, and finds `node` among them.
 * @param {MoveNode[]} nodes
 * @param {number[]} order
 * @param {number} node
 */
function rearrange(nodes, order, node) {
  const places = new Map(order.map((old, place) => [old, place]));
  return {
    nodes: order.map((old) => ({ ...nodes[old], parent: places.get(nodes[old].parent) ?? -1 })),
    node: places.get(node) ?? ROOT,
  };
}

/**
 * Makes the line through a node the main line.
 * @param {MoveNode[]} nodes
 * @param {number} node
 */
export const promote = (nodes, node) =>
  rearrange(nodes, [...new Set([ROOT, ...pathTo(nodes, node), ...nodes.keys()])], node);

/**
 * Removes a move and all that follows it, and gives the node before it.
 * @param {MoveNode[]} nodes
 * @param {number} node
 */
export function prune(nodes, node) {
  const gone = new Set([node]);
  nodes.forEach(({ parent }, child) => gone.has(parent) && gone.add(child));
  const kept = [...nodes.keys()].filter((one) => !gone.has(one));
  return rearrange(nodes, kept, nodes[node].parent);
}

/**
 * Whether one tree has every move and comment of another.
 * @param {MoveNode[]} whole
 * @param {MoveNode[]} part
 */
export function contains(whole, part) {
  /** @type {number[]} */
  const twins = [];
  return part.every(({ parent, move, comment }, node) => {
    const twin = node === ROOT ? ROOT : childBy(whole, twins[parent], move);
    if (twin === undefined) return false;
    twins.push(twin);
    return whole[twin].comment.includes(comment);
  });
}
