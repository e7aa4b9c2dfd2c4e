//! What a score says of a position's exact value.
//!
//! `bindings/python/benches/chances.py` fits the numbers to the tables, and checks them.

use super::Engine;
use crate::rules::{Position, Rules, Variant};
use crate::search::{Line, Score};
use crate::tables::Wdl;

const ALL: u32 = 1000;
/// A greater score or depth makes a result no surer, unless it is proven.
const GREATEST_SCORE: i32 = 600;
const DEEPEST: u32 = 20;

/// The thousandths of positions with such a score that perfect play wins, draws and loses for the
/// mover. They add up to 1000.
///
/// ```
/// # use merels::engine::{Engine, Limits, Signals};
/// let (mut engine, game) = (Engine::new(), merels::rules::Game::new(Default::default()));
/// let result = engine.search(&game, &Limits::depth(3), &Signals::new(), drop);
/// assert_eq!(engine.chances(game.rules(), game.position(), &result.lines[0]).draw, 1000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// Of a win.
    pub win: u32,
    /// Of a draw.
    pub draw: u32,
    /// Of a loss.
    pub loss: u32,
}

/// Two logistic curves: the scores at which a win and a loss are as likely as not, the slope in
/// ten-thousandths, and what each ply of depth adds to that.
#[derive(Clone, Copy)]
pub(crate) struct Scale([i32; 4]);

// Each while placing, and afterwards.
const NINE: [Scale; 2] = [Scale([66, -84, 770, 16]), Scale([98, -99, 512, 14])];
const NO_FLYING: [Scale; 2] = [Scale([46, -81, 715, -1]), Scale([85, -102, 360, 25])];
const TWELVE: [Scale; 2] = [Scale([20, -74, 318, 49]), Scale([73, -75, 763, 20])];
/// From such a network of nine.
const ONE_OUTPUT: [Scale; 2] = [Scale([77, -80, 721, 12]), Scale([97, -93, 657, -2])];
const HANDWRITTEN: [Scale; 2] = [Scale([47, -51, 876, -13]), Scale([81, -83, 343, 5])];

impl Chances {
    pub(crate) fn certain(wdl: Wdl) -> Self {
        let [loss, draw, win] =
            [Wdl::Loss, Wdl::Draw, Wdl::Win].map(|other| if other == wdl { ALL } else { 0 });
        Self { win, draw, loss }
    }
}

impl Scale {
    pub fn chances(self, line: &Line) -> Chances {
        match (line.value(), line.score) {
            (Some(wdl), _) => Chances::certain(wdl),
            (None, Score::Cp(cp)) => self.estimate(cp, line.depth),
            (None, Score::Mate(_)) => unreachable!("a mate is proven"),
        }
    }

    /// Only a proof makes a result certain.
    fn estimate(self, cp: i32, depth: u32) -> Chances {
        let (Self([even_win, even_loss, slope, gain]), cp) =
            (self, cp.clamp(-GREATEST_SCORE, GREATEST_SCORE));
        let slope = f64::from(slope + gain * depth.min(DEEPEST) as i32) / 10_000.0;
        let share = |lead: i32| (f64::from(ALL) / (1.0 + (-slope * f64::from(lead)).exp())).round() as u32;
        let win = share(cp - even_win).clamp(1, ALL - 2);
        let loss = share(even_loss - cp).clamp(1, ALL - 1 - win);
        Chances { win, draw: ALL - win - loss, loss }
    }
}

impl Engine {
    /// The chances after the first move of a line that this engine has found in that position.
    ///
    /// ```
    /// # use merels::engine::{Engine, Limits, Signals};
    /// # use merels::rules::{Game, Rules, Variant};
    /// let (mut engine, game) = (Engine::new(), Game::new(Rules::new(Variant::Three)));
    /// let result = engine.search(&game, &Limits::depth(3), &Signals::new(), drop);
    /// assert_eq!(engine.chances(game.rules(), game.position(), &result.lines[0]).win, 1000);
    /// ```
    pub fn chances(&self, rules: &Rules, position: &Position, line: &Line) -> Chances {
        self.scale(rules, position).chances(line)
    }

    /// That of the evaluation in force.
    pub(crate) fn scale(&self, rules: &Rules, position: &Position) -> Scale {
        let scales = match self.network(rules).map(|network| (network.knows_risk, network.rules.variant())) {
            None => HANDWRITTEN,
            Some((false, _)) => ONE_OUTPUT,
            Some((_, Variant::Nine)) => NINE,
            Some((_, Variant::NoFlying)) => NO_FLYING,
            Some(_) => TWELVE,
        };
        scales[usize::from(!position.is_placing())]
    }
}
