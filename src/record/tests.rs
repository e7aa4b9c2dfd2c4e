use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::{RuleOption, Rules, Variant};

/// Ends with a capture and its refill.
const MOVES: &str = "d2 d6 f4 b4 f2 f6 b2xf6 f6";
const NUMBERED: &str = "1. d2 d6\n2. f4 b4\n3. f2 f6\n4. b2xf6 f6\n";

impl<R: std::io::BufRead> Reader<R> {
    /// Only the games; a position is a game without moves.
    fn games(self) -> impl Iterator<Item = Result<Record, ReadError>> {
        self.filter_map(|entry| match entry {
            Ok(Entry::Game { record, .. }) => Some(Ok(record)),
            Ok(Entry::Position { game, .. }) => Some(Ok(Record::new(game))),
            Ok(Entry::Title { .. }) => None,
            Err(error) => Some(Err(error)),
        })
    }
}

fn moves_of(game: &Game) -> String {
    game.moves().iter().map(|&mv| game.rules().move_text(mv)).collect::<Vec<_>>().join(" ")
}

/// Each entry in a word or a few.
fn read(text: &str) -> Vec<String> {
    let describe = |entry| match entry {
        Ok(Entry::Game { record, .. }) => moves_of(&record.game),
        Ok(Entry::Position { game, .. }) => game.rules().fen(game.position()),
        Ok(Entry::Title { line }) => format!("title {line}"),
        Err(error) => format!("{error}"),
    };
    Reader::new(text.as_bytes(), Rules::default()).map(describe).collect()
}

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes(), Rules::default()).games().next().unwrap().unwrap()
}

#[test]
fn every_spelling_gives_the_same_game() {
    let spellings = [
        MOVES,
        NUMBERED,
        " 1.    D2    D6 \r\n 2.\tF4\tB4\r\n\r\n 3. F2 F6\r\n\r\n 4. B2XF6 F6",
        "1. d2 d6\r2. f4 b4\r3. f2 f6\r4. b2xf6 f6\r",
        "1.d2 d6 2.f4 b4 3.f2 f6 4.b2xf6 f6 *",
        "1. d2 1. d6\n2. f4 2. b4\n3. f2 3... f6\n4. b2 {mill} xf6 {gone} 4… f6",
        "1. d2\n1. d6\n2. f4\n2. b4\n3. f2\n3. f6\n4. b2xf6\n4. f6",
        "1. d2 2. d6 3. f4 4. b4 5. f2 6. f6 7. b2 × f6 8. f6",
        "1,d2,d6\n2,f4,b4\n,,\n3,f2,f6\n4,\"b2xf6\",f6",
        "1;d2;d6\n2;f4;b4\n3;f2;f6\n4;b2xf6;f6",
        "1) d2 d6 2) f4 b4\n3) f2 f6 4) b2xf6 f6",
        "d2; d6; f4; b4; f2; f6; b2xf6; f6",
        "d2! d6?! $14 f4 b4 ; b6 was better\nf2 f6?? b2xf6+ f6 1-0 White went on to win",
        "1. d2 d6 (1... c4 {a\n\n[%eval 0] (\n} 2. d6 (2. d7)) 2. f4 b4 (no move) 3. f2 f6 4. b2xf6 f6",
        "[Event \"x\"] [Site \"y\"]\n\n% escape\n1. d2 d6 2. f4 b4 ; d7\n3. f2 f6 4. b2xf6 f6 1/2-1/2",
        "position startpos moves d2 d6 f4 b4 f2 f6 b2 xf6 f6",
    ];
    for text in spellings {
        assert_eq!(read(text), [MOVES], "{text:?}");
    }
}

#[test]
fn titles_are_skipped_only_where_titles_stand() {
    let start = ".../.../.../....../.../.../... w 9 9 0 1";
    for title in
        ["My game", "12 Men's Morris, 2026", "26.12.2026", "https://example.org/a/b", "A1 league final"]
    {
        assert_eq!(read(&format!("{title}\n\n{NUMBERED}")), ["title 1", MOVES], "{title}");
    }
    assert_eq!(read("One\n1. d6 f4\nTwo\n1. a1"), ["title 1", "d6 f4", "title 3", "a1"]);
    let oops = "line 3: 'oops' is no position, move or tag";
    assert_eq!(read(&format!("fen\n{start}\noops\n{start}")), ["title 1", start, oops, start]);
    assert_eq!(read("1. d6 f4\n2. b4 g4\noops\n3. a1"), [oops]);
    assert_eq!(read("\n\noops"), [oops]);
}

#[test]
fn games_end_where_the_next_begins() {
    assert_eq!(read("1. d6 f4\n2. b4\n1. a1\n\n1. g7"), ["d6 f4 b4", "a1", "g7"]);
    assert_eq!(read("d6 f4\nb4\n\na1 a4"), ["d6 f4 b4", "a1 a4"]);
    assert_eq!(
        read("d6 1-0 a1 * {rest\nof it}\n[Event \"\"]\nb4\n[Event \"\"]\ng7"),
        ["d6", "a1", "b4", "g7"]
    );
    let lines = Reader::new("d6 f4\nb4 g4\n".as_bytes(), Rules::default()).game_per_line().games();
    assert_eq!(lines.map(|record| moves_of(&record.unwrap().game)).collect::<Vec<_>>(), ["d6 f4", "b4 g4"]);
}

