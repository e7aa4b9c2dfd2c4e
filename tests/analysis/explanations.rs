//! Why a move was bad. Each claim is checked by replaying its line, with the legal moves alone.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use merels::rules::{Bitboard, Color, Ending, Game, Move, Position, Rules};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};

use crate::analyse::analyse;
use crate::board::{Board, column, rules_of, texts};
use crate::careless::{careless_game, pgn};
use crate::common::{finish, merels};
use crate::serve::Server;
use crate::{GAME, json_lines};

fn closes_mill(rules: &Rules, position: &Position, mv: Move) -> bool {
    let men = position.play(mv).men(position.side());
    rules
        .board()
        .lines()
        .into_iter()
        .any(|line| line.len() == 3 && line.contains(mv.to()) && men.covers(line))
}

fn mill_moves(rules: &Rules, position: &Position) -> Vec<Move> {
    rules.moves(position).into_iter().filter(|&mv| closes_mill(rules, position, mv)).collect()
}

/// The opponent's mills after each of the mover's answers.
fn mills_after_each_answer(rules: &Rules, position: &Position) -> Vec<(Position, Vec<Move>)> {
    let answers = rules.moves(position).into_iter().map(|mv| position.play(mv));
    answers.map(|after| (after, mill_moves(rules, &after))).collect()
}

fn threatens_two_mills(rules: &Rules, position: &Position) -> bool {
    let answers = mills_after_each_answer(rules, position);
    let points: BTreeSet<_> = answers.iter().flat_map(|(_, mills)| mills).map(|mv| mv.to().index()).collect();
    points.len() > 1 && answers.iter().all(|(_, mills)| !mills.is_empty())
}

/// Whether the side that has just moved could close a mill, were it its turn again.
fn threatens(rules: &Rules, position: &Position) -> bool {
    let fen = rules.fen(position);
    let fields: Vec<_> = fen.split(' ').collect();
    let side = if position.side() == Color::White { "b" } else { "w" };
    let passed = rules.parse_position(&[fields[0], side, fields[2], fields[3]].join(" ")).unwrap();
    !mill_moves(rules, &passed).is_empty()
}

/// The empty points next to each of some men.
fn slides(rules: &Rules, position: &Position, men: Bitboard) -> u32 {
    let empty = !(position.men(Color::White) | position.men(Color::Black));
    men.into_iter().map(|man| (rules.board().neighbours(man.bit()) & empty).len()).sum()
}

/// A mistake and its refutation, played out.
struct Replay<'a> {
    row: &'a Value,
    /// Of the mistake, within `game`.
    index: usize,
    game: Game,
}

impl<'a> Replay<'a> {
    fn new(games: &[Game], row: &'a Value) -> Self {
        let [number, index] = ["game", "ply"].map(|field| row[field].as_u64().unwrap() as usize - 1);
        let mut game = games[number].clone();
        while game.moves().len() > index + 1 {
            game.undo();
        }
        for text in texts(&row["refutation"]) {
            assert_eq!(game.outcome(), None, "{row}");
            game.play_text(text).unwrap();
        }
        Self { row, index, game }
    }

    /// Ply 0 is the mistake.
    fn before(&self, ply: usize) -> &Position {
        &self.game.positions()[self.index + ply]
    }

    fn mv(&self, ply: usize) -> Move {
        self.game.moves()[self.index + ply]
    }

