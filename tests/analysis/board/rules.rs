use serde_json::{Value, json};

use super::{Board, column};
use crate::analyse::analyse;
use crate::{WIN_IN_ONE, json_lines};

const FOUR_EACH: &str = "W.W/.W./W../....../..B/.B./B.B w 0 0";

fn view(rules: Value, start: &str, moves: &str) -> Value {
    let moves: Vec<_> = moves.split_whitespace().collect();
    Board::new().ask("position", json!({"rules": rules, "start": start, "moves": moves}))
}

#[test]
fn a_position_tells_who_flies_and_why_the_game_is_over() {
    let flying = |variant, start| view(json!({"variant": variant}), start, "")["flying"].clone();
    assert_eq!(flying("nine", WIN_IN_ONE), json!(["white", "black"]));
    assert_eq!(flying("noflying", WIN_IN_ONE), json!([]));
    let one_in_hand = "WW./.../.../....../.../B../B.B w 1 0";
    assert_eq!(flying("nine", one_in_hand), json!(["black"]));
    assert_eq!(flying("lasker", one_in_hand), json!(["white", "black"]));

    let won = view(json!({}), WIN_IN_ONE, "f6-g7xa1");
    assert_eq!((&won["ending"]["reason"], &won["flying"]), (&json!("two_men"), &json!([])));
}

#[test]
fn a_draw_is_announced_before_it_comes() {
    let round = "a7-a4 g1-g4 a4-a7 g4-g1 ";
    let after = |rounds| view(json!({}), FOUR_EACH, &round.repeat(rounds));
    assert_eq!(
        [0, 1, 2].map(|rounds| after(rounds)["near_draws"].clone()),
        [json!([]), json!([{"kind": "repetition"}]), json!([])]
    );
    assert_eq!(after(2)["ending"]["reason"], "repetition");

    let near = |rules, start: &str| view(rules, start, "")["near_draws"].clone();
    assert_eq!(near(json!({}), &format!("{FOUR_EACH} 89")), json!([]));
    assert_eq!(near(json!({}), &format!("{FOUR_EACH} 90")), json!([{"kind": "counter", "plies": 10}]));
    assert_eq!(near(json!({"endgame_plies": "6"}), WIN_IN_ONE), json!([{"kind": "counter", "plies": 6}]));
    assert_eq!(near(json!({"no_progress_plies": "6"}), crate::START), json!([]));
}

#[test]
fn a_tagged_position_keeps_its_rules() {
    let (mut board, other) = (Board::new(), json!({"variant": "six", "repetitions": "2", "flying": "on"}));
    for rules in [
        json!({}),
        json!({"rule_set": "gar", "endgame_plies": "0"}),
        json!({"variant": "lasker", "flying": "off"}),
    ] {
        let tagged = view(rules.clone(), WIN_IN_ONE, "")["tagged_fen"].as_str().unwrap().to_owned();
        let setup =
            json!({"rules": board.ask("rules", json!({"rules": rules}))["rules"], "start": WIN_IN_ONE});

        let record = &board.ask("import", json!({"text": tagged, "rules": other}))["record"];
        assert_eq!(json!({"rules": record["rules"], "start": record["start"]}), setup, "{tagged}");
        let listed = board.ask("collection", json!({"text": format!("{tagged}\n{tagged}"), "rules": other}));
        assert_eq!((&listed["setups"], column(&listed["games"], "plies")), (&json!([setup]), json!([0, 0])));
        let rows = json_lines(&analyse("--variant six --depth 1 --format json", &tagged).success());
        assert_eq!(rows[0]["fen"], WIN_IN_ONE);
    }
}

#[test]
fn a_rule_takes_a_number_or_a_boolean_as_it_takes_text() {
    let ask = |rules| Board::new().ask("rules", json!({"rules": rules}));
    assert_eq!(
        ask(json!({"repetitions": 1, "capture_per_mill": true, "flying": false})),
        ask(json!({"repetitions": "1", "capture_per_mill": "true", "flying": "off"}))
    );
    assert_eq!(ask(json!({"repetitions": 1}))["rules"]["repetitions"], "1");
}

#[test]
fn the_rules_in_force_come_as_clauses() {
    let ask = |rules| Board::new().ask("rules", json!({"rules": rules}));
    let gar = ask(json!({"rule_set": "gar", "repetitions": "0"}));
    assert_eq!(
        (&gar["rules"]["variant"], &gar["rules"]["mill_return"]),
        (&json!("twelve"), &json!("forbidden"))
    );
    let clauses = json!([
        {"kind": "turn", "men": 12, "moves_while_placing": false},
        {"kind": "capture", "per_mill": false, "take_from_mills": "last"},
        {"kind": "mill_return", "unless_broken": false},
        {"kind": "win", "by_blocking": true},
        {"kind": "full_board", "rule": "draw"},
        {"kind": "flying"},
        {"kind": "no_progress", "plies": 100},
        {"kind": "endgame", "plies": 20},
    ]);
    assert_eq!(gar["brief"], clauses);
    let kinds = |variant| column(&ask(json!({"variant": variant}))["brief"], "kind");
    assert_eq!(kinds("three"), json!(["turn", "line_wins", "repetitions", "no_progress"]));
    assert_eq!(kinds("six"), json!(["turn", "capture", "win", "no_flying", "repetitions", "no_progress"]));
}
