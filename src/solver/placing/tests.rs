//! The sweep on the boards of 24 points, in a game of four men a side.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::rules::{Rules, Variant};
use crate::search::Signals;
use crate::solver::Solver;
use crate::system::tables::Folder;
use crate::tables::opening::{Opening, Span};
use crate::tables::results::{DIGITS, PER_BYTE};
use crate::tables::stamp::TableRules;
use crate::tables::{Prover, TableSet, Wdl};

/// The second file is of the kind of `twelve-9.opening`: compressed, and of one late ply.
#[test]
fn the_stored_plies_agree_with_proofs_down_to_the_tables() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for variant in [Variant::NoFlying, Variant::Twelve] {
        let (dir, mut rules) = (tempfile::tempdir().unwrap(), Rules::new(variant));
        rules.set(crate::rules::RuleOption::Men, "4").unwrap();
        Solver { max_men: Some(8), ..Solver::new(rules, dir.path()) }
            .run(&Signals::new(), |_, _| {})
            .unwrap();
        let (folder, set_rules) = (Folder::new(dir.path()), TableRules::in_force(rules));
        let tables = TableSet::open(&Folder::to_read(dir.path()), set_rules);
        let (mut prover, mut seen) = (Prover::new(&tables, Default::default()), Vec::new());

        let spans = [Span { first: 0, last: 2 }, Span { first: 3, last: 3 }];
        super::solve(&folder, &set_rules, &spans, |_| Ok(())).unwrap();
        for span in spans {
            let opening = Opening::open(&folder, &set_rules, span).unwrap();
            let bytes = opening.results.packed(0..opening.results.blocks()).unwrap();
            for _ in 0..3_000 {
                let mut position = rules.start();
                for _ in 0..2 * span.last {
                    position = position.play(*rules.moves(&position).choose(&mut rng).unwrap());
                }
                let slot = opening.slot(&position).unwrap();
                let stored = DIGITS[usize::from(bytes[slot / PER_BYTE])][slot % PER_BYTE];
                assert_eq!(Some(stored), prover.value(&position), "{}", rules.fen(&position));
                seen.push(stored);
            }
        }
        assert!(Wdl::ALL.iter().all(|wdl| seen.contains(wdl)), "{variant}");
    }
}
