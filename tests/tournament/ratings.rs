//! The standings of three engines or more, and of few games.

use serde_json::Value;

use crate::{Arena, TWO_ENGINES, mock, standing};

fn names(result: &Value) -> Vec<&str> {
    result["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|standing| standing["name"].as_str().unwrap())
        .collect()
}

fn with_budgets(terms: &str, budgets: &[u32]) -> String {
    let engine = |nodes| format!("[[engine]]\nname = '{nodes}'\nlimit = 'nodes {nodes}'\noptions.Hash = 1\n");
    format!("{terms}\nno_progress_plies = 20\n{}", budgets.iter().map(engine).collect::<String>())
}

#[test]
fn four_node_budgets_come_out_in_order_under_every_schedule() {
    for (terms, budgets) in [
        ("schedule = 'ladder'\ngames = 20", [2, 20, 150, 1000]),
        ("schedule = 'gauntlet'\ngames = 30", [20, 1000, 2, 150]),
        ("games = 10", [20, 1000, 150, 2]),
    ] {
        let arena = Arena::new(&with_budgets(terms, &budgets));
        arena.run("--out out").success();
        let result = arena.result("out");
        assert_eq!(names(&result), ["1000", "150", "20", "2"], "{result:#}");
        assert_eq!(arena.read("out/report.html").matches("class=\"interval\"").count(), 4);
    }
}

#[test]
fn an_anchor_moves_the_scale_and_may_be_set_after_the_match() {
    let file = with_budgets("games = 4", &[10, 100, 1000]);
    let arena = Arena::new(&file);
    let elos =
        |result: Value| ["10", "100", "1000"].map(|name| standing(&result, name)["elo"].as_f64().unwrap());
    let free = elos(arena.play());
    arena.write("match.toml", format!("anchor = {{ engine = '100', elo = 1500 }}\n{file}"));
    assert!(arena.run("--out out").success().contains("1500.0"));
    for (anchored, elo) in elos(arena.result("out")).into_iter().zip(free) {
        assert!((anchored - 1500.0 - (elo - free[1])).abs() < 1e-6);
    }
}

#[test]
fn an_engine_that_loses_everything_is_rated_last_and_said_to_be() {
    let arena = Arena::new(&format!("games = 2\nlimit = 'depth 1'\n{}{TWO_ENGINES}", mock::table("none")));
    assert!(arena.run("--out out").success().contains("no upper limit"));
    let result = arena.result("out");
    assert_eq!(names(&result)[2], "mock");
    assert!(standing(&result, "mock")["elo"].as_f64().unwrap() < -100.0);
}

#[test]
fn a_shard_whose_games_leave_engines_apart_says_so() {
    let arena = Arena::new(&with_budgets("schedule = 'ladder'\ngames = 2", &[10, 20, 30, 40, 50]));
    assert!(arena.run("--out out --shard 1/2").success().contains("No games join these groups"));
    let result = arena.result("out");
    let groups = ["10", "20", "30", "40", "50"].map(|name| standing(&result, name)["group"].as_u64());
    assert_eq!(groups, [Some(1), Some(1), Some(2), Some(2), None]);
    assert!(standing(&result, "50")["elo"].is_null());
}

#[test]
fn six_games_are_said_to_be_too_few() {
    let arena = Arena::new(&format!("games = 6\n{TWO_ENGINES}"));
    assert!(arena.run("--out out").success().contains("6 games are too few"));
    let result = arena.result("out");
    let deep = standing(&result, "deep");
    assert!(deep["los"].is_null() && deep["too_few_games"] == true, "{deep:#}");
    assert!(deep["elo_interval"][0].as_f64().unwrap() < 50.0, "{deep:#}");
}
