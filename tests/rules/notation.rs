//! Moves and positions as people and other programs write them.

use merels::rules::{Game, Rules, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{game, rules};

#[test]
fn foreign_positions_read_as_the_games_that_led_to_them() {
    let nine = Rules::default();
    for (text, moves) in [
        ("********/O*@*O*@*/******** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes", "d6 f4 d2 b4"),
        ("********/O*@*O*@*/******** w p p 2 7 2 7 0 0 3", "d6 f4 d2 b4"),
        ("MFEN/1.0 mill24-state-v1 W......./......../........ b p p 8,9 - 0 1 -", "a7"),
        ("MFEN/1.0 mill24-state-v1 ...W..../.B....../......W. b p p 7,8 - 0 3 - a=b", "g4 d6 c3"),
        ("w:w:b:1", ""),
        ("b:wg7,a1,d1:ba7,d7:3", "g7 a7 a1 d7 d1"),
        ("b:ba7,d7:wg7,a1,d1:3", "g7 a7 a1 d7 d1"),
        (".../.w./.../....b./.../.../...\tW 8 8 0 2", "d6 f4"),
    ] {
        assert_eq!(nine.parse_position(text).as_ref(), Ok(game(nine, moves).position()), "{text}");
    }
}

#[test]
fn a_bad_position_names_its_cause() {
    for (variant, text, cause) in [
        ("nine", "WWW/WWW/WWW/WWWWW./.../.../BBB w 0 0", "White has 14 men"),
        ("nine", ".../.../.../....../.../.../... w 9 -6", "Black's hand"),
        ("nine", ".../.../..../.../... w 6 6", "wrong board"),
        ("nine", ".../.../.../....../.../.../... w 9 9 0 1 d6", "'d6' follows"),
        ("nine", ".../.../.../..?.../.../.../... w 9 9", "'?'"),
        ("nine", ".../.../.../....../.../.../... w 2 2", "both sides"),
        ("nine", "********/OO@*O*@O/******** w p r 4 5 2 6 1 0 -1 -1 -1 -1 0 0 4", "middle of a turn"),
        ("nine", "********/O*@*O*@X/******** w p p 2 7 2 6 0 0 -1 -1 -1 -1 0 0 3", "marked points"),
        ("nine", "********/O*@*O*@*/******** w p p 3 6 2 7 0 0 -1 -1 -1 -1 0 0 3", "its board shows 2"),
        ("nine", "MFEN/1.0 mill24-state-v1 WWW...../BB....../........ w p r 6,7 x 0 5 -", "middle of a turn"),
        ("nine", "w:wa1:ba1:2", "both sides have a man on a1"),
        ("six", "w:wa1:bb2:2", "no point 'a1'"),
        ("lasker", "w:w:b:1", "hands"),
        ("three", "WWW/BBB/... w 0 0", "both sides have a line"),
    ] {
        let error = rules(variant, "").parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_move_may_be_written_in_several_ways() {
    let rules = rules("nine", "CapturePerMill=true");
    let opening = "a7 b6 d7 d2 g4 f4 g1 c3";
    let expected = game(rules, &format!("{opening} g7xb6xc3"));
    for spelling in ["G7XC3XB6", "g7 xb6 xc3", "g7xc3 Xb6"] {
        assert_eq!(game(rules, &format!("{opening} {spelling}")), expected);
    }
    let lasker = Rules::new(Variant::Lasker);
    assert_eq!(game(lasker, "a1 g7 A1A4"), game(lasker, "a1 g7 a1-a4"));
}

#[test]
fn a_bad_move_names_its_token_ply_and_cause() {
    for (moves, message) in [
        ("d6 d4", "move 'd4' at ply 2: this board has no point d4"),
        ("d6 d6", "move 'd6' at ply 2: illegal: d6 is occupied"),
        ("d6 f4 d6-d7", "move 'd6-d7' at ply 3: illegal: White has a man in hand and must place it"),
        ("a7 b6 d7 d6 g7", "move 'g7' at ply 5: it closes a mill, and its capture is missing"),
        ("a7 b6 d7 xb6", "move 'd7xb6' at ply 3: illegal: it closes no mill, so it takes no man"),
        ("a7 b6 d7 d6 g7xb6xd6", "move 'g7xb6xd6' at ply 5: illegal: it takes 2 men, and may take 1"),
        ("é6", "move 'é6' at ply 1: not a move: write d6, a1-a4 or a1-a4xb4"),
    ] {
        let error = Game::new(Rules::default()).play_all(moves.split(' ')).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_move_is_read_only_if_it_is_legal(text in "[a-hé][0-8](-?[a-g][1-7])?(x[a-g][1-7]){0,2}") {
        let rules = Rules::new(Variant::Lasker);
        let position = rules.parse_position("B.W/.../B.B/WBB.BW/.BW/B../WW. w 4 2").unwrap();
        let legal = rules.moves(&position).into_iter().find(|&mv| rules.move_text(mv).replace('-', "") == text.replace('-', ""));
        prop_assert_eq!(rules.parse_move(&position, &text).ok(), legal);
    }

    #[test]
    fn a_damaged_position_is_an_error_or_a_sound_position(
        text in prop::sample::select(vec![
            "B.W/.../B.B/WBB.BW/.BW/B../WW. w 2 1 0 10",
            "********/O*@*O*@*/******** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3",
            "MFEN/1.0 mill24-state-v1 W......./......../........ b p p 8,9 - 0 1 -",
            "b:wg7,a1,d1:ba7,d7:3",
        ]),
        at in any::<prop::sample::Index>(),
        damage in "[WBO@*./:, 0-9é-]{0,2}",
    ) {
        let (rules, at) = (Rules::default(), at.index(text.len()));
        if let Ok(position) = rules.parse_position(&format!("{}{damage}{}", &text[..at], &text[at + 1..])) {
            prop_assert_eq!(rules.parse_position(&rules.fen(&position)), Ok(position));
            prop_assert_eq!(rules.moves(&position).is_empty(), rules.outcome(&position).is_some());
        }
    }
}
