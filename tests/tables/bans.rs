//! Tables under `MillReturn`, against the plain solver, whose states have the bans in them.

use std::sync::LazyLock;

use merels::rules::{MillReturn, Position, Rules, Variant};
use merels::tables::Tables;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::counting::{Graph, limit};
use crate::{flags_of, packed, random_game, rules_with, run_on, solved, with_counter};

const OPTIONS: &str = "MillReturn=forbidden Flying=on";
const FLAGS: &str = "--mill-return forbidden --flying on";

/// From the last two placements on.
static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    let rules = rules_with(Variant::Six, OPTIONS);
    Graph::new(&rules, &(0..200).map(|seed| *random_game(rules, 10, seed).position()).collect::<Vec<_>>())
});

fn has_ban(rules: &Rules, position: &Position) -> bool {
    position.idle_plies() <= 1 && rules.fen(position).contains("ban=")
}

/// Returns how many of the sampled values the ban changes. The truth is that under `limits`, and
/// the tables are for those or for what `more` makes of them.
fn agree(limits: &str, more: &str) -> usize {
    let truth = GRAPH.solve(&rules_with(Variant::Six, &format!("{OPTIONS} {limits}")));
    let (rules, mut rng) =
        (rules_with(Variant::Six, &format!("{OPTIONS} {limits} {more}")), ChaCha8Rng::seed_from_u64(1));
    let flags = format!("{} {FLAGS}", flags_of(&rules));
    let (dir, unbanned) = (solved(&flags), solved(&format!("{} --flying on", flags_of(&rules))));
    let pack = packed(dir.path(), &flags);
    run_on(&pack, &format!("tables verify --against {}", dir.path().display())).success();
    let sources = [dir.path(), &pack].map(|path| Tables::open(path, &rules).unwrap());
    let unbanned = Tables::open(unbanned.path(), &rules.with_mill_return(MillReturn::Allowed)).unwrap();
    let (mut banned, mut changed) = (0, 0);
    for (number, position) in GRAPH.positions.iter().enumerate() {
        if has_ban(&rules, position) {
            banned += 1;
            for tables in &sources {
                assert_eq!(
                    tables.wdl(position).unwrap(),
                    Some(truth.value(position)),
                    "{}",
                    rules.fen(position)
                );
            }
        } else if number % 16 == 0 {
            let is_counting = more.is_empty() && rng.random();
            let counter = if is_counting { rng.random_range(0..limit(&rules, position)) } else { 0 };
            let position = with_counter(&rules, position, counter);
            let value = Some(truth.value(&position));
            assert_eq!(sources[0].wdl(&position).unwrap(), value, "{}", rules.fen(&position));
            changed += usize::from(unbanned.wdl(&position).unwrap() != value);
        }
    }
    assert!(banned > 10_000, "only {banned} positions have a ban");
    changed
}

/// No win of this game needs 120 plies for progress, so that limit is as good as none.
#[test]
fn with_no_limit() {
    assert!(agree("NoProgressPlies=120", "NoProgressPlies=0") > 0);
}

#[test]
fn under_limits_that_a_ban_uses_up() {
    agree("NoProgressPlies=9 EndgamePlies=3", "");
}
