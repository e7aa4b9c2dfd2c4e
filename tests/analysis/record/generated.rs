//! Generated records, with comments and marks in every place.

use merels::engine::{Engine, Limits, Signals};
use merels::record::{Entry, GameResult, MAX_NESTING, Notation, Note, Reader, Record, Review, Variation};
use merels::review::Reviewer;
use merels::rules::{Color, Game, Position, RuleSet, Rules, Variant};
use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{random_game, record, seeded};

const NOTATIONS: [Notation; 2] = [Notation::Algebraic, Notation::PlayOk];

/// What a comment or a tag may hold that means something outside one.
const AWKWARD: &[&str] = &[
    "fine",
    "Zoë",
    "d6 f4",
    "1. d6",
    "20 5",
    "1-0",
    "*",
    "resign",
    "{",
    "}",
    "(",
    ")",
    ";",
    "#",
    "%",
    "$14",
    "!?",
    "\"",
    "\\",
    "&#125;",
    "&#",
    "[Event \"x\"]",
    "[%eval 1.5]",
    "[%review 0000]",
    "Variant: twelve",
    "# rules Variant=six",
    ".../.W./.../....B./.../.../... w 8 8",
];

struct Author(ChaCha8Rng);

impl Author {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    /// Mostly none, and up to three.
    fn few<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 0, 0, 0, 0, 1, 2, 3])).map(|_| make(self)).collect()
    }

    fn text(&mut self, gaps: &[&str]) -> String {
        self.few(|author| [author.pick(AWKWARD), author.pick(gaps)].concat()).concat().trim().to_owned()
    }

    fn comment(&mut self) -> String {
        self.text(&[" ", "  ", "\n", "\n\n", "\r\n", "\t", "\0", "\u{feff}", ""])
    }

    fn glyphs(&mut self) -> Vec<u16> {
        self.few(|author| author.pick(&[0, 1, 2, 3, 4, 5, 6, 14, 255]))
    }

    fn variations(&mut self, rules: &Rules, position: Position, depth: usize) -> Vec<Variation> {
        let mut variations = self.few(|author| {
            let (mut line, mut position) = (Variation::new(), position);
            while depth < 2
                && line.len() < 3
                && let Some(&mv) = rules.moves(&position).choose(&mut author.0)
            {
                line.push((mv, author.note(rules, position, depth + 1)));
                position = position.play(mv);
            }
            line
        });
        variations.retain(|line| !line.is_empty());
        variations
    }

    fn note(&mut self, rules: &Rules, position: Position, depth: usize) -> Note {
        let mut note = Note::default();
        (note.intro, note.glyphs, note.comment) = (self.comment(), self.glyphs(), self.comment());
        note.variations = self.variations(rules, position, depth);
        if self.0.random_bool(0.2) {
            let mut review = Review::default();
            (review.glyphs, review.comment) = (self.glyphs(), self.comment());
            review.variations = self.variations(rules, position, depth + 1);
            note.review = Some(review);
        }
        note
    }

    fn game(&mut self, rules: Rules, most_plies: usize) -> Game {
        let choices: Vec<_> =
            (0..self.0.random_range(0..most_plies)).map(|_| self.0.random_range(0..999)).collect();
        random_game(rules, &choices)
    }

    fn record(&mut self, most_plies: usize) -> Record {
        let rules = Rules::new(self.pick(Variant::ALL)).with_capture_per_mill(self.0.random());
        let rules = rules.with_rule_set(self.pick(&[RuleSet::None, RuleSet::Gar, RuleSet::Wmd]));
        let whole = self.game(rules, most_plies);
        let skipped = self.pick(&[0, 0, 1, 2, 7]).min(whole.moves().len());
        let mut game = Game::from_position(rules, whole.positions()[skipped]);
        whole.moves()[skipped..].iter().for_each(|&mv| game.play(mv));

        let mut record = Record::new(game.clone());
        record.result =
            record.result.or(self.pick(&[None, Some(GameResult::Draw), Some(GameResult::Win(Color::Black))]));
        record.set_tag("Site", self.pick(&["PlayOK", "Sanmill", "Durban"]));
        record.set_tag("White", self.text(&[" "]));
        record.set_tag("Time-Control", self.text(&[" "]));
        (record.intro, record.outlook) = (self.comment(), self.comment());
        let positions = &game.positions()[..game.moves().len()];
        record.notes = positions.iter().map(|&position| self.note(&rules, position, 0)).collect();
        record
    }

    /// Bare games as people type them, with a word of its own in each remark, and those words.
    fn decorated(&mut self) -> (String, Vec<Game>, Vec<String>) {
        let (mut text, mut words) = (String::new(), Vec::new());
        let mut remark = |author: &mut Self, forms: &[&str]| {
            let form = if author.0.random_bool(0.3) { author.pick(forms) } else { " " };
            let word = format!("word{}q", words.len());
            words.extend(form.contains('@').then(|| word.clone()));
            form.replace('@', &word)
        };
        let mut games: Vec<_> = (0..3).map(|_| self.game(Rules::default(), 24)).collect();
        games.retain(|game| !game.moves().is_empty());
        for game in &games {
            let notation = self.pick(&NOTATIONS);
            text += &remark(
                self,
                &["@\n", "The @ cup\n\n", "{@} ", "# @\n", "[Event \"@\"]\n", "@ moves: ", "A1 @\n"],
            );
            for (ply, &mv) in game.moves().iter().enumerate() {
                if ply % 2 == 0 {
                    text += &format!("{}. ", ply / 2 + 1);
                }
                text += &notation.move_text(game.rules(), mv);
                text += &remark(
                    self,
                    &[
                        "! ",
                        " {@} ",
                        " {a\n@} ",
                        " (@) ",
                        " ; @\n",
                        "\n; @ d6\n",
                        "\n% @\n",
                        "\nSo @.\n",
                        if ply % 2 == 0 { " @\n" } else { " " },
                    ],
                );
            }
            text += &remark(self, &[" 1-0 @", " *\n{@}", "\n\nbetter d6, @", "\n@\n---", " resign\n@"]);
            text += "\n\n";
        }
        (text, games, words)
    }

    fn damage(&mut self, text: &mut String) {
        let at = text.floor_char_boundary(self.0.random_range(0..=text.len()));
        match self.pick(&[
            "",
            "",
            "{",
            "}",
            "(",
            ")",
            "[",
            ";",
            "\n",
            "\n\n",
            "d6",
            "7.",
            "1-0",
            "x",
            "Flying: off",
        ]) {
            "" => drop(text.drain(at..text.ceil_char_boundary((at + 1).min(text.len())))),
            typed => text.insert_str(at, &format!(" {typed} ")),
        }
    }
}

