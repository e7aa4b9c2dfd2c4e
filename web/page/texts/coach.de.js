// The coach's German.

/** @import * as english from "./coach.en.js" */

/** @type {(count: number, one: string, many: string) => string} */
export const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

/**
 * The verb comes second, so a time takes the subject's place.
 * @type {(ply: number | undefined, subject: string, verb: string) => string}
 */
function opening(ply = 0, subject, verb) {
  if (ply < 2) return `${subject[0].toUpperCase()}${subject.slice(1)} ${verb}`;
  return `${ply < 4 ? "Einen Zug" : `${Math.floor(ply / 2)} Züge`} später ${verb} ${subject}`;
}

/** @type {(verb: string, rest: (sides: english.Sides) => string) => (motif: {ply: number, move: string}, sides: english.Sides) => string} */
const does = (verb, rest) => (motif, sides) =>
  `${opening(motif.ply, sides.opponent, verb)}${motif.ply > 3 ? "" : ` mit ${motif.move}`} ${rest(sides)}.`;

/** @type {(side: string, motif: {ply: number, slides: number, best_slides: number}) => string} */
const room = (side, { ply, slides, best_slides }) =>
  `${opening(ply, side, "hat")} Platz für ${counted(slides, "Schritt", "Schritte")}, nach dem besten Zug für ${best_slides}.`;

/** @type {(side: string, points: string[]) => string} */
const menOn = (side, points) =>
  `${points.length === 1 ? "der Stein" : "die Steine"} von ${side} auf ${points.join(", ")}`;

/** @type {typeof english.motifs} */
export const motifs = (reasons) => ({
  mill: does("schließt", () => "eine Mühle"),
  intervention: does("zieht", () => "zwischen zwei Steine"),
  double_threat: does("droht", () => "zwei Mühlen zugleich"),
  double_mill: does("bekommt", () => "eine Zwickmühle"),
  lost_point: does("besetzt", ({ mover }) => `den Punkt, den ${mover} gebraucht hätte`),
  threat: does("droht", () => "eine Mühle und gewinnt Zeit"),
  blocked: does("sperrt", ({ mover }) => `die Reihe von ${mover}`),
  shut_in: ({ ply, points }, { mover }) =>
    `${opening(ply, menOn(mover, points), points.length === 1 ? "ist" : "sind")} eingesperrt.`,
  out_of_moves: ({ ply, moves }, { mover }) =>
    `${opening(ply, mover, "hat")} nur noch ${counted(moves, "Zug", "Züge")} zur Wahl.`,
  no_room: (motif, { mover }) => room(mover, motif),
  gives_room: (motif, { opponent }) => room(opponent, motif),
  unblocks: ({ point }, { mover, opponent }) =>
    `${mover} verlässt ${point} und gibt eine Reihe von ${opponent} frei.`,
  frees: ({ points }, { opponent }) =>
    `${opening(0, menOn(opponent, points), points.length === 1 ? "ist" : "sind")} nicht mehr eingesperrt.`,
  loss: ({ reason }, { mover }) => `Die Partie geht verloren: ${reasons[reason](mover)}.`,
  forced_loss: ({ moves }, { opponent }) =>
    `${opponent} gewinnt dann zwingend in ${counted(moves, "Zug", "Zügen")}.`,
  missed_mill: ({ move }) => `Besseres Spiel schließt mit ${move} eine Mühle.`,
  missed_double_threat: ({ move }, { mover }) =>
    `${mover} hätte mit ${move} zwei Mühlen zugleich drohen können.`,
  missed_threat: ({ move }, { mover }) =>
    `${mover} hätte mit ${move} eine Mühle drohen und Zeit gewinnen können.`,
  wrong_man: ({ move }, { mover }) => `${mover} schlägt den falschen Stein: ${move} nimmt den wichtigen.`,
  hasty_mill: ({ move }, { mover }) =>
    `${mover} schließt eine Mühle, doch der stille Zug ${move} war wichtiger.`,
  repetition: () => "Der Sieg geht durch Stellungswiederholung verloren.",
  counter: () => "Der Sieg geht verloren: Die erlaubten Züge ohne Schlagen reichen nicht mehr.",
});

