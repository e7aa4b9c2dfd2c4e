//! Finds where each position and game of a stream begins and ends.

use std::collections::VecDeque;
use std::io::BufRead;

use super::builder::GameBuilder;
use super::data_file;
use super::entry::Entry;
use super::error::{Cause, ReadError, Reason, Warning};
use super::game_record::Record;
use super::line::{LineKind, PositionLine, is_closing_phrase, is_damaged_move};
use super::token::{Context, Lexeme, Number, Token, looks_like_move, tokenize};
use crate::lines::Lines;
use crate::rules::{Game, Position, Rules};
use crate::text::excerpt;

/// More lines of prose than this in a row are no heading.
const MAX_TITLE_LINES: usize = 10;

/// Reads all the games of a text, and what is doubtful about them. A position on a line of its
/// own is a game without moves. `rules` hold wherever a record's tags name no others.
///
/// ```
/// # use merels::{record, rules::Rules};
/// let (records, warnings) = record::read("1. 20 5 2. 21 1\n1. Place to d6", Rules::default())?;
/// assert_eq!((records.len(), warnings.len()), (2, 0));
/// # Ok::<(), record::ReadError>(())
/// ```
///
/// # Errors
///
/// At the first record that cannot be read. A [`Reader`] goes on with the next.
pub fn read(text: &str, rules: Rules) -> Result<(Vec<Record>, Vec<Warning>), ReadError> {
    let (mut records, mut warnings) = (Vec::new(), Vec::new());
    for entry in Reader::new(text.as_bytes(), rules) {
        match entry? {
            Entry::Game { record, .. } => records.push(record),
            Entry::Position { game, .. } => records.push(Record::new(game)),
            Entry::Warning(warning) => warnings.push(warning),
        }
    }
    Ok((records, warnings))
}

/// Reads positions, PGN and move lists from UTF-8 text, in any mix, one entry in memory at a time.
/// After a bad record it goes on with the next.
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
    rules: Rules,
    game_per_line: bool,
    variant_resets_options: bool,
    yields_set_ups: bool,
    ready: VecDeque<Result<Entry, ReadError>>,
    builder: Option<GameBuilder>,
    /// The line of a `{` that is still open.
    comment_since: Option<usize>,
    /// Lines of prose, as the errors that they are unless a game follows and makes them its title.
    prose: Vec<ReadError>,
    /// The position just read, from which a move list below it starts.
    setup: Option<Position>,
    /// Its entry, while it may yet turn out to be a set-up that is not to be yielded.
    held_position: Option<Entry>,
    after_blank: bool,
    at_top: bool,
}

impl<R: BufRead> Reader<R> {
    /// `rules` hold wherever a record's tags name no others.
    pub fn new(input: R, rules: Rules) -> Self {
        Self {
            lines: Some(Lines::new(input)),
            line: 0,
            rules,
            game_per_line: false,
            variant_resets_options: false,
            yields_set_ups: true,
            ready: VecDeque::new(),
            builder: None,
            comment_since: None,
            prose: Vec::new(),
            setup: None,
            held_position: None,
            after_blank: false,
            at_top: true,
        }
    }

    /// Takes each line of moves without tags for a game of its own, as in a list of openings.
    pub fn game_per_line(self) -> Self {
        Self { game_per_line: true, ..self }
    }

    /// Keeps the reader's rules for records that name no variant. One that does has the default for
    /// each option that it leaves out, as its writer meant.
    pub(crate) fn variant_resets_options(self) -> Self {
        Self { variant_resets_options: true, ..self }
    }

