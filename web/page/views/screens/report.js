// The report on one player of a collection.

import { endRequest, request } from "../../actions/page.js";
import { startPuzzles } from "../../actions/puzzles.js";
import { makeReport } from "../../effects/coach.js";
import { mistakesOf, reportedGames } from "../../model/coach.js";
import { answerTo, reportKey } from "../../model/select.js";
import { lineText } from "../../texts/phrases.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { button } from "../controls.js";

/** @import { Collection, PlayerReport } from "../../types.js" */
/** @import { Page } from "../controls.js" */

/** Of the motifs and the openings. */
const ROWS_SHOWN = 6;

/** @type {(id: string, heads: string[], rows: (string | number)[][]) => unknown} */
const table = (id, heads, rows) =>
  rows.length === 0
    ? nothing
    : html`<table id=${id}>
        <thead>
          <tr>
            ${heads.map((head) => html`<th>${head}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            ([name, ...figures]) =>
              html`<tr>
                <th scope="row">${name}</th>
                ${figures.map((figure) => html`<td>${figure}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>`;

/** @type {(page: Page, report: PlayerReport) => unknown} */
function findings({ t }, report) {
  const [words, { columns }] = [t.playerReport, t.library];
  const phases = /** @type {const} */ (["placing", "moving", "flying", "all"])
    .filter((phase) => report[phase].positions > 0)
    .map((phase) => {
      const { positions, inaccuracies, mistakes, blunders, errors_per_100: rate } = report[phase];
      return [t.phases[phase], positions, inaccuracies, mistakes, blunders, rate.toLocaleString(t.code)];
    });
  const motifs = report.motifs.slice(0, ROWS_SHOWN).map(({ kind, count }) => [t.motifNames[kind], count]);
  const openings = report.openings.slice(0, ROWS_SHOWN).map(({ moves, color, results }) => {
    const { wins, draws, losses } = results;
    return [`${t.colors[color]}: ${lineText(moves, 0)}`, wins, draws, losses];
  });
  return html`${table("report-phases", [words.phase, words.positions, "?!", "?", "??", words.rate], phases)}
    <p class="aside">${words.help}</p>
    <p id="wins-let-go">${words.letGo(report.wins_let_go, report.games_let_go)}</p>
    ${table("report-motifs", [words.motif, words.errors], motifs)}
    ${table("report-openings", [t.library.openings, columns.wins, columns.draws, columns.losses], openings)}`;
}

/** @type {(page: Page, collection: Collection) => unknown} */
export function playerReport(page, collection) {
  const { state, act, t } = page;
  const { player } = state.browsing;
  if (!player) return nothing;
  const [words, report] = [t.playerReport, answerTo(state, "report", reportKey(state))];
  const [done, all] = [report?.results.games ?? 0, reportedGames(collection, player).length];
  const work =
    makeReport.name in state.requests
      ? { id: "stop-report", label: words.stop, run: () => act(endRequest, makeReport.name) }
      : {
          id: "make-report",
          label: words.make,
          isEnabled: done < all,
          run: () => act(request, makeReport, collection),
        };
  const practise = () => {
    const list = report ? mistakesOf(collection, report) : [];
    act(startPuzzles, "mistakes", list[0].game.rules, list, player);
  };
  const hasMistakes = Boolean(report?.puzzles.length);
  return html`<div id="player-report" class="card padded">
    <h2>${words.title(player)}</h2>
    <p id="report-progress" class="aside" role="status">${words.progress(done, all)}</p>
    <div class="commands">
      ${button(work, "secondary")}
      ${button({ id: "practise", label: words.practise, isEnabled: hasMistakes, run: practise }, "secondary")}
    </div>
    ${report ? findings(page, report) : nothing}
  </div>`;
}
