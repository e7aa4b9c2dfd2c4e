//! The options that choose the rules, and the list that a handshake gives.

use crate::engine::Engine;
use crate::protocol::dialect::{Dialect, TWELVE_MENS_MORRIS};
use crate::protocol::reply::OptionLine;
use crate::rules::{Domain, FullBoard, RuleOption, Rules, Variant};
use crate::text::excerpt;

#[derive(Debug, thiserror::Error)]
pub enum RuleChangeError {
    #[error(transparent)]
    Rule(#[from] crate::rules::RuleError),
    #[error("{TWELVE_MENS_MORRIS} takes false or true, not '{0}'")]
    NotASwitch(String),
}

/// Every option that a GUI should show. The tunables are not among them.
pub fn declared(dialect: Dialect) -> Vec<OptionLine> {
    let mut lines: Vec<_> = RuleOption::ALL.iter().copied().map(declare).collect();
    if dialect == Dialect::Gbgp {
        lines.push(OptionLine { name: TWELVE_MENS_MORRIS.into(), declaration: "check default false".into() });
    }
    lines.extend(Engine::options().iter().map(OptionLine::from));
    lines
}

fn declare(option: RuleOption) -> OptionLine {
    let default = option.default_value();
    let declaration = match option.domain() {
        Domain::Switch => format!("check default {default}"),
        Domain::Count { max } => format!("spin default {default} min 0 max {max}"),
        Domain::Choice(choices) => {
            let names: Vec<_> = choices.iter().map(|choice| choice.name).collect();
            format!("combo default {default} var {}", names.join(" var "))
        }
    };
    OptionLine { name: option.name().to_owned(), declaration }
}

/// `rules` with one option set; `None` if that option is not about the rules.
pub fn change_rules(mut rules: Rules, name: &str, value: &str) -> Result<Option<Rules>, RuleChangeError> {
    if let Some(option) = RuleOption::find(name) {
        rules.set(option, value)?;
    } else if name.eq_ignore_ascii_case(TWELVE_MENS_MORRIS) {
        let on =
            value.to_ascii_lowercase().parse().map_err(|_| RuleChangeError::NotASwitch(excerpt(value)))?;
        if on != (rules.variant() == Variant::Twelve && rules.full_board_loses()) {
            let (variant, full_board) =
                if on { (Variant::Twelve, FullBoard::Loss) } else { (Variant::Nine, FullBoard::Draw) };
            rules = rules.with_variant(variant).with_full_board(full_board);
        }
    } else {
        return Ok(None);
    }
    Ok(Some(rules))
}
