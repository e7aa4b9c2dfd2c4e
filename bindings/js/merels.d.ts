/** Nine men's morris and its variants: the rules, game records and an engine. */

export type Color = "white" | "black";
export type Variant =
  | "nine"
  | "noflying"
  | "twelve"
  | "lasker"
  | "six"
  | "three"
  | "five"
  | "eleven"
  | "achi"
  | "nineholes"
  | "dooz"
  | "russian"
  | "chamgonu"
  | "zhiqi"
  | "chengsanqi"
  | "dasanqi"
  | "mulmulan"
  | "nerenchi"
  | "elfilja"
  | "shax";
export type Result = "1-0" | "0-1" | "1/2-1/2";

/** The result under perfect play, for the side that moves. */
export type Value = "win" | "draw" | "loss";

/** A point's name, such as `d6`. */
export type Point = string;

/**
 * A whole turn: `d6` places a man, `a1-a4` moves one, and `a1-a4xb4` also takes one. Under some local
 * rules `xb4` only removes a man, and `pass` does nothing.
 */
export type Move = string;

/** `default` is as the variant has it. */
export type Switch = "default" | "on" | "off";

/** The variant and the rule options. */
export interface Rules {
  variant: Variant;
  /** Whether three men fly; by default as the variant has it. */
  flying: Switch;
  /** Whether each mill that a move closes takes a man. */
  capturePerMill: boolean;
  /** What a full board is for the side to move. */
  fullBoard: "draw" | "loss" | "one-removes" | "both-remove";
  /** The occurrences of a position that draw; 0 for never. */
  repetitions: number;
  /** The plies without a placement or capture that draw; 0 for never. */
  noProgressPlies: number;
  /** Whether a man that left a mill and closed another may go straight back to close the first. */
  millReturn: "allowed" | "forbidden" | "if-broken";
  /** The plies without a placement or capture that draw once a side has three men; 0 for never. */
  endgamePlies: number;
  /** When a man in a mill may be taken; `last` is when all are in mills. */
  takeFromMills: "last" | "never" | "always";
  /** A federation's rules, for the options that are not given. */
  ruleSet: "none" | "gar" | "wmd";
  /** The board, by the name of a variant that has it. */
  boardShape: "default" | "nine" | "twelve" | "six" | "three" | "nineholes";
  /** The men that each side starts with, from 3 to 12. */
  men: "default" | number;
  /** Whether a side with men in hand may move instead. */
  moveWhilePlacing: Switch;
  /** What a mill earns that a placement closes. */
  placingMill: "default" | "take" | "mark" | "hand" | "count" | "first";
  /** Whether Black acts first once all men are placed. */
  blackMovesFirst: Switch;
  /** Whether a mill takes a man only the first time. */
  millsCountOnce: Switch;
  /** Whether a man that arrives between two enemies in a line takes them. */
  intervention: Switch;
  /** What becomes of a side that cannot move. */
  blocked: "default" | "loses" | "freed";
}

export interface BoardOptions extends Partial<Rules> {
  /** The first position; by default the empty board. */
  fen?: string | null;
  /** Moves to play from there. */
  moves?: readonly Move[];
}

export interface Outcome {
  /** `null` for a draw. */
  winner: Color | null;
  ending: "two_men" | "blocked" | "line" | "full_board" | "repetition" | "no_progress";
  result: Result;
  /** Such as "White wins: Black has no move". */
  text: string;
}

/** What a board looks like. A point's letter is its column, and its digit its row from the bottom. */
export interface Layout {
  points: Point[];
  /** The pairs of adjacent points. */
  edges: [Point, Point][];
  /** The points on which three men make a mill. */
  lines: [Point, Point, Point][];
}

export interface DiagramOptions {
  /** Legal moves to point out. */
  arrows?: readonly Move[];
  /** The text under the board, in place of whose turn it is. */
  caption?: string;
  /** In pixels; by default 480. */
  width?: number;
}

/** A game under one set of rules: a position with its past. A method that throws changes nothing. */
export class Board {
  constructor(options?: BoardOptions);
  /** The board after a record's main line. */
  static fromRecord(record: RecordInput): Board;

