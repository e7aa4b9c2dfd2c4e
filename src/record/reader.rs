//! Finds where each position and game of a stream begins and ends.

use std::collections::VecDeque;
use std::io::BufRead;
use std::mem;

use super::data_file;
use super::draft::{Draft, MAX_BYTES};
use super::entry::Entry;
use super::error::{Cause, ReadError, Reason, Warning};
use super::finish::finish;
use super::game_record::Record;
use super::line::{LineKind, PositionLine};
use super::tags::Tag;
use super::token::{Kind, Number, Place, Token, is_numeric, opens_game, tokenize};
use crate::lines::Lines;
use crate::rules::Rules;
use crate::text::excerpt;

/// Reads all the games of a text, and what is doubtful about them. A position on a line of its
/// own is a game without moves. `rules` hold wherever a record's tags name no others.
///
/// # Errors
///
/// At the first record that cannot be read. A [`Reader`] goes on with the next.
pub fn read(text: &str, rules: Rules) -> Result<(Vec<Record>, Vec<Warning>), ReadError> {
    let (mut records, mut warnings) = (Vec::new(), Vec::new());
    for entry in Reader::new(text.as_bytes(), rules).without_set_ups() {
        match entry?.into_record() {
            Ok((_, record)) => records.push(record),
            Err(warning) => warnings.push(warning),
        }
    }
    Ok((records, warnings))
}

/// Reads positions, PGN and move lists in any mix, one entry in memory at a time. The bytes may be
/// UTF-8, Latin-1, or UTF-16 with a byte-order mark. After a bad record it goes on with the next.
///
/// ```
/// use merels::record::{Entry, Reader};
/// use merels::rules::Rules;
///
/// let text = "1. d6 d6\n\n1. d6 f4 2. b4";
/// let mut reader = Reader::new(text.as_bytes(), Rules::default());
/// assert!(reader.next().unwrap().is_err());
/// let Some(Ok(Entry::Game { line, record, .. })) = reader.next() else { panic!() };
/// assert_eq!((line, record.game.moves().len()), (3, 3));
/// ```
pub struct Reader<R> {
    lines: Option<Lines<R>>,
    line: usize,
    /// The caller's.
    given: Rules,
    /// Those, or the ones that the file's header names.
    rules: Rules,
    game_per_line: bool,
    variant_resets_options: bool,
    /// A position is yielded before the next line is read, so that a program can wait for the answer.
    is_prompt: bool,
    ready: VecDeque<Result<Entry, ReadError>>,
    draft: Draft,
    /// The position that has just been yielded, from which a move list below it starts.
    set_up: Option<Tag>,
    /// A `{` that is still open, with the text since.
    comment: Option<Token>,
}

impl<R: BufRead> Reader<R> {
    /// `rules` hold wherever a record's tags or a file's header name no others. A header is an error
    /// if it contradicts an option that has been set in them.
    pub fn new(input: R, rules: Rules) -> Self {
        Self {
            lines: Some(Lines::new(input)),
            line: 0,
            given: rules,
            rules,
            game_per_line: false,
            variant_resets_options: false,
            is_prompt: true,
            ready: VecDeque::new(),
            draft: Draft::default(),
            set_up: None,
            comment: None,
        }
    }

    /// Takes each line of moves without tags for a game of its own, as in a list of openings,
    /// unless its move number carries on from the line above.
    pub fn game_per_line(self) -> Self {
        Self { game_per_line: true, ..self }
    }

    /// Keeps the reader's rules for records that name no variant. One that does has the default for
    /// each option that it leaves out, as its writer meant.
    pub(crate) fn variant_resets_options(self) -> Self {
        Self { variant_resets_options: true, ..self }
    }

    /// Reads on below a position before it yields it. One that the moves below it are played from is
    /// then no entry of its own, and the remarks below one stay with it.
    pub fn without_set_ups(self) -> Self {
        Self { is_prompt: false, ..self }
    }

    /// A carriage return alone ends a line too, in some spreadsheets' exports.
    fn read_lines(&mut self, text: &str) {
        for (index, line) in text.trim_end_matches('\r').split('\r').enumerate() {
            if self.lines.is_some() {
                self.line += usize::from(index > 0);
                self.read_line(line);
            }
        }
    }

