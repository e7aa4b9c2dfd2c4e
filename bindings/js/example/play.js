// A game against the engine. The player has White, and clicks the points of a move one by one.

import { Board, Engine } from "merels";

/** @import { Line, Move, Point, Variant } from "merels" */

const MOVETIME = 2000;

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {Move} move */
const pointsOf = (move) => move.split(/[-x]/);

const engine = new Engine();
let board = new Board();
/** Aborted when the next game begins. */
let game = new AbortController();
/**
 * The points of the move that the player has begun.
 * @type {Point[]}
 */
let chosen = [];

/** The legal moves that begin with the chosen points. */
function candidates() {
  if (board.turn !== "white" || board.outcome()) return [];
  return board.legalMoves.filter((move) => chosen.every((point, index) => pointsOf(move)[index] === point));
}

/**
 * Where a point lies, in percent of the board.
 * @param {Point} point
 */
function place(point) {
  const rows = board.layout.points.map((name) => Number(name[1]));
  const [lowest, highest] = [Math.min(...rows), Math.max(...rows)];
  const [middle, radius] = [(highest + lowest) / 2, (highest - lowest) / 2];
  const [column, row] = [point.charCodeAt(0) - "a".charCodeAt(0) + 1, Number(point[1])];
  return [50 + (42 * (column - middle)) / radius, 50 - (42 * (row - middle)) / radius];
}

function drawBoard() {
  const { points, edges } = board.layout;
  element("grid").setAttribute("d", edges.map(([from, to]) => `M${place(from)}L${place(to)}`).join(""));
  const buttons = points.map((point) => {
    const button = document.createElement("button");
    const [left, top] = place(point);
    Object.assign(button.style, { left: `${left}%`, top: `${top}%` });
    button.id = point;
    button.onclick = () => choose(point);
    return button;
  });
  element("points").replaceChildren(...buttons);
}

function drawPosition() {
  const { men, hands } = board;
  const next = candidates().map((move) => pointsOf(move)[chosen.length]);
  for (const point of board.layout.points) {
    const owner = men.white.includes(point) ? "white" : men.black.includes(point) ? "black" : "empty";
    element(point).className = chosen.includes(point) ? `${owner} chosen` : owner;
    element(point).disabled = !next.includes(point) && !chosen.includes(point);
    element(point).setAttribute("aria-label", `${point}, ${owner}`);
  }
  const isThinking = board.turn === "black" && !board.outcome();
  const prompt = chosen.length > 0 ? "Choose the next point." : "Your move.";
  element("status").textContent = board.outcome()?.text ?? (isThinking ? "Thinking…" : prompt);
  element("hands").textContent = `In hand: White ${hands.white}, Black ${hands.black}`;
  element("hurry").disabled = !isThinking;
}

/** @param {Line} line */
function showLine({ depth, score, pv }) {
  const value = score.cp === undefined ? `#${score.mate}` : (score.cp / 100).toFixed(2);
  element("line").textContent = `Depth ${depth}, ${value} for Black: ${pv.slice(0, 6).join(" ")}`;
}

/** @param {Error} error */
function showError(error) {
  if (error.name !== "AbortError") element("status").textContent = error.message;
}

/** @param {Point} point */
function choose(point) {
  chosen = chosen.includes(point) ? [] : [...chosen, point];
  const move = candidates().find((candidate) => pointsOf(candidate).length === chosen.length);
  if (move) {
    board.push(move);
    chosen = [];
    answer().catch(showError);
  }
  drawPosition();
}

async function answer() {
  const { move } = await engine.play(board, { movetime: MOVETIME, onLine: showLine, signal: game.signal });
  if (move) board.push(move);
  drawPosition();
}

function newGame() {
  game.abort();
  game = new AbortController();
  board = new Board({ variant: /** @type {Variant} */ (element("variant").value) });
  chosen = [];
  const seed = Math.floor(Math.random() * 2 ** 31);
  engine.configure({ skill: element("skill").valueAsNumber, seed }).catch(showError);
  element("line").textContent = "";
  drawBoard();
  drawPosition();
}

element("settings").onsubmit = (event) => {
  event.preventDefault();
  newGame();
};
element("hurry").onclick = () => engine.stop();
newGame();
