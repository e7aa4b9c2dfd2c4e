//! Drops, doubles or mistypes one word of a good record. The reader must give the same game, a
//! complaint, or a game that the damaged text really spells.

use merels::record::{self, Notation, Record};
use merels::rules::{Game, Move, Rules};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{random_game, seeded};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Pgn,
    Rows,
    Unnumbered,
    Semicolons,
    PlayOk,
    GoldToken,
}

impl Style {
    const ALL: &[Self] =
        &[Self::Pgn, Self::Rows, Self::Unnumbered, Self::Semicolons, Self::PlayOk, Self::GoldToken];

    fn notation(self) -> Notation {
        if self == Self::PlayOk { Notation::PlayOk } else { Notation::Algebraic }
    }

    fn words(self, game: &Game) -> Vec<String> {
        let mut words = Vec::new();
        for (ply, &mv) in game.moves().iter().enumerate() {
            match self {
                Self::Unnumbered | Self::Semicolons => {}
                _ if ply % 2 == 1 => {}
                Self::GoldToken => words.push(format!("{}", ply / 2 + 1)),
                _ => words.push(format!("{}.", ply / 2 + 1)),
            }
            words.extend(self.spell(game.rules(), mv).split(' ').map(str::to_owned));
        }
        words
    }

    fn spell(self, rules: &Rules, mv: Move) -> String {
        let text = self.notation().move_text(rules, mv);
        match self {
            Self::GoldToken if mv.from().is_none() => format!("Place to {}", text.replace('x', ", take ")),
            Self::GoldToken => text.replace('-', " -> ").replace('x', ", take "),
            _ => text,
        }
    }

    fn text(self, words: &[String]) -> String {
        let lines =
            |width, gap| words.chunks(width).map(|line| line.join(gap)).collect::<Vec<_>>().join("\n");
        match self {
            Self::Pgn => format!("[Event \"Club\"]\n\n{} *", lines(11, " ")),
            Self::Rows => lines(3, "\t"),
            Self::Unnumbered | Self::PlayOk => lines(7, " "),
            Self::Semicolons => words.join("; "),
            Self::GoldToken => words.join(" "),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    Double,
    /// Takes out `length` characters, and puts in another or none.
    Mistype {
        at: Index,
        length: usize,
        typed: Option<char>,
    },
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let keys: Vec<_> = "abcdefghsxX0123456789-.,!/()".chars().collect();
        let mistype = (any::<Index>(), 0..2_usize, prop::option::of(select(keys)))
            .prop_map(|(at, length, typed)| Self::Mistype { at, length, typed });
        prop_oneof![1 => Just(Self::Drop), 1 => Just(Self::Double), 4 => mistype]
    }

    fn apply(self, words: &mut Vec<String>, index: usize) {
        match self {
            Self::Drop => drop(words.remove(index)),
            Self::Double => words.insert(index, words[index].clone()),
            Self::Mistype { at, length, typed } => {
                let at = at.index(words[index].len() + 1 - length);
                words[index].replace_range(at..at + length, &String::from_iter(typed));
            }
        }
    }
}

/// Without punctuation and leading zeros.
fn letters(text: &str) -> String {
    let text = text.to_lowercase();
    let pieces = text.split_inclusive(|c: char| !c.is_ascii_digit());
    let text: String = pieces.map(|piece| piece.trim_start_matches('0')).collect();
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "")
}

/// Whether the words, bar punctuation, are just the moves of the records, with each number in its place.
fn spells(style: Style, words: &[String], records: &[Record]) -> bool {
    // The letters of all moves, and the number that may stand at each offset into them.
    let (mut read, mut numbers) = (String::new(), Vec::new());
    for Record { game, .. } in records {
        for ply in 0..=game.moves().len() {
            numbers.extend((ply % 2 == 0).then_some((read.len(), ply / 2 + 1)));
            read.extend(
                game.moves().get(ply).map(|&mv| letters(&style.notation().move_text(game.rules(), mv))),
            );
        }
    }
    // PlayOK's `10-1` is one slip away from a result.
    let result = records.last().and_then(|record| record.result).map(|result| result.to_string());
    let words = words.strip_suffix(result.as_slice()).unwrap_or(words);
    let mut written = String::new();
    let text = words.join(" ").replace("Place to ", "").replace("take ", "x");
    for word in text.split_inclusive([' ', ',', '/', '.', ')']) {
        let is_point = style == Style::PlayOk && !word.ends_with(['.', ')']);
        match letters(word).parse() {
            Ok(number) if !is_point && !numbers.contains(&(written.len(), number)) => return false,
            Ok(_) if !is_point => {}
            _ => written += &letters(word),
        }
    }
    written == read
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn one_damaged_word_is_never_misread(
        style in select(Style::ALL),
        choices in prop::collection::vec(any::<usize>(), 6..40),
        place: Index,
        damage in Damage::any(),
    ) {
        let game = random_game(Rules::default(), &choices);
        let mut words = style.words(&game);
        let (records, warnings) = record::read(&style.text(&words), Rules::default()).unwrap();
        prop_assert!(records.len() == 1 && records[0].game == game && warnings.is_empty());

        let index = place.index(words.len());
        damage.apply(&mut words, index);
        let text = style.text(&words);
        if let Ok((records, warnings)) = record::read(&text, Rules::default()) {
            let is_same = records.len() == 1 && records[0].game == game;
            prop_assert!(is_same || !warnings.is_empty() || spells(style, &words, &records), "{text}");
        }
    }
}