    fn read_line(&mut self, text: &str) {
        match self.comment.take() {
            Some(comment) if !self.ends_comment(&comment, text) => self.read_comment(comment, text),
            unclosed => {
                self.abandon(unclosed);
                self.read_kind(LineKind::classify(text), text);
            }
        }
        let Draft { tags, position, .. } = &self.draft;
        let is_whole = position.as_ref().is_some_and(|(fen, _)| fen.line == self.line)
            || self.game_per_line && self.draft.has_moves() && !self.draft.is_numbered();
        if self.is_prompt && is_whole && tags.is_empty() && self.comment.is_none() {
            let set_up = position.clone().filter(|_| !self.draft.has_moves() && !self.game_per_line);
            self.end_record();
            self.set_up = set_up.map(|(fen, _)| fen);
        }
    }

    fn read_kind(&mut self, kind: LineKind, text: &str) {
        match kind {
            LineKind::Blank => {
                self.draft.end_paragraph();
                if self.draft.tokens.last().is_none_or(|last| last.kind != Kind::Blank) {
                    self.push(Kind::Blank, "");
                }
            }
            LineKind::Wrapping => {}
            LineKind::Comment(comment) => self.read_header(comment),
            LineKind::Tags(tags, rest) => {
                self.read_tags(tags);
                if !rest.is_empty() {
                    self.read_words(rest, false);
                }
            }
            LineKind::BrokenTag => {
                self.read_tags(Vec::new());
                self.push(Kind::LineComment, text);
                self.draft.fail(Cause::BadTag(excerpt(text.trim())).at(self.line));
            }
            LineKind::Position(position) => self.read_position(&position),
            LineKind::Words => self.read_words(text, false),
        }
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.draft.push(Token { kind, text: text.to_owned(), line: self.line });
    }

    /// Whether a line begins another game, and so shows that a `}` was forgotten.
    fn ends_comment(&self, comment: &Token, text: &str) -> bool {
        let text = text.trim_start();
        text.starts_with('[') && matches!(LineKind::classify(text), LineKind::Tags(_, ""))
            || self.draft.tags.is_empty() && comment.text.ends_with('\n') && opens_game(text)
    }

    fn abandon(&mut self, unclosed: Option<Token>) {
        let Some(comment) = unclosed else { return };
        let error = Cause::Unclosed('{').at(comment.line);
        // Behind a result it is no fault of that game.
        if self.draft.is_ended {
            self.end_record();
        }
        self.draft.push(Token { kind: Kind::Comment, ..comment });
        self.draft.fail(error);
        self.end_record();
    }

    fn read_comment(&mut self, mut comment: Token, text: &str) {
        let (inside, rest) = text.split_once('}').map_or((text, None), |(inside, rest)| (inside, Some(rest)));
        if comment.text.len() <= MAX_BYTES {
            comment.text.extend(["\n", inside]);
        }
        let Some(rest) = rest else { return self.comment = Some(comment) };
        self.read_token(Token { kind: Kind::Comment, ..comment }, false);
        self.read_words(rest, true);
    }

    fn read_header(&mut self, comment: &str) {
        let checked = |rules| data_file::check_choices(&rules, &self.given).map(|()| rules);
        match data_file::read(comment, self.rules).and_then(|rules| rules.map(checked).transpose()) {
            Ok(None) => self.push(Kind::LineComment, comment[1..].trim()),
            Ok(Some(rules)) => {
                self.end_record();
                self.rules = rules;
            }
            // The rows below would be read under the wrong rules.
            Err(error) => self.end_input(Some(error.into())),
        }
    }

    fn read_tags(&mut self, tags: Vec<(String, String)>) {
        let draft = &self.draft;
        let is_another = draft.has_moves() || draft.is_ended || draft.position.is_some();
        if is_another || tags.iter().any(|(name, _)| draft.has_tag(name)) {
            self.draft.end_paragraph();
            self.end_record();
        }
        self.set_up = None;
        tags.into_iter().for_each(|(name, value)| self.draft.add_tag(Tag { line: self.line, name, value }));
    }

    fn read_position(&mut self, &PositionLine { position, moves, remark }: &PositionLine) {
        let draft = &self.draft;
        if draft.has_moves() || draft.is_ended || draft.position.is_some() || draft.has_tag("FEN") {
            self.end_record();
        }
        let fen = Tag { line: self.line, name: "FEN".into(), value: position.into() };
        (self.draft.position, self.set_up) = (Some((fen, remark.into())), None);
        self.draft.extend_to(self.line);
        self.read_words(moves, true);
        self.draft.is_ended |= self.draft.has_moves();
    }

