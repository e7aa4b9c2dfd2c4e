//! Plays the moves of a record and of its variations, and gives each its notes.

use super::comment::{append, append_line, unescape};
use super::error::{Cause, ReadError, Reason, Warning};
use super::game_record::{Note, Record, Variation};
use super::notation::{JOINTS, Notation, PASS};
use super::numbering::{MoveNumber, Numbering};
use super::stamp;
use super::token::{Kind, Number, Place, Token};
use crate::rules::{Game, Move, MoveError, Position, is_pass};
use crate::text::excerpt;

/// The record without its tags, and with the result that its moves give.
pub(super) fn replay(
    tokens: &[&Token],
    start: &Game,
    is_set_up: bool,
    notation: Notation,
    warnings: &mut Vec<Warning>,
) -> Result<Record, ReadError> {
    let (main_moves, numbers, outlook) = Default::default();
    let mut replay =
        Replay { tokens: tokens.iter(), start, is_set_up, notation, main_moves, numbers, outlook };
    let mut main = Line::new(*start.position(), 0, None);
    replay.line(&mut main)?;
    // A pass that nobody writes may be all that keeps the game from its end.
    let rules = start.rules();
    if rules.is_pass_due(&main.position) && rules.outcome(&main.position.play(Move::PASS)).is_some() {
        main.play(Move::PASS, Note::default());
    }
    replay.check_numbers(replay.main_moves.len().saturating_sub(1))?;
    replay.warn_of_numbers(warnings);

    let mut game = start.clone();
    let (moves, notes): (Vec<_>, _) = main.moves.into_iter().unzip();
    moves.into_iter().for_each(|mv| game.play(mv));
    Ok(Record { intro: main.intro, notes, outlook: replay.outlook, ..Record::new(game) })
}

struct Replay<'a> {
    tokens: std::slice::Iter<'a, &'a Token>,
    start: &'a Game,
    is_set_up: bool,
    notation: Notation,
    /// The first word of each.
    main_moves: Vec<&'a Token>,
    /// Those of the main line, and those of all variations.
    numbers: [Vec<MoveNumber>; 2],
    outlook: String,
}

/// The main line or a variation, as far as it has been read.
struct Line {
    /// After `moves`.
    position: Position,
    /// The plies of the game before this line.
    offset: usize,
    /// For a variation, the text of the move that it replaces.
    replaced: Option<String>,
    /// The comments before anything else.
    intro: String,
    moves: Variation,
    /// A move is played only when the next one begins, for its capture may come behind its notes.
    latest: Option<WrittenMove>,
    /// Behind a move number or a variation, comments wait for the next move.
    waiting: Option<String>,
    /// Programs number passes and removals each in their own way, so from the first of those on no
    /// number is checked.
    has_interlude: bool,
}

struct WrittenMove {
    text: String,
    line: usize,
    note: Note,
    /// A comment that may be a review's.
    stamped: Option<String>,
}

impl Line {
    fn new(position: Position, offset: usize, replaced: Option<String>) -> Self {
        let waiting = replaced.is_some().then(String::new);
        Self {
            position,
            offset,
            replaced,
            intro: String::new(),
            moves: Vec::new(),
            latest: None,
            waiting,
            has_interlude: false,
        }
    }

    fn play(&mut self, mv: Move, note: Note) {
        self.moves.push((mv, note));
        self.position = self.position.play(mv);
    }

    /// The plies of the game before the next move that begins.
    fn ply(&self) -> usize {
        self.offset + self.moves.len() + usize::from(self.latest.is_some())
    }

    /// The comment that words here belong to.
    fn comment(&mut self) -> &mut String {
        let latest = self.latest.as_mut().map(|latest| &mut latest.note.comment);
        self.waiting.as_mut().or(latest).unwrap_or(&mut self.intro)
    }

    /// No move has come for the comments that wait for one.
    fn stop_waiting(&mut self) {
        let waiting = self.waiting.take().unwrap_or_default();
        append(self.comment(), &waiting);
    }
}

impl<'a> Replay<'a> {
    /// Reads to the end of the tokens, or of a variation. Says whether a bracket has ended it.
    fn line(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        let (is_variation, mut is_closed) = (line.replaced.is_some(), false);
        while !is_closed && let Some(&token) = self.tokens.next() {
            match token.kind {
                Kind::Number(number) => self.number(line, token, number),
                Kind::Ellipsis => self.skip_white(line),
                Kind::Word => self.word(line, token)?,
                Kind::Open => self.variation(line, token)?,
                Kind::Close if is_variation => is_closed = true,
                Kind::Close => return Err(Cause::Unopened.at(token.line)),
                Kind::Mark(Some(glyph)) if line.latest.is_some() => {
                    line.latest.iter_mut().for_each(|latest| latest.note.glyphs.push(glyph))
                }
                Kind::Comment if token.text == PASS && self.is_pass_due(line) => {
                    self.begin_move(line, token, PASS)?
                }
                Kind::Comment => self.comment(line, token.text.trim()),
                Kind::Blank | Kind::End(None) => {}
                Kind::End(_) if !is_variation => {}
                Kind::LineComment | Kind::Prose(Place::Line) => append_line(line.comment(), &token.text),
                _ => append(line.comment(), &token.text),
            }
        }
        line.stop_waiting();
        self.play_latest(line).map(|()| is_closed)
    }

