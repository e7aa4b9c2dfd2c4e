//! The tables that come with the engine: all of `three` and `six`, and the endings of up to seven
//! men where men fly, whose long forced lines no network sees through.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::assets;
use crate::host::Platform;
use crate::rules::{Position, RuleOption, Rules, Variant};
use crate::search::Tablebase;
use crate::tables::file::decompress;
use crate::tables::storage::{InMemory, Storage};
use crate::tables::{Distance, Tables, Wdl};

const ENDING_MEN: u32 = 7;
const MAX_FILE_BYTES: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct SmallTables {
    /// Those of the game. The tables may be another variant's, where that has the same endings.
    rules: Rules,
    files: Vec<(&'static str, Cow<'static, [u8]>)>,
    /// Opened when a search first gets so far. Under rule options that change values it is empty.
    tables: OnceLock<Tables>,
}

impl SmallTables {
    /// `None` if the variant has none, or the host has not given them.
    pub fn new(platform: &dyn Platform, rules: &Rules) -> Option<Self> {
        let prefix = solved_as(rules).variant().name();
        let names = assets::NAMES.iter().filter(|name| name.starts_with(prefix));
        let file = |name: &&'static str| Some((name.strip_suffix(".zst")?, *name));
        let files = names.filter_map(file).map(|(table, name)| Some((table, platform.asset(name)?)));
        let files = files.collect::<Option<Vec<_>>>().filter(|files| !files.is_empty())?;
        Some(Self { rules: *rules, files, tables: OnceLock::new() })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The tables, if they are meant to hold a position with these men.
    pub fn reaching(&self, position: &Position) -> Option<&Tables> {
        let is_ending =
            !position.is_placing() && position.mover_total() + position.opponent_total() <= ENDING_MEN;
        (is_ending && !position.has_ban() || is_solved(&self.rules)).then(|| self.tables())
    }

    pub fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| self.open())
    }

    fn open(&self) -> Tables {
        let unpack = |(name, packed): &(&str, Cow<[u8]>)| {
            let mut bytes = Vec::new();
            decompress(packed, MAX_FILE_BYTES, &mut bytes).map(|()| (name.to_string(), bytes))
        };
        let storage: Arc<dyn Storage> = Arc::new(InMemory::new(self.files.iter().filter_map(unpack)));
        Tables::new(&storage, &solved_as(&self.rules))
    }
}

fn is_solved(rules: &Rules) -> bool {
    matches!(rules.variant(), Variant::Three | Variant::Six)
}

/// Once the hands are empty, Lasker morris is nine men's morris. It takes five men to go from mill
/// to mill, so no new ban arises in an ending.
fn solved_as(rules: &Rules) -> Rules {
    let mut rules =
        if rules.variant() == Variant::Lasker { rules.with_variant(Variant::Nine) } else { *rules };
    if !is_solved(&rules) {
        rules.set(RuleOption::MillReturn, "allowed").expect("it is a value of the option");
    }
    rules
}

impl Tablebase for SmallTables {
    fn probe(&self, position: &Position) -> Option<Wdl> {
        self.reaching(position)?.plain().wdl(position)
    }

    fn plies_to_end(&self, position: &Position) -> Option<u32> {
        let plies = self.reaching(position)?.plain().distance(position).map(Distance::plies)?;
        self.rules.least_idle_limit().is_none_or(|limit| plies <= limit).then_some(plies)
    }

    fn counts_hits(&self) -> bool {
        false
    }

    /// Files that do not fit the rules are no fault of the user's.
    fn take_errors(&self) -> Vec<String> {
        Vec::new()
    }
}
