//! The engines in order of strength.

use std::cmp::Ordering;

use crate::arena::matches::config::Config;
use crate::arena::matches::scoreboard::{Scoreboard, Standing};
use crate::arena::stats::{Pairing, Rating, Ratings};

pub(super) struct Ranking<'a> {
    /// Group by group, and within each from the strongest down.
    pub places: Vec<Place<'a>>,
    /// False for two engines without an anchor, each of which has its lead over the other.
    pub is_one_scale: bool,
    pub has_unbounded_gap: bool,
}

pub(super) struct Place<'a> {
    pub name: &'a str,
    pub standing: &'a Standing,
    pub elo: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// From 1. Only the ratings within a group compare.
    pub group: Option<usize>,
    /// The likelihood of superiority over the engine in the next place.
    pub los_next: Option<f64>,
}

impl<'a> Ranking<'a> {
    pub fn of(config: &'a Config, scoreboard: &'a Scoreboard) -> Self {
        let results = scoreboard.schedule().pairings().iter().zip(&scoreboard.pairings);
        let pairings: Vec<_> =
            results.map(|(&engines, tally)| Pairing { engines, pairs: tally.pairs }).collect();
        let ratings = Ratings::fit(config.engines.len(), &pairings, config.anchor);
        let mut rated: Vec<_> =
            scoreboard.standings.iter().map(|standing| (standing, ratings.of(standing.engine))).collect();
        rated.sort_by(|(_, one), (_, other)| order(*one, *other));
        let mut groups: Vec<_> = rated.iter().filter_map(|&(_, rating)| Some(rating?.group)).collect();
        groups.dedup();

        let place = |(index, &(standing, rating)): (usize, &(&'a Standing, Option<Rating>))| Place {
            name: &config.engines[standing.engine].name,
            standing,
            elo: rating.map(|rating| rating.elo),
            interval: rating.map(|rating| rating.interval),
            group: rating
                .and_then(|rating| groups.iter().position(|&group| group == rating.group))
                .map(|index| index + 1),
            los_next: rated
                .get(index + 1)
                .and_then(|(next, _)| ratings.superiority(standing.engine, next.engine)),
        };
        let places = rated.iter().enumerate().map(place).collect();
        let ranking = Self { places, is_one_scale: true, has_unbounded_gap: ratings.has_unbounded_gap() };
        if config.engines.len() == 2 && config.anchor.is_none() { ranking.head_to_head() } else { ranking }
    }

    fn head_to_head(mut self) -> Self {
        for place in &mut self.places {
            let estimate = place.standing.tally.estimate();
            (place.elo, place.interval) = (estimate.elo, estimate.interval);
            place.los_next = place.los_next.and(estimate.los);
        }
        Self { is_one_scale: false, has_unbounded_gap: false, ..self }
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Place<'a>]> {
        self.places.chunk_by(|one, other| one.group == other.group).filter(|group| group[0].group.is_some())
    }
}

/// Ratings that differ only by rounding keep the order of the match file.
fn order(one: Option<Rating>, other: Option<Rating>) -> Ordering {
    let key = |rating: Option<Rating>| {
        rating.map_or((usize::MAX, 0), |rating| (rating.group, -(rating.elo * 1e4).round() as i64))
    };
    key(one).cmp(&key(other))
}
