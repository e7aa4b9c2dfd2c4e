use crate::WIN_IN_ONE;
use crate::common::run;

fn draw(args: &[&str]) -> String {
    let svg = run(["diagram"].iter().chain(args)).success();
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"), "{svg}");
    svg
}

/// How many white men, black men, arrows and crosses there are.
fn count(svg: &str) -> [usize; 4] {
    ["white", "black", "arrow", "capture"].map(|class| svg.matches(&format!("class=\"{class}\"")).count())
}

#[test]
fn men_and_arrows_stand_on_their_points() {
    let svg = draw(&[WIN_IN_ONE, "--arrow", "f6-g7xa1"]);
    assert_eq!(count(&svg), [3, 3, 1, 1]);
    let (a7, a1, f6_to_g7) =
        ("translate(105.0 105.0)", "translate(105 895)", "translate(763 237) rotate(-45.0)");
    assert!(svg.contains(&format!("class=\"white\" transform=\"{a7}")), "{svg}");
    assert!(svg.contains(&format!("class=\"capture\" transform=\"{a1}")) && svg.contains(f6_to_g7), "{svg}");
}

#[test]
fn hands_are_drawn_after_the_moves() {
    let svg = draw(&["--variant", "six", "--moves", "b2 b6 d2 d6 f2 xb6"]);
    assert_eq!(count(&svg), [6, 5, 0, 0]);
    assert!(svg.contains("Black to move"));
}

#[test]
fn a_caption_stays_text() {
    assert!(draw(&["--caption", "</text><script>&"]).contains(">&lt;/text&gt;&lt;script&gt;&amp;</text>"));
    assert!(draw(&["--caption", "a\u{ffff}\u{1}b"]).contains(">a\u{fffd} b</text>"));
}

#[test]
fn every_variant_has_a_sheet_with_its_men_and_lines() {
    let variants = [
        ("nine", 9, 32),
        ("noflying", 9, 32),
        ("three", 3, 16),
        ("six", 6, 20),
        ("twelve", 12, 40),
        ("lasker", 10, 32),
    ];
    for (variant, men, edges) in variants {
        let svg = draw(&["--sheet", "--variant", variant]);
        let grid = svg.lines().find(|line| line.starts_with("<path stroke")).unwrap();
        assert_eq!((count(&svg), grid.matches('L').count()), ([men, men, 0, 0], edges), "{variant}");
        assert!(svg.contains("width=\"210mm\" height=\"297mm\""));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    assert!(run(["diagram", WIN_IN_ONE, "--variant", "six"]).failure(1).contains("wrong board"));
    assert!(run(["diagram", WIN_IN_ONE, "--arrow", "f6-g7"]).failure(1).contains("capture is missing"));
    assert!(run(["diagram", WIN_IN_ONE, "--sheet"]).failure(2).contains("--sheet"));
}

#[test]
fn the_sheet_follows_the_rule_options() {
    let plain = draw(&["--sheet"]);
    for (flag, sentence) in [
        ("--rule-set=gar", "may not go straight back"),
        ("--rule-set=gar", "three men, it is a draw after 20 turns"),
        ("--rule-set=wmd", "after 40 turns"),
        ("--take-from-mills=never", "never one from a mill"),
        ("--take-from-mills=always", "even one from a mill"),
    ] {
        assert!(draw(&["--sheet", flag]).contains(sentence) && !plain.contains(sentence), "{flag}");
    }
}