    fn numbers_of(&mut self, line: &Line) -> &mut Vec<MoveNumber> {
        &mut self.numbers[usize::from(line.replaced.is_some())]
    }

    fn number(&mut self, line: &mut Line, token: &Token, number: Number) {
        let (ply, is_first) = (line.ply(), line.latest.is_none());
        if !line.has_interlude {
            self.numbers_of(line).push(MoveNumber { line: token.line, ply, is_first, number });
        }
        line.waiting.get_or_insert_default();
    }

    /// Takes note of dots or dashes in White's column.
    fn skip_white(&mut self, line: &Line) {
        if let Some(last) = self.numbers_of(line).last_mut().filter(|last| last.ply == line.ply()) {
            last.number.is_black = true;
        }
    }

    /// The position after the latest move, if that is whole and legal.
    fn position_after(&self, line: &Line) -> Option<Position> {
        let Some(latest) = &line.latest else { return Some(line.position) };
        let mv =
            self.notation.parse_move(self.start.rules(), &line.position, latest.text.trim_end_matches('-'));
        Some(line.position.play(mv.ok()?))
    }

    fn is_pass_due(&self, line: &Line) -> bool {
        self.position_after(line).is_some_and(|position| self.start.rules().is_pass_due(&position))
    }

    /// Removals that are turns of their own may be joined to the move before them.
    fn word(&mut self, line: &mut Line, token: &'a Token) -> Result<(), ReadError> {
        let (word, mut start) = (token.text.as_str(), 0);
        if self.start.rules().has_removal_turns() {
            for (cross, _) in word.match_indices(['x', 'X']).filter(|&(cross, _)| cross > 0) {
                self.piece(line, token, &word[std::mem::replace(&mut start, cross)..cross])?;
            }
        }
        self.piece(line, token, &word[start..])
    }

    /// A piece of a word begins a move, or goes on with one, as in `a1 - a4 x b4`.
    fn piece(&mut self, line: &mut Line, token: &'a Token, word: &str) -> Result<(), ReadError> {
        let is_removal = || self.position_after(line).is_some_and(|position| position.has_removals_owed());
        let is_capture = word.starts_with(['x', 'X']) && !(line.position.has_customs() && is_removal());
        let ply = line.ply();
        match &mut line.latest {
            Some(latest) if is_capture => {
                // Some put a dash before a capture, and some repeat the move's number.
                latest.text.truncate(latest.text.trim_end_matches('-').len());
                latest.text += word;
                self.numbers_of(line).pop_if(|number| number.ply == ply);
                line.stop_waiting();
            }
            Some(latest)
                if word.starts_with('-') || latest.text.ends_with(JOINTS) && line.waiting.is_none() =>
            {
                latest.text += word
            }
            None if word.bytes().all(|byte| byte == b'-') => self.skip_white(line),
            _ => self.begin_move(line, token, word)?,
        }
        Ok(())
    }

    fn begin_move(&mut self, line: &mut Line, token: &'a Token, word: &str) -> Result<(), ReadError> {
        self.play_latest(line)?;
        let (rules, ply) = (self.start.rules(), line.ply());
        if line.position.has_customs() && rules.is_interlude(&line.position) {
            line.has_interlude = true;
            while self.numbers_of(line).pop_if(|number| number.ply == ply).is_some() {}
            if rules.is_pass_due(&line.position) && !is_pass(word) {
                line.play(Move::PASS, Note::default());
            }
        }
        let note = Note { intro: line.waiting.take().unwrap_or_default(), ..Note::default() };
        line.latest = Some(WrittenMove { text: word.to_owned(), line: token.line, note, stamped: None });
        self.main_moves.extend((line.replaced.is_none() && !line.has_interlude).then_some(token));
        Ok(())
    }

