//! Analyses for people to read.

use std::io::{self, Write};

use super::{Analysis, Output, Subject, for_white, in_men};
use crate::analyse::batch::Ply;
use crate::engine::Score;
use crate::record::{mark, move_number, numbered_line};
use crate::review::Judgement;
use crate::review::exam::Answer;
use crate::rules::{Color, Move};
use crate::text::excerpt;

/// Of a line, so that it fits on one.
const PLIES_SHOWN: usize = 8;

#[derive(Default)]
pub(super) struct Text {
    /// In the game being written, by side and by kind.
    faults: [[u32; Judgement::ALL.len()]; 2],
}

impl Output for Text {
    fn write(&mut self, out: &mut dyn Write, subject: &Subject, analysis: &Analysis) -> io::Result<()> {
        match subject {
            Subject::Alone { answer, .. } => {
                write!(out, "{}  {}", analysis.rules.fen(&analysis.position), prospect(analysis))?;
                writeln!(out, "{}", correction(answer.as_ref(), analysis).unwrap_or_default())?;
                write_ranking(out, analysis)
            }
            Subject::InGame(ply) => self.write_ply(out, ply, analysis),
        }
    }
}

impl Text {
    fn write_ply(&mut self, out: &mut dyn Write, ply: &Ply, analysis: &Analysis) -> io::Result<()> {
        if ply.index == 0 {
            writeln!(out, "{}", heading(ply))?;
        }
        if let Some(judgement) = analysis.judgement() {
            self.faults[analysis.position.side() as usize][judgement as usize] += 1;
        }
        if let Some(row) = move_row(analysis) {
            writeln!(out, "{row}")?;
            write_explanation(out, analysis)?;
        } else if analysis.outcome.is_none() {
            writeln!(out, "{} to move: {}", analysis.position.side(), prospect(analysis))?;
        }
        write_ranking(out, analysis)?;
        if !ply.is_last {
            return Ok(());
        }
        match (ply.record.game.outcome(), ply.record.result) {
            (Some(outcome), _) => writeln!(out, "{outcome}")?,
            (None, Some(result)) => writeln!(out, "Result: {result}")?,
            (None, None) => {}
        }
        for (color, [slight, bad, worst]) in Color::ALL.into_iter().zip(std::mem::take(&mut self.faults)) {
            writeln!(out, "{color}: inaccuracies {slight}, mistakes {bad}, blunders {worst}")?;
        }
        writeln!(out)
    }
}

/// Below the remark on a bad move.
fn write_explanation(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let Some((played, why)) = analysis.played.zip(analysis.explanation.as_ref()) else { return Ok(()) };
    let line =
        numbered_line(&analysis.rules, &analysis.position, &[&[played.mv], &why.refutation[..]].concat());
    writeln!(out, "{:28}{} ({line})", "", why.text)
}

/// The lines of a search for several, one below the other.
fn write_ranking(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    for ranked in analysis.lines.iter().filter(|_| analysis.lines.len() > 1) {
        let score = score_text(Some(ranked.score), analysis);
        writeln!(out, "{:>18}){score:>7}  {}", ranked.rank, line(&ranked.pv, analysis))?;
    }
    Ok(())
}

fn heading(ply: &Ply) -> String {
    let [white, black] = Color::ALL.map(|side| ply.record.player(side).map(excerpt));
    let players = white.zip(black).map(|(white, black)| format!(", {white} against {black}"));
    let variant = ply.record.game.rules().variant().title();
    format!("Game {}: {variant}{}. Scores are White's.", ply.number, players.unwrap_or_default())
}

fn move_row(analysis: &Analysis) -> Option<String> {
    let played = analysis.played?;
    let mark = analysis.judgement().and_then(|judgement| mark(judgement.glyph())).unwrap_or_default();
    let (number, text) =
        (move_number(&analysis.position).to_string(), analysis.rules.move_text(played.mv) + mark);
    let row = format!("{number:<7}{text:<12}{:>7}", score_text(played.score, analysis));
    Some(match analysis.remark() {
        Some(remark) => {
            format!(
                "{row}  {remark} ({}: {})",
                score_text(analysis.score, analysis),
                line(&analysis.pv, analysis)
            )
        }
        None => row + &spoiled(analysis),
    })
}

/// The score and the best line, or how the game has ended.
pub(super) fn prospect(analysis: &Analysis) -> String {
    match analysis.outcome {
        Some(outcome) => outcome.to_string(),
        None => format!(
            "{:>6}  depth {:<2}  {}{}",
            score_text(analysis.score, analysis),
            analysis.depth,
            line(&analysis.pv, analysis),
            spoiled(analysis)
        ),
    }
}

fn spoiled(analysis: &Analysis) -> String {
    analysis.spoiled_remark().map(|remark| format!("  {remark}")).unwrap_or_default()
}

fn line(pv: &[Move], analysis: &Analysis) -> String {
    analysis.move_texts(&pv[..pv.len().min(PLIES_SHOWN)]).join(" ")
}

fn correction(answer: Option<&Answer>, analysis: &Analysis) -> Option<String> {
    let answer = answer.filter(|answer| !answer.accepts(analysis.best()))?;
    let moves: Vec<_> = answer.moves().iter().map(|&mv| analysis.rules.move_text(mv)).collect();
    Some(format!("  WRONG, right is {}", moves.join(" or ")))
}

fn score_text(score: Option<Score>, analysis: &Analysis) -> String {
    match score.map(|score| for_white(score, analysis.position.side())) {
        None => "-".into(),
        Some(Score::Mate(moves)) => format!("#{moves}"),
        Some(Score::Cp(0)) => "0.00".into(),
        Some(Score::Cp(10_000..)) => "1-0".into(),
        Some(Score::Cp(..=-10_000)) => "0-1".into(),
        Some(Score::Cp(cp)) => format!("{:+.2}", in_men(cp)),
    }
}
