//! The rules that other Morris programs got wrong, as the protocol shows them.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use crate::common::script;
use crate::live::Live;
use crate::{best_moves, legal_moves};

/// Three men each, and four plies that bring them back.
pub const ENDING: &str = "WW./.../.../B...../.B./..W/..B w 0 0";
pub const SHUFFLE: &str = " d7-g7 a4-a1 g7-d7 a1-a4";

/// The legal moves that land on `point`, sorted.
fn moves_to(point: &str, commands: &str) -> Vec<String> {
    let mut moves = legal_moves(commands);
    moves.retain(|mv| mv.starts_with(point));
    moves.sort();
    moves
}

fn result(commands: &str) -> String {
    script(format!("{commands}\nquery result\n")).trim().replace("response ", "")
}

#[test]
fn men_in_mills_can_be_taken_only_when_there_are_no_others() {
    let position = "position startpos moves a7 b6 d7 d6 a1 f6xa1";
    assert_eq!(moves_to("g7", position), ["g7xb6", "g7xd6", "g7xf6"]);
    assert_eq!(moves_to("g7", &format!("{position} a1 c3")), ["g7xc3"]);
}

#[test]
fn a_side_can_be_blocked_straight_after_placing() {
    let position = "position startpos moves a1 a7 a4 b6 b2 c4 b4 d3 c3 d6 c5 e5 d1 f2 d2 g1 d5 d7";
    assert_eq!(result(position), "p2win");
    assert_eq!(script(format!("{position}\nmoves\ngo depth 3\n")), "moves\nbestmove none\n");
}

#[test]
fn two_mills_at_once_take_one_man_unless_asked() {
    let position = "position startpos moves a7 b6 d7 d2 g4 f4 g1 c3";
    assert_eq!(moves_to("g7", position), ["g7xb6", "g7xc3", "g7xd2", "g7xf4"]);
    assert_eq!(moves_to("g7", &format!("{position}\nsetoption CapturePerMill true")).len(), 6);
}

#[test]
fn only_twelve_has_diagonal_mills() {
    let position = "position startpos moves a7 d2 b6 f4";
    for name in ["twelve", "Morabaraba"] {
        assert_eq!(moves_to("c5", &format!("setoption variant {name}\n{position}")), ["c5xd2", "c5xf4"]);
    }
    assert_eq!(
        moves_to("c5", &format!("setoption variant twelve\n{position}\nsetoption variant nine\n{position}")),
        ["c5"]
    );
}

#[test]
fn men_in_hand_count_against_flying_and_losing() {
    let position = "position startpos moves a1 d6 d1 d2 g1xd2 f4";
    let moves = legal_moves(position);
    assert_eq!(moves.len(), 19);
    assert!(moves.iter().all(|mv| !mv.contains('-')));
    assert_eq!(result(position), "none");
}

#[test]
fn a_board_with_other_hands_is_another_position() {
    let moves = "a7 b6 d7 d6 a1 f6xa1 g7xb6 b6xa7 a7xb6 b6xa7 a7xb6 b6xa7";
    assert_eq!(result(&format!("position startpos moves {moves}")), "none");
}

#[test]
fn only_the_last_position_of_a_list_is_judged() {
    let twice = format!("position fen {ENDING} moves{}", SHUFFLE.repeat(2));
    assert_eq!(result(&twice), "draw");
    assert_eq!(result(&format!("{twice} f2-f4")), "none");
    assert_eq!(result(&format!("{twice}\nsetoption repetitions 4")), "none");
    assert_eq!(result(&format!("{twice} f2-f4\nsetoption noprogressplies 9")), "draw");
}

#[test]
fn an_impossible_set_up_is_told_why() {
    for (fen, cause) in [
        ("WWW/WWW/WWW/WWWWW./.../.../BBB w 0 0", "14 men"),
        (".../.../.../....../.../.../... w -6 9", "'-6'"),
        (".../.../..../.../... w 6 6", "wrong board"),
    ] {
        let output = script(format!("position fen {fen}\n"));
        assert!(output.starts_with("info string error: ") && output.contains(cause), "{output}");
    }
}

#[test]
fn under_every_mix_of_options_a_position_is_finished_or_has_a_move() {
    let choices: [(&str, &[&str]); 6] = [
        ("Variant", &["nine", "noflying", "three", "six", "twelve", "lasker"]),
        ("Flying", &["default", "on", "off"]),
        ("CapturePerMill", &["false", "true"]),
        ("FullBoard", &["draw", "loss"]),
        ("Repetitions", &["0", "2"]),
        ("NoProgressPlies", &["0", "10"]),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut engine = Live::start();
    for mut mix in 0..choices.iter().map(|(_, values)| values.len()).product() {
        for (name, values) in choices {
            engine.send(&format!("ucinewgame\nsetoption {name} {}", values[mix % values.len()]));
            mix /= values.len();
        }
        let mut position = "position startpos moves".to_owned();
        for _ in 0..60 {
            let is_over = engine.ask(&format!("{position}\nquery gameover\nmoves")) == "response true";
            let moves = engine.next().unwrap();
            match moves.split(' ').skip(1).choose(&mut rng) {
                Some(mv) if !is_over => position.extend([" ", mv]),
                _ => {
                    assert!(is_over, "{position}");
                    break;
                }
            }
        }
    }
}

#[test]
fn a_game_of_thousands_of_plies_is_searched() {
    let setup = format!(
        "setoption repetitions 0\nsetoption noprogressplies 0\nposition fen {ENDING} moves{}",
        SHUFFLE.repeat(20_000)
    );
    let output = script(format!("{setup}\nfen\ngo depth 3\n"));
    assert!(output.starts_with(&format!("fen {ENDING} 80000 40001\n")), "{output}");
    assert!(legal_moves(&setup).iter().any(|mv| [mv] == *best_moves(&output)));
}

#[test]
fn a_turn_with_hundreds_of_moves_is_searched() {
    let setup = "setoption variant twelve\nsetoption capturepermill true\nposition fen .WW/WBB/WBB/WBBBBW/BB./BB./WW. w 1 0";
    let moves = legal_moves(setup);
    let output = script(format!("{setup}\ngo depth 2\n"));
    assert!(moves.len() > 256, "{}", moves.len());
    assert!(moves.iter().any(|mv| [mv] == *best_moves(&output)));
}

#[test]
fn a_rule_option_replays_the_game_and_a_new_variant_leaves_it() {
    let mut engine = Live::start();
    let fen = engine.ask(&format!("position fen {ENDING} moves a7-e4\nfen"));
    assert_eq!(engine.ask("setoption variant NINE\nsetoption fullboard loss\nfen"), fen);
    assert!(engine.ask("setoption flying off").contains("error: move 'a7-e4' at ply 1"));
    assert!(engine.send("setoption flying off\nquery result").until("response").ends_with("response none\n"));
    assert_eq!(engine.ask("setoption flying on\nfen"), fen);
    assert_eq!(engine.ask("setoption variant lasker\nfen"), "fen .../.../.../....../.../.../... w 10 10 0 1");
}