/// The games of a text, and all that the reader makes of it: their PGN, and its errors with what they cost.
fn account(text: &str) -> (Vec<Game>, String) {
    let (mut games, mut all) = (Vec::new(), String::new());
    for entry in Reader::new(text.as_bytes(), Rules::default()).without_set_ups() {
        match entry.map(Entry::into_record) {
            Ok(Ok((_, record))) => {
                all += &record.to_string();
                games.push(record.game);
            }
            Ok(Err(_)) => {}
            Err(error) => all += &error.text,
        }
    }
    (games, all)
}

fn annotate(engine: &mut Engine, record: &mut Record, depth: u32) {
    let (limits, signals) = (Limits::depth(depth), Signals::new());
    engine.set_option("Hash", "1").unwrap();
    engine.set_option("MultiPV", &depth.to_string()).unwrap();
    Reviewer::new(engine, &limits, &signals).annotate(record, |_, _| {});
}

fn reread(record: &Record, notation: Notation) -> Record {
    record::read(&record.to_pgn(notation), Rules::default()).unwrap().0.remove(0)
}

fn authors_part(mut record: Record) -> Record {
    record.tags.retain(|(name, _)| name != "Annotator");
    record.notes.iter_mut().for_each(|note| note.review = None);
    record.outlook.clear();
    record
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_written_reads_back_as_the_same_record(seed: u64) {
        let written = Author::new(seed).record(60);
        for notation in NOTATIONS {
            let text = written.to_pgn(notation);
            let (read, warnings) = record::read(&text.repeat(2), Rules::default()).unwrap();
            prop_assert!(read == [written.clone(), written.clone()] && warnings.is_empty(), "{text}\n{}\n{warnings:?}", read[0]);
        }
    }

    #[test]
    fn remarks_cost_no_game_and_each_word_is_found_in_a_record_or_an_error(seed: u64) {
        let mut author = Author::new(seed);
        let (mut text, games, words) = author.decorated();
        prop_assert!(account(&text).0 == games && record::read(&text, Rules::default()).is_ok(), "{text}\n{}", account(&text).1);
        for _ in 0..6 {
            let (_, all) = account(&text);
            let lost = words.iter().find(|&word| text.contains(word) && !all.contains(word));
            prop_assert_eq!(lost, None, "{}\n{}", text, all);
            author.damage(&mut text);
        }
    }
}

#[test]
fn reviewing_removes_nothing_and_piles_nothing_up() {
    let engine = &mut Engine::new();
    for seed in 0..12 {
        let written = Author::new(seed).record(10);
        let mut once = written.clone();
        annotate(engine, &mut once, 2);
        assert!(once.notes.iter().all(|note| note.review.is_some()));
        assert_eq!(authors_part(once.clone()), authors_part(written.clone()));

        let mut again = written;
        annotate(engine, &mut again, 1);
        again = reread(&again, NOTATIONS[seed as usize % 2]);
        annotate(engine, &mut again, 2);
        assert_eq!(again, once);
    }
}

#[test]
fn what_is_edited_in_a_review_is_the_authors_from_then_on() {
    let mut reviewed = record("1. d2 d6 2. f2 a7 3. g4");
    let engine = &mut Engine::new();
    // The book knows that none of these moves is a mistake.
    engine.set_option("OwnBook", "false").unwrap();
    annotate(engine, &mut reviewed, 3);
    let pgn = reviewed.to_string();
    assert!(reviewed.notes.iter().all(|note| note.comment.is_empty() && note.variations.is_empty()));
    assert_eq!(
        record(&pgn.replace("was best", "was\nbest"))
            .notes
            .iter()
            .filter(|note| note.review.is_some())
            .count(),
        5
    );
    for edited in [
        pgn.replacen("was best", "was mine", 1),
        pgn.replacen(')', " {mine})", 1),
        pgn.replace("Best next", "mine"),
    ] {
        let mut edited = record(&edited);
        annotate(engine, &mut edited, 3);
        assert!(edited.to_string().contains("mine"), "{edited}");
    }
}

#[test]
fn one_limit_on_nesting_holds_for_reading_and_writing() {
    let mut deep = record(&format!("1. d6 {}{}", "(1. a1 ".repeat(MAX_NESTING), ")".repeat(MAX_NESTING)));
    assert!(deep.check().is_ok());
    let inner = vec![(deep.game.moves()[0], deep.notes[0].clone())];
    deep.notes[0].variations = vec![inner];
    assert_eq!(
        deep.check().unwrap_err().to_string(),
        "the game is over the limit of 32 variations within each other"
    );
}