    /// Leaves out each position that the moves below it are played from.
    pub(crate) fn without_set_ups(self) -> Self {
        Self { yields_set_ups: false, ..self }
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
        // Within a comment only a tag or an empty line is more than text.
        let is_comment =
            self.comment_since.is_some() && text.starts_with(|c: char| c.is_ascii_alphanumeric());
        let line = if is_comment { LineKind::Moves } else { LineKind::classify(text) };
        let is_blank = line == LineKind::Blank;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.warn([Reason::Encoding.at(self.line)]);
        }
        match line {
            // A tag shows that the `}` was forgotten, which must not cost the games that follow.
            LineKind::Tags(tags, rest) if self.comment_since.is_none() || rest.is_empty() => {
                self.read_tags(text, tags);
                if !rest.is_empty() {
                    self.read_moves(rest);
                }
            }
            _ if self.comment_since.is_some() => self.read_moves(&format!("{{{text}")),
            LineKind::Tags(..) | LineKind::Moves => self.read_moves(text),
            LineKind::BrokenTag => {
                self.read_tags(text, Vec::new());
                self.fail(Cause::BadTag(excerpt(text.trim())));
            }
            LineKind::Position(position) => self.read_position(&position),
            LineKind::Numbers if self.has_game(|game| game.has_moves() || game.is_numbered()) => {
                self.read_moves(text)
            }
            LineKind::Numbers | LineKind::Prose if self.goes_on_with(text) => self.read_moves(text),
            LineKind::Numbers => self.hold_prose(Cause::Unnumbered(excerpt(text.trim()))),
            LineKind::Prose => self.hold_prose(Cause::Unrecognised(excerpt(text.trim()))),
            LineKind::Blank if self.has_game(|game| !game.has_tags() && !game.is_numbered()) => {
                self.end_game()
            }
            LineKind::Blank => {}
            LineKind::Remark(remark) => self.read_remark(remark),
        }
        self.after_blank = is_blank;
        if self.game_per_line && self.comment_since.is_none() && self.has_game(|game| !game.has_tags()) {
            self.end_game();
        }
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        self.ready.extend(warnings.into_iter().map(|warning| Ok(Entry::Warning(warning))));
    }

    fn read_remark(&mut self, remark: &str) {
        match data_file::rules_after(remark, self.rules) {
            Ok(rules) if rules == self.rules => {}
            Ok(rules) => {
                self.end_game();
                (self.rules, self.setup) = (rules, None);
            }
            // The rows below would be read under the wrong rules.
            Err(error) => {
                self.end_game();
                self.end_input(Some(error.into()));
            }
        }
    }

    fn has_game(&self, test: impl FnOnce(&GameBuilder) -> bool) -> bool {
        self.builder.as_ref().is_some_and(test)
    }

    /// Whether a line that is no list of moves by its shape still belongs to the game above it.
    fn goes_on_with(&self, text: &str) -> bool {
        let follows_pgn = |game: &GameBuilder| game.has_tags() && !self.after_blank;
        let is_last_word = || is_closing_phrase(text) || !self.after_blank && is_damaged_move(text);
        self.has_game(|game| {
            game.open_brackets() > 0 || game.has_moves() && (follows_pgn(game) || is_last_word())
        })
    }

    /// The game being read, which begins here if there is none.
    fn builder(&mut self) -> &mut GameBuilder {
        if self.builder.is_none() {
            self.release_prose(true);
        }
        self.at_top = false;
        self.builder.get_or_insert_with(|| GameBuilder::new(self.line, self.setup.take()))
    }

    fn fail(&mut self, cause: Cause) {
        let error = cause.at(self.line);
        self.builder().fail(error);
    }

    fn read_tags(&mut self, text: &str, tags: Vec<(String, String)>) {
        let repeats_tag = |game: &GameBuilder| tags.iter().any(|(name, _)| game.has_tag(name));
        if self.has_game(|game| game.has_moves() || repeats_tag(game)) || self.comment_since.is_some() {
            self.end_game();
        }
        self.setup = None;
        let line = self.line;
        let builder = self.builder();
        if builder.admit(line, text) {
            tags.into_iter().for_each(|(name, value)| builder.add_tag(line, name, value));
        }
    }

    fn read_moves(&mut self, text: &str) {
        let line = self.line;
        let comment_since = self.comment_since.take();
        let context =
            |game: &GameBuilder| Context { is_pgn: game.has_tags(), open_brackets: game.open_brackets() };
        let lexemes = tokenize(text, self.builder.as_ref().map(context).unwrap_or_default());
        let leaves_comment_open = matches!(lexemes.last(), Some(Lexeme { token: Token::OpenComment(_), .. }));
        let comment_since = comment_since.filter(|_| lexemes.len() == 1).unwrap_or(line);

        if lexemes.first().is_some_and(|first| self.opens_another_game(&first.token)) {
            self.end_game();
        }
        if self.has_game(GameBuilder::has_moves) && !self.prose.is_empty() {
            let fault = self.prose.swap_remove(0);
            self.prose.clear();
            self.builder().fail(fault);
        }
        self.release_prose(true);
        self.builder().admit(line, text);
        self.read_lexemes(lexemes);
        // A comment behind a result may still be open, and is no fault of that game.
        self.comment_since = leaves_comment_open.then_some(comment_since);
    }

    fn read_lexemes(&mut self, lexemes: Vec<Lexeme>) {
        let line = self.line;
        let is_play = |token: &Token| token.is_dotted_number() || token.word().is_some_and(looks_like_move);
        let last_play = lexemes.iter().rposition(|lexeme| is_play(&lexeme.token));
        let mut lexemes = lexemes.into_iter().enumerate();
        while let Some((index, lexeme)) = lexemes.next() {
            let game = self.builder();
            let ends_game = matches!(lexeme.token, Token::End(_)) && game.open_brackets() == 0;
            game.push(line, lexeme);
            if ends_game {
                if last_play.is_none_or(|last| last < index) {
                    game.add_postscript(
                        line,
                        &lexemes.by_ref().map(|(_, lexeme)| lexeme).collect::<Vec<_>>(),
                    );
                }
                self.end_game();
            }
        }
    }

    fn opens_another_game(&self, first: &Token) -> bool {
        let Token::Number(Number { value: 1, is_black: false, is_dotted }) = *first else { return false };
        let is_apart = self.after_blank || !self.prose.is_empty();
        self.has_game(|game| {
            let is_over = game.is_past_first_move() || game.has_moves() && is_apart;
            is_over && (is_dotted || !game.takes_points()) && (is_apart || game.open_brackets() == 0)
        })
    }

    fn read_position(&mut self, text: &PositionLine) {
        self.end_game();
        self.release_position();
        self.release_prose(self.at_top || text.moves.is_some());
        self.at_top = false;
        let (line, rules) = (self.line, self.rules);
        let position = text.position.map_or(Ok(rules.start()), |text| rules.parse_position(text));
        self.setup = position.as_ref().ok().copied();
        match (position, text.moves) {
            (Err(error), _) => self.ready.push_back(Err(Cause::from(error).at(line))),
            (Ok(_), Some(moves)) if !moves.trim().is_empty() => {
                self.read_moves(moves);
                self.end_game();
            }
            (Ok(position), _) => {
                let game = Game::from_position(rules, position);
                self.held_position = Some(Entry::Position { line, game, remark: text.remark.to_owned() });
                if self.yields_set_ups {
                    self.release_position();
                }
            }
        }
        if self.game_per_line {
            self.setup = None;
        }
    }

    fn release_position(&mut self) {
        self.ready.extend(self.held_position.take().map(Ok));
    }

    fn hold_prose(&mut self, cause: Cause) {
        if self.prose.len() == MAX_TITLE_LINES {
            self.end_game();
            self.release_prose(false);
        }
        self.prose.push(cause.at(self.line));
    }

    fn release_prose(&mut self, is_title: bool) {
        self.ready.extend(self.prose.drain(..).map(|error| match is_title {
            true => Ok(Entry::Warning(Reason::Title.at(error.line))),
            false => Err(error),
        }));
    }

    fn end_game(&mut self) {
        if let Some(line) = self.comment_since.take() {
            self.builder().fail(Cause::Unclosed('{').at(line));
        }
        let Some(builder) = self.builder.take() else { return };
        let (line, mut warnings) = (builder.line(), Vec::new());
        let rules = if self.variant_resets_options && builder.names_variant() {
            Rules::default()
        } else {
            self.rules
        };
        self.held_position.take_if(|_| builder.has_setup() && builder.has_moves());
        self.release_position();
        let record = builder.finish(rules, &mut warnings);
        warnings.sort_by_key(|warning| warning.line);
        self.warn(warnings);
        self.ready.extend(record.transpose().map(|record| record.map(|record| Entry::Game { line, record })));
    }

    fn end_input(&mut self, fault: Option<Cause>) {
        self.lines = None;
        match fault {
            Some(cause) => self.ready.push_back(Err(cause.at(self.line))),
            None => {
                self.end_game();
                self.release_prose(false);
            }
        }
        self.release_position();
    }

    fn refuse_line(&mut self, cause: Cause) {
        if self.builder.is_some() {
            self.fail(cause);
        } else {
            self.release_prose(true);
            self.ready.push_back(Err(cause.at(self.line)));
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
