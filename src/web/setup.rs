//! What a page needs to know before its first game.

use serde::Serialize;

use super::game::RuleKeys;
use crate::rules::{Rules, Variant};
use crate::search::Skill;

#[derive(Debug, Serialize)]
pub(crate) struct Setup {
    variants: Vec<VariantInfo>,
    /// Of the first game.
    rules: RuleKeys,
    skill: SkillRange,
    tables: bool,
}

#[derive(Debug, Serialize)]
struct VariantInfo {
    name: &'static str,
    title: &'static str,
    men: u32,
    points: Vec<&'static str>,
    edges: Vec<[&'static str; 2]>,
}

#[derive(Debug, Serialize)]
struct SkillRange {
    min: u8,
    max: u8,
}

impl Setup {
    pub fn new(rules: &Rules, has_tables: bool) -> Self {
        Self {
            variants: Variant::ALL.iter().copied().map(VariantInfo::new).collect(),
            rules: RuleKeys::of(rules),
            skill: SkillRange { min: 0, max: Skill::MAX },
            tables: has_tables,
        }
    }
}

impl VariantInfo {
    fn new(variant: Variant) -> Self {
        let rules = Rules::new(variant);
        let board = rules.board();
        Self {
            name: variant.name(),
            title: variant.title(),
            men: rules.men(),
            points: board.rows().flatten().map(|point| board.name(point)).collect(),
            edges: board.edges().map(|(from, to)| [board.name(from), board.name(to)]).collect(),
        }
    }
}
