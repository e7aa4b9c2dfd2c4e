//! Tables under `MillReturn`, against the plain solver, whose states have the bans in them.

use std::sync::LazyLock;

use merels::rules::{Position, Rules, Variant};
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

fn agree(limits: &str) {
    let (rules, mut rng) =
        (rules_with(Variant::Six, &format!("{OPTIONS} {limits}")), ChaCha8Rng::seed_from_u64(1));
    let (truth, flags) = (GRAPH.solve(&rules), format!("{} {FLAGS}", flags_of(&rules)));
    let (dir, unbanned) = (solved(&flags), solved(&format!("{} --flying on", flags_of(&rules))));
    let pack = packed(dir.path(), &flags);
    run_on(&pack, &format!("tables verify --against {}", dir.path().display())).success();
    let sources = [dir.path(), &pack].map(|path| Tables::open(path, &rules).unwrap());
    let unbanned =
        Tables::open(unbanned.path(), &rules.with_mill_return(merels::rules::MillReturn::Allowed)).unwrap();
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
            let counter = if rng.random() { 0 } else { rng.random_range(0..limit(&rules, position)) };
            let position = with_counter(&rules, position, counter);
            let value = Some(truth.value(&position));
            assert_eq!(sources[0].wdl(&position).unwrap(), value, "{}", rules.fen(&position));
            changed += usize::from(unbanned.wdl(&position).unwrap() != value);
        }
    }
    assert!(banned > 1000 && changed > 0, "{banned} positions have a ban, and it changes {changed} others");
}

#[test]
fn under_the_default_limit() {
    agree("");
}

#[test]
fn under_limits_that_a_ban_uses_up() {
    agree("NoProgressPlies=7 EndgamePlies=3");
}
