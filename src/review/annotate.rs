//! Analyses as notes on the game that they come from.

use super::{Analysis, Reviewer};
use crate::engine::{Line, Score};
use crate::record::{Note, Record, Review, Variation, append};
use crate::rules::{Color, Game, Move};

/// The later moves of a line say little about its first.
const VARIATION_PLIES: usize = 6;

impl Reviewer<'_> {
    /// Reviews each move of a record, and its end if the game is not over, and writes that into the
    /// record beside what its author wrote. `seen` gets each analysis, with the number of moves
    /// before its position. A stop leaves the later moves as they were.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # use merels::{record, review::Reviewer, rules::Rules};
    /// let mut record = record::read("1. d6 {solid} f4", Rules::default())?.0.remove(0);
    /// let (mut engine, limits, signals) = (Engine::new(), Limits::depth(3), Signals::new());
    /// Reviewer::new(&mut engine, &limits, &signals).annotate(&mut record, |_, _| {});
    ///
    /// let note = &record.notes[0];
    /// assert_eq!(note.comment, "solid");
    /// assert!(note.review.as_ref().unwrap().comment.starts_with("[%eval"));
    /// # Ok::<(), record::ReadError>(())
    /// ```
    pub fn annotate(&mut self, record: &mut Record, mut seen: impl FnMut(usize, &Analysis)) {
        for index in 0..=last_to_review(&record.game) {
            let analysis = self.ply(&record.game, index);
            if self.signals.is_stopped() {
                break;
            }
            analysis.annotate(record, index);
            seen(index, &analysis);
        }
    }
}

/// The moves before the last position that a review looks at. A finished end has nothing to search,
/// unless it is all that there is.
pub(crate) fn last_to_review(game: &Game) -> usize {
    game.moves().len().saturating_sub(usize::from(game.outcome().is_some()))
}

impl Analysis {
    /// Writes this into the record of the game, whose position after `index` moves it must be an
    /// analysis of. It replaces an earlier review, and changes nothing that the author wrote.
    pub fn annotate(&self, record: &mut Record, index: usize) {
        if self.played.is_some() {
            record.note_mut(index).review = Some(self.review());
        }
        if index + 1 >= record.game.moves().len() {
            record.outlook = if self.played.is_some() { String::new() } else { self.outlook(index == 0) };
        }
        if record.tag("Annotator").is_none() {
            record.set_tag("Annotator", "Merels");
        }
    }

    /// What this says of the move played: its score, and for a bad move the judgement, its
    /// explanation and the lines.
    pub fn review(&self) -> Review {
        let mut review = Review::default();
        let Some(played) = self.played else { return review };
        let why = self.explanation.as_ref();
        let eval = played.score.and_then(after_move).map(|score| self.eval(score));
        let sentences = [eval, self.spoiled_remark(), self.remark(), why.map(|why| why.text.clone())];
        sentences.iter().flatten().for_each(|sentence| append(&mut review.comment, sentence));
        if let Some(judgement) = self.judgement() {
            review.glyphs.push(judgement.glyph());
            variation_for(&mut review, shortened(&self.pv));
        }
        if let Some(why) = why.filter(|why| !why.refutation.is_empty()) {
            variation_for(&mut review, &[&[played.mv], &why.refutation[..]].concat());
        }
        for line in self.lines.iter().filter(|line| self.lines.len() > 1 && line.pv[0] != played.mv) {
            let (_, first) = &mut variation_for(&mut review, shortened(&line.pv))[0];
            first.comment = after_move(line.score).map(|score| self.eval(score)).unwrap_or_default();
        }
        review
    }

    /// A variation needs a move to replace, so after the last move the lines are prose. That move has
    /// the `%eval`, if there is one.
    fn outlook(&self, needs_eval: bool) -> String {
        let told = |pv, score: Option<Score>| {
            let score = score.map(|score| format!(" ({})", self.score_text(score)));
            format!("{}{}.", self.move_texts(pv).join(" "), score.unwrap_or_default())
        };
        let eval = self.score.filter(|_| needs_eval).map(|score| self.eval(score));
        let next = match self.outcome {
            Some(outcome) => format!("{outcome}."),
            None => format!("Best next: {}", told(&self.pv, self.score)),
        };
        let others = self.lines.iter().filter(|line| line.pv != self.pv);
        let others = others.map(|Line { pv, score, .. }| format!("Or: {}", told(pv, Some(*score))));
        eval.into_iter()
            .chain(self.spoiled_remark())
            .chain([next])
            .chain(others)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn eval(&self, score: Score) -> String {
        format!("[%eval {}]", self.score_text(score))
    }

    fn score_text(&self, score: Score) -> String {
        match for_white(score, self.position.side()) {
            Score::Cp(cp) => format!("{:.2}", in_men(cp)),
            Score::Mate(moves) => format!("#{moves}"),
        }
    }
}

fn shortened(pv: &[Move]) -> &[Move] {
    &pv[..pv.len().min(VARIATION_PLIES)]
}

/// The variation that begins as `pv` does, which is added if there is none.
fn variation_for<'a>(review: &'a mut Review, pv: &[Move]) -> &'a mut Variation {
    let begins_alike = |variation: &Variation| variation.first().map(|(mv, _)| mv) == pv.first();
    let index = review.variations.iter().position(begins_alike).unwrap_or_else(|| {
        review.variations.push(pv.iter().map(|&mv| (mv, Note::default())).collect());
        review.variations.len() - 1
    });
    &mut review.variations[index]
}

/// By custom an `%eval` is of the position after its move, from where a win is a move shorter.
fn after_move(score: Score) -> Option<Score> {
    match score {
        Score::Mate(1) => None,
        Score::Mate(moves @ 2..) => Some(Score::Mate(moves - 1)),
        _ => Some(score),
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
