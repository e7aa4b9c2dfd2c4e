//! Plays the written moves of a game and of its variations under the rules.

use super::error::{Cause, ReadError, Reason, Warning};
use super::game_record::{Note, Variation, append};
use super::movetext::{WrittenLine, WrittenMove};
use super::notation::Notation;
use super::numbering::Numbering;
use crate::rules::{Game, Move, Position, Rules};
use crate::text::excerpt;

/// The game, and a note for each of its moves.
pub(super) fn replay(
    main: &WrittenLine,
    rules: Rules,
    setup: Option<Position>,
    notation: Notation,
    warnings: &mut Vec<Warning>,
) -> Result<(Game, Vec<Note>), ReadError> {
    let mut game = Game::from_position(rules, setup.unwrap_or_else(|| rules.start()));
    let numbering = Numbering::of(main, game.position(), setup.is_some());
    let fault = check_numbers(main, &numbering, notation, warnings);
    warnings.extend_from_slice(&main.warnings);

    // Of a wrong number and a wrong move, the earlier is the cause of the other.
    let sound = fault.as_ref().map_or(usize::MAX, |&(ply, _)| ply);
    let mut replay = Replay { rules, notation, numbering, warnings };
    let mut notes = Vec::with_capacity(main.moves.len());
    for (ply, written) in main.moves.iter().enumerate().take(sound) {
        let position = *game.position();
        let mv = notation.parse_move(&rules, &position, written.text(), ply + 1);
        let mv = mv.map_err(|cause| cause.at(written.line))?;
        notes.push(replay.note(written, &position, mv, ply)?);
        game.play(mv);
    }
    if let Some((_, error)) = fault {
        return Err(error);
    }
    warnings
        .extend(numbering.stray_bare_number(main).map(|bare| Reason::BareNumber(bare.value).at(bare.line)));
    Ok((game, notes))
}

/// The first fault in the main line's numbers, and the plies before it.
fn check_numbers(
    main: &WrittenLine,
    numbering: &Numbering,
    notation: Notation,
    warnings: &mut Vec<Warning>,
) -> Option<(usize, ReadError)> {
    let mut misfit = numbering.misfit(main, 0);
    // A score sheet's numbers may run on below its last move.
    let after_end = misfit.take_if(|misfit| misfit.ply >= main.moves.len());
    warnings.extend(after_end.map(|misfit| Reason::NumberAfterEnd(misfit.cause).at(misfit.line)));
    let misfit = misfit.map(|misfit| (misfit.ply, Cause::from(misfit.cause).at(misfit.line)));
    // Among PlayOK's numbers, a move number that has lost its dot would pass for a move.
    let unnumbered = numbering.first_unnumbered(main).filter(|_| notation == Notation::PlayOk).map(|ply| {
        let written = &main.moves[ply];
        (ply, Cause::Unnumbered(excerpt(written.text())).at(written.line))
    });
    misfit.into_iter().chain(unnumbered).min_by_key(|&(ply, _)| ply)
}

struct Replay<'a> {
    rules: Rules,
    notation: Notation,
    numbering: Numbering,
    warnings: &'a mut Vec<Warning>,
}

impl Replay<'_> {
    /// The note on `mv`, which is played in `position` after `ply` plies of the game.
    fn note(
        &mut self,
        written: &WrittenMove,
        position: &Position,
        mv: Move,
        ply: usize,
    ) -> Result<Note, ReadError> {
        let variations = written.variations.iter().map(|line| self.variation(line, *position, mv, ply));
        let variations = variations.collect::<Result<_, _>>()?;
        Ok(Note { glyphs: written.glyphs.clone(), comment: written.comment.clone(), variations })
    }

    fn variation(
        &mut self,
        line: &WrittenLine,
        mut position: Position,
        replaced: Move,
        offset: usize,
    ) -> Result<Variation, ReadError> {
        self.warnings.extend_from_slice(&line.warnings);
        if let Some(misfit) = self.numbering.misfit(line, offset) {
            self.warnings.push(Reason::VariationNumber(misfit.cause).at(misfit.line));
        }
        let mut variation = Variation::new();
        for (ply, written) in (offset..).zip(&line.moves) {
            let mut text = written.text().to_owned();
            // Where captures are moves of their own, a variation may give only another capture.
            if text.starts_with(['x', 'X']) {
                text.insert_str(0, &self.notation.move_text(&self.rules, replaced.bare()));
            }
            let mv = self.notation.parse_move(&self.rules, &position, &text, ply + 1);
            let mv = mv.map_err(|cause| Cause::InVariation(cause.into()).at(written.line))?;
            variation.push((mv, self.note(written, &position, mv, ply)?));
            position = position.play(mv);
        }
        if let Some((_, first)) = variation.first_mut() {
            let rest = std::mem::replace(&mut first.comment, line.intro.clone());
            append(&mut first.comment, &rest);
        }
        Ok(variation)
    }
}
