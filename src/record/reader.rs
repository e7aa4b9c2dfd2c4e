//! Finds where each position and game of a stream begins and ends.

use std::collections::VecDeque;
use std::io::BufRead;

use super::Record;
use super::builder::GameBuilder;
use super::error::{Cause, ReadError};
use super::line::{Line, PositionLine};
use super::token::{Token, tokenize};
use crate::lines::Lines;
use crate::rules::{Game, Position, Rules};
use crate::text::excerpt;

/// More lines of prose than this in a row are no heading.
const MAX_TITLE_LINES: usize = 10;

/// One thing in a stream, with the line on which it begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Game {
        line: usize,
        record: Record,
    },
    /// A position on a line of its own, and the text after its `;`.
    Position {
        line: usize,
        game: Game,
        remark: String,
    },
    /// Prose at the top, or above a game, which was skipped.
    Title {
        line: usize,
    },
}

/// Reads positions, PGN and bare move lists, in any mix, one entry in memory at a time.
/// After a bad record it goes on with the next.
pub struct Reader<R> {
    lines: Option<Lines<R>>,
    line: usize,
    rules: Rules,
    game_per_line: bool,
    ready: VecDeque<Result<Entry, ReadError>>,
    draft: Option<GameBuilder>,
    /// The line of a `{` that is still open.
    comment_since: Option<usize>,
    /// Prose that is a title or a fault: what comes next will tell.
    prose: Vec<(usize, String)>,
    /// The position just read, from which a move list below it starts.
    setup: Option<Position>,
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
            ready: VecDeque::new(),
            draft: None,
            comment_since: None,
            prose: Vec::new(),
            setup: None,
            after_blank: false,
            at_top: true,
        }
    }

    /// Takes each line of moves without tags for a game of its own, as in a list of openings.
    pub fn game_per_line(self) -> Self {
        Self { game_per_line: true, ..self }
    }

    fn read_line(&mut self, text: &str) {
        let line = Line::classify(text);
        let is_blank = line == Line::Blank;
        match line {
            // A tag shows that the `}` was forgotten, which must not cost the games that follow.
            Line::Tags(tags, rest) if self.comment_since.is_none() || rest.is_empty() => {
                self.read_tags(text, tags);
                if !rest.is_empty() {
                    self.read_moves(rest);
                }
            }
            _ if self.comment_since.is_some() => self.read_moves(&format!("{{{text}")),
            Line::Tags(..) | Line::Moves => self.read_moves(text),
            Line::BrokenTag => {
                self.read_tags(text, Vec::new());
                self.fail(Cause::BadTag(excerpt(text.trim())));
            }
            Line::Position(position) => self.read_position(&position),
            Line::Prose if self.is_amid_pgn() => self.read_moves(text),
            Line::Prose => self.hold_prose(text),
            Line::Blank if self.has_draft(|draft| !draft.has_tags() && !draft.is_numbered()) => {
                self.end_game()
            }
            Line::Blank | Line::Remark => {}
        }
        self.after_blank = is_blank;
        if self.game_per_line && self.comment_since.is_none() && self.has_draft(|draft| !draft.has_tags()) {
            self.end_game();
        }
    }

    fn has_draft(&self, test: impl FnOnce(&GameBuilder) -> bool) -> bool {
        self.draft.as_ref().is_some_and(test)
    }

    fn is_amid_pgn(&self) -> bool {
        let runs_on = |draft: &GameBuilder| draft.has_tags() && draft.has_moves() && !self.after_blank;
        self.has_draft(|draft| draft.is_in_variation() || runs_on(draft))
    }

    /// The game being read, which begins here if there is none.
    fn draft(&mut self) -> &mut GameBuilder {
        if self.draft.is_none() {
            self.release_prose(true);
        }
        self.at_top = false;
        self.draft.get_or_insert_with(|| GameBuilder::new(self.line, self.setup.take()))
    }

    fn fail(&mut self, cause: Cause) {
        let error = cause.at(self.line);
        self.draft().fail(error);
    }

    fn read_tags(&mut self, text: &str, tags: Vec<(String, String)>) {
        let repeats_tag = |draft: &GameBuilder| tags.iter().any(|(name, _)| draft.has_tag(name));
        if self.has_draft(|draft| draft.has_moves() || repeats_tag(draft)) || self.comment_since.is_some() {
            self.end_game();
        }
        self.setup = None;
        let line = self.line;
        let draft = self.draft();
        if draft.admit(line, text) {
            tags.into_iter().for_each(|(name, value)| draft.add_tag(line, name, value));
        }
    }

    fn read_moves(&mut self, text: &str) {
        let line = self.line;
        let comment_since = self.comment_since.take();
        let tokens = tokenize(text, !self.has_draft(GameBuilder::has_tags));
        if let Some(Token::OpenComment(_)) = tokens.last() {
            self.comment_since = comment_since.filter(|_| tokens.len() == 1).or(Some(line));
        }
        if tokens.first().is_some_and(|first| self.opens_another_game(first)) {
            self.end_game();
        }
        if self.has_draft(GameBuilder::has_moves)
            && let Some((line, prose)) = self.prose.first()
        {
            let error = Cause::Unrecognised(prose.clone()).at(*line);
            self.prose.clear();
            self.draft().fail(error);
        }
        self.release_prose(true);
        self.draft().admit(line, text);

        let last_move = tokens.iter().rposition(Token::looks_like_move);
        for (index, token) in tokens.into_iter().enumerate() {
            let draft = self.draft();
            let ends_game = matches!(token, Token::End(_)) && !draft.is_in_variation();
            draft.push(line, token);
            if ends_game {
                // A comment behind the result may still be open, and is no fault of this game.
                let comment_since = self.comment_since.take();
                self.end_game();
                self.comment_since = comment_since;
                if last_move.is_none_or(|last| last < index) {
                    break;
                }
            }
        }
    }

    fn opens_another_game(&self, first: &Token) -> bool {
        let is_apart = self.after_blank || !self.prose.is_empty();
        let is_over = |draft: &GameBuilder| draft.is_past_first_move() || draft.has_moves() && is_apart;
        *first == Token::Number { value: 1, black: false }
            && self.has_draft(|draft| is_over(draft) && (is_apart || !draft.is_in_variation()))
    }

    fn read_position(&mut self, text: &PositionLine) {
        self.end_game();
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
                self.ready.push_back(Ok(Entry::Position { line, game, remark: text.remark.to_owned() }));
            }
        }
        if self.game_per_line {
            self.setup = None;
        }
    }

    fn hold_prose(&mut self, text: &str) {
        if self.prose.len() == MAX_TITLE_LINES {
            self.end_game();
            self.release_prose(false);
        }
        self.prose.push((self.line, excerpt(text.trim())));
    }

    fn release_prose(&mut self, is_title: bool) {
        self.ready.extend(self.prose.drain(..).map(|(line, text)| match is_title {
            true => Ok(Entry::Title { line }),
            false => Err(Cause::Unrecognised(text).at(line)),
        }));
    }

    fn end_game(&mut self) {
        if let Some(line) = self.comment_since.take() {
            self.draft().fail(Cause::Unclosed('{').at(line));
        }
        if let Some(draft) = self.draft.take().filter(|draft| !draft.is_empty()) {
            let line = draft.line();
            self.ready.push_back(draft.finish(self.rules).map(|record| Entry::Game { line, record }));
        }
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
    }

    fn refuse_line(&mut self, cause: Cause) {
        if self.draft.is_some() {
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
                // A carriage return alone ends a line in some spreadsheets' exports.
                Some(Ok(line)) => line.text.split('\r').for_each(|part| self.read_line(part)),
            }
        }
        self.ready.pop_front()
    }
}
