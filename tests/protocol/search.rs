//! Limits, clocks and the state that a search leaves behind.

use crate::common::script;
use crate::rules::{ENDING, SHUFFLE};
use crate::{best_moves, field, last_infos, legal_moves};

#[track_caller]
fn legal_answer(setup: &str, go: &str) -> String {
    let output = script(format!("{setup}\n{go}\n"));
    assert!(legal_moves(setup).iter().any(|mv| [mv] == *best_moves(&output)), "{go}: {output}");
    output
}

/// The other side has days: an engine that read the wrong clock would never finish this test.
#[test]
fn only_the_movers_clock_counts() {
    let days = 1_000_000_000;
    let black = "position startpos moves d6";
    for (setup, go) in [
        ("", format!("go wtime -50 btime {days}")),
        ("", format!("go btime {days}")),
        ("", format!("go wtime 200 winc {days} movestogo 1")),
        ("", "go wtime 200 winc 2000 movestogo 1".to_owned()),
        (black, format!("go wtime {days} btime 30 winc {days}")),
        (black, format!("go p1time {days} p2time 30 p1inc {days} p2inc 0")),
        (black, format!("go wtime {days}")),
    ] {
        legal_answer(setup, &go);
    }
}

#[test]
fn odd_limits_give_a_move_and_invent_nothing() {
    for go in ["go depth 0", "go depth -1", "go nodes 0", "go nodes 1"] {
        assert_eq!(legal_answer("", go).lines().count(), 1, "{go}");
    }
    for go in [
        "go movetime 0",
        "go mate 0",
        "go wtime 50 movestogo 0",
        "go depth 1 movetime 1e30 wtime 1e30 winc 1e30",
    ] {
        assert!(!legal_answer("", go).contains("depth 0"), "{go}");
    }
}

#[test]
fn searchmoves_take_every_spelling_of_a_move() {
    let output = script(
        "position startpos moves a7 b6 d7 d6\ngo searchmoves G7 xD6 depth 3\ngo depth 3 searchmoves a1\n",
    );
    assert_eq!(best_moves(&output), ["g7xd6", "a1"]);
}

#[test]
fn go_mate_gives_up_at_the_depth_that_would_show_it() {
    assert_eq!(field(last_infos(&legal_answer("", "go mate 3"))[0], "depth"), Some("5"));
}

#[test]
fn the_length_of_a_win_does_not_depend_on_what_the_hash_holds() {
    let game = "d6 d2 b4 f4 g4 d1 d3 a4 g7 g1 a1 f2 f6 b2xd3 d3 b6 d5 d7 d5-e5 a4-a7 d6-d5 a7-a4 f6-d6 a4-a7 d5-c5 \
                a7-a4 e5-e4 a4-a7 a1-a4 d1-a1 c5-c4xa1 d2-d1 d3-d2 d1-a1 c4-c3 g1-d1 c3-c4xd1 a1-d1 c4-c3 d1-a1 \
                c3-c4xa1 f4-f6";
    let moves: Vec<_> = game.split(' ').collect();
    for hash in [1, 16] {
        for order in [[38, 40, 42], [42, 40, 38], [40, 38, 42], [42, 38, 40]] {
            let searches = order
                .map(|plies| format!("position startpos moves {}\ngo depth 9\n", moves[..plies].join(" ")));
            let output = script(format!("setoption hash {hash}\n{}", searches.concat()));
            let mates: Vec<_> =
                last_infos(&output).iter().map(|info| field(info, "mate")?.parse().ok()).collect();
            assert_eq!(mates, order.map(|plies| Some((44 - plies) / 2)), "{output}");
        }
    }
}

#[test]
fn nothing_outlives_a_new_game() {
    let answers = |openings: &[&str]| -> Vec<String> {
        let searches =
            openings.iter().map(|moves| format!("ucinewgame\nposition startpos moves {moves}\ngo depth 7\n"));
        let output = script(searches.collect::<String>());
        let essence = |info: &&str| {
            let pv = info.split_once(" pv ").unwrap().1;
            format!("{:?} {pv}", ["score", "cp", "nodes"].map(|name| field(info, name)))
        };
        last_infos(&output).iter().map(essence).collect()
    };
    let mut openings = ["", "d6", "d6 f4", "a7 b6 d7 d6", "d6 d2 b4 f4 g4 d1"];
    let mut forwards = answers(&openings);
    assert_eq!(forwards.len(), openings.len());
    openings.reverse();
    forwards.reverse();
    assert_eq!(answers(&openings), forwards);
}

#[test]
fn the_search_knows_the_history_of_the_game() {
    let seven_plies = &SHUFFLE.repeat(2)[..7 * " a1-a4".len()];
    let output = script(format!("position fen {ENDING} moves{seven_plies}\ngo depth 4 searchmoves a1-a4\n"));
    assert_eq!(field(last_infos(&output)[0], "cp"), Some("0"), "{output}");
}

#[test]
fn a_winning_side_avoids_the_third_occurrence() {
    // White, four men up, first shows its choice; the history then makes that move a draw.
    let start = "W.W/W../WW./B...../W../.BW/..B w 0 0";
    let search =
        |position: &str| best_moves(&script(format!("position fen {position}\ngo depth 5\n")))[0].to_owned();
    let choice = search(start);
    let (from, to) = choice.split_once('-').unwrap();
    assert_eq!(to.len(), 2, "{choice} should be a plain slide");
    let after = script(format!("position fen {start} moves {choice}\nfen\n")).replace("fen ", "");
    let round = format!("g1-e4 {to}-{from} e4-g1");
    let history = format!("{} moves {round} {choice} {round}", after.trim());
    assert_eq!(script(format!("position fen {history} {choice}\nquery result\n")), "response draw\n");
    assert_ne!(search(&history), choice);
}
