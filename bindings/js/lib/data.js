// The core's replies under this package's names.

/** @import * as api from "merels" */

/** @param {string} key */
const camelCase = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(rules: Record<string, string>) => any} */
export const rulesOf = (rules) =>
  Object.fromEntries(
    Object.entries(rules).map(([key, text]) => [
      camelCase(key),
      /^(true|false|\d+)$/.test(text) ? JSON.parse(text) : text,
    ]),
  );

/** @type {(record: any) => api.GameRecord} */
export const recordOf = ({ rules, start, tags, steps, ...rest }) => ({
  rules: rulesOf(rules),
  fen: start,
  tags: Object.fromEntries(tags),
  ...rest,
  moves: steps,
});

/** @type {(outcome: any) => api.Outcome} */
export const outcomeOf = ({ winner, reason, result, text }) => ({ winner, ending: reason, result, text });

/** @type {(fields: any) => api.ReviewedMove} */
export const reviewedMoveOf = (fields) => ({
  ply: fields.ply,
  fen: fields.fen,
  played: fields.played,
  playedScore: fields.played_score ?? null,
  move: fields.bestmove,
  score: fields.score,
  pv: fields.pv,
  depth: fields.depth,
  nodes: fields.nodes,
  value: fields.value ?? null,
  playedValue: fields.played_value ?? null,
  spoiled: fields.spoiled ?? null,
  playedSpoiled: fields.played_spoiled ?? null,
  judgement: fields.judgement ?? null,
  remark: fields.remark ?? null,
});
