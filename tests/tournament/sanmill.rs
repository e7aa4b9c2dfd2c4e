//! The client for Sanmill, against a mock with the quirks of the real one.

use std::io;

use merels::rules::{Game, Move, RuleOption, Rules};

use crate::{Arena, mock, standing};

/// Takes no whole turn as one token, captures when it can, and flies only with an empty hand.
pub fn imitate() {
    let (mut rules, mut tokens, mut searching) = (Rules::default(), Vec::new(), false);
    for line in io::stdin().lines().map(Result::unwrap) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("id name TGF Mill Rust\nuciok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "PiecesCount", "value", "10"] => {
                rules.set(RuleOption::Variant, "lasker").unwrap()
            }
            ["position", "startpos", "moves", ref moves @ ..] => {
                assert!(moves.iter().all(|token| !token[1..].contains('x')));
                tokens = moves.iter().map(|&token| token.to_owned()).collect();
            }
            ["go", "infinite"] if tokens.len() % 3 != 0 => searching = true,
            ["go", ..] => answer(rules, &tokens),
            ["stop"] if std::mem::take(&mut searching) => answer(rules, &tokens),
            ["stop"] => println!("info score 0 bestmove none"),
            ["quit"] => return,
            _ => {}
        }
    }
}

fn answer(rules: Rules, tokens: &[String]) {
    let mut game = Game::new(rules);
    let pending = game.play_all(tokens.iter().map(String::as_str)).err().map(|error| error.token);
    let is_flight =
        |mv: Move| mv.from().is_some_and(|from| !rules.board().neighbours(from.bit()).contains(mv.to()));
    let mut turns = game.positions().iter().zip(game.moves());
    if let Some((_, &mv)) = turns.find(|&(position, &mv)| is_flight(mv) && position.hand(position.side()) > 0)
    {
        let error = serde_json::json!({"code": "position_history_illegal_action", "message": "", "token": rules.move_text(mv)});
        return println!("info string sanmill_error {error}");
    }
    let mut moves = rules.moves(game.position());
    moves.sort_by_key(|mv| !mv.is_capture());
    let mut texts = moves.into_iter().map(|mv| rules.move_text(mv));
    let best = match pending {
        Some(step) => texts.find_map(|text| text.strip_prefix(&step).map(str::to_owned)).unwrap(),
        None => texts.next().unwrap().split('x').next().unwrap().to_owned(),
    };
    println!("info depth 30 score cp 2 nodes 9 bestmove {best}");
}

fn against_sanmill(terms: &str, opening: &str, options: &str) -> Arena {
    let arena = Arena::new(&format!(
        "games = 2\nlimit = 'movetime 4'\nmargin_ms = 5000\n{terms}\n[openings]\nfile = 'openings'\n\
         [[engine]]\nname = 'merels'\nlimit = 'depth 2'\n{}protocol = 'sanmill'\n{options}",
        mock::table("sanmill")
    ));
    arena.write("openings", opening);
    arena
}

#[test]
fn a_capture_is_asked_for_apart_and_recorded_as_one_move() {
    let arena = against_sanmill("", "a1 a7 d1 d7", "options = { SkillLevel = 7 }");
    assert_eq!(standing(&arena.play(), "mock")["forfeits"], 0);
    let (log, games) = (arena.read("log"), arena.games("out").join(" "));
    assert!(log.contains("< position startpos moves a1 a7 d1 d7 g1\n"));
    assert!(games.contains("3. g1xa7 {+0.40"), "{games}");
    assert!(log.find("SkillLevel value 30").unwrap() < log.find("SkillLevel value 7").unwrap());
}

#[test]
fn the_rule_options_are_sent_under_its_own_names() {
    let terms = "endgame_plies = 20\nmill_return = 'forbidden'\ntake_from_mills = 'always'";
    let arena = against_sanmill(terms, "a1 a7 d1 d7", "");
    arena.play();
    for option in [
        "EndgameNMoveRule value 20",
        "RestrictRepeatedMillsFormation value true",
        "MayRemoveFromMillsAlways value true",
    ] {
        assert!(arena.read("log").contains(option), "{option}");
    }
}

#[test]
fn a_lasker_game_with_a_flight_that_it_rejects_is_void() {
    // White loses seven men, and then flies with two still in hand.
    let opening = "a1 b6 d1 d6 g4 f6xa1 a4 d6-d5 a1 d5-d6xa1 a1 d6-d5 a4-a7 d5-d6xa1 a7-a4 d6-d5 a4-a7 d5-d6xd1 \
        a7-a4 d6-d5 a1 d5-d6xa1 a4-a7 d6-d5 a1 d5-d6xa1 a7-a4 d6-d5 a4-a7 d5-d6xg4 a7-g1";
    let arena = against_sanmill("variant = 'lasker'", opening, "");
    let result = arena.play();
    assert_eq!(arena.tags("Result"), ["*"; 2]);
    assert_eq!(result["terminations"]["void"], 2);
    assert_eq!(standing(&result, "mock")["losses"], 0);
}
