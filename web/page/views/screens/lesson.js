// The panel of the first lesson, and the button that begins it.

import { askForGame } from "../../actions/dialogs.js";
import { request } from "../../actions/page.js";
import { nextPuzzle, tryAgain } from "../../actions/puzzles.js";
import { beginLesson } from "../../effects/coach.js";
import { revealAnswer } from "../../effects/requests.js";
import { puzzleOf } from "../../model/puzzles.js";
import { html } from "../../vendor/lit-html.js";
import { button, toolbar } from "../controls.js";
import { status } from "../status.js";

/** @import { Page } from "../controls.js" */

/** @type {(page: Page, id: string) => unknown} */
export const lessonButton = ({ act, t }, id) =>
  button({ id, label: t.lesson.begin, run: () => act(request, beginLesson) }, "secondary wide");

/** @param {Page} page */
function ending(page) {
  const { state, act, t } = page;
  const play = () => act(askForGame, "play", state.work.puzzles.rules, null);
  return html`${status(page, { headline: t.lesson.done, cue: "" })}
    <div id="explanation" class="padded">
      <p>${t.lesson.advice}</p>
      ${button({ id: "first-game", label: t.lesson.play, run: play }, "primary")}
    </div>`;
}

/** @param {Page} page */
export function lessonPanel(page) {
  const { state, act, t } = page;
  const { list, index, attempt } = state.work.puzzles;
  const topic = puzzleOf(state.work.puzzles)?.topic;
  if (!topic) return ending(page);
  const [{ task, idea, outcome }, isWrong] = [t.lesson.steps[topic], attempt?.verdict === "wrong"];
  const isDone = Boolean(attempt) && !isWrong;
  const headline = attempt?.verdict ? t.puzzles.verdicts[attempt.verdict](attempt.move) : task;
  return html`${status(page, { headline, cue: t.lesson.place(index + 1, list.length) })}
    <div id="explanation" class="padded lesson-text" aria-live="polite">
      <p>${isDone ? outcome : idea}</p>
    </div>
    ${toolbar([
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
        isEnabled: !isDone,
        run: () => act(request, revealAnswer),
      },
      { id: "next-puzzle", icon: "next", label: t.puzzles.next, run: () => act(nextPuzzle) },
    ])}`;
}
