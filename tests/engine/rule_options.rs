//! The search under the rule options that change moves and draws.

use merels::engine::{Limits, Score};
use merels::rules::{Game, RuleOption, Variant};

use crate::{assert_playable, engine, game_at, random_game, rules_with, search};

/// White's man on d7 can close a mill on d6, and the first again by going back. Black has four men.
const RUNNING_MILL: &str = "WWW/W.W/.../....../B.B/.../B.B w 0 0";

fn count(game: &Game, term: &str) -> i32 {
    let terms = engine(&[]).evaluate(game.rules(), game.position()).terms;
    terms.iter().find(|found| found.name == term).unwrap().count
}

fn score(game: &Game) -> Score {
    search(&mut engine(&[("contempt", "0")]), game, &Limits::depth(10)).score().unwrap()
}

#[test]
fn every_line_is_legal_under_every_mix() {
    let mut engine = engine(&[]);
    for variant in [Variant::Nine, Variant::Six, Variant::Twelve, Variant::Lasker] {
        for mix in 0..12 {
            let options = [
                (RuleOption::MillReturn, ["allowed", "forbidden"][mix % 2]),
                (RuleOption::EndgamePlies, ["0", "20"][mix / 2 % 2]),
                (RuleOption::TakeFromMills, ["last", "never", "always"][mix / 4]),
            ];
            let mut game = random_game(rules_with(variant, &options), 10, mix as u64);
            while game.outcome().is_none() && game.moves().len() < 80 {
                let result = search(&mut engine, &game, &Limits::depth(4));
                assert_playable(&game, &result.lines[0].pv);
                game.play(result.best.unwrap());
            }
        }
    }
}

#[test]
fn every_line_is_legal_and_a_mate_comes_in_time_under_local_rules() {
    let mixes = [
        &[][..],
        &[(RuleOption::Intervention, "on"), (RuleOption::CapturePerMill, "true")],
        &[
            (RuleOption::Blocked, "freed"),
            (RuleOption::MoveWhilePlacing, "on"),
            (RuleOption::MillsCountOnce, "on"),
        ],
    ];
    let mut engine = engine(&[]);
    for (seed, (&variant, options)) in
        (0..).zip(Variant::ALL.iter().flat_map(|variant| mixes.map(|mix| (variant, mix))))
    {
        let (mut game, mut promised) = (random_game(rules_with(variant, options), 4, seed), None);
        while game.outcome().is_none() && game.moves().len() < 70 {
            let result = search(&mut engine, &game, &Limits::depth(4));
            assert_playable(&game, &result.lines[0].pv);
            promised = (result.score() == Some(Score::Mate(1))).then(|| game.position().side());
            game.play(result.best.unwrap());
            assert!(promised.is_none() || game.outcome().is_some(), "{}", game.fen());
        }
        assert!(promised.is_none() || game.outcome().unwrap().winner == promised);
    }
}

#[test]
fn the_search_sees_through_passes_and_removals() {
    // Whoever places last at d1 closes the only mill, and so removes two men of four.
    let game = game_at(rules_with(Variant::ElFilja, &[]), "W.W/.W./.../W....B/.../.../B.B b 0 1");
    let result = search(&mut engine(&[]), &game, &Limits::depth(6));
    assert_eq!((game.move_text(result.best.unwrap()), result.score()), ("d1".into(), Some(Score::Mate(3))));
}

#[test]
fn a_banned_return_is_neither_a_threat_nor_a_move() {
    for (mill_return, allowed) in [("allowed", true), ("forbidden", false)] {
        let rules = rules_with(Variant::NoFlying, &[(RuleOption::MillReturn, mill_return)]);
        let mut game = game_at(rules, RUNNING_MILL);
        assert_eq!(score(&game) == Score::Mate(2), allowed);
        game.play_text("d7-d6xa1").unwrap();
        assert_eq!(count(&game, "moving_threat"), i32::from(allowed));
        game.play_text("g1-d1").unwrap();
        assert_eq!(count(&game, "moving_mill_ready"), i32::from(allowed));
    }
}

#[test]
fn the_hash_tells_a_position_with_a_ban_from_one_without() {
    let rules = rules_with(Variant::NoFlying, &[(RuleOption::MillReturn, "forbidden")]);
    let mut banned = game_at(rules, RUNNING_MILL);
    banned.play_all(["d7-d6xa1", "g1-d1"]).unwrap();
    let free = game_at(rules, "W.W/WWW/.../....../B.B/.../.B. w 0 0");
    let mut engine = engine(&[]);
    for (game, wins_at_once) in [(&free, true), (&banned, false), (&free, true)] {
        let result = search(&mut engine, game, &Limits::depth(8));
        assert_playable(game, &result.lines[0].pv);
        assert_eq!(result.score() == Some(Score::Mate(1)), wins_at_once);
    }
}

#[test]
fn a_mill_that_takes_nothing_wins_nothing() {
    for (take_from_mills, takes) in [("last", true), ("always", true), ("never", false)] {
        let rules = rules_with(Variant::NoFlying, &[(RuleOption::TakeFromMills, take_from_mills)]);
        let game = game_at(rules, "WWW/W.W/.../....../.../.../BBB w 0 0");
        assert_eq!(count(&game, "moving_mill_ready"), i32::from(takes));
        // Black has to open the mill, and then loses a man.
        assert_eq!(score(&game), Score::Mate(if takes { 1 } else { 2 }));
    }
}

#[test]
fn the_endgame_count_draws_only_with_three_men() {
    let rules = rules_with(Variant::NoFlying, &[(RuleOption::EndgamePlies, "20")]);
    let mut engine = engine(&[("contempt", "0")]);
    let mut score = |third_rank: &str, idle_plies: u32| {
        let fen = format!("WWW/W.W/.../....../{third_rank}/.../B.B b 0 0 {idle_plies} 70");
        search(&mut engine, &game_at(rules, &fen), &Limits::depth(10)).score().unwrap()
    };
    // One hash serves all four, so what was found with time to spare must not be trusted later.
    assert_eq!(score("B..", 18), Score::Mate(-1));
    assert_eq!(score("B..", 19), Score::Cp(0));
    assert_eq!(score("B..", 18), Score::Mate(-1));
    assert_eq!(score("B.B", 19), Score::Mate(-2));
}
