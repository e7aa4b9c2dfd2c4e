//! Matches under a federation's rules.

use crate::{Arena, TWO_ENGINES, common};

const TAGS: [&str; 6] = ["Variant", "NoProgressPlies", "MillReturn", "EndgamePlies", "RuleSet", "Result"];

fn rule_tags(pgn: &str) -> Vec<&str> {
    pgn.lines().filter(|line| TAGS.iter().any(|name| line.starts_with(&format!("[{name} ")))).collect()
}

#[test]
fn the_games_of_a_rule_set_read_back_to_the_same_rules_and_results() {
    for (terms, expected) in [
        ("rule_set = 'gar'", ["Twelve Men's Morris", "", "forbidden", "20", "gar"]),
        ("rule_set = 'wmd'", ["Nine Men's Morris", "40", "", "", "wmd"]),
        (
            "variant = 'six'\nrule_set = 'gar'\nendgame_plies = 0",
            ["Six Men's Morris", "", "forbidden", "0", "gar"],
        ),
    ] {
        let arena = Arena::new(&format!("games = 4\n{terms}\n{TWO_ENGINES}"));
        let result = arena.play();
        assert!(result["standings"].as_array().unwrap().iter().all(|standing| standing["forfeits"] == 0));
        for (name, value) in TAGS.into_iter().zip(expected) {
            assert_eq!(arena.tags(name).concat(), value.repeat(4), "{name} under {terms}");
        }
        let mut analyse = common::merels(["analyse", "--depth", "1", "--format", "pgn"]);
        let read_back = common::finish(analyse.arg(arena.path("out/games.pgn")), "").success();
        assert_eq!(rule_tags(&read_back), rule_tags(&arena.read("out/games.pgn")));
    }
}

#[test]
fn a_flag_beats_the_rule_set_of_the_file() {
    let arena = Arena::new(&format!("games = 2\nrule_set = 'wmd'\n{TWO_ENGINES}"));
    arena.run("--out out --variant three --no-progress-plies 12").success();
    assert_eq!(arena.tags("Variant"), ["Three Men's Morris"; 2]);
    assert_eq!(arena.tags("NoProgressPlies"), ["12"; 2]);
}
