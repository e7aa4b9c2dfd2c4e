//! Who plays whom, in a fixed order that gives every game a number.
//!
//! A round has one opening, on which each pairing plays a pair of games, one with each colour. So
//! a match that is cut short is still fair.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Which engines meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScheduleKind {
    /// Each meets every other.
    #[default]
    RoundRobin,
    /// The first meets every other.
    Gauntlet,
    /// Each meets the next.
    Ladder,
}

impl fmt::Display for ScheduleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// All the games of a match. Engines are known by their place in the match file.
#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    rounds: usize,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's place in the schedule, from 0.
    pub index: usize,
    pub round: usize,
    pub pairing: usize,
    /// White's engine, then Black's.
    pub engines: [usize; 2],
}

impl Fixture {
    /// The game's number for people, from 1.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// The number that this game shares with the other game of its pair.
    pub fn pair(&self) -> usize {
        self.index / 2
    }

    /// Whether the pairing's first engine has Black.
    pub fn is_return_game(&self) -> bool {
        self.index % 2 == 1
    }
}

impl Schedule {
    pub fn new(format: ScheduleKind, engines: usize, games_per_pairing: usize) -> Self {
        let pairings = (0..engines)
            .flat_map(|first| (first + 1..engines).map(move |second| [first, second]))
            .filter(|&[first, second]| match format {
                ScheduleKind::RoundRobin => true,
                ScheduleKind::Gauntlet => first == 0,
                ScheduleKind::Ladder => second == first + 1,
            })
            .collect();
        Self { pairings, rounds: games_per_pairing / 2 }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn games(&self) -> usize {
        self.rounds.saturating_mul(2 * self.pairings.len())
    }

    pub fn fixture(&self, index: usize) -> Fixture {
        let (round, pairing) = (index / 2 / self.pairings.len(), index / 2 % self.pairings.len());
        let mut engines = self.pairings[pairing];
        engines.rotate_left(index % 2);
        Fixture { index, round, pairing, engines }
    }

    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let all = (0..self.games()).map(|index| self.fixture(index));
        all.filter(move |fixture| fixture.pair() % shard.count == shard.number - 1)
    }
}

/// Part `number` of `count`: every `count`th pair of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

#[derive(Debug, Error)]
#[error("write K/N, with K from 1 to N")]
pub struct ShardError;

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, count) = text.split_once('/').ok_or(ShardError)?;
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(ShardError),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_has_its_pairings() {
        let pairings = |format| Schedule::new(format, 4, 2).pairings;
        assert_eq!(pairings(ScheduleKind::RoundRobin), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert_eq!(pairings(ScheduleKind::Gauntlet), [[0, 1], [0, 2], [0, 3]]);
        assert_eq!(pairings(ScheduleKind::Ladder), [[0, 1], [1, 2], [2, 3]]);
    }

    #[test]
    fn shards_hold_whole_pairs_and_every_game_once() {
        let schedule = Schedule::new(ScheduleKind::RoundRobin, 3, 10);
        let mut games = Vec::new();
        for number in 1..=4 {
            let part: Vec<_> = schedule.fixtures(Shard { number, count: 4 }).collect();
            for pair in part.chunks(2) {
                let [white, black] = pair[0].engines;
                assert_eq!((pair[1].round, pair[1].engines), (pair[0].round, [black, white]));
            }
            games.extend(part.iter().map(|fixture| fixture.index));
        }
        games.sort_unstable();
        assert_eq!(games, (0..30).collect::<Vec<_>>());
    }

    #[test]
    fn a_shard_counts_from_one() {
        assert_eq!("1/1".parse::<Shard>().unwrap(), Shard::WHOLE);
        assert!(["0/2", "3/2", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