    fn variation(&mut self, line: &mut Line, bracket: &Token) -> Result<(), ReadError> {
        let replaced = line
            .latest
            .as_ref()
            .map(|latest| latest.text.chars().take_while(|c| !matches!(c, 'x' | 'X')).take(8).collect());
        let mut inner =
            Line::new(line.position, line.offset + line.moves.len(), Some(replaced.unwrap_or_default()));
        inner.has_interlude = line.has_interlude;
        if !self.line(&mut inner)? {
            return Err(Cause::Unclosed('(').at(bracket.line));
        }
        if inner.moves.is_empty() {
            append(line.comment(), &format!("({})", inner.intro));
            return Ok(());
        }
        line.stop_waiting();
        let latest = line.latest.as_mut().ok_or_else(|| Cause::EarlyVariation.at(bracket.line))?;
        latest.note.variations.push(inner.moves);
        line.waiting = Some(String::new());
        Ok(())
    }

    fn comment(&mut self, line: &mut Line, written: &str) {
        let text = unescape(written);
        match (stamp::outlook(&text), &mut line.latest) {
            _ if !stamp::is_stamped(written) => append(line.comment(), &text),
            (Some(outlook), _) => append(&mut self.outlook, outlook),
            // Of several, the last is the latest review's.
            (None, Some(latest)) => {
                append(&mut latest.note.comment, &latest.stamped.replace(text.into()).unwrap_or_default());
            }
            (None, None) => append(line.comment(), &text),
        }
    }

    fn play_latest(&mut self, line: &mut Line) -> Result<(), ReadError> {
        let Some(WrittenMove { mut text, line: at, mut note, stamped }) = line.latest.take() else {
            return Ok(());
        };
        // Where captures are moves of their own, a variation may give only another capture.
        let is_capture = text.starts_with(['x', 'X']) && !line.position.has_removals_owed();
        if let Some(replaced) = line.replaced.as_ref().filter(|_| is_capture) {
            text.insert_str(0, replaced);
        }
        // Some lists put dashes in an empty column.
        let (rules, text) = (self.start.rules(), text.trim_end_matches('-'));
        let mv = self.notation.parse_move(rules, &line.position, text);
        let mv = mv.map_err(|cause| self.move_error(line, text, at, cause))?;
        if let Some(comment) = stamped {
            stamp::take_review(rules, &mut note, &comment);
        }
        line.play(mv, note);
        Ok(())
    }

    /// Of a wrong number and a wrong move, the earlier is the cause of the other.
    fn move_error(&self, line: &Line, text: &str, at: usize, cause: MoveError) -> ReadError {
        let (ply, text) = (line.ply(), excerpt(text));
        let cause = match (self.notation, cause) {
            (Notation::PlayOk, MoveError::Syntax) => Cause::NotPlayOk(text),
            (_, cause) => Cause::Move { name: self.numbering().name(ply), text, cause },
        };
        let cause = if line.replaced.is_some() { Cause::InVariation(cause.into()) } else { cause };
        self.check_numbers(ply).err().unwrap_or_else(|| cause.at(at))
    }

    fn numbering(&self) -> Numbering {
        Numbering::of(&self.numbers[0], self.main_moves.len(), self.start.position(), self.is_set_up)
    }

    /// The first fault in the main line's numbers, up to the one before this ply.
    fn check_numbers(&self, last_ply: usize) -> Result<(), ReadError> {
        let (numbering, numbers, plies) = (self.numbering(), &self.numbers[0], self.main_moves.len());
        let misfit =
            numbering.misfit(numbers).map(|misfit| (misfit.ply, Cause::from(misfit.cause).at(misfit.line)));
        // Among PlayOK's numbers, a move number that has lost its dot would pass for a move.
        let unnumbered =
            (self.notation == Notation::PlayOk).then(|| numbering.first_unnumbered(numbers, plies)).flatten();
        let unnumbered = unnumbered.map(|ply| {
            let Token { text, line, .. } = self.main_moves[ply];
            (ply, Cause::Unnumbered(excerpt(text)).at(*line))
        });
        let faults = misfit.into_iter().chain(unnumbered).filter(|&(ply, _)| ply <= last_ply && ply < plies);
        faults.min_by_key(|&(ply, _)| ply).map_or(Ok(()), |(_, error)| Err(error))
    }

    fn warn_of_numbers(&self, warnings: &mut Vec<Warning>) {
        let (numbering, [main, others]) = (self.numbering(), &self.numbers);
        // A score sheet's numbers may run on below its last move.
        warnings.extend(
            numbering.misfit(main).map(|misfit| Reason::NumberAfterEnd(misfit.cause).at(misfit.line)),
        );
        warnings.extend(
            numbering.misfit(others).map(|misfit| Reason::VariationNumber(misfit.cause).at(misfit.line)),
        );
        let bare = numbering.stray_bare_number(main, self.main_moves.len());
        warnings.extend(bare.map(|bare| Reason::BareNumber(bare.number.value).at(bare.line)));
    }
}