    fn bears_out(&self, motif: &Value) -> bool {
        let (rules, mover) = (self.game.rules(), self.before(0).side());
        let (ply, outcome) = (motif["ply"].as_u64().unwrap_or(0) as usize, self.game.outcome());
        let is_opponents_move = || ply % 2 == 1 && motif["move"] == self.game.move_text(self.mv(ply));
        match motif["kind"].as_str().unwrap() {
            "mill" => is_opponents_move() && closes_mill(rules, self.before(ply), self.mv(ply)),
            "double_threat" => is_opponents_move() && threatens_two_mills(rules, self.before(ply + 1)),
            "double_mill" => is_opponents_move() && self.has_double_mill(ply),
            "shut_in" => {
                ply % 2 == 1 && texts(&motif["points"]).iter().all(|name| self.is_shut_in(ply, name))
            }
            "loss" => {
                let is_last = self.index + ply + 1 == self.game.moves().len();
                is_last
                    && outcome
                        .is_some_and(|end| end.winner == Some(!mover) && motif["reason"] == end.ending.name())
            }
            "forced_loss" => {
                outcome.is_none() && self.row["played_score"]["mate"] == -motif["moves"].as_i64().unwrap()
            }
            "missed_mill" => self.misses_mill(motif["move"].as_str().unwrap()),
            "repetition" => self.was_won() && outcome.is_some_and(|end| end.ending == Ending::Repetition),
            "counter" => {
                let runs_out = outcome.is_some_and(|end| end.ending == Ending::NoProgress);
                self.was_won() && (runs_out || self.row["played_spoiled"] == "win")
            }
            _ => self.bears_out_quiet(motif, ply),
        }
    }

    fn bears_out_quiet(&self, motif: &Value, ply: usize) -> bool {
        let (rules, root, played) = (self.game.rules(), self.before(0), self.mv(0));
        let (board, mover, best) = (rules.board(), root.side(), self.best_line());
        let is_best = motif["move"] == self.game.move_text(best.moves()[0]);
        let is_opponents_move = || ply % 2 == 1 && motif["move"] == self.game.move_text(self.mv(ply));
        let is_gap = |position: &Position, side, point: Bitboard| {
            let is_two = |line: Bitboard| line.len() == 3 && (line & !point & position.men(side)).len() == 2;
            board.lines().into_iter().any(|line| line.covers(point) && is_two(line))
        };
        let room = |side| {
            [self.before(ply + 1), &best.positions()[ply + 1]]
                .map(|position| slides(rules, position, position.men(side)))
        };
        let stated_room = || ["slides", "best_slides"].map(|field| motif[field].as_u64().unwrap() as u32);
        match motif["kind"].as_str().unwrap() {
            "out_of_moves" => ply % 2 == 1 && motif["moves"] == rules.moves(self.before(ply + 1)).len(),
            "wrong_man" => {
                is_best
                    && played.to() == best.moves()[0].to()
                    && played.captured() != best.moves()[0].captured()
            }
            "hasty_mill" => is_best && closes_mill(rules, root, played) && !best.moves()[0].is_capture(),
            "missed_double_threat" => is_best && threatens_two_mills(rules, &best.positions()[1]),
            "missed_threat" => is_best && threatens(rules, &best.positions()[1]),
            "threat" => is_opponents_move() && threatens(rules, self.before(ply + 1)),
            "lost_point" => is_opponents_move() && self.mv(ply).to() == best.moves()[0].to(),
            "blocked" => is_opponents_move() && is_gap(self.before(ply), mover, self.mv(ply).to().bit()),
            "unblocks" => played.from().is_some_and(|from| {
                motif["point"] == board.name(from) && is_gap(self.before(1), !mover, from.bit())
            }),
            "frees" => {
                texts(&motif["points"]).into_iter().map(|name| board.point(name).unwrap().bit()).all(|man| {
                    root.men(!mover).covers(man)
                        && slides(rules, root, man) == 0
                        && slides(rules, self.before(1), man) > 0
                })
            }
            "no_room" => room(mover) == stated_room() && room(mover).is_sorted_by(|own, best| own < best),
            "gives_room" => {
                room(!mover) == stated_room() && room(!mover).is_sorted_by(|own, best| own > best)
            }
            _ => false,
        }
    }

    fn best_line(&self) -> Game {
        let mut best = Game::from_position(*self.game.rules(), *self.before(0));
        for text in texts(&self.row["pv"]) {
            best.play(best.rules().parse_move(best.position(), text).unwrap());
        }
        best
    }