/** @type {typeof english.coach} */
export const coach = {
  phases: { placing: "Setzen", moving: "Ziehen", flying: "Springen", all: "Gesamt" },

  motifNames: {
    mill: "Mühle zugelassen",
    intervention: "Zug zwischen zwei Steine zugelassen",
    double_threat: "Doppeldrohung zugelassen",
    double_mill: "Zwickmühle zugelassen",
    lost_point: "Wichtigen Punkt verloren",
    threat: "Zeit durch eine Drohung verloren",
    blocked: "Reihe sperren lassen",
    shut_in: "Steine einsperren lassen",
    out_of_moves: "Keine Züge mehr gehabt",
    no_room: "Zu wenig Platz behalten",
    gives_room: "Zu viel Platz gelassen",
    unblocks: "Reihe freigegeben",
    frees: "Eingesperrte Steine befreit",
    loss: "Gleich verloren",
    forced_loss: "Zwingend verloren",
    missed_mill: "Mühle übersehen",
    missed_double_threat: "Doppeldrohung übersehen",
    missed_threat: "Drohung ausgelassen",
    wrong_man: "Falschen Stein geschlagen",
    hasty_mill: "Mühle zu früh geschlossen",
    repetition: "Gewinnstellung wiederholt",
    counter: "Zu langsam gewonnen",
  },

  themes: {
    which_man: "Welchen Stein schlagen?",
    sacrifice: "Opfer",
    double_mill: "Zwickmühle",
    double_threat: "Doppeldrohung",
    squeeze: "Einengen",
    block: "Sperren",
    mill: "Mühle",
    quiet: "Stiller Zug",
  },

  explorer: {
    danger: (losing, all) => `${losing} von ${all} Antworten ${losing === 1 ? "verliert" : "verlieren"}`,
    repertoire: "Ein Repertoire ab dieser Stellung als PGN herunterladen:",
    forSide: (side) => `Für ${side}`,
    noRepertoire:
      "Es ließ sich kein Repertoire erstellen: Die Werte sind hier unbekannt, oder ihr Beweis dauert zu lange.",
  },

  playerReport: {
    title: (player) => `Bericht über ${player}`,
    progress: (done, all) => `${done} von ${counted(all, "letzten Partie", "letzten Partien")} ausgewertet`,
    make: "Partien auswerten",
    stop: "Anhalten",
    practise: "Fehler üben",
    phase: "Phase",
    positions: "Stellungen",
    rate: "Von 100",
    help: "Schon verlorene Stellungen zählen nicht. Die letzte Spalte nennt die Fehler (?) und Patzer (??) in hundert Stellungen.",
    letGo: (wins, games) =>
      `${counted(wins, "Gewinn", "Gewinne")} vergeben; das kostete ${counted(games, "Partie", "Partien")}.`,
    motif: "Was schiefging",
    errors: "Anzahl",
  },

  lesson: {
    invitation: "Neu in diesem Spiel?",
    begin: "Das Spiel in wenigen Minuten lernen",
    place: (place, count) => `Schritt ${place} von ${count}`,
    done: "Das ist das ganze Spiel",
    advice:
      "Halte deine Steine beweglich und achte auf zwei in einer Reihe. Stufe 1 ist ein milder Gegner für den Anfang.",
    play: "Eine Partie spielen",
    steps: {
      placing: {
        task: "Setze einen Stein auf einen Punkt",
        idea: "Du hast Weiß. Jede Seite hat neun Steine und setzt sie abwechselnd auf die Punkte, an denen sich Linien treffen.",
        outcome: "Punkte mit vielen Nachbarn sind die besten, denn deine Steine brauchen später Platz.",
      },
      mill: {
        task: "Bilde drei in einer Reihe",
        idea: "Drei eigene Steine auf einer geraden Linie sind eine Mühle. Vollende die oberste Reihe und wähle dann einen schwarzen Stein.",
        outcome:
          "Jede Mühle, die du schließt, schlägt einen Stein. Wer in einer Mühle steht, ist sicher, solange andere frei stehen.",
      },
      blocking: {
        task: "Verhindere die schwarze Mühle",
        idea: "Schwarz hat zwei Steine in einer Reihe und würde gleich einen von deinen schlagen. Setze in die Lücke.",
        outcome: "Sieh vor jedem Zug nach, ob dein Gegner zwei in einer Reihe hat.",
      },
      double_threat: {
        task: "Drohe zwei Mühlen zugleich",
        idea: "Suche eine Ecke, die mit jedem deiner beiden Steine eine Linie teilt.",
        outcome: "Schwarz kann nur eine Reihe sperren, also schließt du die andere.",
      },
      sliding: {
        task: "Ziehe einen Stein in eine Mühle",
        idea: "Alle Steine sind gesetzt. Nun zieht ein Stein entlang einer Linie zum nächsten freien Punkt. Wähle den Stein, das Ziel und dann einen schwarzen Stein.",
        outcome: "Auch eine gezogene Mühle schlägt einen Stein.",
      },
      opening: {
        task: "Öffne deine Mühle",
        idea: "Eine Mühle, die nur dasteht, schlägt nichts. Ziehe einen Stein heraus, damit er zurückkommen kann.",
        outcome:
          "Im nächsten Zug ziehst du zurück und schlägst, wenn Schwarz nicht vorher in die Lücke kommt.",
      },
      flying: {
        task: "Springe in eine Mühle",
        idea: "Mit nur noch drei Steinen darfst du auf jeden freien Punkt springen. Vollende die oberste Reihe.",
        outcome: "Drei springende Steine bleiben gefährlich, also gib nie zu früh auf.",
      },
      double_mill: {
        task: "Ziehe von einer Mühle in die nächste",
        idea: "Ein Stein kann deine Mühle verlassen und im selben Zug eine zweite schließen.",
        outcome: "Das ist eine Zwickmühle: Hin und her gezogen schlägt er in jedem Zug einen Stein.",
      },
      two_men: {
        task: "Ziehe zurück und gewinne",
        idea: "Schwarz hat noch drei Steine. Nutze deine Zwickmühle noch einmal.",
        outcome: "Wer nur noch zwei Steine hat, hat verloren.",
      },
      trapping: {
        task: "Lass Schwarz keinen Zug",
        idea: "Es gibt einen zweiten Weg zum Sieg. Schwarz kann nur noch auf einen Punkt ziehen: Besetze ihn.",
        outcome: "Wer nicht mehr ziehen kann, hat verloren, sogar mit einer Mühle.",
      },
    },
  },
};
