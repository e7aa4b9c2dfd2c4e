// The page's English. Its shape is the type of every other language.

import { coach, counted, motifs } from "./coach.en.js";

/** @import { Clause, Color, Duty, Judgement, MoveValue, Value } from "../types.js" */
/** @import { Move } from "../model/notation.js" */
/** @import { Ending } from "../model/study.js" */
/** @typedef {{[K in Clause["kind"]]: (clause: Extract<Clause, {kind: K}>) => string}} Clauses */
/** @typedef {(text: string) => string} OfText */
/** @typedef {(count: number) => string} OfCount */

/** @type {Record<Ending["reason"], (loser: string) => string>} */
const reasons = {
  two_men: (loser) => `${loser} is down to two men`,
  blocked: (loser) => `${loser} cannot move`,
  line: () => "three in a line",
  repetition: () => "the position has been repeated",
  no_progress: () => "too long without a capture",
  full_board: () => "the board is full",
  resignation: (loser) => `${loser} resigned`,
  agreement: () => "by agreement",
  time: (loser) => `${loser} ran out of time`,
};

export const en = {
  code: "en",
  name: "English",
  colors: { white: "White", black: "Black" },
  values: { win: "Win", draw: "Draw", loss: "Loss" },
  /** One letter for each value, to fit on a point. */
  valueLetters: { win: "W", draw: "D", loss: "L" },
  reasons,

  screens: { play: "Play", analysis: "Analyse", puzzles: "Puzzles", editor: "Editor", library: "Games" },
  page: {
    screens: "Screens",
    undo: "Undo",
    redo: "Redo",
    import: "Import",
    share: "Share",
    menu: "Settings and help",
    cancel: "Cancel",
    close: "Close",
    save: "Save",
    copy: "Copy",
    download: "Download",
    retry: "Try again",
    loading: "Loading…",
    /** @type {OfText} */
    failed: (cause) => `The engine did not answer (${cause}).`,
  },

  board: {
    board: "Board",
    about: "About the game",
    moves: "Moves",
    steps: {
      first: "Start of the game",
      previous: "Previous move",
      next: "Next move",
      last: "End of the game",
    },
    man: { white: "white man", black: "black man" },
    empty: "empty",
    marked: "marked",
    spent: { white: "has been in a white mill", black: "has been in a black mill" },
    inMill: "in a mill",
    selected: "selected",
    source: "can move",
    destination: "legal",
    victim: "can be taken",
    /** @type {OfCount} */
    onBoard: (men) => `${men} on board`,
    /** @type {OfCount} */
    inHand: (men) => `${men} in hand`,
    flies: "flying",
    /** @type {OfCount} */
    owes: (men) => `removes ${men}`,
    pass: "Pass",
    /** @type {Record<Duty, (side: string, other: string) => string>} */
    duties: {
      wait: (side, other) => `${side} passes: ${other} goes again`,
      blocked: (side) => `${side} cannot move, and passes`,
      remove: (side, other) => `${side} to remove one of ${other}'s men`,
      remove_own: (side) => `${side} to remove an own man`,
      free: (side, other) => `${side} to make room for ${other}`,
    },
    /** @type {Record<"place" | "move" | "either", OfText>} */
    turn: {
      place: (side) => `${side} to place`,
      move: (side) => `${side} to move`,
      either: (side) => `${side} to place or move`,
    },
    /** @type {OfText} */
    chooseTarget: (from) => `Choose where ${from} goes`,
    take: { white: "Mill! Take a white man", black: "Mill! Take a black man" },
    takeBeside: "Take the men on both sides",
    /** @type {(winner: string, cause: string) => string} */
    wins: (winner, cause) => `${winner} wins: ${cause}`,
    /** @type {OfText} */
    drawn: (cause) => `Draw: ${cause}`,
    /** @type {OfText} */
    closedMill: (side) => `${side} closed a mill.`,
    /** @type {OfText} */
    mayFly: (side) => `${side} may fly to any empty point.`,
    nearRepetition: "If this position comes again, it is a draw.",
    /** @type {OfCount} */
    nearCounter: (plies) => `A draw in ${counted(plies, "turn")}, unless a man is taken.`,
    /** @type {(side: string, move: Move) => string} */
    spoken(side, { from, to, captures }) {
      if (!to) return captures.length ? `${side} removes ${captures[0]}.` : `${side} passes.`;
      const step = from ? `moves ${from} to ${to}` : `places on ${to}`;
      return `${side} ${step}${captures.length ? ` and takes ${captures.join(" and ")}` : ""}.`;
    },
    position: "Position",
    copyPosition: "Copy the position with its rules",
    move: "Move",
    moveExample: "d6, or a1-a4xb4",
    /** @type {OfText} */
    banned: (step) =>
      `${step} is not allowed now: a man may not go straight back to the mill that he has just left.`,
    notNow: "You cannot move now.",
    rules: "Rules in force",
  },

  play: {
    you: "You",
    /** @type {OfCount} */
    engineName: (level) => `Merels, level ${level}`,
    thinking: "Merels is thinking…",
    lookingBack: "Looking back: go to the last move to play on",
    /** @type {OfText} */
    youWin: (cause) => `You win: ${cause}`,
    /** @type {OfText} */
    youLose: (cause) => `You lose: ${cause}`,
    hint: "Hint",
    /** @type {OfText} */
    tryMove: (move) => `Try ${move}.`,
    takeBack: "Take back",
    offerDraw: "Offer draw",
    agreeDraw: "Agree draw",
    offered: "You have offered a draw.",
    declined: "Merels declines the draw.",
    resign: "Resign",
    resignTitle: "Resign this game?",
    resignText: "The game ends as a loss.",
    drawTitle: "End the game in a draw?",
    offerDrawText: "The game ends if Merels accepts.",
    agreeDrawText: "The game ends with half a point each.",
    elsewhere: "Another tab has this game. Tap to go on here.",
    rematch: "Rematch",
    review: "Review",
    newGame: "New game",
    /** @type {OfText} */
    clockOf: (side) => `${side}'s clock`,
  },

  setup: {
    fromPosition: "Play from this position",
    newAnalysis: "New analysis",
    start: "Start",
    game: "Game",
    families: {
      classic: "The classic games",
      small: "Short games on small boards",
      local: "From around the world",
    },
    opponent: "Opponent",
    opponents: { engine: "Merels", person: "A person at this board" },
    level: "Level",
    beginner: "for beginners",
    fullStrength: "full strength",
    color: "Your colour",
    alternate: "Alternate",
    movetime: "Time a move",
    clock: "Clock",
    noClock: "None",
    /** @type {(minutes: string, seconds: string) => string} */
    timeControl: (minutes, seconds) => `${minutes} min + ${seconds} s`,
    options: "Rule options",
    optionsHelp: "0 means never. A ply is one side's turn, and is idle if it neither places nor takes a man.",
    /** @type {OfText} */
    changed: (options) => `Changed: ${options}.`,
    reset: "Usual rules",
  },

  /**
   * For variants, rule sets, options (`key`) and their choices (`key.choice`, or `.choice` for all).
   * @type {Record<string, string | undefined>}
   */
  ruleWords: {
    gar: "Morabaraba (Generally Accepted Rules)",
    wmd: "German tournament rules (WMD)",
    achi: "Achi (Ghana)",
    dooz: "Dooz (Iran)",
    chamgonu: "Cham Gonu (Korea)",
    zhiqi: "Zhi Qi (China)",
    chengsanqi: "Cheng San Qi (China)",
    dasanqi: "Da San Qi (China)",
    mulmulan: "Mul-Mulan (Indonesia)",
    nerenchi: "Nerenchi (Sri Lanka)",
    elfilja: "El Filja (North Africa)",
    shax: "Shax (Somalia)",
  },

  /** @type {Map<string, string>} For the tags of a record whose own names will not do. */
  tags: new Map([["TerminationDetails", "Ending"]]),

  /** @type {Clauses} */
  clauses: {
    turn: ({ men, moves_while_placing }) =>
      `Each side has ${men} men. ` +
      (moves_while_placing
        ? "On your turn, place one on an empty point or slide one along a line to the next point."
        : "Take turns to place them on empty points; then slide one along a line to the next point."),
    line_wins: ({ by_blocking }) =>
      `You win with three men in a line${by_blocking ? ", or when your opponent cannot move" : ""}.`,
    capture: ({ per_mill, take_from_mills }) =>
      `Three men in a line are a mill. ${per_mill ? "For each mill that you close" : "When you close a mill"}, ` +
      {
        last: "take an enemy man: from a mill only if all are in mills.",
        never: "take an enemy man, but never one from a mill.",
        always: "take an enemy man, even one from a mill.",
      }[take_from_mills],
    placing_mill: ({ earns }) =>
      ({
        mark: "A man taken while placing leaves a mark. Nobody may enter that point until all men are placed.",
        hand: "A mill that you close by placing takes a man from your opponent's hand instead, if that has one.",
        count:
          "Mills take nothing while men are placed. Then they are counted: each side removes as many enemy men as the fewer mills, but at least one, and the side with more mills one more. If nobody has a mill, each removes an own man.",
        first:
          "Mills take nothing while men are placed. Then each side removes an enemy man. Whoever closed the first mill, or else Black, removes first and slides first.",
      })[earns],
    mills_count_once: () =>
      "Each mill counts once: a line takes no man if all three of its points have been in mills of yours. A dot shows those points.",
    intervention: () => "A man that arrives between two enemies in a line takes both, in place of any mill.",
    black_moves_first: () => "Once all men are placed, Black goes first.",
    freed: () => "If your opponent cannot move, you must make room with your next move, which takes nothing.",
    mill_return: ({ unless_broken }) =>
      "A man that left a mill and closed another may not go straight back on your next turn to close a mill" +
      (unless_broken ? ", unless the new mill has been broken." : "."),
    win: ({ by_blocking }) =>
      `You win when your opponent has two men left${by_blocking ? ", or cannot move" : ""}.`,
    full_board: ({ rule }) =>
      ({
        draw: "A full board is a draw.",
        loss: "If the last man fills the board, the side that did not place it loses.",
        "one-removes": "On a full board the side to move removes an enemy man, and the other side slides.",
        "both-remove": "On a full board each side in turn removes an enemy man.",
      })[rule],
    flying: () => "With only three men you may fly: move a man to any empty point.",
    no_flying: () => "Nobody may fly, not even with three men.",
    repetitions: ({ times }) => `It is a draw when a position stands ${counted(times, "time")}.`,
    no_progress: ({ plies }) =>
      `It is a draw after ${counted(plies, "turn")} in all with no placement or capture.`,
    endgame: ({ plies }) =>
      `Once a side has three men, ${counted(plies, "such turn")} are enough for a draw.`,
  },

  analysis: {
    engine: "Engine",
    advantage: "White's advantage",
    lines: "Best lines",
    off: "Switched off",
    over: "Game over",
    searching: "Searching…",
    proven: "Proven by the tables",
    /** @type {(depth: number, speed: string) => string} */
    progress: (depth, speed) => `Depth ${depth} · ${speed} nodes/s`,
    values: "What the tables prove of each move, the best first",
    /** @type {(value: MoveValue) => string} */
    distance: ({ plies, until, spoiled }) => {
      if (spoiled) return "by the draw rules";
      if (plies === null) return "";
      return `${counted(plies, "ply", "plies")} to ${until === "progress" ? "progress" : "the end"}`;
    },
    new: "New",
    edit: "Edit",
    playOn: "Play on",
    notes: "Notes",
    promote: "Promote",
    delete: "Delete",
    /** @type {OfText} */
    deleted: (move) => `Deleted from ${move} on.`,
    copied: "The game stays as it was played, under Games. This is a copy, without its players and result.",
    /** @type {OfText} */
    copyOf: (name) => `${name} (copy)`,
    comment: "Comment on this move",
  },

  review: {
    start: "Review the game",
    running: "Review",
    graph: "White's advantage over the game",
    judgements: { inaccuracy: "Inaccuracy", mistake: "Mistake", blunder: "Blunder" },
    /** @type {Record<Judgement, OfCount>} */
    tally: {
      inaccuracy: (count) => counted(count, "inaccuracy", "inaccuracies"),
      mistake: (count) => counted(count, "mistake"),
      blunder: (count) => counted(count, "blunder"),
    },
    retry: "Retry these",
    /** @type {(before: Value, after: Value, isLikely?: boolean) => string} */
    turned: (before, after, isLikely) =>
      `This ${isLikely ? "probably " : ""}turned a ${before} into a ${after}.`,
    /** @type {(value: Value, isLikely?: boolean) => string} */
    harder: (value, isLikely) =>
      `This ${isLikely ? "probably " : ""}keeps the ${value}, but makes it harder to hold.`,
    punishment: "Punished by",
    better: "Better was",
    /** @type {OfText} */
    wasBest: (move) => `${move} was best.`,
  },

  motifs: motifs(reasons),
  ...coach,

  puzzles: {
    sources: {
      made: "New puzzles",
      file: "Puzzles from a file",
      mistakes: "Retry the mistakes",
      lesson: "The first lesson",
    },
    making: "Looking for a puzzle…",
    noneFound: "No puzzle was found for this game.",
    /** @type {Record<Value | "better", OfText>} */
    task: {
      win: (side) => `${side} to play and win`,
      draw: (side) => `${side} to play and hold the draw`,
      loss: (side) => `${side} to play the best defence`,
      better: (side) => `Find a better move for ${side}`,
    },
    /** @type {OfText} */
    played: (move) => `${move} was played in the game.`,
    judging: "Let me see…",
    /** @type {Record<"right" | "wrong" | "shown", OfText>} */
    verdicts: {
      right: (move) => `Right: ${move}`,
      wrong: (move) => `${move} is not it`,
      shown: (move) => `The answer is ${move}`,
    },
    line: "It goes on",
    done: "That was the last one",
    /** @type {(place: number, count: number) => string} */
    place: (place, count) => `Puzzle ${place} of ${count}`,
    /** @type {OfCount} */
    solved: (count) => `${count} solved at the first try`,
    /** @type {OfCount} */
    rating: (rating) => `Your rating: ${rating}`,
    /** @type {OfCount} */
    difficulty: (difficulty) => `Difficulty ${difficulty}`,
    again: "You missed this one before.",
    tryAgain: "Try again",
    answer: "Answer",
    next: "Next",
    make: "Make new puzzles",
  },

  editor: {
    tool: "A click on a point gives",
    tools: { white: "White man", black: "Black man", empty: "Empty" },
    /** @type {Record<Color, string>} */
    hands: { white: "White's hand", black: "Black's hand" },
    turn: "To move",
    start: "Start position",
    clear: "Clear all",
    play: "Play from here",
    kept: "The last position is kept under Games.",
    /** @type {OfText} */
    problem: (cause) => `This cannot stand: ${cause}`,
  },

  library: {
    saved: "Saved games and studies",
    help: "All that you play, analyse or set up is saved here, in this browser.",
    nothing: "Nothing yet.",
    kinds: { game: "Game", study: "Study", draft: "Position", puzzles: "Puzzles", collection: "Collection" },
    /** @type {OfCount} */
    plies: (count) => counted(count, "ply", "plies"),
    /** @type {OfCount} */
    games: (count) => counted(count, "game"),
    /** @type {OfText} */
    delete: (title) => `Delete ${title}`,
    /** @type {OfText} */
    deleted: (title) => `“${title}” is in the bin.`,
    /** @type {OfCount} */
    puzzles: (count) => counted(count, "puzzle"),
    rename: "Give it a name",
    /** @type {OfText} */
    renameOne: (title) => `Rename ${title}`,
    name: "Name",
    backup: "Download a backup",
    restore: "Restore a backup",
    downloadAll: "All games as PGN",
    bin: "Deleted and undone",
    binHelp: "All that was deleted, taken back or undone. Open one to bring it back to the list.",
    earlier: "earlier version",
    emptyBin: "Remove these for good",
    forGoodTitle: "Remove for good?",
    forGoodText: "This cannot be undone.",
    /** @type {OfText} */
    noRoom: (title) => `Storage is full, so “${title}” does not go to the bin. This cannot be undone.`,
    forGood: "Remove",
    back: "Saved games",
    collectionGone: "The browser no longer has this collection. Please import its file again.",
    openings: "Openings",
    openingsHelp: "Mirror images count as one opening.",
    stepBack: "Back",
    players: "Players",
    player: "Player",
    allPlayers: "All players",
    columns: { move: "Move", games: "Games", wins: "Won", draws: "Drawn", losses: "Lost", points: "Points" },
    results: "White, draw, Black",
    more: "Show more",
    /** @type {OfCount} */
    skipped: (count) => `${counted(count, "record")} could not be read`,
    warnings: "Warnings",
  },

  exchange: {
    importTitle: "Import games, a position or puzzles",
    text: "PGN, a move list, a position, a link or exam lines",
    readAs: "Where the text names no rules, read it as",
    file: "Or open a file",
    open: "Open",
    nothingFound: "There is no position and no game in this text.",
    /** @type {OfText} */
    refused: (cause) => `Not opened: ${cause}`,
    /** @type {OfText} */
    leftOut: (cause) => `Left out, ${cause}.`,
    /** @type {OfText} */
    warning: (cause) => `Warning, ${cause}.`,
    /** @type {OfCount} */
    tooLarge: (megabytes) => `This is larger than the limit of ${megabytes} MB; merels analyse has none.`,
    /** @type {OfCount} */
    tooLong: (plies) => `The board takes up to ${plies} plies in one game; merels analyse takes more.`,
    /** @type {OfCount} */
    notAllPuzzles: (line) =>
      `Opened as a list and not as puzzles, since line ${line} has no value and answer.`,
    /** @type {OfCount} */
    firstPuzzles: (count) => `Only the first ${count} puzzles were taken.`,
    /** @type {OfText} */
    badLink: (cause) => `This link cannot be opened: ${cause}`,
    badPly: "'ply' must be a number of its moves",
    brokenLink: "it has been cut short or changed",
    laterLink: "it is from a later version of Merels",
    positionLink: "Link to this position alone",
    gameLink: "Link to the game, with variations and notes",
    noLink: "This study is too large for a link. Share it as PGN.",
    pgn: "PGN, with variations and notes",
    copied: "Copied.",
    cannotCopy: "The browser does not let this page copy. Select the text, and copy it yourself.",
  },

  packs: {
    title: "Perfect play",
    about:
      "A pack has the exact result of every position of one game. With it each move shows its value, reviews are exact and the top level never errs. It stays in this browser, and works offline.",
    none: "This site offers none.",
    own: "Open a pack of your own",
    offered: (/** @type {string} */ size) => `${size} MB to download`,
    partly: (/** @type {string} */ stored) => (/** @type {string} */ size) => `${stored} of ${size} MB`,
    inUse: (/** @type {string} */ size) => `In use, ${size} MB`,
    otherRules: "for special rules",
    endings: "endings only",
    pause: "Pause",
    resume: "Resume",
    remove: "Remove",
    removeTitle: "Remove this pack?",
    removeText: (/** @type {string} */ name) => `This frees the room that ${name} takes. Your games stay.`,
    isOn: "A pack is in use.",
  },

  storage: {
    unsaved:
      "The browser refuses to store your latest work. Make room by deleting under Games, or download a backup before you close this tab.",
    evictable: "The browser may delete your saved work.",
    whatToDo: "What to do",
    advice:
      "The browser has not promised to keep this list. It may delete it when the disk is full, and Safari does after seven days without a visit. Download a backup now and then. A bookmark, or installing the page, may get the promise.",
    askAgain: "Ask the browser again",
    notPromised: "The browser still makes no promise.",
    bothKept: "Another tab changed this at the same time. Both versions are kept under Games.",
    deletedElsewhere: "What was open here has been deleted or undone in another tab.",
    /** @type {OfCount} */
    restored: (count) => `The backup is restored: ${counted(count, "entry", "entries")} added.`,
    noBackup: "This file is no backup of the board. Import opens PGN.",
    damagedBackup: "This backup has been cut short or changed. Nothing was restored.",
    laterBackup: "This backup is from a later version of Merels. Nothing was restored.",
    offline: {
      preparing: "Fetching the files for use offline…",
      ready: "Ready for use offline.",
      incomplete: "Not ready for use offline: some files are missing. The page keeps trying.",
      impossible: "Not for use offline: that needs HTTPS, and a window that is not private.",
    },
    unreadable: "Some stored work could not be read, and has been set aside.",
    /** @type {OfText} */
    damagedGame: (cause) => `The stored game is damaged: ${cause}`,
    discard: "Discard",
  },

  menu: {
    language: "Language",
    theme: "Colours",
    system: "As the system",
    light: "Light",
    dark: "Dark",
    howTo: "Tap a point or drag a man. Dots and rings show what you may do next.",
    keys: {
      step: "Step through the game",
      jump: "Go to its start or end",
      board: "Reach the board; there the arrows choose a point and Enter takes it",
      putBack: "Put the man back",
      move: "Type a move",
      hint: "Ask for a hint",
      engine: "Switch the analysis on or off",
      paste: "Paste a game or a position",
    },
    control: "Ctrl",
  },
};
