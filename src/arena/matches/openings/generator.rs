//! Openings from a seed: random moves, sifted by a short search.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::opening::Opening;
use crate::engine::{Engine, Limits, Score, Signals};
use crate::rules::{Game, Rules};

/// The search that judges a candidate.
const JUDGE_NODES: u64 = 3_000;

/// The leads of a lopsided opening; one beyond them counts as a won game. The network's scale is
/// the narrower, since at 75 it holds a win as likely as not.
const HANDWRITTEN_LEADS: RangeInclusive<u32> = 60..=150;
const NETWORK_LEADS: RangeInclusive<u32> = 35..=65;
const BALANCED_LEADS: RangeInclusive<u32> = 0..=25;

/// So many candidates are judged for one opening; then the nearest miss serves. The bands below
/// thus need not suit every variant.
const JUDGED: usize = 32;

/// After so many candidates that are old or decided, openings grow by a ply.
const MISSES_PER_PLY: usize = 8;

/// After so many, there is taken to be no opening left.
const MAX_MISSES: usize = 256;

/// How level an opening leaves the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Balance {
    #[default]
    Balanced,
    /// One side is clearly better, but has not won.
    Lopsided,
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The openings of a seed, no two of which reach the same position under the board's symmetries.
pub struct Generator {
    rules: Rules,
    balance: Balance,
    plies: usize,
    seed: u64,
    /// The symmetry classes of the openings made so far.
    made: HashSet<u64>,
    judge: Engine,
    lopsided: RangeInclusive<u32>,
    /// Whether the game has no draws, so that any opening has to do.
    is_all_decided: bool,
}

impl Generator {
    /// Openings have at least `plies` moves, by default four, or two where there are few men.
    pub fn new(rules: Rules, balance: Balance, plies: Option<usize>, seed: u64) -> Self {
        // Only on the grid does the judge see every end.
        let is_all_decided =
            rules.line_wins() && Self::of_undecided(rules, balance, None, seed).next().is_none();
        Self { is_all_decided, ..Self::of_undecided(rules, balance, plies, seed) }
    }

    fn of_undecided(rules: Rules, balance: Balance, plies: Option<usize>, seed: u64) -> Self {
        let plies = plies.unwrap_or(if rules.men() > 3 { 4 } else { 2 });
        let mut judge = Engine::new();
        judge.forgo_small_tables();
        judge.set_option("Hash", "1").expect("the least hash size is always to be had");
        judge.set_option("network_safety", "16").expect("a judge may favour neither side");
        let has_network = judge.evaluate(&rules, &rules.start()).network.is_some();
        let lopsided = if has_network { NETWORK_LEADS } else { HANDWRITTEN_LEADS };
        Self { rules, balance, plies, seed, made: HashSet::new(), judge, lopsided, is_all_decided: false }
    }

    /// Goes on as if it had just made `opening`, without the cost of making it.
    pub(super) fn count_as_made(&mut self, opening: &Opening) {
        self.made.insert(self.class(&opening.game(self.rules)));
    }

    fn class(&self, game: &Game) -> u64 {
        self.rules.board().class(game.position())
    }

    /// Random moves to a live position that is like none before.
    fn candidate(&self, plies: usize, rng: &mut ChaCha8Rng) -> Option<Game> {
        let mut game = Game::new(self.rules);
        for _ in 0..plies {
            game.play(*self.rules.moves(game.position()).choose(rng)?);
            if game.outcome().is_some() {
                return None;
            }
        }
        (!self.made.contains(&self.class(&game))).then_some(game)
    }

    /// How far the better side leads, unless it has won.
    fn lead(&mut self, game: &Game) -> Option<u32> {
        self.judge.new_game();
        match self.judge.search(game, &Limits::nodes(JUDGE_NODES), &Signals::new(), |_| {}).score()? {
            Score::Cp(cp) => Some(cp.unsigned_abs()).filter(|lead| lead <= self.lopsided.end()),
            Score::Mate(_) => self.is_all_decided.then_some(0),
        }
    }
}

impl Iterator for Generator {
    type Item = Opening;

    fn next(&mut self) -> Option<Opening> {
        // Each opening has a random stream of its own, so that a resumed match can start anywhere.
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(self.made.len() as u64);
        let band = match self.balance {
            Balance::Balanced => BALANCED_LEADS,
            Balance::Lopsided => self.lopsided.clone(),
        };
        let (mut judged, mut misses) = (Vec::new(), 0);
        while judged.len() < JUDGED && misses < MAX_MISSES {
            let candidate = self.candidate(self.plies + misses / MISSES_PER_PLY, &mut rng);
            let Some((lead, game)) = candidate.and_then(|game| Some((self.lead(&game)?, game))) else {
                misses += 1;
                continue;
            };
            judged.push((lead.abs_diff(lead.clamp(*band.start(), *band.end())), game));
            if band.contains(&lead) {
                break;
            }
        }
        let (_, game) = judged.into_iter().min_by_key(|&(distance, _)| distance)?;
        self.made.insert(self.class(&game));
        Some(Opening::of(&game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    fn generator(variant: Variant, balance: Balance, seed: u64) -> Generator {
        Generator::new(Rules::new(variant), balance, None, seed)
    }

    #[test]
    fn every_variant_has_live_openings_that_differ_under_symmetry() {
        for &variant in Variant::ALL {
            let rules = Rules::new(variant);
            let openings = generator(variant, Balance::Balanced, 1).take(20);
            let games: Vec<_> = openings.map(|opening| opening.game(rules)).collect();
            assert!(games.iter().all(|game| game.outcome().is_none()));
            let classes: HashSet<_> = games.iter().map(|game| rules.board().class(game.position())).collect();
            assert_eq!(classes.len(), 20, "{variant}");
        }
    }

    #[test]
    fn a_seed_gives_the_same_openings_from_wherever_it_resumes() {
        let openings: Vec<_> = generator(Variant::Nine, Balance::Balanced, 7).take(8).collect();
        let mut resumed = generator(Variant::Nine, Balance::Balanced, 7);
        openings[..5].iter().for_each(|opening| resumed.count_as_made(opening));
        assert!(resumed.take(3).eq(openings[5..].iter().cloned()));
        assert!(generator(Variant::Nine, Balance::Balanced, 8).take(8).ne(openings));
    }

    #[test]
    fn lopsided_openings_are_further_from_level_than_balanced_ones() {
        let leads = |balance| -> Vec<u32> {
            let mut judge = generator(Variant::Nine, balance, 1);
            let openings = generator(Variant::Nine, balance, 1).take(8);
            openings.map(|opening| judge.lead(&opening.game(Rules::default())).unwrap()).collect()
        };
        assert!(leads(Balance::Balanced).iter().max() < leads(Balance::Lopsided).iter().min());
    }
}
