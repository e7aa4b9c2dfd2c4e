//! The reasons for a mark where nothing striking happens soon: how the move differs from the best
//! one in points, in time and in room.

use super::explanation::Comparison;
use super::motif::{Motif, NEAR_PLIES};
use super::sequel::Sequel;
use crate::rules::{Bitboard, Color};

/// Room is compared for so many plies.
const ROOM_PLIES: usize = 7;

impl Comparison<'_> {
    /// One about the moves, and one about room.
    pub(super) fn quiet_motifs(&self) -> [Option<Motif>; 2] {
        let about_moves =
            self.about_choice().or_else(|| self.about_leaving()).or_else(|| self.about_answer());
        [about_moves.or_else(|| self.missed_threat()), [2, 1].into_iter().find_map(|gap| self.room(gap))]
    }

    fn about_choice(&self) -> Option<Motif> {
        let (line, best) = (&self.line, &self.best_line);
        let (played, better, r#move) = (line.mv(0), best.mv(0), self.game.move_text(best.mv(0)));
        let is_same_step = played.is_step() == better.is_step()
            && (played.from(), played.to()) == (better.from(), better.to());
        if played.is_capture() && better.is_capture() && (is_same_step || !played.is_step()) {
            Some(Motif::WrongMan { r#move })
        } else if best.makes_double_threat(0) && !line.makes_double_threat(0) {
            Some(Motif::MissedDoubleThreat { r#move })
        } else {
            (line.closes_mill(0) && !best.closes_mill(0) && !better.is_capture())
                .then_some(Motif::HastyMill { r#move })
        }
    }

    /// What the man that moved has stopped doing.
    fn about_leaving(&self) -> Option<Motif> {
        let (rules, root, from) = (self.game.rules(), self.game.position(), self.line.mv(0).from()?);
        let (board, opponent) = (rules.board(), !root.side());
        if board.closers(self.line.after(0).men(opponent)).contains(from)
            && self.best_line.mv(0).from() != Some(from)
        {
            return Some(Motif::Unblocks { point: board.name(from) });
        }
        let stuck = |position| rules.stuck_men(position, opponent);
        let freed = stuck(root)
            & stuck(self.best_line.after(0))
            & !stuck(self.line.after(0))
            & self.line.after(0).men(opponent);
        (!freed.is_empty() && root.hand(opponent) == 0).then(|| Motif::Frees { points: self.names(freed) })
    }

    fn about_answer(&self) -> Option<Motif> {
        let (line, best, board) = (&self.line, &self.best_line, self.game.rules().board());
        let text = |ply| self.game.move_text(line.mv(ply));
        let lands_on =
            |points: Bitboard| line.moves.first().is_some_and(|mv| mv.is_step() && points.contains(mv.to()));
        let is_extra_threat =
            |&ply: &usize| line.threatens(ply) && best.moves.len() >= ply && !best.threatens(ply);
        if best.mv(0).is_step() && lands_on(best.mv(0).to().bit()) {
            Some(Motif::LostPoint { ply: 1, r#move: text(1) })
        } else if let Some(ply) = line.opponent_plies(NEAR_PLIES).find(is_extra_threat) {
            Some(Motif::Threat { ply, r#move: text(ply) })
        } else {
            lands_on(board.closers(line.after(0).opponent()))
                .then(|| Motif::Blocked { ply: 1, r#move: text(1) })
        }
    }

    fn missed_threat(&self) -> Option<Motif> {
        let is_missed = self.best_line.threatens(0) && !self.line.threatens(0);
        is_missed.then(|| Motif::MissedThreat { r#move: self.game.move_text(self.best_line.mv(0)) })
    }

    /// The first ply at which the mover has `gap` slides fewer than in the best line, or the opponent so many more.
    fn room(&self, gap: u32) -> Option<Motif> {
        let (rules, mover) = (self.game.rules(), self.game.position().side());
        let plies = ROOM_PLIES.min(self.line.moves.len()).min(self.best_line.moves.len());
        (0..=plies).find_map(|ply| {
            let slides = |line: &Sequel, side: Color| {
                (!rules.may_fly(line.after(ply), side)).then(|| rules.slides(line.after(ply), side))
            };
            let both = |side| slides(&self.line, side).zip(slides(&self.best_line, side));
            let no_room = both(mover).filter(|&(slides, best)| slides + gap <= best);
            let gives_room = both(!mover).filter(|&(slides, best)| slides >= best + gap);
            no_room
                .map(|(slides, best_slides)| Motif::NoRoom { ply, slides, best_slides })
                .or(gives_room.map(|(slides, best_slides)| Motif::GivesRoom { ply, slides, best_slides }))
        })
    }
}
