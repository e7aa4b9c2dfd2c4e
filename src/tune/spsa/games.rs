//! A pair of games between two engines of this process.

use std::time::{Duration, Instant};

use rand::{Rng, RngExt};

use crate::arena::limit::Limit;
use crate::arena::referee::{Failure, Player, Referee, Request, Turn};
use crate::arena::stats::Points;
use crate::engine::{Engine, Limits, Signals};
use crate::rules::{Game, Rules};
use crate::tune::players::play_at_random;

struct Local<'a>(&'a mut Engine);

impl Player for Local<'_> {
    fn think(&mut self, game: &Game, request: &Request) -> Result<Turn, Failure> {
        let limits = match request.limit {
            Limit::Clock { .. } => {
                Limits { clock: request.clocks[game.position().side() as usize], ..Limits::default() }
            }
            Limit::MoveTime(time) => Limits::movetime(time),
            Limit::Nodes(nodes) => Limits::nodes(nodes),
            Limit::Depth(depth) => Limits::depth(depth),
        };
        let start = Instant::now();
        let found = self.0.search(game, &limits, &Signals::new(), drop);
        let mv = found.best.ok_or(Failure::Interrupted)?;
        Ok(Turn { mv, score: found.score(), bound: None, depth: None, time: start.elapsed() })
    }
}

/// The first engine's wins less its losses, from one random opening played with both colours.
pub fn play_pair(engines: &mut [Engine; 2], rules: Rules, limit: Limit, rng: &mut impl Rng) -> i32 {
    let mut opening = Game::new(rules);
    let plies = rules.men().min(6);
    for _ in 0..rng.random_range(plies / 2..=plies) {
        play_at_random(&mut opening, rng);
    }
    // A pause of the whole process is no player's fault, and must not change a reproducible run.
    let referee = Referee { timeout: Duration::MAX, ..Referee::default() };
    let whites_lead = |mut players: [Local; 2]| {
        players.iter_mut().for_each(|player| player.0.new_game());
        match referee.play(opening.clone(), &mut players, [limit; 2]).and_then(|played| played.ruling.white) {
            Some(Points::Win) => 1,
            Some(Points::Loss) => -1,
            _ => 0,
        }
    };
    let [first, second] = engines;
    whites_lead([Local(first), Local(second)]) - whites_lead([Local(second), Local(first)])
}
