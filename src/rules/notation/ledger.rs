//! The fields that end a position under local rules, such as `remove=2/1 turn=pass`. They
//! have no comma, so that a position stays one cell of a table.

use super::PositionError;
use super::position::{parse_number, parse_side};
use crate::rules::local::{Customs, Duty, Ledger};
use crate::rules::{Bitboard, Blocked, Color, PlacingMill, Position, RuleOption, Rules};
use crate::text::excerpt;

const FIRST_MILL: &str = "first-mill";
/// White's and Black's.
const SPENT: [&str; 2] = ["white-spent", "black-spent"];
/// Of enemy men, and of a side's own.
const REMOVE: [&str; 2] = ["remove", "remove-own"];
const TURN: &str = "turn";
const DUTIES: [(Duty, &str); 2] = [(Duty::Pass, "pass"), (Duty::Free, "free")];
const KEYS: [&str; 6] = [FIRST_MILL, SPENT[0], SPENT[1], REMOVE[0], REMOVE[1], TURN];

/// A field's key and value, if it is one of these.
pub(super) fn entry(field: &str) -> Option<(&'static str, &str)> {
    let (key, value) = field.split_once('=')?;
    Some((KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))?, value))
}

impl Rules {
    /// A blank and a field for each entry of the ledger. Its marks are among the rows.
    pub(crate) fn ledger_text(&self, position: &Position) -> String {
        let ledger = position.ledger();
        let names =
            |points: Bitboard| points.into_iter().map(|point| self.board().name(point)).collect::<Vec<_>>();
        let spent = |side: usize| Some(names(ledger.spent[side]).join("/")).filter(|names| !names.is_empty());
        let [white, black] = ledger.owed;
        let fields = [
            (FIRST_MILL, ledger.first_mill.map(|side| side.name()[..1].to_owned())),
            (SPENT[0], spent(0)),
            (SPENT[1], spent(1)),
            (
                REMOVE[usize::from(ledger.removes_own)],
                (ledger.owed != [0; 2]).then(|| format!("{white}/{black}")),
            ),
            (TURN, ledger.duty.map(|duty| DUTIES[duty as usize].1.to_owned())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?))).collect()
    }

    /// `ledger` with the entries among `fields`.
    pub(super) fn parse_ledger(&self, mut ledger: Ledger, fields: &[&str]) -> Result<Ledger, PositionError> {
        let mut seen = Vec::new();
        for (key, value) in fields.iter().filter_map(|field| entry(field)) {
            let unlike =
                |example| PositionError::Syntax(format!("write {key}={example}, not '{}'", excerpt(value)));
            let subject = if REMOVE.contains(&key) { REMOVE[0] } else { key };
            if seen.contains(&subject) {
                return Err(PositionError::Syntax(format!("it gives {subject}= twice")));
            }
            seen.push(subject);
            if let Some(side) = SPENT.iter().position(|&spent| spent == key) {
                let points = value.split('/').map(|name| self.board().point(name)).collect::<Option<_>>();
                ledger.spent[side] = points.ok_or_else(|| unlike("a1/a4/a7"))?;
            } else if key == FIRST_MILL {
                ledger.first_mill = Some(parse_side(value).map_err(|_| unlike("w or b"))?);
            } else if key == TURN {
                let duty = DUTIES.iter().find(|(_, name)| name.eq_ignore_ascii_case(value));
                ledger.duty = Some(duty.ok_or_else(|| unlike("pass or free"))?.0);
            } else {
                let (white, black) = value.split_once('/').ok_or_else(|| unlike("2/1"))?;
                let count = |text| parse_number("a side's removals", text).map(|count| count.min(255) as u8);
                ledger.owed = [count(white)?, count(black)?];
                ledger.removes_own = key == REMOVE[1] && ledger.owed != [0; 2];
            }
        }
        Ok(ledger)
    }

    /// `position` with a ledger that these rules can give it.
    pub(super) fn check_ledger(&self, position: Position, ledger: Ledger) -> Result<Position, PositionError> {
        let unless = |option: RuleOption| format!("and {} is {}", option.name(), self.in_force(option));
        let (has_marks, has_first_mill) = (!ledger.marks.is_empty(), ledger.first_mill.is_some());
        let [ours, theirs] = [position.side(), !position.side()].map(|side| ledger.owed[side as usize]);
        let (is_owed, waits) = (ledger.owed != [0; 2], ledger.duty == Some(Duty::Pass));
        let is_too_many = |side: Color| {
            u32::from(ledger.owed[side as usize]) > position.removable(side, ledger.removes_own)
        };
        let placing_mill = self.placing_mill();
        let fault = if has_marks && placing_mill != PlacingMill::Mark {
            format!("it has marked points, {}", unless(RuleOption::PlacingMill))
        } else if has_first_mill && placing_mill != PlacingMill::First {
            format!("it has a first mill, {}", unless(RuleOption::PlacingMill))
        } else if (has_marks || has_first_mill) && !position.is_placing() {
            "marks and the first mill last only until all men are placed".to_owned()
        } else if ledger.spent != Ledger::NONE.spent && !self.mills_count_once() {
            format!("it has spent points, {}", unless(RuleOption::MillsCountOnce))
        } else if ledger.duty == Some(Duty::Free) && (self.blocked() != Blocked::Freed || is_owed) {
            format!("nobody is to be freed, {}", unless(RuleOption::Blocked))
        } else if is_owed && !self.has_removal_turns()
            || ledger.removes_own && placing_mill != PlacingMill::Count
        {
            "it has removals owed that these rules never ask for".to_owned()
        } else if waits && !self.has_removal_turns() && !self.black_moves_first() {
            "it has a pass, and under these rules no side acts twice running".to_owned()
        } else if is_owed && if waits { theirs } else { ours } == 0 {
            "the side that acts next owes no removal, and the other does".to_owned()
        } else if Color::ALL.into_iter().any(is_too_many) {
            "it has more removals owed than men to remove".to_owned()
        } else {
            return Ok(position.settled(Ledger { customs: Customs::of(self), ..ledger }));
        };
        Err(PositionError::Impossible(fault))
    }
}
