//! Among moves of equal value, the one after which a fallible opponent most likely goes wrong.
//!
//! The opponent is modelled as our own search, stopped at a random depth of a few plies. The
//! tables say which of its replies give something away. Where it replies soundly, we set the next
//! problem, and so on for as many turns as the limits allow.

use std::collections::HashMap;

use super::player::{Judged, PerfectPlayer};
use crate::rules::{Game, Move};
use crate::search::{Job, Limits, Report, Score};
use crate::tables::{Bounds, Verdict, Wdl};

/// The most nodes spent on choosing among moves of equal value, unless the limit is in nodes.
pub(super) const CHOOSING_NODES: u64 = 1_000_000;
/// The most plies that the model looks ahead.
const MODEL_DEPTH: u32 = 6;
const MOST_TURNS: u32 = 6;
/// Only so many of our moves, and only replies this likely, are followed further.
const BEAM: usize = 3;
const LIKELY: f32 = 0.12;
/// A mistake that is a turn further off is less sure to come.
const DISCOUNT: f32 = 0.9;
/// What is left of a chance where the looking stops: from the share of all replies that are
/// mistakes, and from how badly the model thinks that it stands.
const BLUNDER_WEIGHT: f32 = 0.05;
const PRESSURE_WEIGHT: f32 = 0.25;
const PRESSURE_SCALE: f32 = 60.0;

/// What the model expects of the opponent in one position.
#[derive(Clone)]
struct Prediction {
    /// Each reply with its probability, and whether it gives something away.
    replies: Vec<(Move, f32, bool)>,
    /// The chance that is left beyond the replies that are followed.
    horizon_chance: f32,
}

struct TrapSearch<'p, 'a, 's> {
    perfect: &'p mut PerfectPlayer<'a, 's>,
    game: Game,
    /// What our moves keep.
    value: Wdl,
    most_nodes: u64,
    predictions: HashMap<u64, Prediction>,
}

impl PerfectPlayer<'_, '_> {
    /// The most testing of `equals`, which all draw or all lose.
    pub(super) fn best_trap(&mut self, equals: &[Judged], value: Wdl) -> Judged {
        let limits = self.job.limits;
        let turns = limits.depth.map_or(MOST_TURNS, |depth| depth.div_ceil(MODEL_DEPTH).min(MOST_TURNS));
        let (game, most_nodes) = (self.job.game.clone(), limits.nodes.unwrap_or(CHOOSING_NODES));
        let mut search = TrapSearch { perfect: self, game, value, most_nodes, predictions: HashMap::new() };
        let mut ranked: Vec<_> = equals.iter().map(|&(mv, _)| (mv, 0.0)).collect();
        for turns in (1..=turns).take_while(|_| equals.len() > 1) {
            let width = if turns == 1 { ranked.len() } else { ranked.len().min(BEAM + 1) };
            if search.rank(&mut ranked[..width], turns).is_none() {
                break;
            }
        }
        equals.iter().copied().find(|&(mv, _)| mv == ranked[0].0).unwrap_or(equals[0])
    }
}

impl TrapSearch<'_, '_, '_> {
    /// Sorts our moves by the chance of a mistake within `turns` replies. `None` if time runs out.
    fn rank(&mut self, moves: &mut [(Move, f32)], turns: u32) -> Option<()> {
        for (mv, chance) in moves.iter_mut() {
            *chance = self.after(*mv, |search| search.chance(turns))?;
        }
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(())
    }

    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.game.play(mv);
        let seen = look(self);
        self.game.undo();
        seen
    }

    /// The chance that the opponent, who is to move, goes wrong within `turns` replies.
    fn chance(&mut self, turns: u32) -> Option<f32> {
        if self.game.outcome().is_some() {
            return Some(0.0);
        }
        let Prediction { replies, horizon_chance } = self.prediction()?;
        let mut chance = 0.0;
        for (reply, probability, is_mistake) in replies {
            chance += probability
                * match is_mistake {
                    true => 1.0,
                    false if turns > 1 && probability >= LIKELY => {
                        self.after(reply, |search| search.best_chance(turns - 1))?
                    }
                    false => horizon_chance,
                };
        }
        Some(chance)
    }

    /// The same chance after our most testing move.
    fn best_chance(&mut self, turns: u32) -> Option<f32> {
        if self.game.outcome().is_some() {
            return Some(0.0);
        }
        let moves = self.move_results()?.into_iter().filter(|(_, bounds)| bounds.least >= self.value);
        let mut moves: Vec<_> = moves.map(|(mv, _)| (mv, 0.0)).collect();
        self.rank(&mut moves, 1)?;
        if turns > 1 {
            moves.truncate(BEAM);
            self.rank(&mut moves, turns)?;
        }
        Some(moves.first().map_or(0.0, |&(_, chance)| DISCOUNT * chance))
    }

    /// The mover's moves with what they are worth, if all are known.
    fn move_results(&mut self) -> Option<Vec<(Move, Bounds)>> {
        if self.perfect.stats.nodes >= self.most_nodes {
            return None;
        }
        let results =
            self.perfect.inquire(&self.game, |inquiry| inquiry.results(&self.game.legal_moves()))?;
        results
            .into_iter()
            .map(|(mv, verdict)| (verdict != Verdict::Unknown).then(|| (mv, verdict.bounds())))
            .collect()
    }

    fn prediction(&mut self) -> Option<Prediction> {
        let key = self.game.position().key();
        if let Some(prediction) = self.predictions.get(&key) {
            return Some(prediction.clone());
        }
        let moves = self.move_results()?;
        // A loss that is in doubt is worth playing for too.
        let is_mistake = |bounds: Bounds| -bounds.least > self.value;
        let blunders =
            moves.iter().filter(|&&(_, bounds)| is_mistake(bounds)).count() as f32 / moves.len() as f32;
        let mut replies: Vec<_> = moves.iter().map(|&(mv, bounds)| (mv, 0.0, is_mistake(bounds))).collect();
        let (choices, score) = self.consult_model()?;
        // The deeper the look, the likelier that the opponent takes it.
        let weights = (1..=choices.len()).map(|depth| depth.pow(3) as f32);
        let total: f32 = weights.clone().sum();
        for (choice, weight) in choices.into_iter().zip(weights) {
            replies.iter_mut().filter(|reply| reply.0 == choice).for_each(|reply| reply.1 += weight / total);
        }
        replies.retain(|reply| reply.1 > 0.0);
        let pressure = match score {
            Score::Cp(cp) => 0.5 - 0.5 * cp as f32 / (PRESSURE_SCALE + cp.abs() as f32),
            Score::Mate(moves) => f32::from(moves < 0),
        };
        let prediction =
            Prediction { replies, horizon_chance: BLUNDER_WEIGHT * blunders + PRESSURE_WEIGHT * pressure };
        self.predictions.insert(key, prediction.clone());
        Some(prediction)
    }

    /// The model's choice at each depth, and its last score.
    fn consult_model(&mut self) -> Option<(Vec<Move>, Score)> {
        let (perfect, limits, mut choices) = (&mut *self.perfect, Limits::depth(MODEL_DEPTH), Vec::new());
        let job =
            Job { game: &self.game, limits: &limits, tiers: &[], multi_pv: 1, tables: None, ..*perfect.job };
        let result = perfect.searcher.run_afresh(&job, &mut |news| {
            if let Report::Line(line) = news {
                choices.push(line.pv[0]);
            }
        });
        perfect.count(result.stats);
        Some((choices, result.score()?))
    }
}
