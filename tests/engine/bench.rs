//! `merels bench`

use crate::common::{finish, merels};

fn nodes(args: &[&str], portable: bool) -> u64 {
    let mut command = merels(["bench", "--depth", "6"].iter().chain(args));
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

#[test]
fn the_node_count_is_the_same_on_every_processor() {
    let all = nodes(&[], false);
    assert_eq!(nodes(&[], true), all);
    assert!((1..all).contains(&nodes(&["--variant", "six"], false)));
}
