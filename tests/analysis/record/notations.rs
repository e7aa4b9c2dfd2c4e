//! The notations and rule names of other programs and sites.

use merels::record::Notation;
use merels::rules::{FullBoard, MillReturn, RuleSet, Rules, Variant};

use super::{entries, fen, record};

const PLAYOK: &str = "1. 20 5 2. 21 1 3. 19x5 5 4. 14 3 5. 2 6 6. 4 15 7. 24 10 8. 22 23 9. 13 11 10. 20-17 11-12 11. 17-20x12";

#[test]
fn playok_is_read_with_or_without_tags_and_however_its_lines_break() {
    let tagged = format!("[Site \"PlayOK\"]\n[Round \"-\"]\n\n{PLAYOK} 1-0\nTXT");
    for text in [
        PLAYOK.to_owned(),
        tagged,
        PLAYOK.replace(' ', "\n"),
        PLAYOK.replace(". ", "."),
        PLAYOK.replace('x', " x "),
    ] {
        let game = record(&text).game;
        assert_eq!(
            (game.moves().len(), fen(&game).as_str()),
            (21, "BWB/WBB/.../B..WWB/.../WWW/WBW b 0 0 0 11")
        );
    }
    assert_eq!(fen(&record("[Site \"PlayOK\"] 1. 1 2 1-0").game), "WB./.../.../....../.../.../... w 8 8 0 2");
    assert_eq!(entries("1. 1 2 1-0 1. 3 4\n1. d6"), ["a7 d7", "g7 b6", "d6"]);
}

#[test]
fn sanmill_is_not_told_to_expect_numbers_above_points_by_name() {
    // Its importer looks for just these letters, and takes any blanks between a tag's name and value.
    let (site, game) = ("[Site \"PlayOK\"]", record("[Site \"PlayOK\"]\n1. 20 5"));
    assert!(game.to_pgn(Notation::PlayOk).contains(site) && !game.to_string().contains(site));
    assert_eq!(record(&game.to_string()), game);
}

#[test]
fn playok_is_written_as_it_is_read() {
    let pgn = record(PLAYOK).to_pgn(Notation::PlayOk);
    assert!(pgn.replace('\n', " ").contains(&format!("{PLAYOK} *")), "{pgn}");
    let annotated = record("1. d2 d6?! {hm} (1... a1 2. g7) 2. f2 a7 3. b2xd6 (3. b2xa7) 1-0");
    assert_eq!(record(&annotated.to_pgn(Notation::PlayOk)).notes, annotated.notes);
}

#[test]
fn numbers_that_may_not_be_points_are_refused() {
    for (text, fault) in [
        ("20 5 21 1", "line 1: '20 5 21 1' has no move number"),
        ("1,20,5", "line 1: '1,20,5' has no move number"),
        ("1. 20 5 2 21", "line 1: '2' has no move number"),
        ("1. 20 25", "line 1: Black's move 1, '25': this board has no point 25"),
        ("1. 20 d6", "line 1: 'd6' is no move in PlayOK's numbers"),
    ] {
        assert!(entries(text)[0].starts_with(fault), "{:?}", entries(text));
    }
}

#[test]
fn goldtoken_is_read() {
    let list = "Move\tWhite\tBlack\n1\tPlace to d2\tPlace to d6\n2\tPlace to f2\tPlace to a7\n\
                3\tPlace to b2, take d6\td2 -> d3";
    assert_eq!(
        entries(list)[0],
        "line 4: Black's move 3, 'd2-d3': illegal: Black has a man in hand and must place it"
    );
    let list = format!(
        "[Variant \"lasker\"]\n{}\n4\td2 -> d3\tPlace to g1\n5\td3->d2, take g1",
        list.replace("d2 -> d3", "a7 -> a4")
    );
    assert_eq!(entries(&list), ["d2 d6 f2 a7 b2xd6 a7-a4 d2-d3 g1 d3-d2xg1"]);
}

#[test]
fn sanmills_names_have_that_apps_meaning() {
    let read = |site: &str, name: &str| record(&format!("[Site \"{site}\"]\n[Variant \"{name}\"]\n1. d6 *"));
    let twelve = Rules::new(Variant::Twelve);
    let morabaraba = twelve.with_mill_return(MillReturn::IfBroken).with_endgame_plies(10).unwrap();
    for (site, name, rules) in [
        ("Sanmill", "Twelve Men's Morris", twelve.with_full_board(FullBoard::Loss)),
        ("Sanmill", "Morabaraba", morabaraba),
        ("Sanmill", "Lasker Morris", Rules::new(Variant::Lasker)),
        ("Sanmill", "russian_mill", Rules::new(Variant::Russian)),
        ("Sanmill", "Mul-Mulan", Rules::new(Variant::MulMulan)),
        ("Durban", "Twelve Men's Morris", twelve),
        ("Durban", "Morabaraba", twelve.with_rule_set(RuleSet::Gar)),
    ] {
        let first = read(site, name);
        assert_eq!(*first.game.rules(), rules, "{site} {name}");
        assert_eq!(*record(&first.to_string()).game.rules(), rules, "{first}");
    }
}

#[test]
fn a_rule_set_in_a_tag_beats_the_callers_rules() {
    let (records, _) = merels::record::read("[RuleSet \"gar\"] 1. d6", Rules::new(Variant::Six)).unwrap();
    assert_eq!(*records[0].game.rules(), Rules::default().with_rule_set(RuleSet::Gar));
}

#[test]
fn sanmills_position_at_a_games_end_is_read() {
    let two_men = "OO*****O/@@******/******** w o r 3 0 2 0 1 0 0 0 0 0 0 0 30";
    assert_eq!(entries(two_men), [".../.BB/WWW/....../.../.../... w 0 0 0 30"]);
    // The app names White whoever is blocked.
    let blocked = "********/O*O*****/@@@O**O@ w o ? 4 0 4 0 0 0 -1 -1 -1 -1 0 0 30 ids:nodes";
    assert_eq!(record(blocked).game.outcome().unwrap().to_string(), "White wins: Black has no move");
}
