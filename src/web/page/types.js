// The shapes that the server and the page exchange. Types only: no browser loads this file.

/** @typedef {"white" | "black"} Color */
/** @typedef {"win" | "draw" | "loss"} Value What tables prove for the side that moves. */
/** @typedef {{cp: number} | {mate: number}} Score */
/** @typedef {Record<string, string>} Rules `variant` and the rule options, by their keys. */
/** @typedef {{rules: Rules, start: string | null, moves: string[]}} Game */
/** @typedef {{from: string | null, to: string, captures: string[], text: string}} Move */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {number} men
 * @property {string[]} points In the order of a position's text.
 * @property {[string, string][]} edges
 */

/**
 * @typedef {object} RuleOption
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {string} default
 * @property {{name: string, label: string, presets: Rules}[]} choices None if it takes a number.
 * @property {number | null} max The largest number that it takes.
 */

/**
 * @typedef {object} Setup
 * @property {RuleOption[]} options
 * @property {Variant[]} variants
 * @property {Rules} rules What the server was started with.
 * @property {{min: number, max: number}} skill
 * @property {boolean} tables
 */

/**
 * @typedef {object} View A position, and all that the rules say about it.
 * @property {string} fen
 * @property {Color} turn
 * @property {number} number
 * @property {Record<string, Color>} men
 * @property {Record<Color, number>} hands
 * @property {string[][]} mills
 * @property {string[]} moves
 * @property {string | null} last
 * @property {Ending | null} ending
 */

/** @typedef {{winner: Color | null, text: string}} Ending */
/** @typedef {{rank: number, depth: number, score: Score, pv: string[], nps: number}} Line */
/** @typedef {{move: string, value: Value}} MoveValue */
/** @typedef {{line?: Line, bestmove?: string | null}} SearchEvent */

/**
 * @typedef {object} Finding One position of a reviewed game.
 * @property {number} ply
 * @property {string | null} bestmove
 * @property {Score | null} score
 * @property {string[]} pv
 * @property {Score} [played_score]
 * @property {"inaccuracy" | "mistake" | "blunder"} [judgement]
 * @property {string} [remark]
 */

/**
 * @typedef {object} Step A move of a record.
 * @property {string} move
 * @property {number[]} glyphs
 * @property {string} comment
 * @property {Step[][]} variations What might have been played instead.
 * @property {Review} [review] Kept by the page alone.
 */

/**
 * @typedef {object} Review What a review found about a move.
 * @property {Score | null} score White's, after the move.
 * @property {Finding["judgement"]} judgement
 * @property {string} remark
 */

/**
 * @typedef {object} GameRecord
 * @property {Rules} rules
 * @property {string | null} start
 * @property {[string, string][]} tags
 * @property {string | null} result
 * @property {string} intro
 * @property {Step[]} steps
 */

export {};
