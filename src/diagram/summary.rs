//! The rules of a game in a few short sentences.

use crate::rules::{Clause, Rules, TakeFromMills};

/// Each fits on a line of the sheet.
pub(super) fn rules_in_brief(rules: &Rules) -> Vec<String> {
    rules.brief().map(sentence).collect()
}

fn sentence(clause: Clause) -> String {
    const IDLE: &str = "turns in all with no placement or capture";
    let fixed = match clause {
        Clause::Turn { moves_while_placing: true, .. } => {
            "White starts. On your turn place a man on an empty point, or slide one along a line to the next point."
        }
        Clause::Turn { moves_while_placing: false, .. } => {
            "White starts. Take turns to place your men on empty points; then slide one along a line to the next point."
        }
        Clause::LineWins => "You win with three men in a line, or when your opponent cannot move.",
        Clause::Capture { per_mill, take_from_mills } => return capture(per_mill, take_from_mills),
        Clause::MillReturn => {
            "A man that left a mill and closed another may not go straight back on your next turn to close a mill."
        }
        Clause::Win => "You win when your opponent has two men left, or cannot move.",
        Clause::FullBoard { loses: false } => "A full board is a draw.",
        Clause::FullBoard { loses: true } => "On a full board the side to move loses.",
        Clause::Flying => "With only three men you may fly: move a man to any empty point.",
        Clause::NoFlying => "Men never fly: your last three slide like the others.",
        Clause::Repetitions { times } => {
            return format!("It is a draw when a position stands {times} times.");
        }
        Clause::NoProgress { plies } => return format!("It is a draw after {plies} {IDLE}."),
        Clause::Endgame { plies } => {
            return format!("Once a side has three men, it is a draw after {plies} {IDLE}.");
        }
    };
    fixed.into()
}

fn capture(per_mill: bool, take_from_mills: TakeFromMills) -> String {
    let when = if per_mill { "For each mill that you close" } else { "When you close a mill" };
    let which = match take_from_mills {
        TakeFromMills::Last => ": from a mill only if all are in mills",
        TakeFromMills::Never => ", but never one from a mill",
        TakeFromMills::Always => ", even one from a mill",
    };
    format!("Three men in a line are a mill. {when}, take an enemy man{which}.")
}
