// The report's list of games, and the replay of one. It only moves men as the record says.
// In every array of two, White comes first.

/** @typedef {{men: string[][], hands: number[], side: number, number: number}} Position */
/** @typedef {{points: Record<string, number[]>, lines: string[][], start: Position}} Board */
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
 * @property {Fault} [fault] If the side to move broke the game off.
 */
/**
 * @typedef {object} Ply
 * @property {string} text
 * @property {string[]} path The point that the man left, if any, and the one that it reached.
 * @property {string[]} taken
 * @property {string[]} figures The score, the depth and the time.
 * @property {string} remark
 */

const PAGE_ROWS = 15;
const COLOURS = ["white", "black"];
const RESULTS = { win: "1-0", draw: "½-½", loss: "0-1" };
const MAN_RADIUS = 0.34;
const BOARD_MARGIN = 0.8;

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
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...string} children
 */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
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

/**
 * Reads `a1-a4xb4? +0.35/12 0.104s, gives up the win`. All but the move may be missing.
 * @param {string} written
 * @returns {Ply}
 */
function readPly(written) {
  const [played, ...remarks] = written.split(", ");
  const [text, ...words] = played.split(" ");
  const [path, ...taken] = text.replace(/[?!]+$/, "").split("x");
  const time = /\ds$/.test(played) ? words.pop() : "";
  const [score = "", depth = ""] = words.join(" ").split("/");
  return {
    text,
    path: path.split("-"),
    taken,
    figures: [score, depth, time ?? ""],
    remark: remarks.join(", "),
  };
}

/**
 * @param {Position} position
 * @param {Ply} ply
 * @returns {Position}
 */
function after({ men, hands, side, number }, { path, taken }) {
  const left = men.map((points) => points.filter((point) => point !== path[0] && !taken.includes(point)));
  left[side].push(path[path.length - 1]);
  const inHand = hands.map((count, owner) => (owner === side && path.length === 1 ? count - 1 : count));
  return { men: left, hands: inHand, side: 1 - side, number: number + side };
}

/** @param {string} point */
function centre(point) {
  const [file, rank] = match.board.points[point];
  return { cx: file, cy: -rank };
}

function drawBoard() {
  const points = Object.keys(match.board.points);
  const files = points.map((point) => centre(point).cx);
  const [low, high] = [Math.min(...files), Math.max(...files)];
  const size = high - low + 2 * BOARD_MARGIN;
  byId("board").setAttribute("viewBox", `${low - BOARD_MARGIN} ${-high - BOARD_MARGIN} ${size} ${size}`);
  for (const [from, to] of match.board.lines.map((line) => line.map(centre))) {
    byId("grid").append(svg("line", { x1: from.cx, y1: from.cy, x2: to.cx, y2: to.cy }));
  }
  const labels = new Map();
  for (const point of points) {
    const { cx, cy } = centre(point);
    byId("grid").append(svg("circle", { cx, cy, r: 0.09 }));
    labels.set(point[0], { x: cx, y: 0.67 - low }).set(point[1], { x: low - 0.6, y: cy + 0.08 });
  }
  for (const [label, place] of labels) byId("grid").append(svg("text", place, label));
}

/** @param {number} wanted The number of moves played. */
function showPly(wanted) {
  const played = Math.max(0, Math.min(wanted, plies.length));
  const [{ men, hands, side }, last] = [positions[played], plies[played - 1]];
  /** @type {(points: string[], kind: string, r: number) => Element[]} */
  const circles = (points, kind, r) =>
    points.map((point) => svg("circle", { ...centre(point), r, class: kind, "data-point": point }));
  byId("men").replaceChildren(
    ...men.flatMap((points, owner) => circles(points, COLOURS[owner], MAN_RADIUS)),
    ...circles(last?.path ?? [], "moved", MAN_RADIUS + 0.05),
    ...circles(last?.taken ?? [], "taken", MAN_RADIUS),
  );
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
  plies.forEach((ply, index) => positions.push(after(positions[index], ply)));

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
  drawBoard();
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
