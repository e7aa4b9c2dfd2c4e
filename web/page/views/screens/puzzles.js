// The panel of the puzzles.

import { analyse } from "../../actions/analysis.js";
import { step } from "../../actions/board.js";
import { request } from "../../actions/page.js";
import { nextPuzzle, showSequel, startPuzzles, tryAgain } from "../../actions/puzzles.js";
import { revealAnswer } from "../../effects/requests.js";
import { moverAt } from "../../model/notation.js";
import { puzzleOf, sequelOf } from "../../model/puzzles.js";
import { firstPly, studyOfGame, traineeOf } from "../../model/select.js";
import { consequences } from "../../texts/phrases.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { button, gameSelect, iconButton, toolbar } from "../controls.js";
import { playableLine } from "../moves.js";
import { status } from "../status.js";
import { lessonButton } from "./lesson.js";

/** @import { Attempt, Puzzle } from "../../model/puzzles.js" */
/** @import { Page } from "../controls.js" */

/** The motifs that would give the answer away. */
const TELLTALES = [
  "missed_mill",
  "missed_double_threat",
  "missed_threat",
  "wrong_man",
  "hasty_mill",
  "lost_point",
];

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
  const { hasFailed, isSolved } = page.state.work.puzzles;
  const trainee = traineeOf(page.state);
  const isBack =
    !hasFailed && !isSolved && trainee.failed.some((one) => one.puzzle.game.start === puzzle.game.start);
  return status(page, {
    headline: t.task[puzzle.value ?? "better"](side),
    cue: puzzle.played ? t.played(puzzle.played) : isBack ? t.again : undefined,
  });
}

/** @type {(page: Page, puzzle: Puzzle, attempt: Attempt) => string} */
function reason({ state, t }, { game, value, about }, { verdict, lesson }) {
  if (verdict !== "wrong")
    return about
      ? [t.phases[about.phase], t.themes[about.theme], t.puzzles.difficulty(about.difficulty)].join(" · ")
      : "";
  if (!lesson) return "";
  const motifs = lesson.motifs.filter(({ kind }) => !TELLTALES.includes(kind));
  // Where one move draws, it is proven that the others lose.
  const isLikely = lesson.isLikely && value !== "draw";
  const isMarked = lesson.refutation.length > 0 || lesson.values?.[0] !== lesson.values?.[1];
  return isMarked
    ? consequences(t, { ...lesson, motifs, isLikely }, moverAt(firstPly(state) + game.moves.length))
    : "";
}

/** @type {(page: Page, puzzle: Puzzle, attempt: Attempt) => unknown} */
function explanation(page, puzzle, attempt) {
  const { state, act, t } = page;
  const [moves, shown] = [sequelOf(state.work.puzzles), attempt.step ?? 0];
  const line = playableLine(
    moves,
    firstPly(state) + puzzle.game.moves.length + 1,
    (part) => act(showSequel, part.length),
    shown,
  );
  const stepper = (/** @type {"previous" | "next"} */ id, /** @type {boolean} */ isEnabled) =>
    iconButton({ id, label: t.board.steps[id], isEnabled, repeats: true, run: () => act(step, id) });
  return html`<p>${reason(page, puzzle, attempt)}</p>
    ${
      moves.length === 0
        ? nothing
        : html`<div id="sequel">
            <p class="line">${attempt.verdict === "wrong" ? t.review.punishment : t.puzzles.line} ${line}</p>
            ${stepper("previous", shown > 0)} ${stepper("next", shown < moves.length)}
          </div>`
    }`;
}

/** @type {(page: Page, puzzle: Puzzle | undefined) => unknown} */
function commands({ state, act, t }, puzzle) {
  const { attempt } = state.work.puzzles;
  const isOpen = Boolean(puzzle) && (!attempt || attempt.verdict === "wrong");
  const study = () => {
    if (!puzzle) return;
    const moves = attempt ? [attempt.move, ...sequelOf(state.work.puzzles)] : [];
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
  const { rating } = traineeOf(state);
  const progress = [
    t.puzzles.sources[source],
    source !== "made" && puzzle && t.puzzles.place(index + 1, list.length),
    t.puzzles.solved(solved),
    source === "made" && rating && t.puzzles.rating(rating.rating),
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
        ${button(make, "secondary wide")} ${lessonButton(page, "puzzles-lesson")}
      </div>
    </div>`;
}
