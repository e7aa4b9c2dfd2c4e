use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::record::GameResult;
use crate::rules::{Color, Rules};

const FEN: &str = ".../.W./.../....B./.../.../... w 8 8 0 2";
const WHITE: GameResult = GameResult::Win(Color::White);
const BLACK: GameResult = GameResult::Win(Color::Black);

/// Each sample's result, or its error. `@` stands for a position.
fn read(text: &str) -> Vec<Result<GameResult, String>> {
    let samples = Samples::new(Cursor::new(text.replace('@', FEN)), Rules::default()).unwrap();
    samples
        .map(|sample| sample.map(|sample| sample.result.unwrap()).map_err(|error| error.to_string()))
        .collect()
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for text in [
        "position,result\n@,1-0\n@,1/2-1/2\n@,0-1\n",
        "\u{feff}sep=;\r\nMy games, 1/2/2024\r\n\r\nNo.; Result ;FEN\r\n1;1;@\r\n;;\r\n2;0,5;@\r\n3;0;@",
        "@\t1.0\r@\t0.50\r@\t0.0\r",
        "@ | White\n@ | DRAW\n@ | black\n",
        "\"@\",\"=\"\"1-0\"\"\"\n\"@\",\"0,5\",\"two\nlines\"\n\"@\",'0:1\n",
        "fen,result\n@,1-0\nfen,result\n# a remark\n@,½-½\n@,0 - 1\n",
        "b:wg7,a1,d1:ba7,d7:3;1-0\n@;1/2\n@;0-1\n",
    ] {
        assert_eq!(read(text), [Ok(WHITE), Ok(GameResult::Draw), Ok(BLACK)], "{text}");
    }
}

#[test]
fn a_score_is_a_whole_number_or_missing() {
    for cell in ["-120", "−120", "-120.0", "-120,00", "-1.2E+02"] {
        assert_eq!(cells::score(cell).unwrap(), Some(-120), "{cell}");
    }
    assert!(["", "NaN", "n/a", "#N/A", "# to do"].iter().all(|cell| cells::score(cell).unwrap().is_none()));
    for cell in ["0.35", "1.000", "1,200", "30,000", "inf", "12-", "(140)", "=\"(140)\"", "#DIV/0!", "####"] {
        assert!(cells::score(cell).is_err(), "{cell}");
    }
}

#[test]
fn a_label_is_never_found_inside_a_comment() {
    for text in ["@,0-1,could be 1/2-1/2; or 1-0", "@;0-1 # 1/2", "fen,note,result\n@,1/2,0-1 {1-0}"] {
        assert_eq!(read(text), [Ok(BLACK)], "{text}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    let cases = [
        ("@", "no label"),
        ("@,,1/2", "no label"),
        ("@,-1", "'-1' is no result"),
        ("@,(1-0)", "'(1-0)' is no result"),
        ("@,win", "'win' is no result"),
        ("@,0,5", "one cell or two"),
        ("W/W/W w 0 0,1-0", "wrong board"),
        ("@,1-0,\"open\n@,1-0", "never closed"),
        ("# merels data 2", "version"),
    ];
    for (row, cause) in cases {
        for (ending, tail) in [("\n", ""), ("\n", "\n"), ("\r\n", "\n\n")] {
            let rows =
                read(&format!("title\nfen,result\n@,1-0,\"a\nb\"\n\n{row}{tail}").replace('\n', ending));
            assert!(
                matches!(&rows[..], [Ok(WHITE), Err(error)] if error.starts_with("line 6: ") && error.contains(cause)),
                "{row}: {rows:?}"
            );
        }
    }
}

#[test]
fn positions_without_any_label_are_errors() {
    assert!(
        matches!(&read("@\n")[..], [Err(error)] if error.starts_with("line 1: the position has no label"))
    );
}

#[test]
fn each_position_of_a_game_has_its_result() {
    let games = "[Result \"0-1\"]\n\n1. d6 {1-0\n@,1-0\n} f4 0-1\n\n[Result \"*\"]\n\n1. a1 *\n";
    assert_eq!(read(games), vec![Ok(BLACK); 3]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_row_is_lost_without_an_error(noise in r##"([,;"#\n\r é=]|1-0|fen|# rules ){0,10}"##) {
        let rows = read(&format!("fen,result\n@,1-0,{noise}\n@,0-1\n"));
        prop_assert!(rows.iter().any(Result::is_err) || rows == [Ok(WHITE), Ok(BLACK)], "{rows:?}");
    }
}
