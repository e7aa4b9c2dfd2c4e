//! Why a move was bad: the line that punishes it, and what happens there but not in the best line.

use super::analysis::{Analysis, PlayedMove};
use super::motif::{Motif, NEAR_PLIES};
use super::sequel::Sequel;
use crate::engine::{Score, Wdl};
use crate::rules::{Bitboard, Ending, Game, Move, Position};
use crate::sort;

const MOST_MOTIFS: usize = 3;
/// The least of a refutation that has no capture or threat to end with.
const PLAIN_PLIES: usize = 4;
/// The mills that are missed later than this say little about the move.
const MISSED_MILL_PLIES: usize = 4;
/// A side with no more moves than this is running out of them.
const FEW_MOVES: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    /// The moves after the one played.
    pub refutation: Vec<Move>,
    /// In the order in which they happen.
    pub motifs: Vec<Motif>,
    pub text: String,
}

impl Explanation {
    /// Of the move that `analysis` has played at the end of `game`, with the best `replies` to it.
    pub(super) fn new(game: &Game, analysis: &Analysis, replies: &[Move]) -> Option<Self> {
        let (played, (&best, best_replies)) = (analysis.played?, analysis.pv.split_first()?);
        let (line, best_line) =
            (Sequel::new(game, played.mv, replies), Sequel::new(game, best, best_replies));
        let comparison = Comparison { game, analysis, played, line, best_line };
        let motifs = comparison.motifs();

        let mut refutation = comparison.line.moves;
        let is_striking = motifs.iter().any(|motif| {
            matches!(
                motif,
                Motif::Mill { .. }
                    | Motif::DoubleThreat { .. }
                    | Motif::DoubleMill { .. }
                    | Motif::Intervention { .. }
            )
        });
        let least = if is_striking { 0 } else { PLAIN_PLIES };
        refutation.truncate(motifs.iter().filter_map(Motif::plies_to_show).fold(least, usize::max));
        let mover = game.position().side();
        let text = match refutation.first() {
            _ if !motifs.is_empty() => {
                motifs.iter().map(|motif| motif.sentence(mover)).collect::<Vec<_>>().join(" ")
            }
            Some(&reply) => format!("{} answers {}.", !mover, game.move_text(reply)),
            None => comparison.line.outcome.map(|outcome| format!("{outcome}.")).unwrap_or_default(),
        };
        Some(Self { refutation, motifs, text })
    }
}

/// The move played beside the best one.
pub(super) struct Comparison<'a> {
    pub game: &'a Game,
    analysis: &'a Analysis,
    played: PlayedMove,
    pub line: Sequel,
    pub best_line: Sequel,
}

