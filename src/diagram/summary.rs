//! The rules of a game in a few short sentences.

use crate::rules::{MillReturn, Rules, TakeFromMills};

/// Each fits on a line of the sheet.
pub(super) fn rules_in_brief(rules: &Rules) -> Vec<String> {
    let mut sentences = vec![format!("White starts. {}", turn(rules))];
    if rules.line_wins() {
        sentences.push("You win with three men in a line, or when your opponent cannot move.".into());
    } else {
        sentences.push(capture(rules));
        if rules.mill_return() == MillReturn::Forbidden {
            let ban = "A man that left a mill and closed another may not go straight back on your next turn to close a mill.";
            sentences.push(ban.into());
        }
        sentences.push(format!(
            "You win when your opponent has two men left, or cannot move.{}",
            full_board(rules)
        ));
    }
    if rules.flying() {
        sentences.push("With only three men you may fly: move a man to any empty point.".into());
    }
    sentences.extend(draws(rules));
    sentences
}

fn turn(rules: &Rules) -> &'static str {
    if rules.moves_while_placing() {
        "On your turn place a man on an empty point, or slide one along a line to the next point."
    } else {
        "Take turns to place your men on empty points; then slide one along a line to the next point."
    }
}

fn capture(rules: &Rules) -> String {
    let when =
        if rules.capture_per_mill() { "For each mill that you close" } else { "When you close a mill" };
    let which = match rules.take_from_mills() {
        TakeFromMills::Last => ": from a mill only if all are in mills",
        TakeFromMills::Never => ", but never one from a mill",
        TakeFromMills::Always => ", even one from a mill",
    };
    format!("Three men in a line are a mill. {when}, take an enemy man{which}.")
}

fn full_board(rules: &Rules) -> &'static str {
    let can_fill = rules.men() * 2 == rules.board().points().len();
    match (can_fill, rules.full_board_loses()) {
        (false, _) => "",
        (true, false) => " A full board is a draw.",
        (true, true) => " On a full board the side to move loses.",
    }
}

fn draws(rules: &Rules) -> impl Iterator<Item = String> {
    let if_set = |count: u32, text: String| (count > 0).then_some(text);
    let (times, idle, endgame) = (rules.repetitions(), rules.no_progress_plies(), rules.endgame_plies());
    let causes = [
        if_set(times, format!("when a position stands {times} times")),
        if_set(idle, format!("after {idle} turns in all with no placement or capture")),
    ];
    let causes: Vec<_> = causes.into_iter().flatten().collect();
    let general = (!causes.is_empty()).then(|| format!("It is a draw {}.", causes.join(", or ")));
    let endgame = if_set(
        endgame,
        format!(
            "Once a side has three men, it is a draw after {endgame} turns in all with no placement or capture."
        ),
    );
    general.into_iter().chain(endgame)
}
