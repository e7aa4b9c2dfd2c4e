//! What the GUIs of chess engines expect.

use std::collections::HashSet;

use crate::common::script;

/// The `wdl` of the last line of a search.
fn chances(commands: &str) -> Vec<u32> {
    let output = script(format!("setoption name UCI_ShowWDL value true\n{commands}\ngo depth 8\n"));
    let (_, last) = output.rsplit_once(" wdl ").unwrap();
    last.split(' ').take(3).map(|number| number.parse().unwrap()).collect()
}

#[test]
fn chances_are_shown_on_request_and_only_a_proof_is_certain() {
    assert!(!script("go depth 3\n").contains("wdl"));
    assert_eq!(chances(""), [0, 1000, 0]);
    assert_eq!(chances("setoption Variant twelve"), [1000, 0, 0]);
    assert_eq!(chances("setoption Variant three\nposition startpos moves b2"), [0, 0, 1000]);
    let ahead = "position fen WW./.../.W./W...../.../..B/.B.";
    let estimates = [
        chances("setoption OwnBook false"),
        chances(&format!("{ahead} w 5 4")),
        chances(&format!("{ahead} b 5 5")),
    ];
    for (likeliest, estimate) in [1, 0, 2].into_iter().zip(estimates) {
        assert!(
            estimate.iter().sum::<u32>() == 1000 && (800..1000).contains(&estimate[likeliest]),
            "{estimate:?}"
        );
    }
}

#[test]
fn options_have_the_other_names_that_guis_know() {
    let moves = |options: &str| {
        let output = script(format!("{options}\nposition startpos moves d6 f4 b4\ngo depth 9\nfen\n"));
        assert!(!output.contains("error"), "{output}");
        output.lines().filter(|line| !line.starts_with("info")).collect::<String>()
            + &output.lines().count().to_string()
    };
    let own = moves("setoption name Variant value twelve\nsetoption name Skill value 2");
    assert_eq!(moves("setoption name UCI_Variant value twelve\nsetoption name Skill Level value 2"), own);
    assert_eq!(moves("setoption uci_variant twelve\nsetoption skill level 2"), own);
    assert_ne!(moves("setoption name Variant value twelve"), own);
}

#[test]
fn a_rating_takes_the_place_of_the_skill_only_under_its_switch() {
    let depths = |options: &str| -> HashSet<_> {
        let searches: String = (1..=20).map(|seed| format!("setoption Seed {seed}\ngo depth 6\n")).collect();
        let output = script(format!("{options}\n{searches}"));
        let lasts = output.split("bestmove").filter_map(|search| search.rsplit_once("info depth "));
        lasts.map(|(_, last)| last.split(' ').next().unwrap().parse::<u32>().unwrap()).collect()
    };
    assert_eq!(depths("setoption UCI_Elo 400"), [6].into());
    assert_eq!(depths("setoption UCI_LimitStrength true"), [1].into());
    // Between two levels, of which one looks a ply further than the other.
    assert_eq!(
        depths("setoption Skill 0\nsetoption UCI_LimitStrength true\nsetoption UCI_Elo 1200"),
        [1, 2].into()
    );
    assert!(script("setoption UCI_Elo 100\n").contains("UCI_Elo takes a whole number from 400"));
}

#[test]
fn a_long_search_names_the_move_in_hand() {
    let search =
        |nodes| script(format!("setoption Evaluation handwritten\nsetoption MultiPV 24\ngo nodes {nodes}\n"));
    assert!(!search(100_000).contains("currmove"));
    let output = search(12_000_000);
    let words: Vec<_> = output.lines().find(|line| line.contains("currmove")).unwrap().split(' ').collect();
    assert!(
        matches!(words[..], ["info", "depth", _, "currmove", mv, "currmovenumber", _] if mv.len() == 2),
        "{words:?}"
    );
}
