//! The rule options, one by one, and the rule sets.

use merels::rules::{Ending, Game, MillReturn, RuleOption, RuleSet, Rules, Variant};

use crate::rules;

/// White's man on d7 can shuttle to d6 and back.
const SHUTTLE: &str = "WWW/W.W/.../B....B/BB./.../B.B w 0 0 0 20";

fn after(rules: Rules, fen: &str, moves: &str) -> Result<Game, String> {
    let mut game = Game::from_fen(rules, fen).map_err(|error| error.to_string())?;
    game.play_all(moves.split_whitespace()).map_err(|error| error.to_string())?;
    Ok(game)
}

fn set(settings: &[(RuleOption, &str)]) -> Rules {
    let mut rules = Rules::default();
    settings.iter().for_each(|&(option, value)| rules.set(option, value).unwrap());
    rules
}

#[test]
fn a_man_may_not_go_straight_back_into_its_mill() {
    let forbidden = rules("nine", "MillReturn=forbidden");
    let back = "d7-d6xa1 g1-d1 d6-d7xd1";
    assert!(after(Rules::default(), SHUTTLE, back).is_ok());
    assert!(after(forbidden, SHUTTLE, back).unwrap_err().contains("may not go straight back"));
    // A turn later it may.
    assert!(after(forbidden, SHUTTLE, "d7-d6xa1 g1-d1 b6-b4 d1-g1 d6-d7xg1").is_ok());
}

#[test]
fn a_ban_outlasts_the_new_mill_and_not_the_old() {
    let forbidden = rules("nine", "MillReturn=forbidden TakeFromMills=always");
    let start = "WWW/W.W/.../B..B.B/BB./.../B.B w 0 0";
    let fen = |victim| after(forbidden, start, &format!("d7-d6xa1 e4-e3x{victim}")).unwrap().fen();
    assert!(fen("b6").ends_with(" ban=d6-d7"));
    assert!(!fen("a7").contains("ban") && !fen("d6").contains("ban"));
}

