mod generated;
mod local;
mod misreads;
mod notations;
mod words;

use merels::record::{self, Entry, GameResult, Reader, Record};
use merels::rules::{Color, Game, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Ends with a capture and its refill.
const MOVES: &str = "d2 d6 f4 b4 f2 f6 b2xf6 f6";
const NUMBERED: &str = "1. d2 d6\n2. f4 b4\n3. f2 f6\n4. b2xf6 f6\n";

fn moves_of(game: &Game) -> String {
    game.moves().iter().map(|&mv| game.rules().move_text(mv)).collect::<Vec<_>>().join(" ")
}

fn fen(game: &Game) -> String {
    game.rules().fen(game.position())
}

/// Each entry in a word or a few.
fn describe(reader: Reader<&[u8]>) -> Vec<String> {
    let describe = |entry| match entry {
        Ok(Entry::Game { record, .. }) => moves_of(&record.game),
        Ok(Entry::Position { game, .. }) => fen(&game),
        Ok(Entry::Warning(warning)) => warning.to_string(),
        Ok(other) => panic!("{other:?}"),
        Err(error) => format!("{error}"),
    };
    reader.map(describe).collect()
}

fn entries(text: impl AsRef<[u8]>) -> Vec<String> {
    describe(Reader::new(text.as_ref(), Rules::default()))
}

/// The last record of a text that gives no cause for complaint.
#[track_caller]
fn record(text: &str) -> Record {
    let (mut records, warnings) = record::read(text, Rules::default()).unwrap();
    assert_eq!(warnings, [], "{text}");
    records.pop().unwrap()
}

fn random_game(rules: Rules, choices: &[usize]) -> Game {
    let mut game = Game::new(rules);
    for choice in choices {
        let moves = rules.moves(game.position());
        let Some(&mv) = moves.get(choice % moves.len().max(1)) else { break };
        game.play(mv);
    }
    game
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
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
        "d2! d6?! $14 f4 b4 ; better b6\nf2 f6?? b2xf6+ f6 1-0 {White went on to win}",
        "1. d2 d6 (1... c4 {a\n\n[%eval 0] (\n} 2. d6 (2. d7)) 2. f4 b4 (no move) 3. f2 f6 4. b2xf6 f6",
        "[Event \"x\"] [Site \"y\"]\n\n% escape\n1. d2 d6 2. f4 b4 ; d7\n3. f2 f6 4. b2xf6 f6 1/2-1/2",
        "1. d2 d6 / 2. f4 b4 / 3. f2 f6 / 4. B2/xF6 f6 resign",
        "```pgn\n1. d2 d6 2. f4 b4 3. f2 f6 4. b2xf6 f6\n```",
        "Moves: d2 d6 f4 b4\nf2 f6 += b2-/xf6 f6\nDraw.",
        "1\nd2\nd6\n2\nf4\nb4\n3\nf2\nf6\n4\nb2xf6\nf6",
        "1. d2 {a} 1. ... d6 2. f4 b4 3. f2 f6 4. b2 {mill} 4. xf6 f6",
        "position startpos moves d2 d6 f4 b4 f2 f6 b2 xf6 f6",
    ];
    for text in spellings {
        assert_eq!(entries(text), [MOVES], "{text:?}");
    }
}

#[test]
fn games_end_where_the_next_begins() {
    assert_eq!(entries("1. d6 f4\n2. b4\n1. a1\n\n1. g7"), ["d6 f4 b4", "a1", "g7"]);
    assert_eq!(entries("d6 f4\nb4\n\na1 a4"), ["d6 f4 b4", "a1 a4"]);
    assert_eq!(
        entries("d6 1-0 a1 * {rest\nof it}\n[Event \"\"]\nb4\n[Event \"\"]\ng7"),
        ["d6", "a1", "b4", "g7"]
    );
    let lines = Reader::new("d6 f4\nb4 g4\n".as_bytes(), Rules::default()).game_per_line();
    assert_eq!(describe(lines), ["d6 f4", "b4 g4"]);
}

