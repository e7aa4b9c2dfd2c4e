// The report's list of games, and the replay of one. It only moves men as the record says.
// In every array of two, White comes first.

// In the report, the text of that file stands in the place of this line.
import { Picture } from "../../../../web/page/picture/picture.js";

/** @typedef {{men: string[][], hands: number[], marks: string[], side: number, number: number}} Position */
/** @typedef {{points: string[], edges: string[][], start: Position}} Board */
/** @typedef {{engines: string[], board: Board, played: number, command: string}} Match */
/** @typedef {{fen: string, evidence: {traffic: string[], stderr: string[]} | null}} Fault */
/**
 * @typedef {object} Game
 * @property {number} number
 * @property {number[]} engines
 * @property {"win" | "draw" | "loss" | null} points White's; none in a void game.
 * @property {string} ending
 * @property {string} reason
 * @property {Position} [start]
 * @property {string} plies Moves with their comments, between semicolons.
 * @property {Pick<Position, "hands" | "marks">[]} [placing] After each ply, where the moves do not show them.
 * @property {Fault} [fault] If the side to move broke the game off.
 */
/**
 * @typedef {object} Ply
 * @property {string} text
 * @property {string | null} from
 * @property {string | null} to None in a pass or a removal.
 * @property {string[]} captures
 * @property {string[]} figures The score, the depth and the time.
 * @property {string} remark
 */

const PAGE_ROWS = 15;
const COLOURS = ["white", "black"];
const RESULTS = { win: "1-0", draw: "½-½", loss: "0-1" };

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const viewer = /** @type {HTMLDialogElement} */ (document.querySelector("#viewer"));

/** @type {Match} */
const match = JSON.parse(byId("match-data").textContent);
/** @type {Game[]} */
const games = JSON.parse(byId("games-data").textContent);

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children Strings stay text.
 */
function html(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Game} game */
const resultOf = (game) => (game.points ? RESULTS[game.points] : "void");

/** @param {Game} game */
const winningSide = (game) => ["win", "loss"].indexOf(game.points ?? "");

// The list

let listed = games;
let firstRow = 0;

function filterGames() {
  for (const option of byId("result").querySelectorAll("option")) {
    option.disabled = ["won", "lost"].includes(option.value) && !byId("engine").value;
    if (option.disabled) option.selected = false;
  }
  const [engine, result, ending, number] = ["engine", "result", "ending", "number"].map(
    (id) => byId(id).value,
  );
  /** @param {Game} game */
  const isWanted = (game) => {
    const side = game.engines.indexOf(Number(engine));
    const hasResult = { won: winningSide(game) === side, lost: winningSide(game) === 1 - side }[result];
    return (
      (!engine || side >= 0) &&
      (!result || (hasResult ?? game.points === result)) &&
      (!ending || (ending === "fault" ? game.fault : game.ending === ending)) &&
      (!number || game.number === Number(number))
    );
  };
  listed = games.filter(isWanted);
  showPage(0);
}

/** @param {number} first */
function showPage(first) {
  firstRow = first;
  const page = listed.slice(first, first + PAGE_ROWS);
  byId("rows").replaceChildren(...page.map(gameRow));
  byId("count").textContent = page.length
    ? `${first + 1} to ${first + page.length} of ${listed.length}`
    : "No game";
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE_ROWS >= listed.length;
}

/** @param {Game} game */
function gameRow(game) {
  const link = html("a", { href: `#game-${game.number}` }, String(game.number));
  const names = game.engines.map((engine, side) =>
    html("td", { class: side === winningSide(game) ? "name winner" : "name" }, match.engines[engine]),
  );
  const end = [html("td", { class: "result" }, resultOf(game)), html("td", {}, game.ending)];
  const row = html("tr", { class: game.fault ? "fault" : "" }, html("td", {}, link), ...names, ...end);
  row.addEventListener("click", () => (location.hash = `game-${game.number}`));
  return row;
}

function setUpList() {
  byId("engine").append(...match.engines.map((name, index) => new Option(name, String(index))));
  const endings = [...new Set(games.map((game) => game.ending))].sort();
  byId("ending").append(...endings.map((ending) => new Option(ending)));
  byId("filters").addEventListener("input", filterGames);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("earlier").addEventListener("click", () => showPage(firstRow - PAGE_ROWS));
  byId("later").addEventListener("click", () => showPage(firstRow + PAGE_ROWS));
  byId("left-out").hidden = games.length >= match.played;
  byId("left-out").textContent =
    `This page holds ${games.length} of ${match.played} games. games.pgn has them all.`;
  filterGames();
}

// The replay

/** @type {Ply[]} */
let plies = [];
/** @type {Position[]} */
let positions = [];
let shownAddress = "";
const picture = new Picture();

/**
 * Reads `a1-a4xb4? +0.35/12 0.104s, gives up the win`. All but the move may be missing.
 * @param {string} written
 * @returns {Ply}
 */
