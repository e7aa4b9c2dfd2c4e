use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::arena::stats::Estimate;
use crate::arena::stats::elo::expected_score;
use crate::arena::stats::sample::{Points, Sample};

const TRUTH: [f64; 6] = [310.0, 140.0, 100.0, -20.0, -190.0, -340.0];

/// Two engines, and the pairs that they play.
type Schedule = &'static [(usize, usize, u64)];

const LADDER: Schedule = &[(0, 1, 200), (1, 2, 20), (2, 3, 60), (3, 4, 25), (4, 5, 100)];
const GAUNTLET: Schedule = &[(2, 0, 40), (2, 1, 300), (2, 3, 20), (2, 4, 80), (2, 5, 150)];
const PATCHY: Schedule = &[
    (0, 1, 12),
    (0, 2, 3),
    (0, 3, 90),
    (0, 5, 7),
    (1, 2, 40),
    (1, 4, 1),
    (2, 3, 5),
    (3, 4, 150),
    (4, 5, 30),
];

/// How games go, each as a share of the most that the engines' expected score allows.
#[derive(Clone, Copy, Debug)]
struct Games {
    draws: f64,
    /// The opening's gift to one side.
    bias: f64,
}

impl Games {
    fn play(self, score: f64, rng: &mut ChaCha8Rng) -> Points {
        let (draws, luck) = (self.draws * 2.0 * score.min(1.0 - score), rng.random::<f64>());
        match luck {
            _ if luck < score - draws / 2.0 => Points::Win,
            _ if luck < score + draws / 2.0 => Points::Draw,
            _ => Points::Loss,
        }
    }

    fn simulate(self, schedule: Schedule, rng: &mut ChaCha8Rng) -> Vec<Pairing> {
        let pairing = |&(one, other, count): &(usize, usize, u64)| {
            let (score, mut pairs) = (expected_score(TRUTH[one] - TRUTH[other]), Pentanomial::default());
            for _ in 0..count {
                let gift = self.bias * score.min(1.0 - score) * rng.random::<f64>().sqrt();
                pairs.record(self.play(score + gift, rng), self.play(score - gift, rng));
            }
            Pairing { engines: [one, other], pairs }
        };
        schedule.iter().map(pairing).collect()
    }
}

fn fit(engines: usize, results: &[([usize; 2], [u64; 5])], anchor: Option<Anchor>) -> Ratings {
    let pairings: Vec<_> =
        results.iter().map(|&(engines, pairs)| Pairing { engines, pairs: Sample(pairs) }).collect();
    Ratings::fit(engines, &pairings, anchor)
}

fn elos(ratings: &Ratings) -> Vec<f64> {
    (0..ratings.totals.len()).map(|engine| ratings.of(engine).unwrap().elo).collect()
}

#[test]
fn known_ratings_are_recovered_and_the_intervals_cover_them() {
    const RUNS: usize = 1000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let kinds = [(0.0, 0.0), (0.8, 0.0), (0.5, 1.0)].map(|(draws, bias)| Games { draws, bias });
    for (name, schedule) in [("ladder", LADDER), ("gauntlet", GAUNTLET), ("patchy", PATCHY)] {
        for (games, anchor) in kinds.into_iter().zip([None, Some(Anchor { engine: 3, elo: TRUTH[3] }), None])
        {
            let rated: Vec<_> =
                (0..6).filter(|&engine| anchor.is_none_or(|anchor| anchor.engine != engine)).collect();
            let (mut covered, mut errors) = (0, [0.0; 6]);
            for _ in 0..RUNS {
                let ratings = Ratings::fit(6, &games.simulate(schedule, &mut rng), anchor);
                for &engine in &rated {
                    let Rating { elo, interval: (low, high), .. } = ratings.of(engine).unwrap();
                    covered += usize::from((low..=high).contains(&TRUTH[engine]));
                    errors[engine] += (elo - TRUTH[engine]) / RUNS as f64;
                }
            }
            let coverage = covered as f64 / (RUNS * rated.len()) as f64;
            let bias = errors.map(f64::abs).into_iter().fold(0.0, f64::max);
            println!("{name}, {games:?}: coverage {coverage:.4}, greatest bias {bias:.1} Elo");
            assert!((0.93..=0.97).contains(&coverage) && bias < 10.0);
        }
    }
}

/// Zermelo's iteration, which shares no step with Newton's.
fn plain_bradley_terry(pairings: &[Pairing]) -> [f64; 6] {
    let mut odds = [1.0; 6];
    for engine in (0..6).cycle().take(60_000) {
        let (mut points, mut weight) = (0.0, 0.0);
        for Pairing { engines, pairs } in pairings.iter().filter(|pairing| pairing.engines.contains(&engine))
        {
            let own = if engines[0] == engine { *pairs } else { pairs.reversed() };
            points += own.0.iter().zip(0..).map(|(count, halves)| (count * halves) as f64 / 2.0).sum::<f64>();
            weight += 2.0 * pairs.count() as f64 / (odds[engines[0]] + odds[engines[1]]);
        }
        odds[engine] = points / weight;
    }
    let elos = odds.map(|odds: f64| 400.0 * odds.log10());
    elos.map(|elo| elo - elos.iter().sum::<f64>() / 6.0)
}

