//! What a page needs to know before its first game.

use serde::Serialize;

use super::json::as_object;
use super::rules::RulesData;
use crate::rules::{Bitboard, Board, Domain, Point, RuleOption, Rules, Variant};
use crate::search::Skill;

/// The opponents that the page offers, weakest first. `tournaments/skill-ladder.toml` plays them.
const LEVELS: [Level; 8] = [
    Level { skill: 0, movetime: 100 },
    Level { skill: 1, movetime: 100 },
    Level { skill: 3, movetime: 100 },
    Level { skill: 6, movetime: 200 },
    Level { skill: 10, movetime: 200 },
    Level { skill: 14, movetime: 300 },
    Level { skill: 18, movetime: 500 },
    Level { skill: Skill::MAX, movetime: 1000 },
];

#[derive(Debug, Serialize)]
pub(super) struct Setup {
    variants: Vec<VariantInfo>,
    options: Vec<OptionInfo>,
    /// Of the first game.
    rules: RulesData,
    skill: SkillRange,
    levels: [Level; LEVELS.len()],
    tables: bool,
}

#[derive(Debug, Serialize)]
struct VariantInfo {
    name: &'static str,
    title: &'static str,
    family: Family,
    men: u32,
    #[serde(flatten)]
    layout: Layout,
}

/// The headings under which a list offers the variants.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Family {
    Classic,
    Small,
    Local,
}

/// What a board is drawn from.
#[derive(Debug, Serialize)]
pub struct Layout {
    /// In the order of a position's text.
    points: Vec<&'static str>,
    edges: Vec<[&'static str; 2]>,
    /// The points on which three men make a mill.
    lines: Vec<Vec<&'static str>>,
}

/// A field of the dialog: a list of `choices`, or a number up to `max`.
#[derive(Debug, Serialize)]
struct OptionInfo {
    key: &'static str,
    label: &'static str,
    help: &'static str,
    default: String,
    choices: Vec<ChoiceInfo>,
    max: Option<u32>,
}

#[derive(Debug, Serialize)]
struct ChoiceInfo {
    name: &'static str,
    label: &'static str,
    /// What the choice gives other options, by their keys.
    #[serde(serialize_with = "as_object")]
    presets: Vec<(&'static str, String)>,
}

#[derive(Debug, Serialize)]
struct SkillRange {
    min: u8,
    max: u8,
}

#[derive(Debug, Serialize)]
struct Level {
    skill: u8,
    /// In milliseconds.
    movetime: u32,
}

impl Setup {
    pub fn new(rules: &Rules, has_tables: bool) -> Self {
        Self {
            variants: Variant::ALL.iter().copied().map(VariantInfo::new).collect(),
            options: RuleOption::ALL.iter().copied().map(OptionInfo::new).collect(),
            rules: RulesData::of(rules),
            skill: SkillRange { min: 0, max: Skill::MAX },
            levels: LEVELS,
            tables: has_tables,
        }
    }
}

impl OptionInfo {
    fn new(option: RuleOption) -> Self {
        let choice = |name, label| {
            let mut rules = Rules::default();
            rules.set(option, name).expect("an option takes its own choices");
            let others = RuleOption::ALL.iter().filter(|&&other| other != option);
            let is_preset =
                |other: &&RuleOption| rules.get(**other) != other.default_value() || rules.is_chosen(**other);
            let presets = others.filter(is_preset).map(|&other| (other.key(), rules.get(other)));
            ChoiceInfo { name, label, presets: presets.collect() }
        };
        let (choices, max) = match option.domain() {
            Domain::Switch => (vec![choice("false", "No"), choice("true", "Yes")], None),
            Domain::Choice(all) => (all.iter().map(|one| choice(one.name, one.label)).collect(), None),
            Domain::Count { max } => (Vec::new(), Some(max)),
        };
        let (key, label, help) = (option.key(), option.label(), option.help());
        Self { key, label, help, default: option.default_value(), choices, max }
    }
}

impl VariantInfo {
    fn new(variant: Variant) -> Self {
        let rules = Rules::new(variant);
        let family = match rules.board().points().len() as usize {
            ..Point::COUNT => Family::Small,
            _ if rules.is_local(&rules.start()) => Family::Local,
            _ => Family::Classic,
        };
        Self {
            name: variant.name(),
            title: variant.title(),
            family,
            men: rules.men(),
            layout: rules.board().into(),
        }
    }
}

impl From<Board> for Layout {
    fn from(board: Board) -> Self {
        let names = |line: Bitboard| line.into_iter().map(|point| board.name(point)).collect();
        Self {
            points: board.rows().flatten().map(|point| board.name(point)).collect(),
            edges: board.edges().map(|(from, to)| [board.name(from), board.name(to)]).collect(),
            lines: board.lines().into_iter().map(names).collect(),
        }
    }
}
