// The page's German.

import { coach, counted, motifs } from "./coach.de.js";

/** @import { Texts } from "./index.js" */

/** @type {(count: number) => string} */
const plies = (count) => counted(count, "Halbzug", "Halbzüge");

/** @type {(count: number) => string} */
const afterPlies = (count) => counted(count, "Halbzug", "Halbzügen");

/** @type {Texts["reasons"]} */
const reasons = {
  two_men: (loser) => `${loser} hat nur noch zwei Steine`,
  blocked: (loser) => `${loser} kann nicht mehr ziehen`,
  line: () => "drei in einer Reihe",
  repetition: () => "Stellungswiederholung",
  no_progress: () => "zu lange wurde nichts geschlagen",
  full_board: () => "das Brett ist voll",
  resignation: (loser) => `${loser} hat aufgegeben`,
  agreement: () => "vereinbart",
  time: (loser) => `${loser} hat die Zeit überschritten`,
};

const AS_SUBJECT = { win: "ein Sieg", draw: "ein Remis", loss: "eine Niederlage" };
const AS_SOURCE = { win: "einem Sieg", draw: "einem Remis", loss: "einer Niederlage" };

/** @type {Texts} */
export const de = {
  code: "de",
  name: "Deutsch",
  colors: { white: "Weiß", black: "Schwarz" },
  values: { win: "Sieg", draw: "Remis", loss: "Verlust" },
  valueLetters: { win: "S", draw: "R", loss: "V" },
  reasons,

  screens: { play: "Spielen", analysis: "Analyse", puzzles: "Rätsel", editor: "Editor", library: "Partien" },
  page: {
    screens: "Ansichten",
    undo: "Rückgängig",
    redo: "Wiederherstellen",
    import: "Importieren",
    share: "Teilen",
    menu: "Einstellungen und Hilfe",
    cancel: "Abbrechen",
    close: "Schließen",
    save: "Speichern",
    copy: "Kopieren",
    download: "Herunterladen",
    retry: "Erneut versuchen",
    loading: "Wird geladen …",
    failed: (cause) => `Die Engine hat nicht geantwortet (${cause}).`,
  },

  board: {
    board: "Brett",
    about: "Zur Partie",
    moves: "Züge",
    steps: {
      first: "Anfang der Partie",
      previous: "Voriger Zug",
      next: "Nächster Zug",
      last: "Ende der Partie",
    },
    man: { white: "weißer Stein", black: "schwarzer Stein" },
    empty: "frei",
    marked: "gesperrt",
    spent: { white: "war in einer weißen Mühle", black: "war in einer schwarzen Mühle" },
    inMill: "in einer Mühle",
    selected: "gewählt",
    source: "kann ziehen",
    destination: "erlaubt",
    victim: "kann geschlagen werden",
    onBoard: (men) => `${men} im Spiel`,
    inHand: (men) => `${men} zu setzen`,
    flies: "springt",
    owes: (men) => `nimmt ${men}`,
    pass: "Aussetzen",
    duties: {
      wait: (side, other) => `${side} setzt aus: ${other} ist noch einmal dran`,
      blocked: (side) => `${side} kann nicht ziehen und setzt aus`,
      remove: (side, other) => `${side} nimmt einen Stein von ${other}`,
      remove_own: (side) => `${side} nimmt einen eigenen Stein`,
      free: (side, other) => `${side} macht Platz für ${other}`,
    },
    turn: {
      place: (side) => `${side} setzt`,
      move: (side) => `${side} zieht`,
      either: (side) => `${side} setzt oder zieht`,
    },
    chooseTarget: (from) => `Wohin zieht ${from}?`,
    take: { white: "Mühle! Nimm einen weißen Stein", black: "Mühle! Nimm einen schwarzen Stein" },
    takeBeside: "Nimm die Steine zu beiden Seiten",
    wins: (winner, cause) => `${winner} gewinnt: ${cause}`,
    drawn: (cause) => `Remis: ${cause}`,
    closedMill: (side) => `${side} hat eine Mühle geschlossen.`,
    mayFly: (side) => `${side} darf auf jeden freien Punkt springen.`,
    nearRepetition: "Kommt diese Stellung noch einmal, ist es remis.",
    nearCounter: (count) => `Remis in ${afterPlies(count)}, wenn kein Stein fällt.`,
    spoken(side, { from, to, captures }) {
      if (!to) return captures.length ? `${side} nimmt ${captures[0]}.` : `${side} setzt aus.`;
      const step = from ? `zieht von ${from} nach ${to}` : `setzt auf ${to}`;
      return `${side} ${step}${captures.length ? ` und schlägt ${captures.join(" und ")}` : ""}.`;
    },
    position: "Stellung",
    copyPosition: "Stellung samt Regeln kopieren",
    move: "Zug",
    moveExample: "d6 oder a1-a4xb4",
    banned: (step) =>
      `${step} ist jetzt verboten: Ein Stein darf nicht sofort in die Mühle zurück, die er eben verlassen hat.`,
    notNow: "Du bist nicht am Zug.",
    rules: "Geltende Regeln",
  },

  play: {
    you: "Du",
    engineName: (level) => `Merels, Stufe ${level}`,
    thinking: "Merels denkt nach …",
    lookingBack: "Rückblick: Zum Weiterspielen geh zum letzten Zug",
    youWin: (cause) => `Du gewinnst: ${cause}`,
    youLose: (cause) => `Du verlierst: ${cause}`,
    hint: "Tipp",
    tryMove: (move) => `Versuch ${move}.`,
    takeBack: "Zug zurück",
    offerDraw: "Remis?",
    agreeDraw: "Remis",
    offered: "Du hast Remis angeboten.",
    declined: "Merels lehnt das Remis ab.",
    resign: "Aufgeben",
    resignTitle: "Diese Partie aufgeben?",
    resignText: "Die Partie endet als Niederlage.",
    drawTitle: "Die Partie remis beenden?",
    offerDrawText: "Die Partie endet, wenn Merels annimmt.",
    agreeDrawText: "Die Partie endet mit einem halben Punkt für beide.",
    elsewhere: "Die Partie läuft in einem anderen Tab. Tippe, um hier zu spielen.",
    rematch: "Revanche",
    review: "Auswerten",
    newGame: "Neue Partie",
    clockOf: (side) => `Uhr von ${side}`,
  },

  setup: {
    fromPosition: "Ab dieser Stellung spielen",
    newAnalysis: "Neue Analyse",
    start: "Beginnen",
    game: "Spiel",
    families: {
      classic: "Die klassischen Spiele",
      small: "Kurze Spiele auf kleinen Brettern",
      local: "Aus aller Welt",
    },
    opponent: "Gegner",
    opponents: { engine: "Merels", person: "Ein Mensch an diesem Brett" },
    level: "Stufe",
    beginner: "für Anfänger",
    fullStrength: "volle Stärke",
    color: "Deine Farbe",
    alternate: "Abwechselnd",
    movetime: "Zeit pro Zug",
    clock: "Uhr",
    noClock: "Keine",
    timeControl: (minutes, seconds) => `${minutes} min + ${seconds} s`,
    options: "Regeloptionen",
    optionsHelp:
      "0 heißt nie. Ein Halbzug ist der Zug einer Seite; ruhig ist er, wenn er weder setzt noch schlägt.",
    changed: (options) => `Geändert: ${options}.`,
    reset: "Übliche Regeln",
  },

  tags: new Map([
    ["Event", "Turnier"],
    ["Site", "Ort"],
    ["Date", "Datum"],
    ["Round", "Runde"],
    ["TerminationDetails", "Ende"],
  ]),

  ruleWords: {
    nine: "Mühle",
    noflying: "Mühle ohne Springen",
    three: "Dreiermühle",
    six: "Sechsermühle",
    twelve: "Zwölfermühle",
    lasker: "Lasker-Mühle",
    five: "Fünfermühle",
    eleven: "Elfermühle",
    achi: "Achi (Ghana)",
    nineholes: "Neun Löcher",
    dooz: "Dooz (Iran)",
    russian: "Russische Mühle",
    chamgonu: "Cham Gonu (Korea)",
    zhiqi: "Zhi Qi (China)",
    chengsanqi: "Cheng San Qi (China)",
    dasanqi: "Da San Qi (China)",
    mulmulan: "Mul-Mulan (Indonesien)",
    nerenchi: "Nerenchi (Sri Lanka)",
    elfilja: "El Filja (Nordafrika)",
    shax: "Shax (Somalia)",
    gar: "Morabaraba (Generally Accepted Rules)",
    wmd: "Mühle nach Turnierregeln (WMD)",
    flying: "Drei Steine springen",
    ".default": "Wie in der Variante",
    ".on": "Ja",
    ".off": "Nein",
    capture_per_mill: "Ein Stein je Mühle",
    "capture_per_mill.true": "Ja",
    "capture_per_mill.false": "Nein",
    full_board: "Volles Brett",
    "full_board.draw": "Remis",
    "full_board.loss": "Wer am Zug ist, verliert",
    "full_board.one-removes": "Wer am Zug ist, nimmt einen Stein",
    "full_board.both-remove": "Beide nehmen einen Stein",
    repetitions: "Wiederholungen bis zum Remis",
    no_progress_plies: "Ruhige Halbzüge bis zum Remis",
    mill_return: "Sofort zurück in die Mühle",
    "mill_return.allowed": "Erlaubt",
    "mill_return.forbidden": "Verboten",
    "mill_return.if-broken": "Nur wenn die neue Mühle zerstört ist",
    endgame_plies: "Ruhige Halbzüge bei drei Steinen",
    take_from_mills: "Aus Mühlen schlagen",
    "take_from_mills.last": "Nur wenn alle in Mühlen stehen",
    "take_from_mills.never": "Nie",
    "take_from_mills.always": "Immer",
    board_shape: "Brett",
    "board_shape.nine": "Drei Quadrate",
    "board_shape.twelve": "Drei Quadrate mit Diagonalen",
    "board_shape.six": "Zwei Quadrate",
    "board_shape.three": "3x3 mit Diagonalen",
    men: "Steine",
    move_while_placing: "Ziehen statt setzen",
    placing_mill: "Eine Mühle beim Setzen",
    "placing_mill.take": "Schlägt einen Stein",
    "placing_mill.mark": "Schlägt und sperrt den Punkt",
    "placing_mill.hand": "Schlägt aus der Hand",
    "placing_mill.count": "Wird am Ende gezählt",
    "placing_mill.first": "Gibt den ersten Schlag",
    black_moves_first: "Schwarz zieht zuerst",
    mills_count_once: "Jede Mühle zählt einmal",
    intervention: "Dazwischenziehen schlägt",
    blocked: "Wer nicht ziehen kann",
    "blocked.loses": "Verliert",
    "blocked.freed": "Muss befreit werden",
  },

  clauses: {
    turn: ({ men, moves_while_placing }) =>
      `Jede Seite hat ${men} Steine. ` +
      (moves_while_placing
        ? "Wer am Zug ist, setzt einen auf einen freien Punkt oder zieht einen entlang einer Linie zum nächsten."
        : "Sie werden abwechselnd auf freie Punkte gesetzt; danach zieht man einen entlang einer Linie zum nächsten Punkt."),
    line_wins: ({ by_blocking }) =>
      `Du gewinnst mit drei Steinen in einer Reihe${by_blocking ? ", oder wenn dein Gegner nicht ziehen kann" : ""}.`,
    capture: ({ per_mill, take_from_mills }) =>
      "Drei Steine in einer Reihe sind eine Mühle. " +
      `${per_mill ? "Für jede Mühle, die du schließt," : "Schließt du eine,"} nimmst du einen gegnerischen Stein` +
      {
        last: ": aus einer Mühle nur, wenn alle in Mühlen stehen.",
        never: ", aber nie einen aus einer Mühle.",
        always: ", auch aus einer Mühle.",
      }[take_from_mills],
    placing_mill: ({ earns }) =>
      ({
        mark: "Ein Stein, der beim Setzen geschlagen wird, sperrt seinen Punkt, bis alle Steine gesetzt sind.",
        hand: "Eine Mühle, die du beim Setzen schließt, nimmt stattdessen einen Stein aus der Hand des Gegners, wenn dort einer ist.",
        count:
          "Beim Setzen schlagen Mühlen nicht. Danach werden sie gezählt: Jede Seite nimmt so viele gegnerische Steine, wie die Seite mit weniger Mühlen hat, mindestens einen, und wer mehr Mühlen hat, einen mehr. Hat niemand eine Mühle, nimmt jede Seite einen eigenen Stein.",
        first:
          "Beim Setzen schlagen Mühlen nicht. Danach nimmt jede Seite einen gegnerischen Stein. Wer die erste Mühle geschlossen hat, sonst Schwarz, nimmt zuerst und zieht zuerst.",
      })[earns],
    mills_count_once: () =>
      "Jede Mühle zählt einmal: Eine Reihe schlägt nicht, wenn alle drei Punkte schon in deinen Mühlen waren. Ein Tupfen zeigt diese Punkte.",
    intervention: () =>
      "Ein Stein, der in einer Reihe zwischen zwei gegnerische kommt, schlägt beide; eine Mühle zählt dann nicht.",
    black_moves_first: () => "Sind alle Steine gesetzt, beginnt Schwarz.",
    freed: () =>
      "Kann dein Gegner nicht ziehen, musst du ihm mit deinem nächsten Zug Platz machen und schlägst dabei nicht.",
    mill_return: ({ unless_broken }) =>
      "Ein Stein, der eine Mühle verlassen und dabei eine andere geschlossen hat, darf im nächsten Zug nicht zurück, um eine Mühle zu schließen" +
      (unless_broken ? ", außer die neue Mühle wurde zerstört." : "."),
    win: ({ by_blocking }) =>
      `Du gewinnst, wenn dein Gegner nur noch zwei Steine hat${by_blocking ? " oder nicht ziehen kann" : ""}.`,
    full_board: ({ rule }) =>
      ({
        draw: "Ein volles Brett ist remis.",
        loss: "Füllt der letzte Stein das Brett, verliert die Seite, die ihn nicht gesetzt hat.",
        "one-removes":
          "Bei vollem Brett nimmt, wer am Zug ist, einen gegnerischen Stein, und die andere Seite zieht.",
        "both-remove": "Bei vollem Brett nimmt jede Seite der Reihe nach einen gegnerischen Stein.",
      })[rule],
    flying: () => "Mit nur drei Steinen darfst du springen: auf jeden freien Punkt.",
    no_flying: () => "Niemand darf springen, auch nicht mit drei Steinen.",
    repetitions: ({ times }) => `Die Partie ist remis, wenn eine Stellung zum ${times}. Mal auftritt.`,
    no_progress: (clause) =>
      `Die Partie ist remis nach ${afterPlies(clause.plies)} ohne Setzen oder Schlagen.`,
    endgame: (clause) =>
      `Hat eine Seite nur drei Steine, ist sie nach ${afterPlies(clause.plies)} ohne Setzen oder Schlagen remis.`,
  },

  analysis: {
    engine: "Engine",
    advantage: "Vorteil für Weiß",
    lines: "Beste Varianten",
    off: "Ausgeschaltet",
    over: "Partie beendet",
    searching: "Sucht …",
    proven: "Durch die Tabellen bewiesen",
    progress: (depth, speed) => `Tiefe ${depth} · ${speed} Knoten/s`,
    values: "Was die Tabellen für jeden Zug beweisen, der beste zuerst",
    distance: (value) => {
      if (value.spoiled) return "durch die Remisregeln";
      if (value.plies === null) return "";
      return `${plies(value.plies)} bis zum ${value.until === "progress" ? "Fortschritt" : "Ende"}`;
    },
    new: "Neu",
    edit: "Aufbauen",
    playOn: "Ausspielen",
    notes: "Notizen",
    promote: "Aufwerten",
    delete: "Löschen",
    deleted: (move) => `Ab ${move} gelöscht.`,
    copied:
      "Die Partie bleibt unter Partien, wie sie gespielt wurde. Dies ist eine Kopie ohne Spieler und Ergebnis.",
    copyOf: (name) => `${name} (Kopie)`,
    comment: "Kommentar zu diesem Zug",
  },

  review: {
    start: "Partie auswerten",
    running: "Auswertung",
    graph: "Der Vorteil für Weiß im Lauf der Partie",
    judgements: { inaccuracy: "Ungenauigkeit", mistake: "Fehler", blunder: "Patzer" },
    tally: {
      inaccuracy: (count) => counted(count, "Ungenauigkeit", "Ungenauigkeiten"),
      mistake: (count) => `${count} Fehler`,
      blunder: (count) => `${count} Patzer`,
    },
    retry: "Besser machen",
    turned: (before, after, isLikely) =>
      `So wird ${isLikely ? "wohl " : ""}aus ${AS_SOURCE[before]} ${AS_SUBJECT[after]}.`,
    harder: (value, isLikely) =>
      `Es bleibt ${isLikely ? "wohl " : ""}${AS_SUBJECT[value]}, ist aber schwerer zu halten.`,
    punishment: "Die Widerlegung:",
    better: "Besser war",
    wasBest: (move) => `Am besten war ${move}.`,
  },

  motifs: motifs(reasons),
  ...coach,

  puzzles: {
    sources: {
      made: "Neue Rätsel",
      file: "Rätsel aus einer Datei",
      mistakes: "Fehler besser machen",
      lesson: "Die erste Lektion",
    },
    making: "Ein Rätsel wird gesucht …",
    noneFound: "Für dieses Spiel wurde kein Rätsel gefunden.",
    task: {
      win: (side) => `${side} ist am Zug und gewinnt`,
      draw: (side) => `${side} ist am Zug und hält remis`,
      loss: (side) => `${side} sucht die beste Verteidigung`,
      better: (side) => `Finde einen besseren Zug für ${side}`,
    },
    played: (move) => `In der Partie geschah ${move}.`,
    judging: "Mal sehen …",
    verdicts: {
      right: (move) => `Richtig: ${move}`,
      wrong: (move) => `${move} ist es nicht`,
      shown: (move) => `Die Lösung ist ${move}`,
    },
    line: "So geht es weiter:",
    done: "Das war das letzte",
    place: (place, count) => `Rätsel ${place} von ${count}`,
    solved: (count) => `${count} im ersten Versuch gelöst`,
    rating: (rating) => `Deine Wertung: ${rating}`,
    difficulty: (difficulty) => `Schwierigkeit ${difficulty}`,
    again: "Dieses Rätsel hast du schon einmal verfehlt.",
    tryAgain: "Noch einmal",
    answer: "Lösung",
    next: "Weiter",
    make: "Neue Rätsel erzeugen",
  },

  editor: {
    tool: "Ein Klick auf einen Punkt ergibt",
    tools: { white: "Weißer Stein", black: "Schwarzer Stein", empty: "Frei" },
    hands: { white: "Weiß hat zu setzen", black: "Schwarz hat zu setzen" },
    turn: "Am Zug",
    start: "Grundstellung",
    clear: "Alles leeren",
    play: "Ab hier spielen",
    kept: "Die vorige Stellung bleibt unter Partien.",
    problem: (cause) => `Diese Stellung ist unmöglich: ${cause}`,
  },

  library: {
    saved: "Gespeicherte Partien und Studien",
    help: "Alles, was du spielst, analysierst oder aufbaust, wird hier in diesem Browser gespeichert.",
    nothing: "Noch nichts.",
    kinds: { game: "Partie", study: "Studie", draft: "Stellung", puzzles: "Rätsel", collection: "Sammlung" },
    plies,
    games: (count) => counted(count, "Partie", "Partien"),
    delete: (title) => `${title} löschen`,
    deleted: (title) => `„${title}“ liegt im Papierkorb.`,
    puzzles: (count) => `${count} Rätsel`,
    rename: "Einen Namen geben",
    renameOne: (title) => `${title} umbenennen`,
    name: "Name",
    backup: "Sicherung herunterladen",
    restore: "Sicherung einlesen",
    downloadAll: "Alle Partien als PGN",
    bin: "Gelöschtes und Zurückgenommenes",
    binHelp: "Alles, was gelöscht oder zurückgenommen wurde. Öffne etwas, um es in die Liste zurückzuholen.",
    earlier: "frühere Fassung",
    emptyBin: "Endgültig entfernen",
    forGoodTitle: "Endgültig entfernen?",
    forGoodText: "Das lässt sich nicht rückgängig machen.",
    noRoom: (title) =>
      `Der Speicher ist voll, deshalb kommt „${title}“ nicht in den Papierkorb. Das lässt sich nicht rückgängig machen.`,
    forGood: "Entfernen",
    back: "Gespeicherte Partien",
    collectionGone: "Der Browser hat diese Sammlung nicht mehr. Bitte importiere ihre Datei noch einmal.",
    openings: "Eröffnungen",
    openingsHelp: "Spiegelbilder zählen als eine Eröffnung.",
    stepBack: "Zurück",
    players: "Spieler",
    player: "Spieler",
    allPlayers: "Alle Spieler",
    columns: {
      move: "Zug",
      games: "Partien",
      wins: "Siege",
      draws: "Remis",
      losses: "Verl.",
      points: "Punkte",
    },
    results: "Weiß, Remis, Schwarz",
    more: "Mehr anzeigen",
    skipped: (count) => `${counted(count, "Eintrag war", "Einträge waren")} nicht lesbar`,
    warnings: "Warnungen",
  },

  exchange: {
    importTitle: "Partien, Stellung oder Rätsel importieren",
    text: "PGN, eine Zugliste, eine Stellung, ein Link oder Aufgabenzeilen",
    readAs: "Wo der Text keine Regeln nennt, gilt",
    file: "Oder eine Datei öffnen",
    open: "Öffnen",
    nothingFound: "Dieser Text enthält weder eine Stellung noch eine Partie.",
    refused: (cause) => `Nicht geöffnet: ${cause}`,
    leftOut: (cause) => `Ausgelassen, ${cause}.`,
    warning: (cause) => `Warnung, ${cause}.`,
    tooLarge: (megabytes) => `Das überschreitet die Grenze von ${megabytes} MB; merels analyse hat keine.`,
    tooLong: (count) => `Das Brett fasst bis zu ${count} Halbzüge je Partie; merels analyse fasst mehr.`,
    notAllPuzzles: (line) =>
      `Als Liste geöffnet und nicht als Rätsel, weil in Zeile ${line} Wert und Lösung fehlen.`,
    firstPuzzles: (count) => `Nur die ersten ${count} Rätsel wurden übernommen.`,
    badLink: (cause) => `Dieser Link lässt sich nicht öffnen: ${cause}`,
    badPly: "'ply' muss eine Anzahl seiner Züge sein",
    brokenLink: "Er wurde gekürzt oder verändert",
    laterLink: "Er stammt aus einer neueren Version von Merels",
    positionLink: "Link nur zu dieser Stellung",
    gameLink: "Link zur Partie mit Varianten und Notizen",
    noLink: "Diese Studie ist zu groß für einen Link. Teile sie als PGN.",
    pgn: "PGN mit Varianten und Notizen",
    copied: "Kopiert.",
    cannotCopy: "Der Browser lässt diese Seite nicht kopieren. Markiere den Text und kopiere ihn selbst.",
  },

  packs: {
    title: "Perfektes Spiel",
    about:
      "Ein Paket enthält das genaue Ergebnis jeder Stellung eines Spiels. Damit zeigt jeder Zug seinen Wert, Analysen sind exakt, und die höchste Stufe irrt nie. Es bleibt in diesem Browser und funktioniert offline.",
    none: "Diese Seite bietet keines an.",
    own: "Ein eigenes Paket öffnen",
    offered: (size) => `${size} MB zum Herunterladen`,
    partly: (stored) => (size) => `${stored} von ${size} MB`,
    inUse: (size) => `In Gebrauch, ${size} MB`,
    otherRules: "für besondere Regeln",
    endings: "nur Endspiele",
    pause: "Anhalten",
    resume: "Fortsetzen",
    remove: "Entfernen",
    removeTitle: "Dieses Paket entfernen?",
    removeText: (name) => `Das gibt den Platz frei, den ${name} belegt. Deine Partien bleiben.`,
    isOn: "Ein Paket ist in Gebrauch.",
  },

  storage: {
    unsaved:
      "Der Browser speichert deine letzte Arbeit nicht. Lösche etwas unter Partien, oder lade eine Sicherung herunter, bevor du diesen Tab schließt.",
    evictable: "Der Browser darf Gespeichertes löschen.",
    whatToDo: "Was tun?",
    advice:
      "Der Browser hat nicht zugesagt, diese Liste zu behalten. Er darf sie löschen, wenn der Platz knapp wird, und Safari tut es nach sieben Tagen ohne Besuch. Lade ab und zu eine Sicherung herunter. Ein Lesezeichen oder die Installation der Seite kann zur Zusage führen.",
    askAgain: "Den Browser erneut fragen",
    notPromised: "Der Browser sagt weiterhin nichts zu.",
    bothKept: "Ein anderer Tab hat dies zugleich geändert. Beide Fassungen stehen unter Partien.",
    deletedElsewhere: "Was hier offen war, wurde in einem anderen Tab gelöscht oder zurückgenommen.",
    restored: (count) =>
      `Die Sicherung ist eingelesen: ${counted(count, "Eintrag", "Einträge")} hinzugefügt.`,
    noBackup: "Diese Datei ist keine Sicherung des Bretts. PGN öffnest du mit Importieren.",
    damagedBackup: "Diese Sicherung wurde gekürzt oder verändert. Nichts wurde eingelesen.",
    laterBackup: "Diese Sicherung stammt aus einer neueren Version von Merels. Nichts wurde eingelesen.",
    offline: {
      preparing: "Die Dateien für die Nutzung ohne Netz werden geholt …",
      ready: "Bereit für die Nutzung ohne Netz.",
      incomplete: "Noch nicht ohne Netz nutzbar: Es fehlen Dateien. Die Seite versucht es weiter.",
      impossible: "Nicht ohne Netz nutzbar: Dazu braucht es HTTPS und ein Fenster, das nicht privat ist.",
    },
    unreadable: "Ein Teil des Gespeicherten war nicht lesbar und wurde beiseitegelegt.",
    damagedGame: (cause) => `Die gespeicherte Partie ist beschädigt: ${cause}`,
    discard: "Verwerfen",
  },

  menu: {
    language: "Sprache",
    theme: "Farben",
    system: "Wie das System",
    light: "Hell",
    dark: "Dunkel",
    howTo:
      "Tippe auf einen Punkt oder zieh einen Stein. Punkte und Ringe zeigen, was du als Nächstes tun darfst.",
    keys: {
      step: "Durch die Partie blättern",
      jump: "Zum Anfang oder Ende",
      board: "Zum Brett; dort wählen die Pfeile einen Punkt, und Enter nimmt ihn",
      putBack: "Den Stein zurückstellen",
      move: "Einen Zug eintippen",
      hint: "Einen Tipp holen",
      engine: "Die Analyse ein- oder ausschalten",
      paste: "Eine Partie oder Stellung einfügen",
    },
    control: "Strg",
  },
};