#[test]
fn a_position_carries_its_bans() {
    let forbidden = rules("nine", "MillReturn=forbidden");
    let banned = after(forbidden, SHUTTLE, "d7-d6xa1 g1-d1").unwrap();
    let plain = "W.W/WWW/.../B....B/BB./.../.B. w 0 0 1 21";
    assert_eq!(banned.fen(), format!("{plain} ban=d6-d7"));
    let moves = |fen: &str| after(forbidden, fen, "").unwrap().legal_moves();
    assert_eq!(moves("W.W/WWW/.../B....B/BB./.../.B. w 0 0 BAN=D6D7"), banned.legal_moves());
    assert!(moves(plain).len() > banned.legal_moves().len());
    for (rules, bans, cause) in [
        (Rules::default(), "ban=d6-d7", "MillReturn is allowed"),
        (forbidden, "ban=d6-d5", "no slide that closes a mill"),
        (forbidden, "ban=b6-d7", "no slide that closes a mill"),
        (forbidden, "ban=d6", "a ban is like"),
        (forbidden, "ban=d6-d7 ban=d6-d7", "two bans"),
    ] {
        let error = after(rules, &format!("{plain} {bans}"), "").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_position_with_a_ban_does_not_repeat_one_without() {
    let ending = |options| {
        let game = after(rules("nine", options), SHUTTLE, "d7-d6xa1 g1-d1 a7-d7 d1-g1 d7-a7 g1-d1");
        game.unwrap().outcome().map(|outcome| outcome.ending)
    };
    assert_eq!(ending("Repetitions=2"), Some(Ending::Repetition));
    assert_eq!(ending("Repetitions=2 MillReturn=forbidden"), None);
}

#[test]
fn the_endgame_limit_needs_a_side_with_three_men() {
    let is_drawn = |options, fen| after(rules("lasker", options), fen, "").unwrap().outcome().is_some();
    assert!(is_drawn("EndgamePlies=20", "WW./W../.../....../BB./.../B.B w 0 0 20"));
    assert!(is_drawn("EndgamePlies=20 NoProgressPlies=0", "WW./.../.../....../BB./.../B.B b 1 0 20"));
    assert!(is_drawn("EndgamePlies=20 NoProgressPlies=10", "WW./W../.../....../BB./.../B.B w 0 0 10"));
    assert!(!is_drawn("EndgamePlies=20", "WW./W../.../....../BB./.../B.B w 0 0 19"));
    assert!(!is_drawn("EndgamePlies=20", "WW./W../.../....../BB./.../B.B w 1 0 20"));
}

#[test]
fn a_man_in_a_mill_is_taken_last_never_or_always() {
    let captures = |take: &str, fen| {
        let game = after(rules("nine", &format!("TakeFromMills={take}")), fen, "").unwrap();
        game.legal_moves().iter().filter(|mv| mv.is_capture()).count()
    };
    let (one_loose, none_loose) =
        ("WW./.../.../B...../.../.../BBB w 5 5", "WW./.../.../....../.../.../BBB w 5 5");
    assert_eq!(["last", "never", "always"].map(|take| captures(take, one_loose)), [1, 1, 4]);
    assert_eq!(["last", "never", "always"].map(|take| captures(take, none_loose)), [3, 0, 3]);
}

#[test]
fn an_option_that_is_set_beats_the_rule_set_in_either_order() {
    let gar = (RuleOption::RuleSet, "gar");
    for own in
        [(RuleOption::Variant, "nine"), (RuleOption::MillReturn, "allowed"), (RuleOption::EndgamePlies, "0")]
    {
        assert_eq!(set(&[gar, own]), set(&[own, gar]));
        assert_eq!(set(&[own, gar]).get(own.0), own.1);
        assert_ne!(set(&[gar]).get(own.0), own.1);
    }
}

#[test]
fn a_rule_set_takes_back_the_one_before() {
    let gar = Rules::default().with_rule_set(RuleSet::Gar);
    assert_eq!(
        (gar.variant(), gar.mill_return(), gar.endgame_plies()),
        (Variant::Twelve, MillReturn::Forbidden, 20)
    );
    assert_eq!(gar.with_rule_set(RuleSet::None), Rules::default());
    assert_eq!(gar.with_rule_set(RuleSet::Wmd), rules("nine", "NoProgressPlies=40 RuleSet=wmd"));
}

#[test]
fn a_checked_move_follows_the_rules_of_the_game_that_plays_it() {
    let mut allowed = Game::from_fen(Rules::default(), SHUTTLE).unwrap();
    let mut forbidden = Game::from_fen(rules("nine", "MillReturn=forbidden"), SHUTTLE).unwrap();
    let [plain, banning] = [&allowed, &forbidden].map(|game| game.parse_move("d7-d6xa1").unwrap());
    assert_eq!((allowed.try_play(banning), forbidden.try_play(plain)), (Ok(()), Ok(())));
    assert_eq!(forbidden.fen(), allowed.fen() + " ban=d6-d7");
    assert!(Game::new(Rules::new(Variant::Three)).try_play(plain).is_err());
}

#[test]
fn morabaraba_is_the_sport_until_another_variant_is_named() {
    let set = |options: &[(RuleOption, &str)]| {
        let mut rules = Rules::default();
        options.iter().for_each(|&(option, value)| rules.set(option, value).unwrap());
        rules
    };
    let (sport, gar) = ((RuleOption::Variant, "Morabaraba"), Rules::default().with_rule_set(RuleSet::Gar));
    for (other, expected) in [
        ((RuleOption::RuleSet, "none"), gar),
        ((RuleOption::RuleSet, "wmd"), Rules::new(Variant::Twelve).with_rule_set(RuleSet::Wmd)),
        ((RuleOption::MillReturn, "allowed"), gar.with_mill_return(MillReturn::Allowed)),
    ] {
        assert_eq!([set(&[sport, other]), set(&[other, sport])], [expected; 2], "{other:?}");
    }
    assert_eq!(set(&[sport, (RuleOption::Variant, "twelve")]), Rules::new(Variant::Twelve));
    assert_eq!(set(&[sport]).with_variant(Variant::Nine), Rules::default());
    let chosen = set(&[(RuleOption::RuleSet, "gar"), sport, (RuleOption::Variant, "six")]);
    assert_eq!(chosen, Rules::new(Variant::Six).with_rule_set(RuleSet::Gar));
}
