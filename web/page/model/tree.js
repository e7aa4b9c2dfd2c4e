// A tree of moves as a flat list, which nothing changes in place and no depth makes hard to store.
// The root comes first, a parent before its children, and the first child continues its line.
// As in PGN, a variation may begin with the move that it stands beside.

/** @import { Judgement, Motif, Score, Step, Value } from "../types.js" */

/**
 * @typedef {object} Review What the engine found about a move. All else in a node is the author's.
 * @property {Score | null} score White's, after the move.
 * @property {Judgement} [judgement]
 * @property {Lesson} [lesson] If the move was bad.
 * @property {string} [remark] Its own words, if it was not made here.
 * @property {Step[][]} [lines] Its own variations, likewise.
 */

/**
 * @typedef {object} Lesson
 * @property {string[]} best The line that should have been played.
 * @property {string[]} refutation The line that punishes the move.
 * @property {Motif[]} motifs
 * @property {[Value, Value] | null} values Before the move and after it.
 * @property {boolean} [isLikely] Whether those are estimates, and no proof.
 */

/**
 * @typedef {object} MoveNode
 * @property {number} parent
 * @property {string} move
 * @property {number[]} glyphs
 * @property {string} comment
 * @property {string} [intro] A comment before the move.
 * @property {Review} [review]
 * @property {string} [outlook] A review's words on the last position of a record.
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

/** @type {(nodes: MoveNode[], parents: number[], move: string) => number[]} */
const childrenBy = (nodes, parents, move) =>
  parents.flatMap((parent) => childrenOf(nodes, parent)).filter((child) => nodes[child].move === move);

/** @type {(nodes: MoveNode[], moves: string[]) => number | undefined} */
export const nodeAfter = (nodes, moves) =>
  moves.reduce((parents, move) => childrenBy(nodes, parents, move), [ROOT])[0];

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
    const known = added.length ? undefined : childrenBy(nodes, [node], move).at(0);
    if (known === undefined) added.push(newNode(node, move));
    node = known ?? nodes.length + added.length - 1;
  }
  return { nodes: added.length ? [...nodes, ...added] : nodes, node };
}

/**
 * Like `follow`, but what goes on from the end of the main line becomes a variation of its last move.
 * @type {typeof follow}
 */
export function followAside(nodes, from, moves) {
  const [end, tried] = [endOf(nodes), follow(nodes, from, moves)];
  if (end === ROOT || endOf(tried.nodes) === end) return tried;
  const { parent, move } = nodes[end];
  const rest = moves.slice(pathTo(nodes, end).length - pathTo(nodes, from).length);
  const twin = childrenBy(nodes, [parent], move).at(1);
  return twin ? follow(nodes, twin, rest) : follow([...nodes, newNode(parent, move)], nodes.length, rest);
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
 * Removes a move and all that follows it, also in variations that begin with it, and gives the node before it.
 * @param {MoveNode[]} nodes
 * @param {number} node
 */
export function prune(nodes, node) {
  const twins = alternativesTo(nodes, node).filter((other) => nodes[other].move === nodes[node].move);
  const gone = new Set([node, ...twins]);
  nodes.forEach(({ parent }, child) => gone.has(parent) && gone.add(child));
  const kept = [...nodes.keys()].filter((one) => !gone.has(one));
  return rearrange(nodes, kept, nodes[node].parent);
}

/**
 * Whether one tree has every move, mark and comment of another.
 * @param {MoveNode[]} whole
 * @param {MoveNode[]} part
 */
export function contains(whole, part) {
  const twins = [[ROOT]];
  return part.every(({ parent, move, glyphs, comment, intro = "" }, node) => {
    if (node !== ROOT) twins.push(childrenBy(whole, twins[parent], move));
    return twins[node]
      .map((twin) => whole[twin])
      .some(
        (twin) =>
          twin.comment.includes(comment) &&
          (twin.intro ?? "").includes(intro) &&
          glyphs.every((glyph) => twin.glyphs.includes(glyph)),
      );
  });
}