function readPly(written) {
  const [played, ...remarks] = written.split(", ");
  const [text, ...words] = played.split(" ");
  const [path, ...captures] = text.replace(/[?!]+$/, "").split("x");
  const [to = null, from = null] = path.match(/[a-g]\d/g)?.reverse() ?? [];
  const time = /\ds$/.test(played) ? words.pop() : "";
  const [score = "", depth = ""] = words.join(" ").split("/");
  return {
    text,
    from,
    to,
    captures,
    figures: [score, depth, time ?? ""],
    remark: remarks.join(", "),
  };
}

/**
 * @param {Position} position
 * @param {Ply} ply
 * @returns {Position}
 */
function after({ men, hands, marks, side, number }, { from, to, captures }) {
  const left = men.map((points) => points.filter((point) => point !== from && !captures.includes(point)));
  if (to) left[side].push(to);
  const inHand = hands.map((count, owner) => (owner === side && to && !from ? count - 1 : count));
  return { men: left, hands: inHand, marks, side: 1 - side, number: number + side };
}

/** @param {number} wanted The number of moves played. */
function showPly(wanted) {
  const played = Math.max(0, Math.min(wanted, plies.length));
  const [{ men, hands, marks, side }, last] = [positions[played], plies[played - 1]];
  picture.draw(match.board, {
    men: men.flatMap((points, owner) => points.map((point) => ({ id: point, point, color: COLOURS[owner] }))),
    last,
    marks,
  });
  const inHand = hands.some(Boolean) ? ` In hand: White ${hands[0]}, Black ${hands[1]}.` : "";
  byId("hands").textContent = `${side ? "Black" : "White"} to move.${inHand}`;
  byId("ply").value = String(played);

  const [sheet, rows] = [byId("score-sheet"), [...byId("moves").querySelectorAll("tr")]];
  rows.forEach((row, index) => (row.ariaCurrent = String(index + 1 === played)));
  sheet.scrollTop = (rows[played - 1]?.offsetTop ?? 0) - sheet.clientHeight / 2;
}

/** @param {number} count */
const step = (count) => showPly(Number(byId("ply").value) + count);

/**
 * @param {Ply} ply
 * @param {number} index
 */
function moveRow({ text, figures, remark }, index) {
  const { number, side } = positions[index];
  const cells = [
    [number + (side ? "…" : ".")],
    [text, html("small", {}, remark)],
    ...figures.map((figure) => [figure]),
  ];
  const row = html("tr", {}, ...cells.map((cell) => html("td", {}, ...cell)));
  row.addEventListener("click", () => showPly(index + 1));
  return row;
}

/** @param {Game} game */
function showFault({ fault, engines }) {
  byId("fault").hidden = !fault;
  if (!fault) return;
  /** @param {string[]} [lines] */
  const text = (lines) => (lines ? lines.join("\n") || "(nothing)" : "(not recorded)");
  byId("fen").textContent = fault.fen;
  byId("culprit").textContent = match.engines[engines[positions[plies.length].side]];
  byId("traffic").textContent = text(fault.evidence?.traffic);
  byId("stderr").textContent = text(fault.evidence?.stderr);
}

/** Opens the game that the address names, at its end, or closes the one that is open. */
function followAddress() {
  const game = games.find(({ number }) => location.hash === `#game-${number}`);
  if (!game) return viewer.close();
  shownAddress = location.hash;
  plies = game.plies.split(";").filter(Boolean).map(readPly);
  positions = [game.start ?? match.board.start];
  plies.forEach((ply, index) =>
    positions.push({ ...after(positions[index], ply), ...game.placing?.[index] }),
  );

  const [white, black] = game.engines.map((engine) => match.engines[engine]);
  byId("players").textContent = `Game ${game.number}: ${white} against ${black}`;
  byId("verdict").textContent = `${resultOf(game)}, ${game.ending}. ${game.reason}`;
  byId("moves").replaceChildren(...plies.map(moveRow));
  byId("ply").max = String(plies.length);
  byId("command").textContent = `${match.command} --game ${game.number}`;
  showFault(game);
  viewer.showModal();
  viewer.scrollTop = 0;
  showPly(plies.length);
}

function setUpReplay() {
  byId("board").append(picture.element);
  byId("ply").addEventListener("input", () => step(0));
  byId("back").addEventListener("click", () => step(-1));
  byId("forward").addEventListener("click", () => step(1));
  byId("close").addEventListener("click", () => viewer.close());
  viewer.addEventListener("keydown", (event) => {
    const count = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!count || event.altKey || event.metaKey) return;
    event.preventDefault();
    step(count);
  });
  // This event comes late, perhaps after the next game has been chosen.
  viewer.addEventListener("close", () => {
    if (!viewer.open && location.hash === shownAddress) history.replaceState(null, "", "#games");
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

setUpList();
setUpReplay();
