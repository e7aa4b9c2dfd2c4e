// A file of many games: the tree of their openings, the players' totals, and the list.

import { browse, closeCollection } from "../../actions/library.js";
import { request } from "../../actions/page.js";
import { openListed } from "../../effects/exchange.js";
import { PAGE_ROWS, branches, gamesShown, playerTotals, pointsOf } from "../../model/collection.js";
import { resultText } from "../../model/notation.js";
import { firstPly } from "../../model/select.js";
import { gameTitle, lineText } from "../../texts/phrases.js";
import { guard, html, nothing } from "../../vendor/lit-html.js";
import { button, select, toolbar } from "../controls.js";

/** @import { Collection, ListedGame } from "../../types.js" */
/** @import { Total } from "../../model/collection.js" */
/** @import { Page } from "../controls.js" */

/** More starts than this are no choice of rules but a book of positions, which has no tree worth showing. */
const MOST_SETUPS = 50;

/** @type {(page: Page, count: number, id: string) => unknown} */
function moreButton({ state, act, t }, count, id) {
  const { rows } = state.browsing;
  return count > rows
    ? button({ id, label: t.library.more, run: () => act(browse, { rows: 3 * rows }) }, "secondary")
    : nothing;
}

/** @param {Total} total */
function resultBar({ wins, draws, losses }) {
  const part = (/** @type {string} */ kind, /** @type {number} */ count) =>
    count ? html`<span class=${kind} .style="flex-grow: ${count}">${count}</span>` : nothing;
  return html`<span class="results"
    >${part("white", wins)}${part("drawn", draws)}${part("black", losses)}</span
  >`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
function setupSelect({ state, act, t }, { setups }) {
  if (setups.length < 2) return nothing;
  /** @type {[number, string][]} */
  const choices = setups
    .slice(0, MOST_SETUPS)
    .map(({ rules, start }, i) => [
      i,
      [`${i + 1}. ${gameTitle(state, rules)}`, start].filter(Boolean).join(" · "),
    ]);
  const field = { name: "setup", label: t.setup.game, value: state.browsing.setup, choices, isWide: true };
  return html`<div class="fields">${select(field, (setup) => act(browse, { setup, opening: [] }))}</div>`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
function openings(page, collection) {
  const { state, act, t } = page;
  const [{ opening }, { columns }] = [state.browsing, t.library];
  const row = (/** @type {Total} */ total) =>
    html`<tr>
      <th scope="row">
        <button
          type="button"
          @click=${() => act(browse, { opening: [...opening, total.name], rows: PAGE_ROWS })}
        >
          ${total.name}
        </button>
      </th>
      <td>${total.games}</td>
      <td>${resultBar(total)}</td>
    </tr>`;
  return html`<div class="padded">
    <h2>${t.library.openings}</h2>
    ${setupSelect(page, collection)}
    <p id="opening" class="aside">${lineText(opening, firstPly(state)) || t.library.openingsHelp}</p>
    <table id="openings">
      <thead>
        <tr>
          <th>${columns.move}</th>
          <th>${columns.games}</th>
          <th>${t.library.results}</th>
        </tr>
      </thead>
      <tbody>
        ${branches(gamesShown(collection, state.browsing), state.browsing).map(row)}
      </tbody>
    </table>
  </div>`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
export function collectionPanel(page, collection) {
  const { state, act, t } = page;
  const { opening, player } = state.browsing;
  const back = () => act(browse, { opening: opening.slice(0, -1) });
  return [
    toolbar([
      { id: "close-collection", icon: "list", label: t.library.back, run: () => act(closeCollection) },
      {
        id: "all-players",
        icon: "close",
        label: t.library.allPlayers,
        isEnabled: Boolean(player),
        run: () => act(browse, { player: "" }),
      },
      {
        id: "opening-back",
        icon: "previous",
        label: t.library.stepBack,
        isEnabled: opening.length > 0,
        run: back,
      },
    ]),
    guard([collection, state.browsing, firstPly(state), t], () => [
      openings(page, collection),
      players(page, gamesShown(collection, { ...state.browsing, player: "" })),
    ]),
  ];
}

/** @type {(page: Page, games: ListedGame[]) => unknown} */
function players(page, games) {
  const { state, act, t } = page;
  const [totals, { columns }] = [playerTotals(games), t.library];
  const row = (/** @type {Total} */ total) => {
    const isChosen = total.name === state.browsing.player;
    const choose = () => act(browse, { player: isChosen ? "" : total.name });
    const figures = [
      total.games,
      total.wins,
      total.draws,
      total.losses,
      pointsOf(total).toLocaleString(t.code),
    ];
    return html`<tr>
      <th scope="row">
        <button type="button" aria-pressed=${isChosen} @click=${choose}>${total.name}</button>
      </th>
      ${figures.map((figure) => html`<td>${figure}</td>`)}
    </tr>`;
  };
  if (totals.length === 0) return nothing;
  const heads = [
    t.library.player,
    columns.games,
    columns.wins,
    columns.draws,
    columns.losses,
    columns.points,
  ];
  return html`<div class="padded">
    <h2>${t.library.players}</h2>
    <table id="players">
      <thead>
        <tr>
          ${heads.map((head) => html`<th>${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${totals.slice(0, state.browsing.rows).map(row)}
      </tbody>
    </table>
    ${moreButton(page, totals.length, "more-players")}
  </div>`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
function remarks({ t }, { errors, warnings, skipped }) {
  if (errors.length + warnings.length === 0) return nothing;
  return html`<details id="collection-remarks" ?open=${skipped > 0}>
    <summary>${skipped ? t.library.skipped(skipped) : t.library.warnings}</summary>
    <ul class="clauses">
      ${[...errors, ...warnings].map((text) => html`<li>${text}</li>`)}
    </ul>
  </details>`;
}

/** @type {(page: Page, collection: Collection, games: ListedGame[]) => unknown} */
function gameList(page, collection, games) {
  const { state, act, t } = page;
  const row = (/** @type {ListedGame} */ game) => {
    const facts = [
      game.event,
      game.date,
      t.library.plies(game.plies),
      gameTitle(state, collection.setups[game.setup].rules),
    ];
    return html`<li>
      <button type="button" class="entry-button" @click=${() => act(request, openListed, collection, game)}>
        <strong
          >${game.white || t.colors.white} – ${game.black || t.colors.black}
          ${resultText(game.result ?? "")}</strong
        >
        <span>${facts.filter(Boolean).join(" · ")}</span>
      </button>
    </li>`;
  };
  const title = [state.work.collection?.name, state.browsing.player, t.library.games(games.length)];
  return html`<div class="card padded">
    <h2 id="collection-title">${title.filter(Boolean).join(" · ")}</h2>
    ${remarks(page, collection)}
    <ul id="games" class="entries">
      ${games.slice(0, state.browsing.rows).map(row)}
    </ul>
    ${moreButton(page, games.length, "more-games")}
  </div>`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
export function collectionGames(page, collection) {
  const { browsing } = page.state;
  return guard([collection, browsing, page.t], () =>
    gameList(page, collection, gamesShown(collection, browsing)),
  );
}
