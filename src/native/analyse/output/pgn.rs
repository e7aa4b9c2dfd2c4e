//! Analyses as notes on the game that they come from.

use std::io::{self, Write};

use super::{Analysis, Output, Subject, for_white, in_men};
use crate::engine::Score;
use crate::record::{Note, Record, append, mark};

/// Of a better line. Its later moves say little about the mistake.
const BETTER_PLIES: usize = 6;

#[derive(Default)]
pub(super) struct Pgn {
    /// The game being annotated.
    record: Option<Record>,
}

impl Output for Pgn {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        let (mut record, index, is_last) = match subject {
            Subject::Alone { game, .. } => (Record::new(game.clone()), 0, true),
            Subject::InGame(ply) => {
                (self.record.take().unwrap_or_else(|| Record::clone(&ply.record)), ply.index, ply.is_last)
            }
        };
        match (analysis.played, index.checked_sub(1)) {
            (Some(_), _) => annotate_move(record.note_mut(index), analysis),
            (None, Some(last)) => annotate_end(&mut record.note_mut(last).comment, analysis),
            (None, None) => annotate_end(&mut record.intro, analysis),
        }
        if !is_last {
            self.record = Some(record);
            return Ok(());
        }
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "Merels");
        }
        write!(out, "{record}")
    }
}

fn annotate_move(note: &mut Note, analysis: &Analysis) {
    // By custom an `%eval` is of the position after its move, from where a win is a move shorter.
    let after = analysis.played.and_then(|played| played.score).and_then(|score| match score {
        Score::Mate(1) => None,
        Score::Mate(moves @ 2..) => Some(Score::Mate(moves - 1)),
        _ => Some(score),
    });
    set_eval(&mut note.comment, after, analysis);

    let Some((judgement, remark)) = analysis.judgement().zip(analysis.remark()) else { return };
    note.glyphs.retain(|&glyph| mark(glyph).is_none());
    note.glyphs.insert(0, judgement.glyph());
    say_once(&mut note.comment, &remark);
    let mut first_moves = note.variations.iter().filter_map(|variation| variation.first());
    if !first_moves.any(|&(mv, _)| Some(mv) == analysis.best()) {
        note.variations
            .push(analysis.pv.iter().take(BETTER_PLIES).map(|&mv| (mv, Note::default())).collect());
    }
}

fn annotate_end(comment: &mut String, analysis: &Analysis) {
    set_eval(comment, analysis.score, analysis);
    match analysis.outcome {
        Some(outcome) => say_once(comment, &format!("{outcome}.")),
        None => say_once(comment, &format!("Best next: {}.", analysis.move_texts(&analysis.pv).join(" "))),
    }
}

/// Replaces the `%eval` that an earlier analysis may have left.
fn set_eval(comment: &mut String, score: Option<Score>, analysis: &Analysis) {
    let mut text = match score.map(|score| for_white(score, analysis.position.side())) {
        Some(Score::Cp(cp)) => format!("[%eval {:.2}]", in_men(cp)),
        Some(Score::Mate(moves)) => format!("[%eval #{moves}]"),
        None => return,
    };
    let old = comment.split_once("[%eval").and_then(|(before, rest)| Some((before, rest.split_once(']')?.1)));
    let (before, after) = old.unwrap_or((comment, ""));
    append(&mut text, before.trim());
    append(&mut text, after.trim());
    *comment = text;
}

fn say_once(comment: &mut String, sentence: &str) {
    if !comment.split_whitespace().collect::<Vec<_>>().join(" ").contains(sentence) {
        append(comment, sentence);
    }
}
