//! Decides what becomes of the prose in a record: a comment, or an error that quotes it.
//!
//! Prose costs its game only if the game would be another one without it.

use super::claim::{self, Moves};
use super::error::{Cause, Findings, ReadError, Reason};
use super::notation::Notation;
use super::result::{StatedResult, Statement};
use super::token::{Kind, Place, Token, is_label, is_numeric, is_separator};
use crate::rules::Game;
use crate::text::excerpt;

/// What prose is judged against.
pub(super) struct Setting<'a> {
    /// The rules and the set-up.
    pub start: &'a Game,
    pub notation: Notation,
    /// The record is a position by itself.
    pub is_position: bool,
    /// The game has been played, and nothing gave its result.
    pub lacks_result: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    /// The prose is a title.
    Nothing,
    Move,
    /// An empty line, or the result.
    Gap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Nothing,
    /// A move would be missing here unseen.
    Move,
    /// A move number, an empty line or a bracket: a move that is missing here shows, or is no loss.
    Check,
}

enum Verdict {
    Comment,
    /// A comment, of which the user is told.
    Doubtful,
    /// An error, beside a record that is whole without it.
    Error(fn(String) -> Cause),
    /// An error in place of the record.
    Fatal(fn(String) -> Cause),
}

/// The tokens without the prose that is an error, and the results that prose states.
pub(super) fn sift<'a>(
    tokens: &'a [Token],
    setting: &Setting,
    findings: &mut Findings,
) -> Result<(Vec<&'a Token>, Vec<Statement>), ReadError> {
    let (mut kept, mut results) = (Vec::with_capacity(tokens.len()), Vec::new());
    let (mut before, mut last_error) = (Before::Nothing, None);
    for (token, after) in tokens.iter().zip(afters(tokens)) {
        let Token { kind, text, line } = token;
        let verdict = match *kind {
            Kind::Prose(place) => {
                let is_at_edge =
                    !setting.is_position && (before == Before::Nothing || after == After::Nothing);
                let result = StatedResult::from_phrase(text).filter(|_| is_at_edge);
                results.extend(result.map(|result| (*line, result)));
                match setting.judge(text, place, before, after) {
                    Verdict::Comment | Verdict::Doubtful
                        if is_at_edge && setting.lacks_result && claim::may_give_result(text) =>
                    {
                        Verdict::Error(Cause::MayGiveResult)
                    }
                    Verdict::Doubtful if result.is_some() && claim::moves(text, false) == Moves::None => {
                        Verdict::Comment
                    }
                    verdict => verdict,
                }
            }
            Kind::Mark(None) => Verdict::Doubtful,
            _ => Verdict::Comment,
        };
        match verdict {
            Verdict::Comment => {}
            Verdict::Doubtful => findings.warnings.push(Reason::KeptAsComment(excerpt(text)).at(*line)),
            Verdict::Fatal(cause) => return Err(cause(excerpt(text)).at(*line)),
            Verdict::Error(cause) => {
                // A block of such lines gets one message.
                match findings.errors.last_mut().filter(|_| last_error.is_some_and(|last| last + 1 == *line))
                {
                    Some(error) => error.text.extend(["\n", text]),
                    None => findings.errors.push(cause(excerpt(text)).at(*line).about(text)),
                }
                last_error = Some(*line);
                continue;
            }
        }
        kept.push(token);
        before = match kind {
            Kind::Word => Before::Move,
            Kind::Blank | Kind::End(_) if before == Before::Move => Before::Gap,
            _ => before,
        };
    }
    Ok((kept, results))
}

/// What comes after each token.
fn afters(tokens: &[Token]) -> Vec<After> {
    let mut after = After::Nothing;
    let mut afters = vec![after; tokens.len()];
    for (token, slot) in tokens.iter().zip(&mut afters).rev() {
        *slot = after;
        after = match token.kind {
            Kind::Word => After::Move,
            Kind::Close => After::Check,
            Kind::Number(_) | Kind::Blank if after == After::Move => After::Check,
            _ => after,
        };
    }
    afters
}

impl Setting<'_> {
    fn judge(&self, text: &str, place: Place, before: Before, after: After) -> Verdict {
        let (rules, is_title) = (self.start.rules(), before == Before::Nothing);
        let changes_game = if is_title { Verdict::Fatal } else { Verdict::Error };
        if place == Place::Line {
            if claim::may_give_rules(text, rules) || is_title && claim::names_other_game(text, rules) {
                return changes_game(Cause::MayGiveRules);
            }
            let starter = self.start.position().side();
            if claim::may_give_set_up(text)
                || is_title && !self.is_position && claim::names_other_start(text, starter)
            {
                return changes_game(Cause::MayGiveSetUp);
            }
        }
        let takes_points = self.notation == Notation::PlayOk && before == Before::Move;
        let moves = if is_label(text) && !is_title { Moves::One } else { claim::moves(text, takes_points) };
        let is_points = text.split(is_separator).all(is_numeric);
        let cause = if is_points { Cause::Unnumbered } else { Cause::MayHoldMoves };
        match (moves, place, after) {
            (Moves::None, Place::AmongMoves, _) => Verdict::Doubtful,
            (Moves::None, Place::Line, After::Move) if !is_title => Verdict::Doubtful,
            (Moves::None, ..) if self.is_position => Verdict::Doubtful,
            (Moves::None, ..) => Verdict::Comment,
            _ if self.is_position => Verdict::Error(cause),
            (Moves::One, Place::Aside, _) => Verdict::Doubtful,
            (_, Place::Aside, _) if text.starts_with('(') => Verdict::Doubtful,
            (_, _, After::Move) | (_, Place::AmongMoves, After::Nothing) => Verdict::Fatal(cause),
            (_, _, After::Check) if !is_title => Verdict::Doubtful,
            (Moves::One, ..) if before != Before::Move => Verdict::Doubtful,
            // One word, or a list, is no remark: it is the game's end with a slip in it.
            _ if before == Before::Move && (!text.contains(' ') || text.contains(';')) => {
                Verdict::Fatal(cause)
            }
            _ => Verdict::Error(cause),
        }
    }
}
