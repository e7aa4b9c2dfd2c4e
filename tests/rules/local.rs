//! The local rules, each in a position that shows it, and their notation.

use merels::rules::{Color, Game, RuleOption, Rules, Variant};

use crate::rules;

/// Twenty-four placements that close no mill, with or without diagonals.
pub const FULL: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 f4 e4 d3 g4 b2 c3 f2 e3 d1 d2 a1 g1";

fn after(rules: Rules, start: &str, moves: &str) -> Game {
    let mut game = if start.is_empty() { Game::new(rules) } else { Game::from_fen(rules, start).unwrap() };
    game.play_all(moves.split_whitespace()).map(|()| game).unwrap()
}

fn refusal(game: &Game, text: &str) -> String {
    game.parse_move(text).unwrap_err().to_string()
}

fn texts(game: &Game) -> Vec<String> {
    game.rules().move_texts(&game.legal_moves())
}

#[test]
fn a_mark_bars_its_point_until_all_men_are_placed() {
    let game = after(rules("chengsanqi", ""), "", "a7 b6 d7 d6 g7xb6");
    assert_eq!(game.fen(), "WWW/XB./.../....../.../.../... b 6 7 0 3");
    assert_eq!(refusal(&game, "b6"), "illegal: b6 is marked");
    let game = after(*game.rules(), "WWW/XB./.../B....W/.../BB./... b 0 1", "f2xg4");
    assert_eq!(game.fen(), "WWW/.B./.../B...../.../BBB/... w 0 0 0 2");
}

#[test]
fn a_placed_mill_takes_from_the_hand_while_that_has_a_man() {
    let game = after(rules("dooz", ""), "", "a7 b6 d7 d6 g7");
    assert_eq!(Color::ALL.map(|side| game.position().hand(side)), [9, 9]);
    let game = after(*game.rules(), "WW./BB./.../B....B/.../.../... w 2 0", "g7xb6 d6-d5 a1");
    assert_eq!(game.fen(), "WWW/.../.B./B....B/.../.../W.. b 0 0 0 2");
}

#[test]
fn a_mill_counts_once_and_so_does_a_line_of_spent_points() {
    let start = "WW./.../.../.....W/BB./B../B.B w 0 0";
    let game = after(rules("russian", ""), start, "g4-g7xa1 b2-d2 g7-g4 d2-b2");
    assert!(game.fen().ends_with(" white-spent=a7/d7/g7"));
    assert_eq!(
        refusal(&game, "g4-g7xg1"),
        "illegal: it closes only a mill that is spent, so it takes no man"
    );
    let spent = format!("{start} white-spent=a7/g7/d7/a4");
    assert_eq!(after(*game.rules(), &spent, "g4-g7").position().idle_plies(), 1);
}

#[test]
fn an_intervention_takes_the_pair_across_the_rings_in_place_of_a_mill() {
    let game = after(rules("mulmulan", ""), ".B./B.B/.B./....../.../.../WW. w 5 5", "");
    assert!(texts(&game).contains(&"d6xd5xd7".into()));
    assert_eq!(refusal(&game, "d6xd5"), "it steps between two men, and a capture is missing");
    assert_eq!(refusal(&game, "d6xb6xf6"), "illegal: it takes the men that it steps between, and no others");
    let game = after(*game.rules(), ".B./W.W/.B./....../.../.../B.. w 5 5", "d6xd7xd5");
    assert_eq!(game.position().men(Color::Black).len(), 1);
}

#[test]
fn a_side_acts_twice_by_a_pass_that_a_list_may_leave_out() {
    let (rules, start) = (rules("nerenchi", ""), "W.W/.W./.../B....B/.../.../... b 0 1");
    let game = after(rules, start, "d2");
    assert_eq!((texts(&game), game.fen().ends_with(" w 0 0 0 2 turn=pass")), (vec!["pass".into()], true));
    assert_eq!(refusal(&game, "d6-d5"), "illegal: White must pass, since Black acts next");
    for spelling in ["d2 d2-d1", "d2 0000 d2-d1", "d2 -- d2-d1"] {
        assert_eq!(after(rules, start, spelling), after(rules, start, "d2 pass d2-d1"));
    }
}

#[test]
fn a_full_board_is_lost_or_cleared_as_each_game_has_it() {
    for variant in ["chamgonu", "dasanqi", "nerenchi"] {
        assert_eq!(after(rules(variant, ""), "", FULL).outcome().unwrap().winner, Some(Color::Black));
    }
    for (variant, removals, next) in [("dooz", "xd7", Color::Black), ("zhiqi", "xd7xa7", Color::White)] {
        let game = after(rules(variant, ""), "", &format!("{FULL}{removals}"));
        assert!(game.legal_moves().iter().all(|mv| mv.is_step()) && game.position().side() == next);
    }
}