#[test]
fn a_bad_game_names_its_line_and_spares_the_next() {
    let faults = [
        ("1. d6 f4\n2. d6 b4\n3. a1", "line 2: White's move 2, 'd6': illegal: d6 is occupied"),
        (
            "1. d2 d6\n2. f2 f6\n3. b2",
            "line 3: White's move 3, 'b2': it closes a mill, and its capture is missing",
        ),
        ("1. d6 f4\n3. b4 g4", "line 2: move number 3 comes where 2 is due"),
        ("dd6 f4\nb4 g4", "line 1: White's move 1, 'dd6': not a move"),
        ("My game: d6 f4 b4\ng4", "line 1: 'My game: d6 f4 b4' may hold moves"),
        ("1. d6 f4 2. b4 g4 3. e4\nff6", "line 2: Black's move 3, 'ff6': not a move"),
        ("d6; oops; b4; g4", "line 1: 'oops; b4; g4' may hold moves"),
        ("1. d6\n4f", "line 2: '4f' may hold moves"),
        ("d6 f4 oops b4 g4", "line 1: 'oops b4 g4' may hold moves"),
        (
            "1. d6 f4\r2. b4\r3. e4 f6",
            "line 3: move number 3 comes where 2 is due: Black's move 2 is missing",
        ),
        (
            "1. d6 f4\n2. b4\n3. e4 f6",
            "line 3: move number 3 comes where 2 is due: Black's move 2 is missing",
        ),
        ("1. d6 f4\n2... b4", "line 2: move number 2... comes where 2 is due: White's move 2 is missing"),
        ("1. -- d6", "line 1: move number 1... comes where 1 is due: White's move 1 is missing"),
        ("1. d6 f4 b4\n2. g4", "line 2: move number 2 comes where Black's move 2 is due"),
        (
            "1. d6 f4\n(1... c4\n2. c4) 2. b4",
            "line 3: in a variation, White's move 2, 'c4': illegal: c4 is occupied",
        ),
        ("1. d6 f4 (d6)", "line 1: in a variation, Black's move 1, 'd6': illegal"),
        ("1. d6 pass 2. f4 b4", "line 1: Black's move 1, 'pass': illegal: Black may not pass"),
        ("1. d6\nf4\0", "line 2: a NUL byte is no text"),
        ("5. d6 f4", "line 1: move number 5 comes where 1 is due"),
        ("1. d6 {never\nclosed", "line 1: this '{' is never closed"),
        ("1. d6\n(1. a1", "line 2: this '(' is never closed"),
        ("1. d6 f4 b4) a1", "line 1: this ')' closes nothing"),
        ("[Event x]\n[Site \"y\"]\n1. d6", "line 1: '[Event x]' is no tag"),
        ("[Variant \"Chess\"]\n1. d6", "line 1: unknown variant 'Chess'"),
        ("[Event \"\"]\n[FEN \"../.. w 9 9\"]\n1. d6", "line 2: wrong board"),
        ("[Event \"\"]\n1. d6\noops f4\nb4", "line 3: 'oops f4' may hold moves"),
        ("WWW/WWW/WWW/WWW.../.../.../... w 0 9", "line 1: impossible position"),
        (&format!("1. d6 {}", "(a1 ".repeat(33)), "line 1: the game is over the limit of 32 variations"),
        (&"d6 ".repeat(100_001), "line 1: the game is over the limit of 100000 plies"),
        (&"d6 ".repeat(400_000), "line 1: longer than the limit"),
    ];
    for (text, fault) in faults {
        let read = entries(format!("{text}\n\n[Event \"next\"]\n1. g7 *"));
        assert!(read.len() == 2 && read[0].starts_with(fault) && read[1] == "g7", "{read:?}");
    }
    assert!(entries("d\x006\0\n\0")[0].contains("byte-order mark"));
}

#[test]
fn what_is_doubtful_gets_a_warning_with_its_line() {
    let black_wins = "[FEN \"BB./..B/.../....../.../W../W.W b 0 0\"]\n1... f6-g7xa1";
    let cases = [
        (&*format!("{black_wins} 1-0"), "line 2: the result is given as 1-0, but the moves say \"Black wins"),
        (
            &format!("[Result \"1/2-1/2\"]{black_wins}"),
            "line 1: the result is given as 1/2-1/2, but the moves",
        ),
        ("1. d6\nWhite resigns 1-0", "line 2: the result is given as 0-1 here, and as 1-0"),
        ("1. d6!!! f4", "line 1: '!!!' is kept as a comment"),
        ("1. d6 very solid", "line 1: 'very solid' is kept as a comment"),
        ("1. d6 f4 (b6 was better)", "line 1: '(b6 was better)' is kept as a comment"),
        ("1. d6 f4 (2. b4)", "line 1: in a variation, move number 2 comes where 1 is due"),
        ("d6 {solid f4 {fine} b4", "line 1: a '{' stands within this comment"),
        ("[Varaint \"six\"] 1. d6", "line 1: the tag 'Varaint' has no effect; is 'Variant' meant?"),
        ("1. d6 f4 2. b4 2", "line 1: '2' is taken for a move number"),
        ("d6 f4 2 g4", "line 1: '2' is taken for a move number"),
        ("1. d6 f4\n2.\n3.", "line 3: move number 3 comes where 2 is due"),
        ("[SetUp \"1\"] 1. d6", "line 1: there is a SetUp tag but no FEN tag"),
        ("[Variant \"Custom\"] 1. d6", "line 1: 'Custom' does not say what the rules are"),
        ("[Event \"\"]", "line 1: these tags have no moves"),
    ];
    for (text, expected) in cases {
        let (records, warnings) = record::read(text, Rules::default()).unwrap();
        assert!(records.len() == 1 && warnings.len() == 1, "{text}: {warnings:?}");
        assert!(warnings[0].to_string().starts_with(expected), "{}", warnings[0]);
    }
}