impl Comparison<'_> {
    fn motifs(&self) -> Vec<Motif> {
        let text = |ply: usize| self.game.move_text(self.line.mv(ply));
        let most_telling_first = [
            self.loss().or_else(|| self.forced_loss()),
            self.win_let_go(),
            self.first_ply(Sequel::makes_double_mill).map(|ply| Motif::DoubleMill { ply, r#move: text(ply) }),
            self.double_threat().map(|ply| Motif::DoubleThreat { ply, r#move: text(ply) }),
            self.mill_allowed().map(|ply| Motif::Mill { ply, r#move: text(ply) }),
            self.first_ply(Sequel::intervenes).map(|ply| Motif::Intervention { ply, r#move: text(ply) }),
            self.missed_mill(),
            self.shut_in().or_else(|| self.out_of_moves()),
        ];
        let mut motifs: Vec<_> = most_telling_first.into_iter().flatten().take(MOST_MOTIFS).collect();
        let is_at_hand = |motif: &Motif| {
            motif.moment() <= NEAR_PLIES || matches!(motif, Motif::Repetition | Motif::Counter)
        };
        if !motifs.iter().any(is_at_hand) {
            let quiet = self.quiet_motifs().into_iter().flatten().take(if motifs.is_empty() { 2 } else { 1 });
            motifs.splice(0..0, quiet);
            motifs.truncate(MOST_MOTIFS);
        }
        sort::by_key(&mut motifs, Motif::moment);
        motifs
    }

    /// The first ply at which something happens, unless the best line has it at most a move later.
    fn first_ply(&self, happens: impl Fn(&Sequel, usize) -> bool) -> Option<usize> {
        let ply = self.line.opponent_plies(usize::MAX).find(|&ply| happens(&self.line, ply))?;
        (!self.best_line.opponent_plies(ply + 2).any(|ply| happens(&self.best_line, ply))).then_some(ply)
    }

    fn loss(&self) -> Option<Motif> {
        let outcome =
            self.line.outcome.filter(|outcome| outcome.winner == Some(!self.game.position().side()))?;
        Some(Motif::Loss { ply: self.line.moves.len(), reason: outcome.ending })
    }

    fn forced_loss(&self) -> Option<Motif> {
        let Score::Mate(moves @ ..0) = self.played.score? else { return None };
        self.line.outcome.is_none().then_some(Motif::ForcedLoss { moves: moves.unsigned_abs() })
    }

    fn win_let_go(&self) -> Option<Motif> {
        let was_won = self.analysis.effect?.before == Wdl::Win;
        let is_last = |earlier: &Position| earlier.key() == self.line.last_position().key();
        // Tables see the counter run out long after a line has ended.
        let is_too_slow = || {
            self.played.spoiled == Some(Wdl::Win)
                && self.game.after(self.played.mv).drawing_positions().is_empty()
        };
        let motif = match self.line.outcome.map(|outcome| outcome.ending) {
            // Play in any drawn position may end by repeating itself.
            Some(Ending::Repetition) if self.game.positions().iter().any(is_last) => Motif::Repetition,
            Some(Ending::NoProgress) => Motif::Counter,
            _ if is_too_slow() => Motif::Counter,
            _ => return None,
        };
        was_won.then_some(motif)
    }

    /// One that the best line lacks, or else the one that brings the mill that the best line does not allow.
    fn double_threat(&self) -> Option<usize> {
        let cause = || self.mill_allowed()?.checked_sub(2).filter(|&ply| self.line.makes_double_threat(ply));
        self.first_ply(Sequel::makes_double_threat).or_else(cause)
    }

    /// The ply of the first mill that is one more than the best line allows, even a move later.
    fn mill_allowed(&self) -> Option<usize> {
        let (line, best) = (&self.line, &self.best_line);
        let is_avoidable =
            |ply| best.reaches(ply) || ply == 1 && !best.open_mills().contains(line.mv(1).to());
        let is_extra = |&ply: &usize| line.closes_mill(ply) && line.mills(ply) > best.mills(ply + 2);
        line.opponent_plies(usize::MAX).find(is_extra).filter(|&ply| is_avoidable(ply))
    }

    /// The best move's mill, or else one that the best line soon has more, even a move later.
    fn missed_mill(&self) -> Option<Motif> {
        let (line, best) = (&self.line, &self.best_line);
        let is_extra = |ply| match ply {
            0 => !line.closes_mill(0),
            _ => line.reaches(ply) && best.own_mills(ply) > line.own_mills(ply + 2),
        };
        let ply = best.own_plies(MISSED_MILL_PLIES).find(|&ply| best.closes_mill(ply) && is_extra(ply))?;
        Some(Motif::MissedMill { r#move: self.game.move_text(best.mv(ply)), ply })
    }

    fn shut_in(&self) -> Option<Motif> {
        let ply = self.first_ply(|line, ply| !line.shut_in(ply).is_empty())?;
        Some(Motif::ShutIn { ply, points: self.names(self.line.shut_in(ply)) })
    }

    fn out_of_moves(&self) -> Option<Motif> {
        let moves = |line: &Sequel, ply| self.game.rules().moves(line.after(ply)).len();
        let is_short = |line: &Sequel, ply| line.is_free_turn_after(ply) && moves(line, ply) <= FEW_MOVES;
        let ply = self.first_ply(is_short)?;
        Some(Motif::OutOfMoves { ply, moves: moves(&self.line, ply) })
    }

    pub(super) fn names(&self, points: Bitboard) -> Vec<&'static str> {
        let mut names: Vec<_> =
            points.into_iter().map(|point| self.game.rules().board().name(point)).collect();
        sort::by_key(&mut names, |&name| name);
        names
    }
}
