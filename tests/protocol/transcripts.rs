//! Every transcript of the manual, said to a fresh engine.

use crate::live::Live;

const PAGES: [&str; 4] = [
    include_str!("transcripts.md"),
    include_str!("../../docs/rules.md"),
    include_str!("../../protocol.md"),
    include_str!("../../docs/guis.md"),
];

/// A `*` stands for any text.
fn matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == line };
    line.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).any(|at| rest.get(at..).is_some_and(|end| matches(tail, end))))
}

fn run(transcript: &[&str]) {
    let mut engine = Live::start();
    let mut may_skip = false;
    for &expected in transcript {
        if let Some(command) = expected.strip_prefix("> ") {
            engine.send(command);
        } else if expected == "*" {
            may_skip = true;
        } else {
            loop {
                let line = engine.next().unwrap_or_else(|| panic!("the engine ended before: {expected}"));
                if matches(expected, &line) {
                    break;
                }
                assert!(may_skip, "expected: {expected}\n     got: {line}");
            }
            may_skip = false;
        }
    }
    let rest = engine.close_input().rest();
    assert!(may_skip || rest.is_empty(), "{transcript:#?} goes on with:\n{rest}");
}

#[test]
fn the_manual_tells_the_truth() {
    for page in PAGES {
        let blocks: Vec<_> = page.split("```transcript").skip(1).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            run(&block.lines().skip(1).take_while(|line| *line != "```").collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_manual_describes_every_option() {
    let handshake = crate::common::script("gbgp\n");
    for option in handshake.lines().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, _) = option.split_once(" type ").unwrap();
        assert!(PAGES.iter().any(|page| page.contains(&format!("`{name}`"))), "{name}");
    }
}