#[test]
fn mills_are_counted_once_all_men_are_placed() {
    let rules = rules("elfilja", "");
    let game = after(rules, "", FULL);
    assert!(game.fen().ends_with(" remove-own=1/1"));
    assert_eq!(refusal(&game, "xd7"), "illegal: White has no man on d7");
    let game = after(rules, "WWW/BB./.../W....B/.W./B.B/... b 0 1", "a1");
    assert!(game.fen().ends_with(" w 0 0 0 2 remove=2/1"));
    let game = after(rules, &game.fen(), "xa1xb6xa7 d7-a7");
    assert_eq!(rules.move_texts(game.moves()), ["xa1", "pass", "xb6", "xa7", "d7-a7"]);
}

#[test]
fn the_first_mill_earns_the_first_removal_and_a_blocked_side_is_freed() {
    let rules = rules("shax", "");
    assert!(after(rules, "", "a7 b6 d7 d6 g7 f6").fen().ends_with(" first-mill=w"));
    assert!(after(rules, "", FULL).fen().ends_with(" w 0 0 0 13 remove=1/1 turn=pass"));
    let game = after(rules, "BWB/.../.../W....W/WW./.W./B.B w 0 0", "d2-d1");
    assert_eq!((game.outcome(), texts(&game)), (None, vec!["pass".into()]));
    let game = after(rules, &game.fen(), "pass");
    assert_eq!(refusal(&game, "c3-c4"), "illegal: Black is blocked, and White must make room for it");
    let game = after(rules, "BWB/W.W/.../W....W/.../.../BWB b 0 0", "pass");
    assert_eq!(refusal(&game, "d7-d6xa1"), "illegal: it takes 1 men, and may take 0");
    assert!(texts(&game).contains(&"d7-d6".into()));
}

#[test]
fn a_ban_may_end_with_its_mill() {
    let (start, moves) = ("WWW/W.W/.../B..B.B/BB./.../B.B w 0 0", "d7-d6xa1 e4-e3xb6");
    let is_legal = |value| {
        let rules = rules("nine", &format!("TakeFromMills=always MillReturn={value}"));
        after(rules, start, moves).parse_move("d6-d7xg1").is_ok()
    };
    assert_eq!(["forbidden", "if-broken"].map(is_legal), [false, true]);
}

#[test]
fn a_position_with_a_ledger_that_its_rules_cannot_give_is_refused() {
    let board = "WWW/BB./.../W....B/.W./B.B/...";
    for (variant, fen, cause) in [
        ("nine", "X../.../.../....../.../.../... w 8 9".into(), "marked points, and PlacingMill is take"),
        ("chamgonu", "WWW/BBX/.../....../.../B../... w 0 0".into(), "only until all men are placed"),
        ("nine", format!("{board} w 0 0 white-spent=a7"), "spent points, and MillsCountOnce is off"),
        ("russian", format!("{board} w 0 0 white-spent=a9"), "write white-spent=a1/a4/a7, not 'a9'"),
        ("nine", format!("{board} w 0 0 remove=1/1"), "removals owed that these rules never ask for"),
        ("elfilja", format!("{board} w 0 0 remove=0/1"), "the side that acts next owes no removal"),
        ("elfilja", format!("{board} w 0 0 remove=9/1"), "more removals owed than men"),
        ("elfilja", format!("{board} w 0 0 remove=1/1 remove-own=1/1"), "gives remove= twice"),
        ("nine", format!("{board} w 0 0 turn=pass"), "no side acts twice running"),
        ("nine", format!("{board} w 0 0 turn=free"), "Blocked is loses"),
        ("shax", format!("{board} w 0 0 turn=wait"), "write turn=pass or free"),
    ] {
        let error = rules(variant, "").parse_position(&fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn a_variant_brings_its_options_and_one_that_is_set_stays_in_either_order() {
    let set = |options: &[(RuleOption, &str)]| {
        let mut rules = Rules::default();
        options.iter().for_each(|&(option, value)| rules.set(option, value).unwrap());
        rules
    };
    let (dasanqi, last) = ((RuleOption::Variant, "Da San Qi"), (RuleOption::TakeFromMills, "last"));
    assert_eq!(set(&[dasanqi]), Rules::new(Variant::DaSanQi));
    assert_eq!(set(&[dasanqi, last]), set(&[last, dasanqi]));
    assert_eq!(set(&[last, dasanqi]).get(last.0), "last");
    assert_eq!(set(&[dasanqi, (RuleOption::Variant, "Mühle")]), Rules::default());
    assert_eq!(set(&[dasanqi, (RuleOption::Variant, "Umlabalaba")]), set(&[(RuleOption::RuleSet, "gar")]));
    let spelt_out = rules("nine", "BoardShape=six Men=5 Flying=off");
    assert_eq!(
        spelt_out.perft(&spelt_out.start(), 5),
        rules("five", "").perft(&rules("five", "").start(), 5)
    );
}
