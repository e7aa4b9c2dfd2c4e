//! The tables that come with the engine: all of the games on small boards, and the endings of up to seven
//! men where men fly, whose long forced lines no network sees through.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::source::Source;
use crate::rules::{MillReturn, Point, Position, RuleOption, Rules, Variant};
use crate::tables::file::decompress;
use crate::tables::set::TableSet;
use crate::tables::stamp::TableRules;
use crate::tables::storage::{InMemory, Storage};

const ENDING_MEN: u32 = 7;
const MAX_BUNDLE_BYTES: usize = 1 << 21;

/// The variants that have a bundle among the assets.
const BUNDLED: [Variant; 8] = [
    Variant::Nine,
    Variant::Twelve,
    Variant::Nerenchi,
    Variant::Six,
    Variant::Five,
    Variant::Three,
    Variant::Achi,
    Variant::NineHoles,
];

#[derive(Debug)]
pub(super) struct BuiltIn {
    rules: Rules,
    /// The same under the name of the bundle's variant.
    solved_as: Rules,
    /// A folder from `solve --draw-rules`, as `assets/rebuild.sh` packs it.
    bundle: Cow<'static, [u8]>,
    /// Each is opened when a question first gets so far.
    storage: OnceLock<Arc<dyn Storage>>,
    sources: [OnceLock<Source>; 2],
}

impl BuiltIn {
    /// `None` if the variant has none, or `asset` does not give them.
    pub fn new(rules: Rules, asset: &dyn Fn(&str) -> Option<Cow<'static, [u8]>>) -> Option<Self> {
        let solved_as = solved_as(rules)?;
        let bundle = asset(&format!("{}.tables.zst", solved_as.variant()))?;
        Some(Self { rules, solved_as, bundle, storage: OnceLock::new(), sources: Default::default() })
    }

    /// Whether they are meant to hold a position with these men.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        let men = position.mover_total() + position.opponent_total();
        men <= ENDING_MEN && !position.is_placing() && !position.has_ban() && !position.has_customs()
            || is_small(&self.rules)
    }

    /// The set with the distances to the end answers most questions, so it comes first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let open = |draw_rules| {
            let storage = self.storage.get_or_init(|| Arc::new(InMemory::new(unpack(&self.bundle))));
            let limit = if draw_rules { Rules::default().no_progress_plies() } else { 0 };
            let set = TableRules::plain(self.solved_as).with_limits(limit, 0);
            Source::new(TableSet::open(storage, set.expect("the default is a limit")), self.rules)
        };
        self.sources
            .iter()
            .zip([false, true])
            .map(move |(source, draw_rules)| source.get_or_init(|| open(draw_rules)))
    }
}

/// A bundle has each file's size and name on a line, and then its bytes.
fn unpack(bundle: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut bytes = Vec::new();
    let mut rest = decompress(bundle, MAX_BUNDLE_BYTES, &mut bytes).map_or(&[][..], |()| &bytes);
    let next_file = || {
        let line = rest.split_off(..=rest.iter().position(|&byte| byte == b'\n')?)?;
        let (size, name) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
        Some((name.to_owned(), rest.split_off(..size.parse().ok()?)?.to_vec()))
    };
    std::iter::from_fn(next_file).collect()
}

/// Whether a bundle has the whole game.
#[inline(always)]
fn is_small(rules: &Rules) -> bool {
    rules.board().points().len() < Point::COUNT as u32
}

/// The rules under the name of a bundled variant that is the same game once the hands are empty.
fn solved_as(mut rules: Rules) -> Option<Rules> {
    if !is_small(&rules) {
        // It takes five men to go from mill to mill, so no new ban arises in an ending.
        rules = rules.with_mill_return(MillReturn::Allowed);
    }
    let stamp = |rules| TableRules::plain(rules).stamp(ENDING_MEN, false);
    let renamed = BUNDLED.into_iter().map(|variant| {
        let mut renamed = rules.renamed(variant);
        if !is_small(&rules) {
            renamed.set(RuleOption::Men, &RuleOption::Men.default_value()).expect("it takes its default");
        }
        renamed
    });
    let fitting = renamed.filter(|&renamed| stamp(renamed) == stamp(Rules::new(renamed.variant())));
    fitting.min_by_key(|renamed| renamed.departs(RuleOption::Men))
}
