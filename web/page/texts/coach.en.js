// The coach's English: reasons for marks, themes, the explorer, reports and the first lesson.

/** @import { Motif, Theme, Topic } from "../types.js" */
/** @typedef {{mover: string, opponent: string}} Sides */
/** @typedef {{[K in Motif["kind"]]: (motif: Extract<Motif, {kind: K}>, sides: Sides) => string}} Motifs */
/** @typedef {(count: number, other: number) => string} OfCounts */

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {number} [ply] Stored lessons may lack it. */
const when = (ply = 0) =>
  ply < 2 ? "" : ply < 4 ? "A move later, " : `${Math.floor(ply / 2)} moves later, `;

/**
 * A move that lies further ahead is not named, since the reader cannot see it from the board.
 * @type {(deed: (sides: Sides) => string) => (motif: {ply: number, move: string}, sides: Sides) => string}
 */
const does = (deed) => (motif, sides) =>
  `${when(motif.ply)}${sides.opponent} ${deed(sides)}${motif.ply > 3 ? "" : ` with ${motif.move}`}.`;

/** @type {(side: string, motif: {ply: number, slides: number, best_slides: number}) => string} */
const room = (side, { ply, slides, best_slides }) =>
  `${when(ply)}${side}'s men have room for ${counted(slides, "slide")}, against ${best_slides} after the best move.`;

/** @type {(points: string[], one: string, many: string) => string} */
const menOn = (points, one, many) =>
  points.length === 1 ? `man on ${points[0]} ${one}` : `men on ${points.join(", ")} ${many}`;

/** @type {(reasons: Record<string, (loser: string) => string>) => Motifs} */
export const motifs = (reasons) => ({
  mill: does(() => "closes a mill"),
  intervention: does(() => "steps between two men"),
  double_threat: does(() => "threatens two mills at once"),
  double_mill: does(() => "gets a double mill"),
  lost_point: does(({ mover }) => `takes the point that ${mover} needed`),
  threat: does(() => "gains time by threatening a mill"),
  blocked: does(({ mover }) => `blocks ${mover}'s line`),
  shut_in: ({ ply, points }, { mover }) => `${when(ply)}${mover}'s ${menOn(points, "is", "are")} shut in.`,
  out_of_moves: ({ ply, moves }, { mover }) =>
    `${when(ply)}${mover} is running out of moves, with only ${moves} to choose from.`,
  no_room: (motif, { mover }) => room(mover, motif),
  gives_room: (motif, { opponent }) => room(opponent, motif),
  unblocks: ({ point }, { mover, opponent }) =>
    `${mover} leaves ${point}, which blocked a line of ${opponent}'s.`,
  frees: ({ points }, { opponent }) =>
    `${opponent}'s ${menOn(points, "was", "were")} shut in, and can now move.`,
  loss: ({ reason }, { mover }) => `The game is lost: ${reasons[reason](mover)}.`,
  forced_loss: ({ moves }, { opponent }) => `${opponent} then wins by force in ${counted(moves, "move")}.`,
  missed_mill: ({ move }) => `Better play closes a mill with ${move}.`,
  missed_double_threat: ({ move }, { mover }) =>
    `${mover} could have threatened two mills at once with ${move}.`,
  missed_threat: ({ move }, { mover }) =>
    `${mover} could have gained time by threatening a mill with ${move}.`,
  wrong_man: ({ move }, { mover }) => `${mover} takes the wrong man: ${move} takes the one that matters.`,
  hasty_mill: ({ move }, { mover }) => `${mover} closes a mill, but the quiet ${move} mattered more.`,
  repetition: () => "It lets the win go by repetition.",
  counter: () => "It lets the win go: the count of turns without a capture runs out first.",
});