#[test]
fn the_fit_is_that_of_a_plain_bradley_terry_iteration() {
    let (mut rng, mut greatest) = (ChaCha8Rng::seed_from_u64(2), 0.0_f64);
    for schedule in [LADDER, GAUNTLET, PATCHY].repeat(10) {
        let pairings = Games { draws: 0.4, bias: 0.5 }.simulate(schedule, &mut rng);
        for (ours, plain) in
            elos(&Ratings::fit(6, &pairings, None)).iter().zip(plain_bradley_terry(&pairings))
        {
            assert!((ours - plain).abs() < 1e-6, "{ours} is not {plain}");
            greatest = greatest.max((ours - plain).abs());
        }
    }
    println!("greatest difference {greatest:.1e} Elo");
}

#[test]
fn against_an_anchor_two_engines_get_the_figures_of_their_match() {
    let pairs = [379, 10170, 21828, 10640, 343];
    let ratings = fit(2, &[([0, 1], pairs)], Some(Anchor { engine: 1, elo: 0.0 }));
    let (rating, estimate) = (ratings.of(0).unwrap(), Estimate::of(&Sample(pairs)));
    assert!((rating.elo - estimate.elo.unwrap()).abs() < 1e-6);
    assert!((rating.interval.1 - estimate.interval.unwrap().1).abs() < 0.01);
    assert!((ratings.superiority(0, 1).unwrap() - estimate.los.unwrap()).abs() < 1e-4);
    assert_eq!(ratings.of(1).unwrap().interval, (0.0, 0.0));
}

#[test]
fn engines_that_win_or_lose_everything_stand_at_the_ends_and_leave_the_others_be() {
    let (sweep, middle) = ([0, 0, 0, 0, 20], ([1, 2], [1, 3, 6, 7, 3]));
    let alone = fit(3, &[middle], None).of(1).unwrap();
    let sweeps = [[0, 1], [0, 2], [0, 3], [1, 3], [2, 3]].map(|engines| (engines, sweep));
    let ratings = fit(4, &[&sweeps[..], &[middle]].concat(), None);
    let (all, second) = (elos(&ratings), ratings.of(1).unwrap());
    assert!(all.is_sorted_by(|a, b| a > b) && (600.0..1200.0).contains(&all[0]), "{all:?}");
    assert!((second.elo - alone.elo).abs() < 1.0 && (second.interval.1 - alone.interval.1).abs() < 3.0);
    assert!(ratings.has_unbounded_gap() && ratings.of(0).unwrap().interval.0 > all[1]);
}

#[test]
fn one_pair_each_puts_a_large_field_in_order() {
    let sweeps = (0..40).flat_map(|one| (one + 1..40).map(move |other| ([one, other], [0, 0, 0, 0, 1])));
    assert!(elos(&fit(40, &sweeps.collect::<Vec<_>>(), None)).is_sorted_by(|a, b| a > b));
}

#[test]
fn engines_that_no_games_join_have_scales_of_their_own() {
    let results = [([0, 1], [0, 0, 10, 10, 0]), ([1, 2], [0; 5]), ([2, 3], [0, 10, 10, 0, 0])];
    let ratings = fit(5, &results, Some(Anchor { engine: 3, elo: 1000.0 }));
    let found =
        [0, 1, 2, 3].map(|engine| ratings.of(engine).map(|rating| (rating.group, rating.elo.round())));
    assert_eq!(found, [(0, 44.0), (0, -44.0), (2, 911.0), (2, 1000.0)].map(Some));
    assert_eq!((ratings.of(4), ratings.superiority(1, 2)), (None, None));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_results_give_finite_ratings_at_which_the_points_balance(
        counts in prop::collection::vec(
            prop::array::uniform5(prop_oneof![6 => Just(0u64), 1 => 0..3u64, 1 => 0..100_000u64]), 10),
    ) {
        let engines = (0..5).flat_map(|one| (one + 1..5).map(move |other| [one, other]));
        let ratings = fit(5, &engines.zip(counts).collect::<Vec<_>>(), None);
        for (engine, rating) in (0..5).filter_map(|engine| Some((engine, ratings.of(engine)?))) {
            prop_assert!(rating.interval.0 <= rating.elo && rating.interval.1.is_finite(), "{rating:?}");
            let sign = |link: &Link| f64::from(link.engines[0] == engine) - f64::from(link.engines[1] == engine);
            let surplus: f64 = ratings.links.iter().map(|link| sign(link) * link.residuals(&ratings.strengths, 1)).sum();
            prop_assert!(surplus.abs() < 1e-4);
        }
    }
}
