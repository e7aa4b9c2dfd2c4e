//! The rules of a game in a few short sentences, and what they ask of the mover.

use crate::rules::{Clause, FullBoard, PlacingMill, Position, Rules, TakeFromMills};

/// Whose turn it is in an unfinished game.
pub(super) fn turn(rules: &Rules, position: &Position) -> String {
    let task = match position.removals_owed(position.side()) {
        _ if rules.must_pass(position) => "pass",
        0 if position.must_free() => "make room",
        0 => "move",
        _ if position.removes_own() => "remove an own man",
        _ => "remove a man",
    };
    format!("{} to {task}", position.side())
}

/// Each fits on a line of the sheet.
pub(super) fn rules_in_brief(rules: &Rules) -> Vec<String> {
    rules.brief().flat_map(|clause| sentence(clause).lines().map(str::to_owned).collect::<Vec<_>>()).collect()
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
        Clause::LineWins { by_blocking: true } => {
            "You win with three men in a line, or when your opponent cannot move."
        }
        Clause::LineWins { by_blocking: false } => "You win with three men in a line.",
        Clause::Capture { per_mill, take_from_mills } => return capture(per_mill, take_from_mills),
        Clause::PlacingMill { earns } => placing_mill(earns),
        Clause::MillsCountOnce => {
            "A line takes no man if all three of its points have been in mills of yours before."
        }
        Clause::Intervention => {
            "A man that arrives between two enemies in a line takes both, in place of any mill."
        }
        Clause::BlackMovesFirst => "Once all men are placed, Black goes first.",
        Clause::Freed => "If your opponent cannot move, make room with your next move, which takes nothing.",
        Clause::MillReturn { unless_broken: true } => {
            "A man that left a mill and closed another may not go straight back, unless the new mill is broken."
        }
        Clause::MillReturn { unless_broken: false } => {
            "A man that left a mill and closed another may not go straight back on your next turn to close a mill."
        }
        Clause::Win { by_blocking: true } => "You win when your opponent has two men left, or cannot move.",
        Clause::Win { by_blocking: false } => "You win when your opponent has two men left.",
        Clause::FullBoard { rule } => full_board(rule),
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

fn placing_mill(earns: PlacingMill) -> &'static str {
    match earns {
        PlacingMill::Take => "A mill that you close by placing takes a man like any other.",
        PlacingMill::Mark => {
            "A man taken while placing leaves a mark. Nobody enters that point until all men are placed."
        }
        PlacingMill::Hand => {
            "A mill closed by placing takes a man from your opponent's hand instead, if that has one."
        }
        PlacingMill::Count => {
            "Placed mills count at the end: each takes as many men as the fewer mills (at least 1), the leader one more.\n\
             If nobody has a mill then, each removes an own man."
        }
        PlacingMill::First => {
            "A mill closed by placing takes nothing. Once all men are placed, each side removes an enemy man.\n\
             Whoever closed the first mill, or else Black, is the first to remove and the first to slide."
        }
    }
}

fn full_board(rule: FullBoard) -> &'static str {
    match rule {
        FullBoard::Draw => "A full board is a draw.",
        FullBoard::Loss => "If the last man fills the board, the side that did not place it loses.",
        FullBoard::OneRemoves => {
            "On a full board the side to move removes an enemy man, and the other side slides."
        }
        FullBoard::BothRemove => "On a full board each side in turn removes an enemy man.",
    }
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