    /// With this move the best line has more mills than the mover closes in as many plies.
    fn misses_mill(&self, text: &str) -> bool {
        let (rules, mut position, mut lead) = (self.game.rules(), *self.before(0), 0);
        texts(&self.row["pv"]).into_iter().take(5).enumerate().any(|(ply, best)| {
            let mv = rules.parse_move(&position, best).unwrap();
            let is_mill = ply % 2 == 0 && closes_mill(rules, &position, mv);
            let is_shown = ply % 2 == 0 && self.index + ply < self.game.moves().len();
            lead += i32::from(is_mill)
                - i32::from(is_shown && closes_mill(rules, self.before(ply), self.mv(ply)));
            position = position.play(mv);
            is_mill && best == text && lead > 0
        })
    }

    fn has_double_mill(&self, ply: usize) -> bool {
        let (answers, board) =
            (mills_after_each_answer(self.game.rules(), self.before(ply + 1)), self.game.rules().board());
        let leaves_mill = |position: &Position, mv: &Move| {
            mv.from().is_some_and(|from| board.mills(position.men(position.side())).contains(from))
        };
        !answers.is_empty()
            && answers.iter().all(|(after, mills)| mills.iter().any(|mv| leaves_mill(after, mv)))
    }

    /// The man cannot move at any of its side's turns after `ply`.
    fn is_shut_in(&self, ply: usize, name: &str) -> bool {
        let (rules, point) = (self.game.rules(), self.game.rules().board().point(name));
        self.game.positions()[self.index + ply + 1..].iter().step_by(2).all(|position| {
            position.owner(point.unwrap()) == Some(self.before(0).side())
                && position.hand(position.side()) == 0
                && rules.moves(position).iter().all(|mv| mv.from() != point)
        })
    }

    fn was_won(&self) -> bool {
        self.row["expected"] == "win"
    }
}