  get rules(): Rules;
  get layout(): Layout;
  get turn(): Color;
  /** The points on which each side has a man. */
  get men(): Record<Color, Point[]>;
  /** The men that each side has yet to place. */
  get hands(): Record<Color, number>;
  /** The points that nobody may enter until all men are placed. */
  get marks(): Point[];
  /** The points that have been in each side's mills, where each counts once. */
  get spent(): Record<Color, Point[]>;
  /** The men that each side has yet to remove, each in a turn of its own. */
  get removalsOwed(): Record<Color, number>;
  /** The moves played so far. */
  get moves(): Move[];
  /** The moves that the position allows. A draw by repetition or without progress leaves them. */
  get legalMoves(): Move[];

  /** Plays a move, and returns it as the protocol writes it. Throws if it is not legal. */
  push(move: Move): Move;
  /** Takes back the last move, if there is one, and returns it. */
  pop(): Move | undefined;
  fen(): string;
  /** `null` while the game goes on. */
  outcome(): Outcome | null;
  /** Counts the move sequences of `depth` plies, at most 64. The draw rules play no part. */
  perft(depth: number): number;
  copy(): Board;
  /** A picture of the position. */
  svg(options?: DiagramOptions): string;
  toRecord(): GameRecord;
  /** Gives the board's memory back now, without waiting for the garbage collector. It is then of no use. */
  free(): void;
}

/** A game with what was said about it. It is plain data, to be changed at will. */
export interface GameRecord {
  rules: Rules;
  /** The first position; `null` for the empty board. */
  fen: string | null;
  /** All tags but those that follow from the other fields. */
  tags: Record<string, string>;
  /** `null` if the game is unfinished. */
  result: Result | null;
  /** The author's comment before the first move. */
  intro: string;
  moves: Step[];
  /** What a review says of the last position. */
  outlook?: string;
}

/** A move of a record. All but its `review` is the author's. */
export interface Step {
  move: Move;
  /** A comment before the move. */
  intro?: string;
  /** PGN's numeric annotation glyphs: 2 is `?`. */
  glyphs: number[];
  comment: string;
  /** Lines that might have been played instead of this move. */
  variations: Step[][];
  review?: Review;
}

/** What a review adds to a move. The next one replaces it whole. */
export interface Review {
  /** None, or one of 6 for `?!`, 2 for `?` and 4 for `??`. */
  glyphs: number[];
  /** White's score after the move, as `[%eval 0.12]`, and then any sentences. */
  comment: string;
  /** The better line, the refutation, which begins with the move played, and any further lines. */
  variations: Step[][];
}

/** A {@link GameRecord} from which any field may be left out. */
export interface RecordInput extends Partial<Omit<GameRecord, "rules" | "moves">> {
  rules?: Partial<Rules>;
  moves?: readonly StepInput[];
}

export interface StepInput extends Partial<Omit<Step, "variations">> {
  move: Move;
  variations?: readonly (readonly StepInput[])[];
}

export interface ReadOptions {
  /** The rules of a record whose tags name no others. */
  rules?: Partial<Rules>;
  /** Takes each line of moves without tags for a game, as in a list of openings. */
  gamePerLine?: boolean;
  /** Gets the error of each record that cannot be read. Without it, the first is thrown. */
  onError?: (error: Error) => void;
}

/**
 * Reads PGN, lists of moves and positions, in any mix. Bytes are UTF-8, Latin-1, or UTF-16 with a
 * byte-order mark. Each warning and error begins with its line's number.
 */
export function readRecords(
  input: string | Uint8Array | ArrayBuffer,
  options?: ReadOptions,
): { records: GameRecord[]; warnings: string[] };

/** Writes PGN. Throws if a move is not legal, in a variation too. */
export function writeRecord(record: RecordInput, options?: { notation?: "algebraic" | "playok" }): string;

/** The mover's advantage: a man is about 100 `cp`. `mate` counts the winner's moves, and is negative for a loss. */
export type Score = { cp: number; mate?: undefined } | { mate: number; cp?: undefined };

/** A move with the play that is expected after it. */
export interface Line {
  /** Its place among the `multipv` lines, from 1. */
  rank: number;
  /** In plies. */
  depth: number;
  /** The longest path that the search has followed. */
  seldepth: number;
  score: Score;
  pv: Move[];
  /** The positions entered so far. */
  nodes: number;
  /** The milliseconds spent so far. */
  time: number;
  /** The nodes of one second. */
  nps: number;
}