#[test]
fn a_bad_game_names_its_line_and_spares_the_next() {
    let faults = [
        ("1. d6 f4\n2. d6 b4\n3. a1", "line 2: move 'd6' at ply 3: illegal: d6 is occupied"),
        (
            "1. d2 d6\n2. f2 f6\n3. b2",
            "line 3: move 'b2' at ply 5: it closes a mill, and its capture is missing",
        ),
        ("1. d6 f4\n3. b4 g4", "line 2: move number 3 comes where 2 is due"),
        ("1. d6\nf4\0", "line 2: a NUL byte is no text"),
        ("5. d6 f4", "line 1: move number 5 comes where 1 is due"),
        ("1. d6 {never\nclosed", "line 1: this '{' is never closed"),
        ("1. d6\n(1. a1", "line 2: this '(' is never closed"),
        ("1. d6 f4 b4) a1", "line 1: this ')' closes nothing"),
        ("[Event x]\n[Site \"y\"]\n1. d6", "line 1: '[Event x]' is no tag"),
        ("[Variant \"Dooz\"]\n1. d6", "line 1: unknown variant 'Dooz'"),
        ("[Event \"\"]\n[FEN \"../.. w 9 9\"]\n1. d6", "line 2: wrong board"),
        ("[Event \"\"]\n1. d6\noops f4", "line 3: move 'oops' at ply 2: not a move"),
        ("WWW/WWW/WWW/WWW.../.../.../... w 0 9", "line 1: impossible position"),
        (&format!("1. d6 {}", "(a1 ".repeat(33)), "line 1: the game is over the limit of 32 variations"),
        (&"d6 ".repeat(100_001), "line 1: the game is over the limit of 100000 plies"),
        (&"d6 ".repeat(400_000), "line 1: longer than the limit"),
    ];
    for (text, fault) in faults {
        let entries = read(&format!("{text}\n\n[Event \"next\"]\n1. g7 *"));
        assert!(entries.len() == 2 && entries[0].starts_with(fault) && entries[1] == "g7", "{entries:?}");
    }
    assert!(read("d\x006\0\n\0")[0].contains("byte-order mark"));
}

#[test]
fn a_set_up_comes_from_a_tag_or_the_line_above() {
    let fen = "W../.../.../....../.../.../... b 8 9 0 1";
    let sanmill = "********/********/*******O b p p 1 8 0 9 0 0 0 0 0 0 0 0 1";
    for text in [
        format!("[fen \"{sanmill}\"]\n1. d6 f4"),
        format!("{fen}\n1... d6 2. f4"),
        format!("{fen} moves d6 f4"),
    ] {
        let game = Reader::new(text.as_bytes(), Rules::default()).games().last().unwrap().unwrap().game;
        assert_eq!(game.rules().fen(game.position()), "W../.B./.../....W./.../.../... b 7 8 0 2", "{text}");
    }
}

#[test]
fn a_list_from_move_one_does_not_continue_a_later_position() {
    let fen = ".../.W./.../....B./.../.../... w 8 8 0 2";
    assert_eq!(read(&format!("{fen}\n1. d6 f4")), [fen, "d6 f4"]);
}

#[test]
fn notes_survive_and_text_stays_text() {
    let mut record = record(
        "[Variant \"twelve\"][Flying \"off\"]{Hello} 1. d2 d6?! $14 {hm} (1... a1 (1... a4) 2. g7) (1... d2)\n\
         2. f4 b4 3. f2 f6 4. b2 xf6 (xb4) 0-1",
    );
    record.set_tag("White", "a \"b\"]\n[Black \\");
    record.note_mut(0).comment = "} 1-0 {".into();
    assert_eq!(
        record.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
         [White \"a \\\"b\\\"] [Black \\\\\"]\n[Black \"?\"]\n[Result \"0-1\"]\n\
         [Variant \"Twelve Men's Morris\"]\n[Flying \"off\"]\n\n\
         {Hello} 1. d2 {) 1-0 (} 1... d6?! $14 {hm (d2)} (1... a1 (1... a4) 2. g7) 2. f4\n\
         b4 3. f2 f6 4. b2xf6 (4. b2xb4) 0-1\n\n"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(
        variant in prop::sample::select(Variant::ALL),
        capture_per_mill: bool,
        choices in prop::collection::vec(any::<usize>(), 0..120),
        skipped in 0..3_usize,
        name in "[ -~é]{0,30}",
        comment in "[ -~é\n]{0,200}",
    ) {
        let mut rules = Rules::new(variant);
        rules.set(RuleOption::CapturePerMill, &capture_per_mill.to_string()).unwrap();
        let mut game = Game::new(rules);
        for (ply, choice) in choices.into_iter().enumerate() {
            let moves = rules.moves(game.position());
            let Some(&mv) = moves.get(choice % moves.len().max(1)) else { break };
            game.play(mv);
            if ply < skipped {
                game = Game::from_position(rules, *game.position());
            }
        }
        let mut written = Record::new(game);
        written.set_tag("White", &name);
        written.note_mut(1).comment = comment;

        let text = written.to_string();
        let read: Vec<_> = Reader::new(text.repeat(2).as_bytes(), Rules::default()).games().collect();
        prop_assert_eq!(read.len(), 2);
        for record in read {
            let record = record.unwrap();
            prop_assert_eq!(&record.game, &written.game);
            prop_assert_eq!(record.tag("White"), Some(name.as_str()));
            prop_assert_eq!(&record.to_string(), &text);
        }
    }

    #[test]
    fn any_text_gives_entries_or_errors_within_its_lines(
        text in r#"(d6|f4|x|-|1\.|2|\.|\*|1-0|[(){};"\[\]$?é…]|\[A "b"\]|\.\.\./|moves| |\n){0,40}"#,
    ) {
        for error in Reader::new(text.as_bytes(), Rules::default()).filter_map(Result::err) {
            prop_assert!((1..=text.lines().count()).contains(&error.line), "{error}");
        }
    }
}
