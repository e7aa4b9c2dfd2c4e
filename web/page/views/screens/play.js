// The panel of a game being played.

import { askForGame } from "../../actions/dialogs.js";
import { askFirst, request } from "../../actions/page.js";
import { lastOwnMove, rematch, resign, reviewGame, takeBack } from "../../actions/play.js";
import { hint, offerDraw } from "../../effects/requests.js";
import { answerTo, hintKey, isRunning, legalMoves, liveEnding, liveTurn } from "../../model/select.js";
import { endOf } from "../../model/tree.js";
import { endingText, tagsWithPlayers } from "../../texts/phrases.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { toolbar } from "../controls.js";
import { moveList, stepButtons } from "../moves.js";
import { status } from "../status.js";
import { lessonButton } from "./lesson.js";

/** @import { Page } from "../controls.js" */

/** @param {Page} page */
function headline({ state, t }) {
  const [{ study, cursor }, ending] = [state.work.play, liveEnding(state)];
  const engine = study.match?.engine;
  if (ending) return endingText(t, ending, engine ? study.bottom : undefined);
  if (cursor !== endOf(study.nodes)) return t.play.lookingBack;
  return engine && liveTurn(state) === engine.color && isRunning(state) ? t.play.thinking : undefined;
}

/** @param {Page} page */
function cue({ state, t }) {
  if (liveEnding(state)) return "";
  const { match } = state.work.play.study;
  if (!isRunning(state) && (match?.clock ?? match?.engine)) return t.play.elsewhere;
  if (offerDraw.name in state.requests) return t.play.offered;
  const move = answerTo(state, "hint", hintKey(state));
  return move && t.play.tryMove(move);
}

/** @param {Page} page */
function commands({ state, act, t: { play: t } }) {
  const { play, turn } = state.work;
  const { study } = play;
  const [isOn, ending] = [Boolean(liveTurn(state)), liveEnding(state)];
  const mayTakeBack = Boolean(turn.to ?? study.match?.ending ?? lastOwnMove(state));
  const draw = study.match?.engine ? t.offerDraw : t.agreeDraw;
  const drawText = study.match?.engine ? t.offerDrawText : t.agreeDrawText;
  const offer = () =>
    act(askFirst, { title: t.drawTitle, text: drawText, label: draw }, (next) => request(next, offerDraw));
  const giveUp = () => act(askFirst, { title: t.resignTitle, text: t.resignText, label: t.resign }, resign);
  const review = () => act(reviewGame, tagsWithPlayers(state, study));
  return [
    toolbar([
      {
        id: "hint",
        icon: "hint",
        label: t.hint,
        isEnabled: legalMoves(state).length > 0,
        run: () => act(request, hint),
      },
      { id: "take-back", icon: "back", label: t.takeBack, isEnabled: mayTakeBack, run: () => act(takeBack) },
      { id: "offer-draw", icon: "draw", label: draw, isEnabled: isOn, run: offer },
      { id: "resign", icon: "flag", label: t.resign, isEnabled: isOn, run: giveUp },
    ]),
    toolbar([
      { id: "rematch", icon: "again", label: t.rematch, isEnabled: Boolean(ending), run: () => act(rematch) },
      {
        id: "new-game",
        icon: "plus",
        label: t.newGame,
        run: () => act(askForGame, "play", study.rules, null),
      },
      { id: "analyse-game", icon: "graph", label: t.review, isEnabled: study.nodes.length > 1, run: review },
    ]),
  ];
}

/**
 * For someone who has done nothing here yet.
 * @param {Page} page
 */
const invitation = (page) =>
  page.state.library.documents.size > 0
    ? nothing
    : html`<p id="invitation">${page.t.lesson.invitation} ${lessonButton(page, "first-lesson")}</p>`;

/** @param {Page} page */
export function playPanel(page) {
  const { play } = page.state.work;
  return [
    status(page, { headline: headline(page), cue: cue(page) }),
    commands(page),
    stepButtons(page, play),
    moveList(page, play, invitation(page)),
  ];
}
