//! A played game as it is stored: a summary, and PGN with each move's score, depth and time.

use std::fmt::{self, Write};

use super::schedule::Fixture;
use super::scoreboard::{Accuracy, Summary, TimeUsed};
use crate::arena::limit::Limit;
use crate::arena::referee::{Findings, Mistake, PlayedGame, Turn};
use crate::engine::Score;
use crate::record::{Note, Record};
use crate::review::Judgement;
use crate::rules::{Color, Game};
use crate::tables::Wdl;

/// The tag with the ending in a sentence.
pub const DETAILS: &str = "TerminationDetails";

pub fn summary(fixture: Fixture, played: &PlayedGame) -> Summary {
    let mut effort = [TimeUsed::default(); 2];
    for (position, turn) in played.game.positions()[played.opening_plies()..].iter().zip(&played.turns) {
        let effort = &mut effort[position.side() as usize];
        effort.moves += 1;
        effort.microseconds += turn.time.as_micros() as u64;
    }
    let (white, termination) = (played.ruling.white, played.ruling.termination);
    let accuracy = played.findings.as_ref().map(|findings| accuracy(&played.game, findings));
    Summary {
        index: fixture.index,
        white,
        termination,
        fingerprint: fingerprint(&played.game),
        effort,
        accuracy,
    }
}

fn accuracy(game: &Game, findings: &Findings) -> [Accuracy; 2] {
    let mut accuracy = findings.moves_judged.map(|moves_judged| Accuracy { mistakes: 0, moves_judged });
    for mistake in &findings.mistakes {
        accuracy[game.positions()[mistake.ply].side() as usize].mistakes += 1;
    }
    accuracy
}

/// Two checksums of the game's text, of its first half and its second: one alone would confuse
/// some of 100,000 games.
fn fingerprint(game: &Game) -> u64 {
    let mut text = game.rules().fen(&game.positions()[0]);
    text.extend(game.moves().iter().map(|&mv| game.rules().move_text(mv)));
    let (first, second) = text.as_bytes().split_at(text.len() / 2);
    u64::from(crc32fast::hash(first)) << 32 | u64::from(crc32fast::hash(second))
}

/// `players` has the name and the limit of White, and then of Black.
pub fn record(fixture: Fixture, players: [(&str, Option<Limit>); 2], played: PlayedGame) -> Record {
    let book = std::iter::repeat_n("book".to_owned(), played.opening_plies());
    let comments = book.chain(played.turns.iter().map(comment));
    let mut record = Record::new(played.game);
    for (ply, comment) in comments.enumerate() {
        record.note_mut(ply).comment = comment;
    }
    for mistake in played.findings.iter().flat_map(|findings| &findings.mistakes) {
        mark(record.note_mut(mistake.ply), mistake);
    }
    record.result = played.ruling.for_record();
    record.set_tag("Event", "Merels match");
    record.set_tag("Round", fixture.number());
    for (color, (name, limit)) in Color::ALL.into_iter().zip(players) {
        record.set_tag(&color.to_string(), name);
        if let Some(limit) = limit {
            record.set_tag(&format!("{color}Limit"), limit.to_string());
        }
    }
    record.set_tag("Termination", played.ruling.termination.to_string());
    record.set_tag(DETAILS, played.ruling.reason);
    record
}

/// `?` or `??`, as in a review, and what the move cost.
fn mark(note: &mut Note, mistake: &Mistake) {
    let judgement = if mistake.after == Wdl::Loss { Judgement::Blunder } else { Judgement::Mistake };
    note.glyphs.push(judgement.glyph());
    let subject = if mistake.is_located { "" } else { "this or an earlier move " };
    note.comment.push_str(&format!(", {subject}gives up the {}", mistake.before));
}

/// `+0.35/12 0.104s`, as chess tools write it: the mover's score in men, the depth, the time.
/// Whole numbers are much quicker to format than floats.
fn comment(turn: &Turn) -> String {
    const USUAL_BYTES: usize = 24;
    let mut text = String::with_capacity(USUAL_BYTES);
    write_comment(&mut text, turn).expect("a string takes any text");
    text
}

fn write_comment(text: &mut String, turn: &Turn) -> fmt::Result {
    if let Some(score) = turn.score {
        text.push(if matches!(score, Score::Cp(0..) | Score::Mate(1..)) { '+' } else { '-' });
        match score {
            Score::Cp(cp) => write!(text, "{}.{:02}", (cp / 100).abs(), (cp % 100).abs())?,
            Score::Mate(moves) => write!(text, "M{}", moves.unsigned_abs())?,
        }
        turn.depth.map_or(Ok(()), |depth| write!(text, "/{depth}"))?;
        text.push(' ');
    }
    let millis = (turn.time.as_micros() as u64 + 500) / 1000;
    write!(text, "{}.{:03}s", millis / 1000, millis % 1000)?;
    turn.bound.map_or(Ok(()), |bound| write!(text, ", {}", bound.name()))
}
