//! Exams and matches for players that are functions of the calling program, as in the Python package.
//!
//! The referee, the openings and the marks are those of engines. A function has no clock.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Instant;

use super::client::standard::{legal_move, no_move};
pub use super::exam::Marks;
use super::exam::questions::{self, Question, QuestionError};
use super::limit::{Limit, MAX_TIME};
use super::matches::openings::{self, Balance, Book, Generator, OpeningsError};
use super::matches::pgn;
use super::matches::schedule::{Schedule, ScheduleKind};
use super::matches::scoreboard::Tally;
use super::referee::{Failure, Player, Referee, Request, Turn};
pub use super::report::TallyJson;
use crate::record::{Reader, Record, Warning};
use crate::rules::{Game, Rules};

const NO_LIMIT: Limit = Limit::MoveTime(MAX_TIME);

/// The function has failed, and its caller knows why.
#[derive(Debug)]
pub struct Abandoned;

/// Gives the text of a move, if it has one.
pub type Choose<'a> = &'a dyn Fn(&Game) -> Result<Option<String>, Abandoned>;

/// A player that is a function.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// For the records of its games.
    pub name: &'a str,
    /// It is asked only in games that are not over.
    pub choose: Choose<'a>,
}

impl Player for Function<'_> {
    fn think(&mut self, game: &Game, _: &Request) -> Result<Turn, Failure> {
        let start = Instant::now();
        let text = (self.choose)(game).or(Err(Failure::Interrupted))?.ok_or_else(|| no_move(None))?;
        Ok(Turn {
            mv: legal_move(game, &text)?,
            score: None,
            bound: None,
            depth: None,
            time: start.elapsed(),
        })
    }
}

/// The questions of an exam.
pub struct Paper(Vec<Question>);

impl Paper {
    /// The exam that ships for these rules, if there is one.
    pub fn shipped(rules: Rules) -> Option<Self> {
        questions::shipped(rules).map(Self)
    }

    /// The exam in a file, whose header may name other rules.
    pub fn read(file: File, rules: Rules, warn: impl FnMut(Warning)) -> Result<Self, QuestionError> {
        questions::read(Reader::new(BufReader::new(file), rules), warn).map(Self)
    }

    /// Asks every question. A forfeit is an error.
    pub fn give(&self, mut player: Function) -> Result<Marks, Abandoned> {
        let mut marks = Marks::new(0, None);
        for question in &self.0 {
            let reply = match Referee::default().ask(&question.game, &mut player, NO_LIMIT) {
                Ok(turn) => Ok(turn.mv),
                Err(Failure::Fault(_, what)) => Err(what),
                Err(Failure::Interrupted) => return Err(Abandoned),
            };
            marks.add(question, reply);
        }
        Ok(marks)
    }
}

/// The rules and the openings of a match between two functions.
pub struct Duel {
    rules: Rules,
    book: Book,
}

impl Duel {
    /// With the balanced openings of a seed. `None` if the rules have none.
    pub fn from_seed(rules: Rules, seed: u64) -> Option<Self> {
        let mut book = Book::new(Vec::new(), Some(Generator::new(rules, Balance::Balanced, None, seed)));
        book.opening(0).is_some().then_some(Self { rules, book })
    }

    /// With the openings of a file.
    pub fn from_book(rules: Rules, path: &Path, warn: impl FnMut(Warning)) -> Result<Self, OpeningsError> {
        Ok(Self { rules, book: Book::new(openings::read_file(path, rules, None, warn)?.0, None) })
    }

    /// Plays each opening with both colours. Gives the first player's totals, and the games.
    pub fn play(
        mut self,
        players: [Function; 2],
        games: usize,
    ) -> Result<(TallyJson, Vec<Record>), Abandoned> {
        let schedule = Schedule::new(ScheduleKind::RoundRobin, players.len(), games);
        let (mut tally, mut records, mut first_of_pair) = (Tally::default(), Vec::new(), None);
        for fixture in (0..schedule.games()).map(|index| schedule.fixture(index)) {
            let start = self.book.opening(fixture.round).expect("a duel has an opening").game(self.rules);
            let mut seated = fixture.engines.map(|player| players[player]);
            let played = Referee::default().play(start, &mut seated, [NO_LIMIT; 2]).ok_or(Abandoned)?;
            let white = played.ruling.white.expect("only Sanmill makes a game void");
            let points = if fixture.is_return_game() { white.reversed() } else { white };
            tally.games.record(points);
            match first_of_pair.take() {
                Some(first) => tally.pairs.record(first, points),
                None => first_of_pair = Some(points),
            }
            records.push(pgn::record(fixture, seated.map(|player| (player.name, None)), played));
        }
        Ok((TallyJson::of(&tally), records))
    }
}
