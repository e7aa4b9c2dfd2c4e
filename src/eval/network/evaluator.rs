//! The network as the search uses it: one score, from the odds of a win and of a loss.

use std::hint::select_unpredictable;

use super::layers::OUTPUT_ONE;
use super::{LEVEL_ODDS, Network, Odds};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, Handwritten};
use crate::params::{Param, Params};
use crate::patterns::Patterns;
use crate::rules::Color;

/// What an output gains with each point of the score. It makes a man about 100.
const OUTPUT_A_POINT: i32 = OUTPUT_ONE / 25;

/// Weights of the score's two terms are reckoned in this fraction.
const WHOLE: i64 = 256;

/// How a score is made of the odds. A win and a loss each give a term, which is 0 where that result is
/// out of reach, and 75 where it is as likely as not. The score is their difference, except that in a
/// drawn position the side that the search is for minds its own risk first, and its chances second.
#[derive(Clone, Copy)]
pub struct Scoring {
    own: Color,
    reach: i64,
    /// The reciprocal of four times the reach, in 32 binary places.
    curvature: i64,
    /// What a risk weighs against a chance, and the reciprocal.
    caution: [i64; 2],
}

impl Scoring {
    /// For a search on behalf of `own`, or of neither side.
    pub fn new(params: &Params, own: Option<Color>) -> Self {
        let safety = own.map_or(16, |_| params[Param::NetworkSafety].into());
        let reach = i64::from(params[Param::NetworkReach] * OUTPUT_A_POINT);
        let caution = [WHOLE * safety / 16, WHOLE * 16 / safety];
        Self { own: own.unwrap_or(Color::White), reach, curvature: (1 << 32) / (4 * reach), caution }
    }

    #[inline(always)]
    pub fn score(&self, Odds { win, loss }: Odds, side: Color) -> i32 {
        let (sign, chance, risk) = select_unpredictable(side == self.own, (1, win, loss), (-1, loss, win));
        let (chance, risk, [more, less]) = (self.term(chance), self.term(risk), self.caution);
        let cautious = (chance * WHOLE - risk * more).max(0) + (chance * less - risk * WHOLE).min(0);
        // Caution gives way as a win becomes likely, so that one has the same score for both sides.
        let lead = (chance - risk) * WHOLE;
        let bold = lead.min(3 * lead - 2 * WHOLE * i64::from(LEVEL_ODDS));
        sign * (cautious.max(bold) / (WHOLE * i64::from(OUTPUT_A_POINT))) as i32
    }

    /// The excess over level odds, with its corner at 0 rounded off.
    #[inline(always)]
    fn term(&self, odds: i32) -> i64 {
        let excess = i64::from(odds) + i64::from(LEVEL_ODDS);
        let nearness = (self.reach - excess.abs()).max(0);
        excess.max(0) + ((nearness * nearness * self.curvature) >> 32)
    }
}

/// The network scores all clear wins alike, so beyond `certainty` the hand-written terms are blended
/// in, and lead the way to the end. A network that is borrowed from another game may leave the
/// placing to them altogether.
#[derive(Clone)]
pub struct NetworkEvaluator<'a> {
    network: &'a Network,
    scoring: Scoring,
    takes_sides: bool,
    handwritten: Handwritten,
    certainty: i32,
    most_in_hand: u32,
}

impl<'a> NetworkEvaluator<'a> {
    /// For a search on behalf of `own`, or of neither side.
    pub fn new(network: &'a Network, params: &Params, own: Option<Color>) -> Self {
        let own = own.filter(|_| network.knows_risk);
        Self {
            network,
            scoring: Scoring::new(params, own),
            takes_sides: own.is_some(),
            handwritten: Handwritten::new(params.clone()),
            certainty: params[Param::NetworkCertainty],
            most_in_hand: params[Param::NetworkHands] as u32,
        }
    }
}

impl Evaluator for NetworkEvaluator<'_> {
    const IS_NETWORK: bool = true;

    fn takes_sides(&self) -> bool {
        self.takes_sides
    }

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, patterns: &Patterns) -> i32 {
        const RAMP: i32 = 128;
        let terms = || {
            cpu.run(
                #[inline(always)]
                || self.handwritten.evaluate(cpu, patterns),
            )
        };
        if patterns.position.mover_hand() + patterns.position.opponent_hand() > self.most_in_hand {
            return terms();
        }
        let odds = cpu.run(
            #[inline(always)]
            || self.network.odds(cpu, patterns),
        );
        let value = self.scoring.score(odds, patterns.position.side());
        let share = (value.abs() - self.certainty).min(RAMP);
        if share <= 0 {
            return value;
        }
        value + value.signum() * (value.signum() * terms()).max(0) * share / RAMP
    }
}