#[test]
fn every_claim_holds_when_its_line_is_replayed() {
    let (mut rng, mut kinds) = (ChaCha8Rng::seed_from_u64(1), BTreeMap::new());
    let families = [
        "",
        "variant=noflying",
        "variant=twelve capture_per_mill=true",
        "variant=lasker mill_return=forbidden",
        "variant=six repetitions=2",
        "variant=six no_progress_plies=8",
        "variant=three",
    ];
    for rules in families.map(rules_of) {
        let games: Vec<_> = (0..12).map(|_| careless_game(rules, 60, &mut rng)).collect();
        for row in json_lines(&analyse("--nodes 3000 --format json", pgn(&games)).success()) {
            let fields = ["refutation", "motifs", "explanation"];
            assert_eq!(fields.map(|field| row[field].is_null()), [row["judgement"].is_null(); 3], "{row}");
            let Some(motifs) = row["motifs"].as_array() else { continue };
            let effect = match ["judgement", "expected", "played_expected"]
                .map(|field| row[field].as_str().unwrap())
            {
                ["inaccuracy", before, after] if before == after => format!("keeps the {after}, but"),
                ["mistake", "win", "draw"] | ["blunder", "win" | "draw", "loss"] => "turned a".into(),
                _ => panic!("{row}"),
            };
            assert!(row["remark"].as_str().unwrap().contains(&effect), "{row}");
            let replay = Replay::new(&games, &row);
            let explanation = row["explanation"].as_str().unwrap();
            assert!(!explanation.is_empty(), "{row}");
            for motif in motifs {
                assert!(replay.bears_out(motif), "{motif} in {row}");
                let is_far = motif["ply"].as_u64() > Some(3);
                let said = motif["move"].as_str().map(|text| if is_far { "moves later" } else { text });
                assert!(said.is_none_or(|text| explanation.contains(text)), "{row}");
                *kinds.entry(motif["kind"].to_string()).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(kinds.len(), 21, "{kinds:?}");
}

#[test]
fn a_mill_that_was_allowed_is_named_in_every_format() {
    let (game, sentence) = ("1. d2 d6 2. f2 a7", "White closes a mill with b2x");
    let output = |format| analyse(&format!("--depth 4 --men 8 --format {format}"), game).success();
    let row = &json_lines(&output("json"))[3];
    let (refutation, explanation) = (texts(&row["refutation"]), row["explanation"].as_str().unwrap());
    assert_eq!(row["motifs"], json!([{"kind": "mill", "ply": 1, "move": refutation[0]}]));
    assert!(explanation.starts_with(sentence), "{row}");

    let line = format!("(2... a7 3. {})", refutation[0]);
    assert!(output("text").contains(&format!("{explanation} {line}\n")));
    let pgn = output("pgn").replace('\n', " ");
    assert!(pgn.contains(explanation) && pgn.contains(&line), "{pgn}");

    let csv = output("csv");
    assert!(
        csv.lines().next().unwrap().contains("correct,spoiled,played_spoiled,refutation,motifs,explanation,")
    );
    let cells: HashMap<String, String> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().nth(3).unwrap().unwrap();
    assert_eq!([&cells["refutation"], &cells["explanation"]], [refutation[0], explanation]);
    assert_eq!(serde_json::from_str::<Value>(&cells["motifs"]).unwrap(), row["motifs"]);

    // The board's review finds what `analyse` does. One move alone gets so much time that only its nodes count.
    let request = json!({"moves": ["d2", "d6", "f2", "a7"], "first": 4});
    let review = Board::new().stream("review", request);
    let own = &json_lines(&analyse("--format json", game).success())[3];
    for field in ["judgement", "explanation", "motifs", "refutation"] {
        assert!(!own[field].is_null() && review[0][field] == own[field], "{review:?}");
    }
}

#[test]
fn tables_show_a_win_let_go_by_a_draw_rule() {
    let folder = tempfile::tempdir().unwrap();
    finish(merels(["solve", "--variant", "three", "--dir"]).arg(folder.path()), "").success();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (option, kind) in [("repetitions=2", "repetition"), ("no_progress_plies=4", "counter")] {
        let rules = rules_of(&format!("variant=three {option}"));
        let games: Vec<_> = (0..200).map(|_| careless_game(rules, 30, &mut rng)).collect();
        let mut command = merels(["analyse", "-", "--depth=1", "--format=json", "--tables"]);
        let rows = json_lines(&finish(command.arg(folder.path()), pgn(&games)).success());
        let is_let_go = |row: &&Value| row["value"] == "win" && row["played_spoiled"] == "win";
        let spoiled: Vec<_> = rows.iter().filter(is_let_go).collect();
        assert!(!spoiled.is_empty(), "{option}");
        for row in spoiled {
            let motif = json!({"kind": kind});
            assert!(row["motifs"].as_array().unwrap().contains(&motif), "{row}");
            assert!(Replay::new(&games, row).bears_out(&motif), "{row}");
        }
    }
}

#[test]
fn a_loss_too_long_to_show_is_given_in_moves() {
    let game = r#"[FEN ".../WWB/.../....../B.W/.WB/... w 0 0 0 1"] 1. e3-d3"#;
    let row = &json_lines(&analyse("--depth 6 --format json", game).success())[0];
    assert_eq!(column(&row["motifs"], "kind"), json!(["mill", "forced_loss"]), "{row}");
    assert!(row["explanation"].as_str().unwrap().ends_with("Black then wins by force in 13 moves."), "{row}");
}

#[test]
fn marks_agree_after_export_and_import() {
    let output = |format| analyse(&format!("--depth 5 --format {format}"), GAME).success();
    let rows = json!(json_lines(&output("json")));
    let glyphs = |judgement: &Value| match judgement.as_str() {
        Some("inaccuracy") => json!([6]),
        Some("mistake") => json!([2]),
        Some("blunder") => json!([4]),
        _ => json!([]),
    };
    let marks: Vec<_> = column(&rows, "judgement").as_array().unwrap().iter().map(glyphs).collect();
    assert!(marks.contains(&json!([4])));

    let server = Server::start(&[]);
    let import = |text| serde_json::from_str::<Value>(&server.post("import", json!({"text": text}))).unwrap();
    let record = import(output("pgn"))["record"].take();
    assert_eq!(column(&record["steps"], "move"), column(&rows, "played"));
    let reviews = column(&record["steps"], "review");
    let reviewed =
        reviews.as_array().unwrap().iter().map(|review| review.get("glyphs").cloned().unwrap_or(json!([])));
    assert_eq!(reviewed.collect::<Vec<_>>(), marks);
    assert_eq!(import(server.post("export", record.clone()))["record"], record);
}
