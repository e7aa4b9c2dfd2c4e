//! The tables that come with the engine: all of `three` and `six`, and the endings of up to seven
//! men where men fly, whose long forced lines no network sees through.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::source::Source;
use crate::rules::{MillReturn, Position, Rules, Variant};
use crate::tables::file::decompress;
use crate::tables::set::TableSet;
use crate::tables::stamp::TableRules;
use crate::tables::storage::{InMemory, Storage};

const ENDING_MEN: u32 = 7;
const MAX_BUNDLE_BYTES: usize = 1 << 21;

#[derive(Debug)]
pub(super) struct BuiltIn {
    rules: Rules,
    /// A folder from `solve --draw-rules`, as `assets/rebuild.sh` packs it.
    bundle: Cow<'static, [u8]>,
    /// Each is opened when a question first gets so far. Under rule options that change values the
    /// sets are empty.
    storage: OnceLock<Arc<dyn Storage>>,
    sources: [OnceLock<Source>; 2],
}

impl BuiltIn {
    /// `None` if the variant has none, or `asset` does not give them.
    pub fn new(rules: Rules, asset: &dyn Fn(&str) -> Option<Cow<'static, [u8]>>) -> Option<Self> {
        let name = match solved_as(rules).variant() {
            Variant::Nine => "nine.tables.zst",
            Variant::Twelve => "twelve.tables.zst",
            Variant::Six => "six.tables.zst",
            Variant::Three => "three.tables.zst",
            _ => return None,
        };
        Some(Self { rules, bundle: asset(name)?, storage: OnceLock::new(), sources: Default::default() })
    }

    /// Whether they are meant to hold a position with these men.
    #[inline(always)]
    pub fn covers(&self, position: &Position) -> bool {
        let men = position.mover_total() + position.opponent_total();
        men <= ENDING_MEN && !position.is_placing() && !position.has_ban() || is_solved(&self.rules)
    }

    /// The set with the distances to the end answers most questions, so it comes first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let open = |draw_rules| {
            let storage = self.storage.get_or_init(|| Arc::new(InMemory::new(unpack(&self.bundle))));
            let (rules, default) = (solved_as(self.rules), Rules::default());
            let set = TableRules::plain(rules)
                .with_limits(if draw_rules { default.no_progress_plies() } else { 0 }, 0);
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

#[inline(always)]
fn is_solved(rules: &Rules) -> bool {
    matches!(rules.variant(), Variant::Three | Variant::Six)
}

/// Once the hands are empty, Lasker morris is nine men's morris. It takes five men to go from mill
/// to mill, so no new ban arises in an ending.
fn solved_as(rules: Rules) -> Rules {
    let rules = if rules.variant() == Variant::Lasker { rules.with_variant(Variant::Nine) } else { rules };
    if is_solved(&rules) { rules } else { rules.with_mill_return(MillReturn::Allowed) }
}
