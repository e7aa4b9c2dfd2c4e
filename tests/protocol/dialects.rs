//! The engine under the habits of the real manager and GUIs.

use crate::common::script;
use crate::live::Live;
use crate::rules::{ENDING, SHUFFLE};
use crate::{best_moves, field};

#[test]
fn every_declared_value_is_accepted_and_the_defaults_change_nothing() {
    let mut engine = Live::start();
    let handshake = engine.send("gbgp").until("gbgpok");
    let options =
        || handshake.lines().filter_map(|line| line.strip_prefix("option name ")?.split_once(" type "));
    let fen = engine.ask("position startpos moves d6\nfen");
    for (name, declaration) in options() {
        engine.send(&format!("setoption name {name} value {}", field(declaration, "default").unwrap_or("")));
    }
    assert_eq!(engine.ask("fen"), fen);
    for (name, declaration) in options() {
        for value in declaration.split(" var ").skip(1).chain(field(declaration, "min")) {
            assert_eq!(
                engine.ask(&format!("setoption {name} {value}\nisready")),
                "readyok",
                "{name} {value}"
            );
        }
    }
}

#[test]
fn tunables_stay_out_of_the_handshake() {
    let (handshake, params) = (script("uci\n"), script("params\n"));
    assert!(params.lines().count() > 10);
    for name in params.lines().skip(1).filter_map(|row| row.split(' ').next()) {
        assert!(!handshake.contains(&format!("name {name} ")), "{name}");
    }
}

#[test]
fn a_manager_without_rules_can_run_a_game_by_queries() {
    let mut engine = Live::greeted("ugi");
    let mut position = "position fen startpos moves d6 f4 moves".to_owned();
    for ply in 0.. {
        assert_eq!(engine.ask(&format!("{position}\nquery p1turn")), format!("response {}", ply % 2 == 0));
        if engine.ask(&format!("{position}\nquery gameover")) == "response true" {
            break;
        }
        assert_eq!(engine.ask("query result"), "response none");
        let output = engine.send("go depth 3").until("bestmove");
        let answer = output.lines().last().unwrap();
        assert_eq!(answer.split(' ').count(), 2, "{answer}");
        position.push_str(&answer["bestmove".len()..]);
    }
    assert!(
        ["response p1win", "response p2win", "response draw"].contains(&engine.ask("query result").as_str())
    );
}

#[test]
fn a_gbgp_gui_can_reset_in_mid_search_and_play_to_the_end() {
    let mut engine = Live::greeted("gbgp");
    assert_eq!(engine.ask("debug on\nnewgame\nstop\nnewgame\nisready"), "readyok");
    engine.send("position pos w:w:b:1\ngo wtime 1000000000 btime 1000000000");
    assert_eq!(best_moves(&engine.send("stop\nnewgame\nisready").until("readyok")).len(), 1);

    let mut position = "setoption name TwelveMensMorris value true\nposition pos w:w:b:1 moves".to_owned();
    while engine.ask(&format!("{position}\nquery gameover")) == "response false" {
        let output = engine.send("go wtime 200 btime 200").until("bestmove");
        position.extend([" ", best_moves(&output)[0]]);
    }
    assert_eq!(engine.ask("go movetime 100"), "bestmove none");
}

#[test]
fn gbgp_gets_few_lines_and_always_the_last() {
    let search = "position startpos moves a7 b6 d7 d6 g7xb6\nsetoption multipv 2\ngo depth 6\n";
    let (uci, gbgp) = (script(search), script(format!("gbgp\n{search}")));
    let last = uci.lines().rfind(|line| line.contains("multipv 1")).unwrap();
    let infos: Vec<_> = gbgp.lines().filter(|line| line.starts_with("info")).collect();
    let number = |line: &str, name| field(line, name).unwrap().parse::<i32>().unwrap();
    let shown = infos[infos.len() - 1];
    assert!(infos.len() as i32 <= 1 + number(shown, "time") / 250, "{gbgp}");
    assert_eq!(shown.split_once(" pv ").unwrap().1, last.split_once(" pv ").unwrap().1);
    assert_eq!(number(shown, "eval"), -number(last, "cp") / 10);
}

#[test]
fn in_gbgp_a_set_up_does_not_count_toward_repetition() {
    let is_over = |dialect: &str, plies: &str| {
        script(format!("{dialect}\nposition fen {ENDING} moves{plies}\ngo depth 1\n"))
            .ends_with("bestmove none\n")
    };
    let twice = SHUFFLE.repeat(2);
    assert!(is_over("uci", &twice));
    assert!(!is_over("gbgp", &twice));
    assert!(is_over("gbgp", &format!("{twice} d7-g7")));
}

#[test]
fn twelve_mens_morris_loses_on_a_full_board() {
    let full = "position fen WBW/BWB/WBW/BWBBWB/WBW/BWB/WBW w 0 0\nquery result";
    let mut engine = Live::greeted("gbgp");
    assert_eq!(engine.ask(&format!("setoption name TwelveMensMorris value true\n{full}")), "response p2win");
    assert_eq!(engine.ask("setoption name FullBoard value draw\nquery result"), "response draw");
    let back = "setoption TwelveMensMorris true\nsetoption TwelveMensMorris false\nfen";
    assert_eq!(engine.ask(back), "fen .../.../.../....../.../.../... w 9 9 0 1");
}
