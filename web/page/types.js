// The shapes that the page and the core exchange. Types only: no browser loads this file.

/** @typedef {"white" | "black"} Color */
/** @typedef {"win" | "draw" | "loss"} Value What is proven for the side that moves. */
/** @typedef {{cp: number} | {mate: number}} Score */
/** @typedef {Record<string, string>} Rules `variant` and the rule options, by their keys. */
/** @typedef {{rules: Rules, start: string | null, moves: string[]}} Game */
/** @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {"classic" | "small" | "local"} family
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

/** @typedef {{skill: number, movetime: number}} Level */

/**
 * @typedef {object} Setup
 * @property {RuleOption[]} options
 * @property {Variant[]} variants
 * @property {Rules} rules Of the first game.
 * @property {{min: number, max: number}} skill
 * @property {Level[]} levels The weakest first.
 * @property {boolean} tables
 */

/**
 * A sentence of the rules in force.
 * @typedef {{kind: "turn", men: number, moves_while_placing: boolean}
 *   | {kind: "capture", per_mill: boolean, take_from_mills: "last" | "never" | "always"}
 *   | {kind: "placing_mill", earns: "mark" | "hand" | "count" | "first"}
 *   | {kind: "mills_count_once"} | {kind: "intervention"} | {kind: "black_moves_first"} | {kind: "freed"}
 *   | {kind: "line_wins", by_blocking: boolean} | {kind: "win", by_blocking: boolean}
 *   | {kind: "mill_return", unless_broken: boolean} | {kind: "flying"} | {kind: "no_flying"}
 *   | {kind: "full_board", rule: "draw" | "loss" | "one-removes" | "both-remove"}
 *   | {kind: "repetitions", times: number}
 *   | {kind: "no_progress", plies: number}
 *   | {kind: "endgame", plies: number}} Clause
 */

/** @typedef {"two_men" | "blocked" | "line" | "repetition" | "no_progress" | "full_board"} Reason */
/** @typedef {"wait" | "blocked" | "remove" | "remove_own" | "free"} Duty What the mover must do. */
/** @typedef {{kind: "repetition"} | {kind: "counter", plies: number}} NearDraw */

/**
 * @typedef {object} View A position, and all that the rules say about it.
 * @property {string} fen
 * @property {string} tagged_fen The position with its rules.
 * @property {Color} turn
 * @property {number} number
 * @property {Record<string, Color>} men
 * @property {Record<Color, number>} hands
 * @property {string[]} marks
 * @property {Record<Color, string[]>} spent
 * @property {Record<Color, number>} removals Those that each side owes.
 * @property {Duty | null} duty
 * @property {string[]} gaps Where the mover would take men by stepping between them.
 * @property {string} ledger What the position's text has to say of local rules, after its counters.
 * @property {string[][]} mills
 * @property {string[]} moves
 * @property {string | null} banned The step that the mover may not make now.
 * @property {string | null} last
 * @property {Color[]} flying
 * @property {NearDraw[]} near_draws
 * @property {{winner: Color | null, reason: Reason, text: string} | null} ending
 */

/** @typedef {{rank: number, depth: number, score: Score, pv: string[], nps: number}} Line */
/** @typedef {{line?: Line, bestmove?: string | null}} SearchEvent */

/**
 * @typedef {object} MoveValue
 * @property {string} move
 * @property {Value} value
 * @property {number | null} plies
 * @property {"end" | "progress"} [until] What the plies count to.
 * @property {"win" | "loss"} [spoiled] What it would be but for the draw rules.
 */

/**
 * @typedef {object} Branch A move in the explorer.
 * @property {string} move
 * @property {Value | null} value
 * @property {number} replies
 * @property {number | null} losing_replies
 * @property {number} played In so many of the user's games.
 */

/**
 * @template K
 * @typedef {K extends string ? {kind: K} : never} Kinds
 */

/**
 * What goes wrong after a mistake. `ply` counts within the refutation, from 1.
 * @typedef {Kinds<"mill" | "intervention" | "double_threat" | "double_mill" | "lost_point" | "threat" | "blocked">
 *       & {ply: number, move: string}
 *   | Kinds<"missed_mill" | "missed_double_threat" | "missed_threat" | "wrong_man" | "hasty_mill"> & {move: string}
 *   | Kinds<"no_room" | "gives_room"> & {ply: number, slides: number, best_slides: number}
 *   | {kind: "shut_in", ply: number, points: string[]}
 *   | {kind: "out_of_moves", ply: number, moves: number}
 *   | {kind: "unblocks", point: string}
 *   | {kind: "frees", points: string[]}
 *   | {kind: "loss", ply: number, reason: Reason}
 *   | {kind: "forced_loss", moves: number}
 *   | {kind: "repetition"} | {kind: "counter"}} Motif
 */

