//! How far a run has come, in a form that is stored and picked up again.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::params::Overrides;
use crate::plot::Chart;
use crate::system::checksum::{self, Checksum};
use crate::system::text;

const VERSION: u32 = 2;
const MAX_BYTES: u64 = 16 << 20;
/// The points of the trail over a whole run.
const TRAIL_POINTS: u64 = 200;
/// The lines that a chart can tell apart.
const CHARTED_PARAMS: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is damaged ({0}); delete it to start again")]
    Damaged(String),
    #[error("it is of version {0}, and this program reads up to version {VERSION}")]
    Version(u32),
    #[error("that run began with other values of the tunables")]
    OtherStart,
    #[error(
        "that run has {setting} '{found}', and this one '{wanted}'; use the same settings or another --out"
    )]
    OtherPlan { setting: String, found: String, wanted: String },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct State {
    version: u32,
    plan: BTreeMap<String, String>,
    /// Every build of Merels that has played. Version 1 has none.
    #[serde(default)]
    programs: BTreeSet<Checksum>,
    now: Snapshot,
    /// Some of the earlier snapshots, from the start on.
    trail: Vec<Snapshot>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Snapshot {
    pairs: u64,
    /// One for each tuned parameter.
    values: Vec<f64>,
}

/// The plan as text to compare. Stored states hold these words, so they may never change.
fn describe(plan: &Plan) -> BTreeMap<String, String> {
    let list = |items: Vec<String>| items.join(" ");
    let options = plan.rules.changed_options().map(|(option, value)| format!("{}={value}", option.name()));
    let tuned = plan.params.iter().map(|tuned| format!("{}={}", tuned.param.name(), tuned.step));
    let base = plan.base.iter().map(|(param, value)| format!("{}={value}", param.name()));
    let settings = [
        ("variant", plan.rules.variant().to_string()),
        ("rule options", list(options.collect())),
        ("limit", plan.limit.to_string()),
        ("seed", plan.seed.to_string()),
        ("games", (2 * plan.pairs).to_string()),
        ("batch", plan.batch.to_string()),
        ("rate", plan.rate.to_string()),
        ("tunables", list(tuned.collect())),
        ("weights", format!("{:x}", crc32fast::hash(list(base.collect()).as_bytes()))),
    ];
    settings.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

impl State {
    /// The start of `plan`.
    pub fn new(plan: &Plan) -> Self {
        let now = Snapshot { pairs: 0, values: plan.params.iter().map(|tuned| tuned.start.into()).collect() };
        Self {
            version: VERSION,
            plan: describe(plan),
            programs: BTreeSet::new(),
            trail: vec![now.clone()],
            now,
        }
    }

    /// The state stored at `path`, or the start of `plan` if there is none.
    pub fn open(path: &Path, plan: &Plan) -> Result<Self, StateError> {
        match text::read(path, MAX_BYTES) {
            Ok(json) => Self::parse(&json, plan),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::new(plan)),
            Err(error) => Err(error.into()),
        }
    }

    fn parse(json: &str, plan: &Plan) -> Result<Self, StateError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error: serde_json::Error| StateError::Damaged(error.to_string());
        let Versioned { version } = serde_json::from_str(json).map_err(damaged)?;
        if !(1..=VERSION).contains(&version) {
            return Err(StateError::Version(version));
        }
        let state: Self = serde_json::from_str(json).map_err(damaged)?;
        let wanted = describe(plan);
        // This comes first, since the default steps follow from it.
        if state.plan.get("weights") != wanted.get("weights") {
            return Err(StateError::OtherStart);
        }
        for (setting, wanted) in wanted {
            let found = state.plan.get(&setting).cloned().unwrap_or_default();
            if found != wanted {
                return Err(StateError::OtherPlan { setting, found, wanted });
            }
        }
        if state.snapshots().any(|snapshot| snapshot.values.len() != plan.params.len()) {
            return Err(StateError::Damaged("the values are not one for each tunable".to_owned()));
        }
        Ok(Self { version: VERSION, ..state })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the keys are strings") + "\n"
    }

    /// Whether any of the games were played by another build than this.
    pub fn has_other_program(&self) -> bool {
        self.programs.iter().any(|&program| Some(program) != checksum::of_this_binary())
    }

    /// The pairs of games played.
    pub fn pairs(&self) -> u64 {
        self.now.pairs
    }

    /// The values so far, as an engine takes them.
    pub fn tunables(&self, plan: &Plan) -> Overrides {
        plan.tunables(self.values().iter().copied())
    }

    pub(super) fn values(&self) -> &[f64] {
        &self.now.values
    }

    pub(super) fn record(&mut self, plan: &Plan, pairs: u64, values: &[f64]) {
        self.programs.extend(checksum::of_this_binary());
        // Short decimals come back from JSON exactly, so a resumed run goes the same way.
        self.now =
            Snapshot { pairs, values: values.iter().map(|value| (value * 1e5).round() / 1e5).collect() };
        if self.trail.last().is_none_or(|last| pairs >= last.pairs + plan.pairs.div_ceil(TRAIL_POINTS)) {
            self.trail.push(self.now.clone());
        }
    }

    fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.trail.iter().chain([&self.now])
    }

    /// The paths of the values that have moved furthest.
    pub fn chart(&self, plan: &Plan) -> Chart {
        let moved = |index: usize, snapshot: &Snapshot| {
            (snapshot.values[index] - f64::from(plan.params[index].start)) / plan.params[index].step
        };
        let mut indices: Vec<usize> = (0..plan.params.len()).collect();
        indices.sort_by(|&a, &b| moved(b, &self.now).abs().total_cmp(&moved(a, &self.now).abs()));
        let chart =
            Chart::new("The tunables that moved most", "games", "steps from the start").level(0.0, "");
        indices.into_iter().take(CHARTED_PARAMS).fold(chart, |chart, index| {
            let path = self.snapshots().map(|snapshot| (2.0 * snapshot.pairs as f64, moved(index, snapshot)));
            chart.series(plan.params[index].param.name(), path)
        })
    }
}
