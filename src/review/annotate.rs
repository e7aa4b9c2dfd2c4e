//! Analyses as notes on the game that they come from.

use super::Analysis;
use crate::engine::{Line, Score};
use crate::record::{Note, Record, Variation, append, mark};
use crate::rules::{Color, Move};

/// The later moves of a line say little about its first.
const VARIATION_PLIES: usize = 6;

impl Analysis {
    /// Writes the score, the judgement, its explanation and the lines into the record of the game,
    /// whose position after `index` moves this must be an analysis of. Other notes stay.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # use merels::{record, review::Reviewer, rules::Rules};
    /// let mut record = record::read("1. d6 {solid} f4", Rules::default())?.0.remove(0);
    /// let (mut engine, limits, signals) = (Engine::new(), Limits::depth(3), Signals::new());
    /// Reviewer::new(&mut engine, &limits, &signals).ply(&record.game, 0).annotate(&mut record, 0);
    /// assert!(record.notes[0].comment.starts_with("[%eval") && record.notes[0].comment.contains("solid"));
    /// # Ok::<(), record::ReadError>(())
    /// ```
    pub fn annotate(&self, record: &mut Record, index: usize) {
        match (self.played, index.checked_sub(1)) {
            (Some(_), _) => annotate_move(record.note_mut(index), self),
            (None, Some(last)) => annotate_end(&mut record.note_mut(last).comment, self),
            (None, None) => annotate_end(&mut record.intro, self),
        }
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "Merels");
        }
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
        variation_for(note, shortened(&analysis.pv));
    }
    if let Some((played, why)) = analysis.played.zip(analysis.explanation.as_ref()) {
        say_once(&mut note.comment, &why.text);
        if !why.refutation.is_empty() {
            variation_for(note, &[&[played.mv], &why.refutation[..]].concat());
        }
    }
    let is_played = |line: &Line| analysis.played.is_some_and(|played| played.mv == line.pv[0]);
    for line in analysis.lines.iter().filter(|line| analysis.lines.len() > 1 && !is_played(line)) {
        let (_, first) = &mut variation_for(note, shortened(&line.pv))[0];
        set_eval(&mut first.comment, after_move(line.score), analysis);
    }
}

fn shortened(pv: &[Move]) -> &[Move] {
    &pv[..pv.len().min(VARIATION_PLIES)]
}

/// The variation that begins as `pv` does, which is added if there is none.
fn variation_for<'a>(note: &'a mut Note, pv: &[Move]) -> &'a mut Variation {
    let begins_alike = |variation: &Variation| variation.first().map(|(mv, _)| mv) == pv.first();
    let index = note.variations.iter().position(begins_alike).unwrap_or_else(|| {
        note.variations.push(pv.iter().map(|&mv| (mv, Note::default())).collect());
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

/// People follow a game more easily when the sign does not change with every move.
pub(crate) fn for_white(score: Score, mover: Color) -> Score {
    match (mover, score) {
        (Color::White, _) => score,
        (Color::Black, Score::Cp(cp)) => Score::Cp(-cp),
        (Color::Black, Score::Mate(moves)) => Score::Mate(-moves),
    }
}

pub(crate) fn in_men(cp: i32) -> f64 {
    f64::from(cp) / 100.0
}
