//! The fields that end a position in which a return to a mill is banned: `ban=d6-d7`.

use super::PositionError;
use crate::rules::ban::{Ban, BanRule};
use crate::rules::{Position, Rules};
use crate::text::excerpt;

const PREFIX: &str = "ban=";

pub(super) fn is_ban(field: &str) -> bool {
    field.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
}

impl Rules {
    /// A blank and a field for each ban, the mover's first.
    pub(super) fn bans_text(&self, position: &Position) -> String {
        let steps = position.bans().into_iter().filter_map(Ban::step);
        steps.map(|step| format!(" {PREFIX}{}", self.move_text(step))).collect()
    }

    /// `position` with the bans among `fields`.
    pub(super) fn parse_bans(&self, position: Position, fields: &[&str]) -> Result<Position, PositionError> {
        let mut bans = [Ban::NONE; 2];
        for field in fields.iter().filter(|field| is_ban(field)) {
            let (side, ban) = self.parse_ban(&position, field)?;
            if std::mem::replace(&mut bans[side], ban) != Ban::NONE {
                return Err(PositionError::Impossible("a side has two bans".into()));
            }
        }
        Ok(position.with_bans(bans))
    }

    /// A ban and whose it is: 0 for the mover, 1 for the opponent.
    fn parse_ban(&self, position: &Position, field: &str) -> Result<(usize, Ban), PositionError> {
        let step = self.parse_step(&field[PREFIX.len()..]).ok();
        let Some((from, to)) = step.and_then(|step| Some((step.from()?, step.to()))) else {
            return Err(PositionError::Syntax(format!("a ban is like ban=d6-d7, not '{}'", excerpt(field))));
        };
        let impossible = |cause| Err(PositionError::Impossible(format!("it has {field}, {cause}")));
        if !self.has_bans() {
            return impossible("and MillReturn is allowed");
        }
        let owner = position.owner(from).unwrap_or(position.side());
        let ban = Ban::new(from, to, BanRule::of(self));
        let may_slide = position.hand(owner) == 0 || self.moves_while_placing();
        let is_slide = may_slide && !self.line_wins() && self.board().neighbours(from.bit()).contains(to);
        if !is_slide || !ban.binds(position.men(owner), position.men(!owner)) {
            return impossible("which is no slide that closes a mill");
        }
        Ok((usize::from(owner != position.side()), ban))
    }
}
