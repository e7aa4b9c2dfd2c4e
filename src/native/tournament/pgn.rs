//! A played game as it is stored: a summary, and PGN with each move's score, depth and time.

use super::Config;
use super::folder::JournalEntry;
use super::referee::{PlayedGame, Turn};
use super::schedule::Fixture;
use super::scoreboard::{Summary, TimeUsed};
use crate::engine::Score;
use crate::native::stats::Points;
use crate::record::{GameResult, Record};
use crate::rules::{Color, Game};

pub fn entry(config: &Config, fixture: Fixture, played: PlayedGame) -> JournalEntry {
    JournalEntry { summary: summary(fixture, &played), pgn: record(config, fixture, played).to_string() }
}

fn summary(fixture: Fixture, played: &PlayedGame) -> Summary {
    let mut effort = [TimeUsed::default(); 2];
    for (position, turn) in played.game.positions()[played.opening_plies()..].iter().zip(&played.turns) {
        let effort = &mut effort[position.side() as usize];
        effort.moves += 1;
        effort.microseconds += turn.time.as_micros() as u64;
    }
    let (white, termination) = (played.ruling.white, played.ruling.termination);
    Summary { index: fixture.index, white, termination, fingerprint: fingerprint(&played.game), effort }
}

/// Two checksums of the game's text, of its first half and its second: one alone would confuse
/// some of 100,000 games.
fn fingerprint(game: &Game) -> u64 {
    let mut text = game.rules().fen(&game.positions()[0]);
    text.extend(game.moves().iter().map(|&mv| game.rules().move_text(mv)));
    let (first, second) = text.as_bytes().split_at(text.len() / 2);
    u64::from(crc32fast::hash(first)) << 32 | u64::from(crc32fast::hash(second))
}

fn record(config: &Config, fixture: Fixture, played: PlayedGame) -> Record {
    let book = std::iter::repeat_n("book".to_owned(), played.opening_plies());
    let comments = book.chain(played.turns.iter().map(comment));
    let mut record = Record::new(played.game);
    for (ply, comment) in comments.enumerate() {
        record.note_mut(ply).comment = comment;
    }
    record.result = played.ruling.white.map(|points| match points {
        Points::Win => GameResult::Win(Color::White),
        Points::Draw => GameResult::Draw,
        Points::Loss => GameResult::Win(Color::Black),
    });
    record.set_tag("Event", "Merels match");
    record.set_tag("Round", (fixture.index + 1).to_string());
    for (color, engine) in Color::ALL.into_iter().zip(fixture.engines) {
        let engine = &config.engines[engine];
        record.set_tag(&color.to_string(), &engine.name);
        record.set_tag(&format!("{color}Limit"), engine.limit.to_string());
    }
    record.set_tag("Termination", played.ruling.termination.to_string());
    record.set_tag("TerminationDetails", played.ruling.reason);
    record
}

/// `+0.35/12 0.104s`, as chess tools write it: the mover's score in men, the depth, the time.
fn comment(turn: &Turn) -> String {
    let time = turn.time.as_secs_f64();
    let score = match turn.score {
        None => return format!("{time:.3}s"),
        Some(Score::Cp(cp)) => format!("{:+.2}", f64::from(cp) / 100.0),
        Some(Score::Mate(moves)) => format!("{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()),
    };
    match turn.depth {
        Some(depth) => format!("{score}/{depth} {time:.3}s"),
        None => format!("{score} {time:.3}s"),
    }
}