export const coach = {
  phases: { placing: "Placing", moving: "Moving", flying: "Flying", all: "All" },

  /** @type {Record<Motif["kind"], string>} */
  motifNames: {
    mill: "Allowed a mill",
    intervention: "Allowed a step between two men",
    double_threat: "Allowed a double threat",
    double_mill: "Allowed a double mill",
    lost_point: "Lost a key point",
    threat: "Lost time to a threat",
    blocked: "Had a line blocked",
    shut_in: "Had men shut in",
    out_of_moves: "Ran out of moves",
    no_room: "Kept too little room",
    gives_room: "Gave too much room",
    unblocks: "Stopped blocking a line",
    frees: "Freed men that were shut in",
    loss: "Lost outright",
    forced_loss: "Lost by force",
    missed_mill: "Missed a mill",
    missed_double_threat: "Missed a double threat",
    missed_threat: "Missed a threat",
    wrong_man: "Took the wrong man",
    hasty_mill: "Closed a mill too soon",
    repetition: "Repeated a won position",
    counter: "Won too slowly",
  },

  /** @type {Record<Theme, string>} */
  themes: {
    which_man: "Which man to take",
    sacrifice: "Sacrifice",
    double_mill: "Double mill",
    double_threat: "Double threat",
    squeeze: "Squeeze",
    block: "Block",
    mill: "Mill",
    quiet: "Quiet move",
  },

  explorer: {
    /** @type {OfCounts} */
    danger: (losing, all) => `${losing} of ${all} replies ${losing === 1 ? "loses" : "lose"}`,
    repertoire: "Download a repertoire from this position, as PGN:",
    forSide: (/** @type {string} */ side) => `For ${side}`,
    noRepertoire: "No repertoire could be made: the values here are not known, or took too long to prove.",
  },

  playerReport: {
    title: (/** @type {string} */ player) => `Report on ${player}`,
    /** @type {OfCounts} */
    progress: (done, all) => `${done} of the last ${counted(all, "game")} reviewed`,
    make: "Review the games",
    stop: "Stop",
    practise: "Practise the mistakes",
    phase: "Phase",
    positions: "Positions",
    rate: "In 100",
    help: "Positions that were already lost do not count. The last column is the mistakes (?) and blunders (??) in a hundred positions.",
    /** @type {OfCounts} */
    letGo: (wins, games) => `${counted(wins, "win")} let go, which cost ${counted(games, "game")}.`,
    motif: "What went wrong",
    errors: "Times",
  },

  lesson: {
    invitation: "New to the game?",
    begin: "Learn the game in a few minutes",
    /** @type {OfCounts} */
    place: (place, count) => `Step ${place} of ${count}`,
    done: "That is the whole game",
    advice:
      "Keep your men where they can move, and watch for two in a line. Level 1 is a kind opponent to begin with.",
    play: "Play a game",
    /** @type {Record<Topic, {task: string, idea: string, outcome: string}>} */
    steps: {
      placing: {
        task: "Place a man on any point",
        idea: "You are White. Each side has nine men, and you take turns to place them on the points where lines meet.",
        outcome: "Points with many neighbours are the best, since your men will need room later.",
      },
      mill: {
        task: "Make three in a line",
        idea: "Three of your men on one straight line are a mill. Complete the top line, and then choose a black man to take.",
        outcome:
          "Each mill that you close takes a man. One that stands in a mill is safe while others do not.",
      },
      blocking: {
        task: "Stop Black's mill",
        idea: "Black has two men in a line, and would take one of yours next. Place a man in the gap.",
        outcome: "Before each move, look whether your opponent has two in a line.",
      },
      double_threat: {
        task: "Threaten two mills at once",
        idea: "Find a corner that shares one line with each of your two men.",
        outcome: "Black can block only one of the lines, so you close the other.",
      },
      sliding: {
        task: "Slide a man into a mill",
        idea: "All men are placed. Now a move slides one along a line to the next empty point. Choose the man, then the point, then a man to take.",
        outcome: "A mill that you slide into takes a man too.",
      },
      opening: {
        task: "Open your mill",
        idea: "A mill takes nothing while it stands. Slide a man out of it, so that he can come back.",
        outcome: "Next turn you slide back and take a man, unless Black can get into the gap first.",
      },
      flying: {
        task: "Fly into a mill",
        idea: "With only three men left you may fly: move a man to any empty point. Complete the top line.",
        outcome: "Three men that fly are still dangerous, so never give up early.",
      },
      double_mill: {
        task: "Go from one mill to another",
        idea: "One man can leave your mill and close a second one with the same slide.",
        outcome: "That is a double mill: sliding to and fro, he takes a man at every move.",
      },
      two_men: {
        task: "Slide back, and win",
        idea: "Black has three men left. Use your double mill once more.",
        outcome: "A side with only two men has lost.",
      },
      trapping: {
        task: "Leave Black no move",
        idea: "There is a second way to win. Black has just one point left to slide to: take it.",
        outcome: "A side that cannot move has lost, even with a mill.",
      },
    },
  },
};