/**
 * @typedef {object} Finding One move of a reviewed game.
 * @property {number} ply
 * @property {string[]} pv
 * @property {Score} [played_score]
 * @property {Value} [value]
 * @property {Value} [played_value]
 * @property {Value} [expected] The value, or else the likeliest.
 * @property {Value} [played_expected]
 * @property {Judgement} [judgement]
 * @property {string[]} [refutation]
 * @property {Motif[]} [motifs]
 */

/**
 * @typedef {object} Step A move of a record. All but its review is the author's.
 * @property {string} move
 * @property {string} [intro] A comment before the move.
 * @property {number[]} [glyphs]
 * @property {string} [comment]
 * @property {Step[][]} [variations] What might have been played instead.
 * @property {StepReview} [review]
 */

/** @typedef {Pick<Step, "glyphs" | "comment" | "variations">} StepReview Its comment begins with `[%eval ...]`. */
/** @typedef {{text: string} | {base64: string}} Source A text, or the bytes of a file. */

/**
 * @typedef {object} GameRecord
 * @property {Rules} rules
 * @property {string | null} start
 * @property {[string, string][]} tags
 * @property {string | null} result
 * @property {string} intro
 * @property {string} [outlook] A review's words on the last position.
 * @property {Step[]} steps
 */

/**
 * @typedef {object} ListedGame
 * @property {number} line
 * @property {number} setup Its place among the collection's.
 * @property {string} white
 * @property {string} black
 * @property {string} event
 * @property {string} date
 * @property {string | null} result
 * @property {number} plies
 * @property {string[]} opening The same for games that mirror each other.
 * @property {string} pgn
 * @property {{value: Value, moves: string[]}} [answer] Of an exam line.
 */

/**
 * @typedef {object} Collection
 * @property {{rules: Rules, start: string | null}[]} setups
 * @property {ListedGame[]} games
 * @property {string[]} errors
 * @property {string[]} warnings
 * @property {number} skipped The records lost to errors.
 */

/** @typedef {"placing" | "moving" | "flying"} Phase */
/** @typedef {"which_man" | "sacrifice" | "double_mill" | "double_threat" | "squeeze" | "block" | "mill" | "quiet"} Theme */
/** @typedef {{phase: Phase, theme: Theme, difficulty: number}} AboutPuzzle */
/** @typedef {AboutPuzzle & {start: string, value: Value, moves: string[], line: string[]}} FoundPuzzle */
/** @typedef {{rating: number, count: number}} Rating */

/**
 * @typedef {"placing" | "mill" | "blocking" | "double_threat" | "sliding" | "opening" | "flying" | "double_mill"
 *   | "two_men" | "trapping"} Topic Of a step of the first lesson.
 */
/** @typedef {{rules: Rules, steps: {topic: Topic, start: string, right: string[]}[]}} FirstLesson */

/** @typedef {{games: number, wins: number, draws: number, losses: number}} Results */
/** @typedef {Record<"positions" | "inaccuracies" | "mistakes" | "blunders" | "errors_per_100", number>} Tally */

/**
 * @typedef {object} ReportFields
 * @property {Results} results
 * @property {{kind: Motif["kind"], count: number}[]} motifs The commonest first.
 * @property {number} wins_let_go
 * @property {number} games_let_go
 * @property {{color: Color, moves: string[], results: Results}[]} openings Likewise.
 * @property {{game: number, start: string, played: string, line: string[]}[]} puzzles
 */
/** @typedef {ReportFields & Record<Phase | "all", Tally>} PlayerReport */

/** @typedef {{rules: Rules, whole: boolean}} PackInfo `whole` if it has every position of its game. */
/** @typedef {PackInfo & {name: string, size: number, stored: number}} PackCard In use once all its bytes are stored. */

/**
 * @typedef {object} PackStore
 * @property {() => Promise<PackCard[] | undefined>} list None if the browser can keep none.
 * @property {(name: string, signal: AbortSignal, onStored: (bytes: number) => void) => Promise<void>} download
 * @property {(file: File, signal: AbortSignal) => Promise<void>} adopt
 * @property {(name: string) => Promise<void>} remove
 */

export {};