    fn read_words(&mut self, text: &str, is_mid_line: bool) {
        let tokens = tokenize(text, self.draft.context(self.line, is_mid_line));
        let plays = tokens.iter().filter(|token| token.kind.is_play());
        let is_list = plays.clone().all(|token| token.kind == Kind::Word) && plays.clone().count() > 1;
        // Numbers alone go on with a game in PlayOK's notation, but begin none.
        let is_in_game = !self.draft.is_ended && (self.draft.has_moves() || self.draft.is_numbered());
        let is_points = |token: &Token| {
            matches!(token.kind, Kind::End(_))
                || token.kind.is_play() && !token.kind.is_dotted_number() && is_numeric(&token.text)
        };
        if !is_in_game && plays.count() > 0 && tokens.iter().all(is_points) && text.trim() != "1" {
            return self.push(Kind::Prose(Place::Line), text.trim());
        }
        tokens.into_iter().for_each(|token| self.read_token(token, is_list));
    }

    fn read_token(&mut self, token: Token, is_list: bool) {
        match token.kind {
            Kind::OpenComment => return self.comment = Some(token),
            Kind::Comment if token.text.contains('{') => self.warn(Reason::BraceInComment.at(token.line)),
            Kind::Word | Kind::Number(_) => {
                if self.draft.ends_before(&token, is_list, self.game_per_line) || self.leaves_position(&token)
                {
                    self.end_record();
                }
                self.draft.position =
                    self.draft.position.take().or(self.set_up.take().map(|fen| (fen, String::new())));
            }
            _ => {}
        }
        self.draft.push(token);
    }

    /// Whether the first move or number of a game is not played from the position above it. A list from
    /// move 1 that stands apart from a later position is the game that led there, or another.
    fn leaves_position(&mut self, token: &Token) -> bool {
        let draft = &self.draft;
        let fen = draft.position.as_ref().map(|(fen, _)| fen).or(self.set_up.as_ref());
        let is_first = !draft.has_moves() && !draft.is_numbered() && draft.tags.is_empty();
        let Some(fen) = fen.filter(|fen| is_first && fen.line != token.line) else { return false };
        if self.game_per_line || !draft.is_apart() || fen.value.is_empty() {
            return self.game_per_line;
        }
        let Ok(position) = self.rules.parse_position(&fen.value) else { return true };
        let leaves =
            position.move_number() > 1 && matches!(token.kind, Kind::Number(Number { value: 1, .. }));
        if leaves {
            self.warn(Reason::NotFromPosition.at(token.line));
        }
        leaves
    }

    fn warn(&mut self, warning: Warning) {
        self.ready.push_back(Ok(Entry::Warning(warning)));
    }

    /// Ends the record being read, if one has begun.
    fn end_record(&mut self) {
        self.set_up = None;
        if self.draft.line.is_some() {
            let next = self.draft.split_off();
            self.finish(next);
        }
    }

    fn finish(&mut self, next: Draft) {
        let draft = mem::replace(&mut self.draft, next);
        let resets = self.variant_resets_options && draft.tags.iter().any(Tag::names_variant);
        self.ready.extend(finish(draft, if resets { Rules::default() } else { self.rules }));
    }

    fn end_input(&mut self, fault: Option<Cause>) {
        self.lines = None;
        let unclosed = self.comment.take();
        self.abandon(unclosed);
        let mut remarks = self.draft.tokens.iter().filter(|token| token.kind != Kind::Blank);
        let has_prose = remarks.clone().any(|token| matches!(token.kind, Kind::Prose(_)));
        if self.draft.line.is_some() || has_prose {
            self.finish(Draft::default());
        } else if let Some(Token { text, line, .. }) = remarks.next().filter(|_| fault.is_none()) {
            self.warn(Reason::Homeless(excerpt(text)).at(*line));
        }
        self.ready.extend(fault.map(|cause| Err(cause.at(self.line))));
    }

    /// A line that cannot be read costs the game that it may be a part of.
    fn refuse_line(&mut self, cause: Cause) {
        if self.draft.is_ended || self.draft.tags.is_empty() && !self.draft.has_moves() {
            self.end_record();
            self.ready.push_back(Err(cause.at(self.line)));
        } else {
            self.draft.fail(cause.at(self.line));
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.line += 1;
            match self.lines.as_mut()?.next() {
                None => self.end_input(None),
                Some(Err(error)) => self.end_input(Some(error.into())),
                Some(Ok(line)) if line.text.contains('\0') => match self.line {
                    // The whole file is something else, and one error is enough.
                    1 => self.end_input(Some(Cause::NotText)),
                    _ => self.refuse_line(Cause::NotText),
                },
                Some(Ok(line)) if line.cut_short => self.refuse_line(Cause::LongLine),
                Some(Ok(line)) => self.read_lines(&line.text),
            }
        }
        self.ready.pop_front()
    }
}
