//! The engine as a GUI, a manager or a script meets it: the real program, through pipes.

#[path = "../common/mod.rs"]
mod common;
mod dialects;
mod errors;
mod gui;
mod live;
mod order;
mod rules;
mod search;
mod transcripts;

/// The word after `name` in `line`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|word| *word != name).nth(1)
}

/// The move of every `bestmove` line.
fn best_moves(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter(|line| line.starts_with("bestmove "))
        .filter_map(|line| field(line, "bestmove"))
        .collect()
}

/// The last `info` line of every search that gave one.
fn last_infos(output: &str) -> Vec<&str> {
    let lines: Vec<_> = output.lines().collect();
    let ends_a_search = |pair: &&[&str]| pair[0].starts_with("info depth") && pair[1].starts_with("bestmove");
    lines.windows(2).filter(ends_a_search).map(|pair| pair[0]).collect()
}

/// The legal moves after `commands`.
fn legal_moves(commands: &str) -> Vec<String> {
    let output = common::script(format!("{commands}\nmoves\n"));
    let list = output.strip_prefix("moves").unwrap_or_else(|| panic!("{commands}: {output}"));
    list.split_whitespace().map(str::to_owned).collect()
}
