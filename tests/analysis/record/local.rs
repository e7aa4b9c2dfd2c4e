//! Records of the games that have passes and removals.

use merels::record::{GameResult, Notation, Note, Record};
use merels::rules::{Color, Rules, Variant};
use proptest::prelude::*;

use super::{entries, moves_of, random_game, record, seeded};

/// Eleven moves of each side that close no mill, and White's last.
const PLACED: &str = "1. a7 d7 2. g7 b6 3. d6 f6 4. c5 d5 5. e5 a4 6. b4 c4 7. f4 e4 8. d3 g4 9. b2 c3 10. f2 e3 \
    11. d1 d2 12. a1";

fn of_sanmill(name: &str, moves: &str) -> Record {
    record(&format!("[Site \"Sanmill\"]\r\n[Variant \"{name}\"]\r\n\r\n{moves}"))
}

#[test]
fn removals_that_sanmill_glues_to_a_move_are_turns_of_their_own() {
    for (name, ending, turns) in [
        ("Zhi Qi", "g1xd7xa7 13. d6-d7", "g1 xd7 xa7 d6-d7"),
        ("Dooz", "g1xe4 13. e3-e4", "g1 xe4 e3-e4"),
        ("El Filja", "g1xa7xd7 13. d6-d7", "g1 xa7 xd7 d6-d7"),
    ] {
        let moves = format!("{PLACED} {ending}");
        assert!(moves_of(&of_sanmill(name, &moves).game).ends_with(turns), "{name}");
    }
}

#[test]
fn sanmill_writes_blacks_first_slide_in_whites_column() {
    let start = "[FEN \"W.W/.W./.../B....B/.../.../... b 0 1 0 12\"]";
    let read = |moves: &str| record(&format!("[Variant \"Nerenchi\"] {start} {moves}"));
    let theirs = read("12... d2 13. d2-d1 d6-d5 14. d1-a1");
    assert_eq!(moves_of(&theirs.game), "d2 pass d2-d1 d6-d5 d1-a1");
    assert!(theirs.to_string().contains("12... d2 13... d2-d1 14. d6-d5 d1-a1 *"), "{theirs}");
    for typed in ["d2 pass d2-d1 d6-d5 d1-a1", "12... d2 13. -- d2-d1 14. d6-d5 d1-a1"] {
        assert_eq!(read(typed).game, theirs.game, "{typed}");
    }
}

#[test]
fn a_pass_that_ends_the_game_need_not_be_written() {
    let game = record("[Variant \"Da San Qi\"] [FEN \"BWB/W.W/.../W....W/.../W../.W. b 0 1\"] a1");
    assert_eq!((moves_of(&game.game), game.result), ("a1 pass".into(), Some(GameResult::Win(Color::White))));
}

#[test]
fn sanmills_morabaraba_lifts_the_ban_and_keeps_its_name() {
    let fen = "[FEN \"WWW/W.W/.../B..B.B/BB./.../B.B w 0 0\"] [TakeFromMills \"always\"]";
    let text = format!("[Site \"Sanmill\"] [Variant \"Morabaraba\"] {fen} 1. d7-d6xa1 e4-e3xb6 2. d6-d7xg1");
    assert!(record(&text).to_string().contains("[Variant \"Morabaraba\"]"));
    assert!(entries(text.replace("Sanmill", "Durban"))[0].contains("may not go straight back"));
}

#[test]
fn a_lost_placement_shows_in_the_numbers_before_the_first_pass() {
    let error = &entries(format!("[Variant \"Zhi Qi\"] {} g1", PLACED.replace(" f6", "")))[0];
    assert!(error.contains("move number"), "{error}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_variant_reads_back_with_its_notes_and_no_word_that_sanmill_lacks(
        variant in prop::sample::select(Variant::ALL),
        choices in prop::collection::vec(0..1000_usize, 1..50),
        remarks in prop::collection::vec(any::<bool>(), 50),
        notation in prop::sample::select(&[Notation::Algebraic, Notation::PlayOk][..]),
    ) {
        let mut written = Record::new(random_game(Rules::new(variant), &choices));
        let note = |&has_remark| {
            let mut note = Note::default();
            note.comment = if has_remark { "so".into() } else { String::new() };
            note
        };
        written.notes = remarks.iter().take(written.game.moves().len()).map(note).collect();
        let pgn = written.to_pgn(notation);
        prop_assert_eq!(pgn.matches("pass").count(), pgn.matches("{pass}").count());
        let read = record(&pgn);
        prop_assert_eq!((read.game, read.notes), (written.game, written.notes), "{}", pgn);
    }
}