#[test]
fn bytes_are_the_same_text_in_each_encoding_however_they_arrive() {
    let text = "[White \"Müller\"]\r\n1. d6 {café} ½-½\n";
    let latin_1: Vec<_> = text.chars().map(|c| c as u8).collect();
    // One byte of `Ċ` in UTF-16 is that of a line feed.
    let wide = "[White \"Ċ井😀\"]\n1. d6 *\n";
    let utf_16 =
        |text, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let cases: [(_, Vec<_>); 6] = [
        (text, latin_1),
        (text, format!("\u{feff}{text}").into()),
        (text, utf_16(text, u16::to_le_bytes)),
        (wide, utf_16(wide, u16::to_le_bytes)),
        (wide, utf_16(wide, u16::to_be_bytes)),
        (wide, wide.into()),
    ];
    for ((text, bytes), capacity) in cases.iter().flat_map(|case| [(case, 1), (case, 7), (case, 4096)]) {
        let twice = bytes.repeat(2);
        let reader = Reader::new(std::io::BufReader::with_capacity(capacity, &twice[..]), Rules::default());
        let records: Vec<_> = reader.map(|entry| entry.unwrap().into_record().unwrap().1).collect();
        assert_eq!(records, [record(text), record(text)], "{bytes:?}");
    }
    assert_eq!(record(text).tag("White"), Some("Müller"));
}

#[test]
fn last_words_give_the_result() {
    let [white, black] = Color::ALL.map(GameResult::Win);
    for (words, result) in [
        ("resign", black),
        ("2. Resigns.", black),
        ("Black resigns", white),
        ("White wins", white),
        ("draw", GameResult::Draw),
    ] {
        let record = record(&format!("1. d6 f4 {words}"));
        assert_eq!((moves_of(&record.game).as_str(), record.result), ("d6 f4", Some(result)), "{words}");
    }
}

#[test]
fn a_slash_may_stand_before_a_capture() {
    let game = record("[FEN \".../.B./.../.WW.../.../B../W.B w 0 0\"] a1-a4/xd6").game;
    assert_eq!(moves_of(&game), "a1-a4xd6");
}

#[test]
fn any_tag_is_written_so_that_it_reads_back() {
    let mut written = record("1. d6");
    written.tags = ["", "_", "Variant ", "A b", "A_b"].map(|name| (name.to_owned(), "x".to_owned())).into();
    let names: Vec<_> = record(&written.to_string()).tags.into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["Tag", "Tag_", "A_b"]);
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
        let game = record(&text).game;
        assert_eq!(game.rules().fen(game.position()), "W../.B./.../....W./.../.../... b 7 8 0 2", "{text}");
    }
}

#[test]
fn notes_survive_and_text_stays_text() {
    let mut record = record(
        "[Variant \"twelve\"][Flying \"off\"]{Hello} 1. d2 d6?! $14 {hm} (1... a1 (1... a4) 2. g7) (2,5)\n\
         2. f4 b4 3. f2 f6 4. b2 xf6 (xb4) 0-1",
    );
    record.set_tag("White", "a \"b\"]\n[Black \\");
    record.note_mut(0).comment = "} 1-0 {".into();
    assert_eq!(
        record.to_string(),
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
         [White \"a \\\"b\\\"] [Black \\\\\"]\n[Black \"?\"]\n[Result \"0-1\"]\n\
         [Variant \"Twelve Men's Morris\"]\n[Flying \"off\"]\n\n\
         {Hello} 1. d2 {&#125; 1-0 &#123;} 1... d6?! $14 {hm} (1... a1 (1... a4) 2. g7)\n\
         {(2,5)} 2. f4 b4 3. f2 f6 4. b2xf6 (4. b2xb4) 0-1\n\n"
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_gives_entries_or_errors_within_its_lines(
        text in r#"(d6|f4|x|-|1\.|2|\.|\*|1-0|[(){};"\[\]$?é…]|\[A "b"\]|\.\.\./|moves|take|/| |\n){0,40}"#,
    ) {
        for error in Reader::new(text.as_bytes(), Rules::default()).filter_map(Result::err) {
            prop_assert!((1..=text.lines().count()).contains(&error.line), "{error}");
        }
    }
}
