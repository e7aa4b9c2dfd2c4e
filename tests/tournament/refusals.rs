//! Matches that must not start.

use crate::{Arena, TWO_ENGINES, mock};

#[track_caller]
fn assert_refused(arena: &Arena, message: &str) {
    let error = arena.run("--out out").failure(1);
    assert!(error.contains(message), "{error}");
    assert!(!arena.path("out").exists());
}

fn with_second_engine(terms: &str, engine: &str) -> Arena {
    Arena::new(&format!("games = 2\nlimit = 'depth 1'\n{terms}\n[[engine]]\nname = 'merels'\n{engine}"))
}

#[test]
fn a_misspelt_key_gets_its_line_and_the_right_key() {
    let arena = Arena::new(&format!("games = 2\nconcurency = 2\n{TWO_ENGINES}"));
    assert_refused(&arena, "match.toml: line 2: unknown key `concurency`; did you mean `concurrency`?");
}

#[test]
fn an_engine_that_does_not_start_gives_no_games() {
    let wrong_path = with_second_engine("", "[[engine]]\nname = 'b'\ncommand = './no/such/engine'");
    assert_refused(&wrong_path, "engine `b`: cannot start `./no/such/engine`");
    let on_windows = with_second_engine("", "[[engine]]\nname = 'b'\ncommand = 'C:\\engines\\a.exe'");
    assert_refused(&on_windows, "cannot start `C:\\engines\\a.exe`");
    assert_refused(&with_second_engine("", &mock::table("broken")), "last words: out of cheese");
}

#[test]
fn an_engine_that_lacks_the_rules_is_refused() {
    let (uci, gbgp) = (mock::table("plain"), "[[engine]]\nname = 'b'\nprotocol = 'gbgp'".to_owned());
    let sanmill = mock::table("sanmill");
    for (terms, engine, message) in [
        ("variant = 'six'", &uci, "cannot play six by these rules: it has no option Variant"),
        ("capture_per_mill = true", &uci, "its CapturePerMill is false, not true"),
        ("variant = 'lasker'", &gbgp, "GBGP has only nine and twelve"),
        (
            "variant = 'three'",
            &format!("{sanmill}protocol = 'sanmill'"),
            "Sanmill has only the boards of nine",
        ),
        (
            "take_from_mills = 'never'",
            &format!("{sanmill}protocol = 'sanmill'"),
            "Sanmill takes a man from a mill",
        ),
        ("endgame_plies = 4", &format!("{sanmill}protocol = 'sanmill'"), "at least 5 plies"),
        ("rule_set = 'wmd'", &uci, "its NoProgressPlies is 100, not 40"),
        ("", &sanmill, "needs protocol = \"sanmill\""),
    ] {
        assert_refused(&with_second_engine(terms, engine), message);
    }
}

#[test]
fn an_option_that_the_engine_refuses_gives_no_games() {
    let with_option =
        |option| with_second_engine("", &format!("[[engine]]\nname = 'b'\noptions = {{ {option} }}"));
    assert_refused(&with_option("Skill = 99"), "engine `b`: line 8: ");
    assert_refused(&with_option("Hsah = 1"), "the nearest is `Hash`");
}

#[test]
fn an_option_that_the_engine_may_have_ignored_is_a_warning() {
    let run = with_second_engine("", &(mock::table("plain") + "options = { Hsah = 1 }")).run("--out out");
    assert!(run.stderr.contains("line 9: it lists no option `Hsah`, and the nearest is `Hash`"), "{run:?}");
    run.success();
}

#[test]
fn a_bad_opening_is_named_by_its_line() {
    let arena = with_second_engine("openings.file = 'book'", "[[engine]]\nname = 'b'\nprotocol = 'gbgp'");
    for (book, message) in [
        ("d6 f4\nd6 d6\n", "book: line 2"),
        ("", "book: it holds no opening"),
        ("[Variant \"six\"]\n1. d6 *\n", "line 1: this is a game of six"),
        ("WW./.../.../....../.../.../BBB w 0 0\n", "line 1: the game is already over"),
        ("W../.../.../....../.../.../B.. w 3 8\n", "engine `b` cannot be given the opening"),
    ] {
        arena.write("book", book);
        assert_refused(&arena, message);
    }
}

#[test]
fn a_book_is_for_the_rules_that_it_names_whatever_the_draw_rules() {
    for (book, terms, refusal) in [
        (include_str!("../../books/noflying.txt"), "", Some("Variant noflying")),
        (include_str!("../../books/nine.txt"), "variant = 'noflying'", Some("Variant nine")),
        (include_str!("../../books/twelve.txt"), "rule_set = 'gar'", None),
        ("# rules Variant=nine CapturePerMill=true\nd6 f4", "", Some("CapturePerMill true")),
        ("# rules Variant=nine\nd6 f4", "flying = 'off'", Some("Flying default")),
        ("# rules Variant=nine\nd6 f4", "rule_set = 'wmd'", None),
    ] {
        let arena = with_second_engine(&format!("openings.file = 'book'\n{terms}"), "[[engine]]\nname = 'b'");
        arena.write("book", book);
        match refusal {
            Some(rule) => assert_refused(&arena, &format!("book: line 1: this file is for {rule}")),
            None => assert_eq!(arena.play()["games"], 2),
        }
    }
}

#[test]
fn files_that_belong_to_no_match_are_not_overwritten() {
    let arena = Arena::new(&format!("games = 2\n{TWO_ENGINES}"));
    arena.write("games.pgn", "my games");
    assert!(arena.run("--out .").failure(1).contains("games.pgn belongs to no match"));
    assert_eq!(arena.read("games.pgn"), "my games");
}

#[test]
fn a_shard_that_does_not_exist_is_wrong_usage() {
    assert!(Arena::new("").run("--out out --shard 0/2").failure(2).contains("K from 1 to N"));
}