export interface SearchResult {
  /** `null` if the game is over. */
  move: Move | null;
  /** The reply that is expected. */
  ponder: Move | null;
  /** That of `move`. It is `null`, with a `depth` of 0 and no `lines`, if the first iteration did not end. */
  score: Score | null;
  depth: number;
  pv: Move[];
  /** Best first. */
  lines: Line[];
  nodes: number;
  /** In milliseconds. */
  time: number;
}

/** The engine's view of a move that was played. Scores are the mover's. */
export interface ReviewedMove {
  /** From 1. */
  ply: number;
  /** The position before the move. */
  fen: string;
  played: Move;
  playedScore: Score | null;
  /** The best move. */
  move: Move | null;
  score: Score | null;
  pv: Move[];
  depth: number;
  nodes: number;
  /** What the position is proven to be worth; `null` where no table reaches. */
  value: Value | null;
  /** The same after the move played. */
  playedValue: Value | null;
  /** If `value` is a draw by the draw rules alone: what it would be without them. */
  spoiled: Value | null;
  playedSpoiled: Value | null;
  /** `null` for a good move. */
  judgement: "inaccuracy" | "mistake" | "blunder" | null;
  /** Such as "Blunder. d6 was best." */
  remark: string | null;
}

/** The first limit that is reached ends a search. */
export interface Limits {
  /** In plies. */
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  movetime?: number;
  /** The number of best moves to find; by default 1. */
  multipv?: number;
  /** Abandons the request, whose promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Limits {
  /** The mover's clock in milliseconds, from which the engine budgets its time. */
  clock?: { remaining: number; increment?: number; movesToGo?: number };
  /** Look for a win in this many moves. */
  mate?: number;
  /** Choose among these moves. */
  searchmoves?: readonly Move[];
  /** Gets each line as it is found. */
  onLine?: (line: Line) => void;
}

export interface ReviewOptions extends Limits {
  /** Gets each move as it is judged. */
  onMove?: (move: ReviewedMove) => void;
}

export interface EngineOptions {
  /** The megabytes of the hash; by default 16. */
  hash?: number;
  /** From 0, a beginner, to 20, the default. */
  skill?: number;
  /** Decides the mistakes of a skill below 20. Any but 0 also varies the moves of the opening book. */
  seed?: number;
  /** Whether the built-in opening book is used, as it is at first. */
  ownBook?: boolean;
  evaluation?: "default" | "handwritten";
  /** The milliseconds that each move is assumed to lose on its way to the clock; by default 10. */
  moveOverhead?: number;
  /**
   * A pack from `merels tables pack`, for exact values and perfect play: its path in Node, a `File` or
   * a `Blob` in a browser, or its bytes in either. `null` takes it away.
   */
  tables?: string | Blob | Uint8Array | ArrayBuffer | null;
}

/**
 * The engine, on a thread of its own. It answers requests one after another, each for the board as
 * it stood at the call. An idle engine does not keep Node running.
 */
export class Engine {
  /** If an option is refused, so is every request, with that error. */
  constructor(options?: EngineOptions);

  /** Sets options, in order, up to the first that is refused. */
  configure(options: EngineOptions): Promise<void>;
  /** Forgets earlier searches. */
  newGame(): Promise<void>;
  /** Finds a move. It needs a limit. */
  play(board: Board, options: SearchOptions): Promise<SearchResult>;
  /** As {@link play}, but without a limit it goes on until it is stopped or can go no deeper. */
  analyse(board: Board, options?: SearchOptions): Promise<SearchResult>;
  /** Judges each move of a game. The limits are for each position; without any, a move in doubt gets more nodes. */
  review(game: Board | RecordInput, options?: ReviewOptions): Promise<ReviewedMove[]>;
  /** As {@link review}, but gives a copy of the record in which each move has its `review`. */
  annotate(game: Board | RecordInput, options?: ReviewOptions): Promise<GameRecord>;
  /** Ends all requests made so far. Each answers with what it has found. */
  stop(): void;
  /** Ends the thread at once, and rejects open and later requests. An engine that is dropped ends some time later. */
  close(): void;
}
