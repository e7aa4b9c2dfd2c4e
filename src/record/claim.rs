//! What prose may be saying about a game, which would be lost if it passed for a comment.

use super::data_file;
use super::result::GameResult;
use super::token::{is_numeric, is_separator};
use crate::rules::{Color, RuleOption, Rules, Variant, is_same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moves {
    None,
    /// As in `better d6`, or one with a slip in it.
    One,
    /// One behind the other.
    Several,
}

/// `takes_points` says that any small number may be a move, as in PlayOK's notation.
pub(super) fn moves(prose: &str, takes_points: bool) -> Moves {
    let words =
        prose.split(|c| is_separator(c) || c == ';').filter(|word| word.contains(char::is_alphanumeric));
    let words: Vec<_> = words.filter(|word| GameResult::from_token(word).is_none()).collect();
    let is_move = |word: &&str| names_point(word) || takes_points && is_numeric(word);
    let is_slip =
        |word: &str| word.is_ascii() && word.len() <= if word.contains(char::is_numeric) { 3 } else { 2 };
    let unnumbered: Vec<_> = words.iter().copied().filter(|word| !is_move_number(word)).collect();
    if unnumbered.windows(2).any(|pair| pair.iter().all(is_move)) || is_list_of_points(&words) {
        Moves::Several
    } else if words.iter().any(is_move) || matches!(words[..], [word] if is_slip(word)) {
        Moves::One
    } else {
        Moves::None
    }
}

fn is_move_number(word: &str) -> bool {
    word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok()
}

fn is_list_of_points(words: &[&str]) -> bool {
    words.windows(3).any(|three| three.iter().all(|word| is_numeric(word)))
}

fn names_point(word: &str) -> bool {
    let mut pieces = word.split(|c: char| !c.is_alphanumeric() || c == 'x' || c == 'X');
    let is_point = |pair: &[u8]| matches!(pair, [b'a'..=b'g' | b'A'..=b'G', b'1'..=b'7']);
    pieces.any(|piece| matches!(piece.len(), 2 | 4) && piece.as_bytes().chunks(2).all(is_point))
}

fn lower_words(prose: &str) -> Vec<String> {
    prose
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

pub(super) fn may_give_result(prose: &str) -> bool {
    const PHRASES: &str = "wins,won,winner,beat,beats,loses,lost,resign,resigns,resigned,resignation,gives up,gave up,\
                           forfeit,forfeits,draw,drawn,result,gewinnt,remis";
    let words = format!(" {} ", lower_words(prose).join(" "));
    let is_score = |word: &str| word.contains('-') && GameResult::from_token(word).is_some();
    PHRASES.split(',').any(|phrase| words.contains(&format!(" {phrase} ")))
        || prose.split(|c| is_separator(c) || "().".contains(c)).any(is_score)
}

/// Whether prose draws a board, or lists a side's men.
pub(super) fn may_give_set_up(prose: &str) -> bool {
    let is_board = |word: &str| {
        let signs = word.chars().filter(|&c| ".*/-".contains(c)).count();
        let men = word.chars().filter(|&c| "WBOwb@".contains(c)).count();
        word.len() >= 7 && signs + men == word.len() && (men > 0 || word.contains('/'))
    };
    let key = prose.split_once(':').map(|(key, _)| key.trim().to_ascii_lowercase()).unwrap_or_default();
    prose.split(is_separator).any(is_board)
        || ["fen", "setup", "set-up"].contains(&&*key)
        || ["white", "black", "w", "b", "position"].contains(&&*key) && names_point(prose)
}

/// Whether a title says where a side's men stand, or has another side begin than the one that does.
pub(super) fn names_other_start(title: &str, starter: Color) -> bool {
    let (words, other) = (lower_words(title).join(" "), (!starter).to_string().to_ascii_lowercase());
    let verbs = ["to move", "to play", "starts", "begins", "moves first"];
    verbs.iter().any(|verb| words.contains(&format!("{other} {verb}")))
        || (words.starts_with("white ") || words.starts_with("black "))
            && moves(title, false) == Moves::Several
}

/// Whether prose is a setting, such as `Variant: twelve` or `PiecesCount = 12`, unless it is one of these rules'.
pub(super) fn may_give_rules(prose: &str, rules: &Rules) -> bool {
    // A header with something before it.
    if prose.find('#').is_some_and(|at| !matches!(data_file::read(&prose[at..], *rules), Ok(None))) {
        return true;
    }
    let prose = prose.trim_matches(|c: char| !c.is_alphanumeric());
    let Some(at) = prose.find([':', '=']).or_else(|| prose.rfind(' ')) else { return false };
    let (mut key, value) = (lower_words(&prose[..at]), prose[at + 1..].trim_matches(is_separator));
    key.retain(|word| !["setoption", "name", "value", "is"].contains(&word.as_str()));
    let (is_one_word, has_sign, key) = (key.len() == 1, !prose[at..].starts_with(' '), key.concat());
    let names_game =
        has_sign && ["game", "rules", "type", "mode"].contains(&&*key) && value.parse::<Variant>().is_ok();
    if let Some(option) = RuleOption::find(&key).or(names_game.then_some(RuleOption::Variant)) {
        let mut stated = *rules;
        return stated.set(option, value).is_err() || stated != *rules;
    }
    let is_about_rules = ["rule", "piece", "diagonal", "fly"].iter().any(|word| key.contains(word));
    is_one_word
        && (prose[at..].starts_with('=') || has_sign && is_about_rules || ["true", "false"].contains(&value))
}

/// Whether a title names another game than that of these rules.
pub(super) fn names_other_game(title: &str, rules: &Rules) -> bool {
    let words = lower_words(title);
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let is_other = |variant| Rules::new(variant).men() != rules.men();
    let others = Variant::ALL.iter().filter(|&&variant| variant != rules.variant());
    let is_other_title = |name: &str| others.clone().any(|variant| is_same_name(variant.title(), name));
    (0..words.len()).any(|at| match words[at..] {
        ["morabaraba", ..] | ["twelve" | "12", "men" | "mens" | "pieces", ..] => is_other(Variant::Twelve),
        ["nine" | "9", "men", "s", "morris", ..] => is_other(Variant::Nine),
        ["six" | "6", "men", "s", "morris", ..] => is_other(Variant::Six),
        ["three" | "3", "men", "s", "morris", ..] => is_other(Variant::Three),
        ["five" | "5", "men", "s", "morris", ..] => is_other(Variant::Five),
        ["eleven" | "11", "men", "s", "morris", ..] => is_other(Variant::Eleven),
        ["lasker", "morris", ..] => is_other(Variant::Lasker),
        [name @ ("twelve" | "lasker")] if at == 0 => name.parse().is_ok_and(is_other),
        ["noflying", ..] | ["no" | "without", "flying", ..] => rules.flying(),
        _ => (at + 1..=words.len()).take(3).any(|end| is_other_title(&words[at..end].concat())),
    })
}
