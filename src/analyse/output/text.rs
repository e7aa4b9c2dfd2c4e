//! Findings for people to read.

use std::io::{self, Write};

use super::{Finding, Output, Subject, for_white, in_men};
use crate::analyse::batch::Ply;
use crate::analyse::exam::Answer;
use crate::analyse::judgement::Judgement;
use crate::engine::Score;
use crate::record::{mark, move_number};
use crate::rules::Color;
use crate::text::excerpt;

/// Of a line, so that it fits on one.
const PLIES_SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct Text {
    /// In the game being written, by side and by kind.
    faults: [[u32; Judgement::ALL.len()]; 2],
}

impl Output for Text {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, finding: &Finding) -> io::Result<()> {
        match subject {
            Subject::Alone { answer, .. } => {
                write!(out, "{}  {}", finding.rules.fen(&finding.position), prospect(finding))?;
                writeln!(out, "{}", correction(answer.as_ref(), finding).unwrap_or_default())
            }
            Subject::InGame(ply) => self.write_ply(out, ply, finding),
        }
    }
}

impl Text {
    fn write_ply(&mut self, out: &mut dyn Write, ply: &Ply, finding: &Finding) -> io::Result<()> {
        if ply.index == 0 {
            writeln!(out, "{}", heading(ply))?;
        }
        if let Some(judgement) = finding.judgement() {
            self.faults[finding.position.side() as usize][judgement as usize] += 1;
        }
        if let Some(row) = move_row(finding) {
            writeln!(out, "{row}")?;
        } else if finding.outcome.is_none() {
            writeln!(out, "{} to move: {}", finding.position.side(), prospect(finding))?;
        }
        if !ply.is_last {
            return Ok(());
        }
        match (ply.record.game.outcome(), ply.record.result) {
            (Some(outcome), _) => writeln!(out, "{outcome}")?,
            (None, Some(verdict)) => writeln!(out, "Result: {verdict}")?,
            (None, None) => {}
        }
        for (color, [slight, bad, worst]) in Color::ALL.into_iter().zip(std::mem::take(&mut self.faults)) {
            writeln!(out, "{color}: inaccuracies {slight}, mistakes {bad}, blunders {worst}")?;
        }
        writeln!(out)
    }
}

fn heading(ply: &Ply) -> String {
    let name = |tag| ply.record.tag(tag).filter(|&name| name != "?").map(excerpt);
    let players = name("White").zip(name("Black")).map(|(white, black)| format!(", {white} against {black}"));
    let variant = ply.record.game.rules().variant().title();
    format!("Game {}: {variant}{}. Scores are White's.", ply.number, players.unwrap_or_default())
}

fn move_row(finding: &Finding) -> Option<String> {
    let played = finding.played?;
    let mark = finding.judgement().and_then(|judgement| mark(judgement.glyph())).unwrap_or_default();
    let (number, text) = (move_number(&finding.position), finding.rules.move_text(played.mv) + mark);
    let row = format!("{number:<7}{text:<12}{:>7}", score_text(played.score, finding));
    Some(match finding.remark() {
        Some(remark) => {
            format!("{row}  {remark} ({}: {})", score_text(finding.score, finding), line(finding))
        }
        None => row,
    })
}

/// The score and the best line, or how the game has ended.
fn prospect(finding: &Finding) -> String {
    match finding.outcome {
        Some(outcome) => outcome.to_string(),
        None => format!(
            "{:>6}  depth {:<2}  {}",
            score_text(finding.score, finding),
            finding.depth,
            line(finding)
        ),
    }
}

fn line(finding: &Finding) -> String {
    finding.pv_text()[..finding.pv.len().min(PLIES_SHOWN)].join(" ")
}

fn correction(answer: Option<&Answer>, finding: &Finding) -> Option<String> {
    let answer = answer.filter(|answer| !answer.accepts(finding.best()))?;
    let moves: Vec<_> = answer.moves().iter().map(|&mv| finding.rules.move_text(mv)).collect();
    Some(format!("  WRONG, right is {}", moves.join(" or ")))
}

fn score_text(score: Option<Score>, finding: &Finding) -> String {
    match score.map(|score| for_white(score, finding.position.side())) {
        None => "-".into(),
        Some(Score::Mate(moves)) => format!("#{moves}"),
        Some(Score::Cp(0)) => "0.00".into(),
        Some(Score::Cp(10_000..)) => "1-0".into(),
        Some(Score::Cp(..=-10_000)) => "0-1".into(),
        Some(Score::Cp(cp)) => format!("{:+.2}", in_men(cp)),
    }
}
