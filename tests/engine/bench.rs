//! `merels bench`

use crate::common::{finish, merels};

fn nodes(args: &[&str], portable: bool) -> u64 {
    let mut command = merels(["bench"].iter().chain(args));
    if portable {
        command.env("MERELS_PORTABLE", "1");
    }
    let output = finish(&mut command, "").success();
    let [nodes, "nodes", speed, "nps"] = output.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
    else {
        panic!("{output}");
    };
    assert!(speed.parse::<u64>().unwrap() > 0);
    nodes.parse().unwrap()
}

/// A change that is meant to alter the search updates this, and no other change may.
const NODES: u64 = 960_608;

#[test]
fn the_node_count_is_pinned_on_every_processor() {
    assert_eq!(nodes(&[], false), NODES);
    assert_eq!(nodes(&[], true), NODES);
}

#[test]
fn one_variant_is_a_part_of_the_whole() {
    assert!((1..NODES).contains(&nodes(&["--variant", "six"], false)));
}
