// The panel of the puzzles.

import { analyse } from "../../actions/analysis.js";
import { request } from "../../actions/page.js";
import { nextPuzzle, startPuzzles, tryAgain } from "../../actions/puzzles.js";
import { revealAnswer } from "../../effects/requests.js";
import { moverAt } from "../../model/notation.js";
import { puzzleOf } from "../../model/puzzles.js";
import { firstPly, studyOfGame } from "../../model/select.js";
import { consequences, lineText } from "../../texts/phrases.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { button, gameSelect, toolbar } from "../controls.js";
import { status } from "../status.js";

/** @import { Attempt, Puzzle } from "../../model/puzzles.js" */
/** @import { Page } from "../controls.js" */

/**
 * The play after an attempt, as far as it is known.
 * @type {(puzzle: Puzzle, attempt: Attempt) => string[]}
 */
function sequel({ line }, { move, verdict, lesson }) {
  if (verdict === "wrong") return lesson?.refutation ?? [];
  return line[0] === move ? line.slice(1) : [];
}

/** @type {(page: Page, puzzle: Puzzle | undefined) => unknown} */
function task(page, puzzle) {
  const [{ attempt, source }, t] = [page.state.work.puzzles, page.t.puzzles];
  if (!puzzle) return status(page, { headline: source === "made" ? t.making : t.done, cue: "" });
  if (attempt)
    return status(page, {
      headline: attempt.verdict ? t.verdicts[attempt.verdict](attempt.move) : t.judging,
      cue: "",
    });
  const side = page.t.colors[moverAt(firstPly(page.state) + puzzle.game.moves.length)];
  return status(page, {
    headline: t.task[puzzle.value ?? "better"](side),
    cue: puzzle.played ? t.played(puzzle.played) : undefined,
  });
}

/** @type {(page: Page, puzzle: Puzzle, attempt: Attempt) => unknown} */
function explanation({ state, t }, puzzle, attempt) {
  const [ply, moves] = [firstPly(state) + puzzle.game.moves.length, sequel(puzzle, attempt)];
  const isWrong = attempt.verdict === "wrong";
  // A missed mill would give the answer away.
  const motifs = attempt.lesson?.motifs.filter(({ kind }) => kind !== "missed_mill") ?? [];
  const why = isWrong && attempt.lesson ? consequences(t, { ...attempt.lesson, motifs }, moverAt(ply)) : "";
  // Each move with its number, so that no line breaks at its hyphen.
  const words = lineText(moves, ply + 1).split(/(?<![.…]) /);
  const label = isWrong ? t.review.punishment : t.puzzles.line;
  const line = moves.length > 0 && [label, words.map((word) => html` <span>${word}</span>`)];
  return [why, line].filter(Boolean).map((text) => html`<p>${text}</p>`);
}

/** @type {(page: Page, puzzle: Puzzle | undefined) => unknown} */
function commands({ state, act, t }, puzzle) {
  const { attempt } = state.work.puzzles;
  const isOpen = Boolean(puzzle) && (!attempt || attempt.verdict === "wrong");
  const study = () => {
    if (!puzzle) return;
    const moves = attempt ? [attempt.move, ...sequel(puzzle, attempt)] : [];
    act(
      analyse,
      studyOfGame({ ...puzzle.game, moves: [...puzzle.game.moves, ...moves] }),
      puzzle.game.moves.length,
    );
  };
  return toolbar([
    {
      id: "try-again",
      icon: "again",
      label: t.puzzles.tryAgain,
      isEnabled: Boolean(attempt),
      run: () => act(tryAgain),
    },
    {
      id: "show-answer",
      icon: "hint",
      label: t.puzzles.answer,
      isEnabled: isOpen,
      run: () => act(request, revealAnswer),
    },
    {
      id: "analyse-puzzle",
      icon: "graph",
      label: t.screens.analysis,
      isEnabled: Boolean(puzzle),
      run: study,
    },
    {
      id: "next-puzzle",
      icon: "next",
      label: t.puzzles.next,
      isEnabled: Boolean(puzzle),
      run: () => act(nextPuzzle),
    },
  ]);
}

/** @param {Page} page */
export function puzzlePanel(page) {
  const { state, act, t } = page;
  const { source, rules, list, index, attempt, solved } = state.work.puzzles;
  const puzzle = puzzleOf(state.work.puzzles);
  const progress = [
    t.puzzles.sources[source],
    source !== "made" && puzzle && t.puzzles.place(index + 1, list.length),
    t.puzzles.solved(solved),
  ];
  const make = { id: "make-puzzles", label: t.puzzles.make, run: () => act(startPuzzles, "made", rules) };
  return html`${task(page, puzzle)} ${commands(page, puzzle)}
    <div id="explanation" class="padded" aria-live="polite">
      ${puzzle && attempt ? explanation(page, puzzle, attempt) : nothing}
    </div>
    <div class="padded">
      <p id="puzzle-progress" class="aside">${progress.filter(Boolean).join(" · ")}</p>
      <div class="fields">
        ${gameSelect(page, { label: t.setup.game, rules }, (chosen) => act(startPuzzles, "made", chosen))}
        ${button(make, "secondary wide")}
      </div>
    </div>`;
}
