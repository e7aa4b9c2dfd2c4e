//! Our rules as Sanmill's options.

use crate::rules::{Blocked, BoardShape, FullBoard, PlacingMill, Rules, TakeFromMills};

/// Its defaults are weak, and it makes up a move where it should report an error.
const FULL_STRENGTH: [(&str, &str); 8] = [
    ("SkillLevel", "30"),
    ("DeveloperMode", "false"),
    ("DrawOnHumanExperience", "false"),
    ("Algorithm", "2"),
    ("IDSEnabled", "true"),
    ("MoveTimeMs", "0"),
    ("StrictFailurePolicy", "true"),
    ("StrictRefereeProfile", "mif-stable-moving-v1"),
];

/// Its longest limit on plies without progress.
pub(super) const MAX_IDLE_PLIES: u32 = 200;

/// The options for full strength under `rules`, or else what it lacks.
pub(super) fn rule_options(rules: &Rules) -> Result<Vec<(String, String)>, String> {
    if let Some(difference) = difference(rules) {
        return Err(format!("Sanmill {difference}"));
    }
    let placing_mill = match rules.placing_mill() {
        PlacingMill::Take => 0,
        PlacingMill::Hand => 1,
        PlacingMill::Mark => 4,
        PlacingMill::Count => 5,
        PlacingMill::First => return Err("Sanmill has no reward for the first mill".to_owned()),
    };
    let full_board = match rules.full_board() {
        FullBoard::Loss => 0,
        FullBoard::BothRemove if rules.black_moves_first() => 2,
        FullBoard::BothRemove => 1,
        FullBoard::OneRemoves => 3,
        FullBoard::Draw => 4,
    };
    let of_the_rules = [
        ("PiecesCount", rules.men().to_string()),
        ("HasDiagonalLines", rules.board().has_diagonals().to_string()),
        ("MayMoveInPlacingPhase", rules.moves_while_placing().to_string()),
        ("MayFly", rules.flying().to_string()),
        ("MayRemoveMultiple", rules.capture_per_mill().to_string()),
        ("BoardFullAction", full_board.to_string()),
        ("ThreefoldRepetitionRule", (rules.repetitions() != 0).to_string()),
        ("NMoveRule", no_progress_plies(rules).to_string()),
        ("EndgameNMoveRule", endgame_plies(rules)?.to_string()),
        ("MayRemoveFromMillsAlways", (rules.take_from_mills() == TakeFromMills::Always).to_string()),
        ("RestrictRepeatedMillsFormation", rules.has_bans().to_string()),
        ("MillFormationActionInPlacingPhase", placing_mill.to_string()),
        ("IsDefenderMoveFirst", rules.black_moves_first().to_string()),
        ("OneTimeUseMill", rules.mills_count_once().to_string()),
        ("InterventionCaptureEnabled", rules.intervention().to_string()),
    ];
    let of_strength = FULL_STRENGTH.map(|(name, value)| (name, value.to_owned()));
    Ok(of_strength.into_iter().chain(of_the_rules).map(|(name, value)| (name.to_owned(), value)).collect())
}

/// What keeps it from playing by these rules.
fn difference(rules: &Rules) -> Option<&'static str> {
    let is_large = matches!(rules.board_shape(), BoardShape::Nine | BoardShape::Twelve);
    let defers_mills = matches!(rules.placing_mill(), PlacingMill::Hand | PlacingMill::Count);
    let differences = [
        (!is_large || rules.men() < 9, "has only the boards of nine and twelve, with 9 to 12 men"),
        (![0, 3].contains(&rules.repetitions()), "draws at the third repetition or never"),
        (
            !(10..=MAX_IDLE_PLIES).contains(&no_progress_plies(rules)),
            "draws after 10 to 200 plies without progress",
        ),
        (rules.take_from_mills() == TakeFromMills::Never, "takes a man from a mill when there is no other"),
        (rules.blocked() == Blocked::Freed, "never has a blocked side freed"),
        (rules.mills_count_once() && rules.has_bans(), "bans no return to a spent mill"),
        (
            rules.intervention() && (rules.capture_per_mill() || defers_mills),
            "rewards a mill that comes with an intervention in another way",
        ),
    ];
    differences.into_iter().find_map(|(applies, difference)| applies.then_some(difference))
}

/// It cannot switch this limit off, so it gets its longest, and a game that reaches that is void.
fn no_progress_plies(rules: &Rules) -> u32 {
    Some(rules.no_progress_plies()).filter(|&plies| plies != 0).unwrap_or(MAX_IDLE_PLIES)
}

/// It has no way to switch this limit off but to make it as long as the general one.
fn endgame_plies(rules: &Rules) -> Result<u32, String> {
    match rules.endgame_plies() {
        plies if plies == 0 || plies >= no_progress_plies(rules) => Ok(no_progress_plies(rules)),
        _ if rules.moves_while_placing() => {
            Err("Sanmill's endgame limit overlooks the men in hand".to_owned())
        }
        1..5 => Err("Sanmill's endgame limit is at least 5 plies".to_owned()),
        plies => Ok(plies),
    }
}
