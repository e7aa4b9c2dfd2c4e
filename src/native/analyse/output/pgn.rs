//! Analyses as notes on the game that they come from.

use std::io::{self, Write};

use super::{Analysis, Output, Subject, for_white, in_men};
use crate::engine::{Line, Score};
use crate::record::{Note, Record, Variation, append, mark};
use crate::rules::Move;

/// The later moves of a line say little about its first.
const VARIATION_PLIES: usize = 6;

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
    let played = analysis.played.and_then(|played| played.score);
    set_eval(&mut note.comment, played.and_then(after_move), analysis);
    analysis.spoiled_remark().inspect(|remark| say_once(&mut note.comment, remark));
    if let Some((judgement, remark)) = analysis.judgement().zip(analysis.remark()) {
        note.glyphs.retain(|&glyph| mark(glyph).is_none());
        note.glyphs.insert(0, judgement.glyph());
        say_once(&mut note.comment, &remark);
        variation_for(note, &analysis.pv);
    }
    let is_played = |line: &Line| analysis.played.is_some_and(|played| played.mv == line.pv[0]);
    for line in analysis.lines.iter().filter(|line| analysis.lines.len() > 1 && !is_played(line)) {
        let (_, first) = &mut variation_for(note, &line.pv)[0];
        set_eval(&mut first.comment, after_move(line.score), analysis);
    }
}

/// The variation that begins as `pv` does, which is added if there is none.
fn variation_for<'a>(note: &'a mut Note, pv: &[Move]) -> &'a mut Variation {
    let begins_alike = |variation: &Variation| variation.first().map(|(mv, _)| mv) == pv.first();
    let index = note.variations.iter().position(begins_alike).unwrap_or_else(|| {
        note.variations.push(pv.iter().take(VARIATION_PLIES).map(|&mv| (mv, Note::default())).collect());
        note.variations.len() - 1
    });
    &mut note.variations[index]
}

/// By custom an `%eval` is of the position after its move, from where a win is a move shorter.
fn after_move(score: Score) -> Option<Score> {
    match score {
        Score::Mate(1) => None,
        Score::Mate(moves @ 2..) => Some(Score::Mate(moves - 1)),
        _ => Some(score),
    }
}

/// A variation needs a move to replace, so after the last move the lines are prose.
fn annotate_end(comment: &mut String, analysis: &Analysis) {
    set_eval(comment, analysis.score, analysis);
    analysis.spoiled_remark().inspect(|remark| say_once(comment, remark));
    let moves = |pv| analysis.move_texts(pv).join(" ");
    match analysis.outcome {
        Some(outcome) => say_once(comment, &format!("{outcome}.")),
        None => say_once(comment, &format!("Best next: {}.", moves(&analysis.pv))),
    }
    for line in analysis.lines.iter().filter(|line| line.pv != analysis.pv) {
        say_once(comment, &format!("Or: {} ({}).", moves(&line.pv), eval_text(line.score, analysis)));
    }
}

fn eval_text(score: Score, analysis: &Analysis) -> String {
    match for_white(score, analysis.position.side()) {
        Score::Cp(cp) => format!("{:.2}", in_men(cp)),
        Score::Mate(moves) => format!("#{moves}"),
    }
}

/// Replaces the `%eval` that an earlier analysis may have left.
fn set_eval(comment: &mut String, score: Option<Score>, analysis: &Analysis) {
    let Some(score) = score else { return };
    let mut text = format!("[%eval {}]", eval_text(score, analysis));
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
