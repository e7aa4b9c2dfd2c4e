//! Exact judging: what tables prove about a game under the rules in force.
//!
//! A draw in the tables is a draw under any draw rules, which only add draws. A win is certain only
//! if neither a limit on plies without progress nor a repetition can cut it short. Any other counts
//! as "a win or a draw", which ends no game and convicts no move.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::rules::{Color, Game, Position, Rules};
use crate::system::tables;
use crate::tables::{Distance, MAX_PROOF_NODES, Material, TableError, TableSet, Tables, Wdl};

/// The `[tables]` of a match file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table: [tables], then `path`")]
pub struct TablesRule {
    pub path: PathBuf,
    #[serde(default = "TablesRule::adjudicates_by_default")]
    pub adjudicate: bool,
    /// The plies that a drawn game lasts at least.
    pub draw_after: Option<usize>,
}

impl TablesRule {
    const DRAW_AFTER: usize = 40;

    fn adjudicates_by_default() -> bool {
        true
    }

    /// The length from which a drawn game is adjudicated, unless no game is.
    pub fn adjudicates_draws_after(&self) -> Option<usize> {
        self.adjudicate.then(|| self.draw_after.unwrap_or(Self::DRAW_AFTER))
    }
}

/// The least and the most that one side can get with best play by both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bounds {
    least: Wdl,
    most: Wdl,
}

impl Bounds {
    const UNKNOWN: Self = Self { least: Wdl::Loss, most: Wdl::Win };

    fn between(one: Wdl, other: Wdl) -> Self {
        Self { least: one.min(other), most: one.max(other) }
    }

    fn exact(self) -> Option<Wdl> {
        (self.least == self.most).then_some(self.least)
    }

    fn for_opponent(self) -> Self {
        Self::between(-self.least, -self.most)
    }
}

pub struct Judge {
    tables: Tables,
    draws_after: Option<usize>,
    /// Whether no win of the plain tables is longer than the limits without progress.
    all_wins_fit: bool,
}

impl Judge {
    pub fn open(rule: &TablesRule, rules: &Rules) -> Result<Self, TableError> {
        let tables = Tables::open(&rule.path, rules)?;
        let fits = |limit| longest_result(&rule.path, rules).is_some_and(|longest| longest <= limit);
        let all_wins_fit = rules.least_idle_limit().is_none_or(fits);
        Ok(Self { tables, draws_after: rule.adjudicates_draws_after(), all_wins_fit })
    }

    /// Whether tables that heed the draw rules would prove wins that these leave in doubt.
    pub fn lacks_draw_rules(&self) -> bool {
        !self.all_wins_fit && !self.tables.heed_draw_rules()
    }

    /// An error if a file has turned out to be damaged. Its positions were taken for unknown.
    pub fn check(&self) -> Result<(), TableError> {
        self.tables.take_errors().into_iter().next().map_or(Ok(()), Err)
    }

    /// For the side to move.
    fn bounds(&self, game: &Game) -> Bounds {
        let position = game.position();
        if let Some(outcome) = game.outcome() {
            let wdl = Wdl::of(outcome, position.side());
            return Bounds::between(wdl, wdl);
        }
        let Some(wdl) = self.tables.oracle(|nodes| nodes > MAX_PROOF_NODES).wdl(position) else {
            return Bounds::UNKNOWN;
        };
        let set = self.tables.set_for(position);
        let is_certain = wdl == Wdl::Draw || self.is_in_time(set, position) && !may_repeat(set, game);
        Bounds::between(wdl, if is_certain { wdl } else { Wdl::Draw })
    }

    /// Whether no defence holds out until the game is drawn for lack of progress.
    fn is_in_time(&self, set: &TableSet, position: &Position) -> bool {
        let is_plain = std::ptr::eq(set, self.tables.plain());
        let Some(limit) = self.tables.rules().least_idle_limit().filter(|_| is_plain) else { return true };
        let idle = position.idle_plies();
        match set.distance(position) {
            Some(Distance::End(plies)) => idle + plies <= limit,
            Some(Distance::Progress(plies)) => idle + plies <= limit && self.all_wins_fit,
            None => idle == 0 && self.all_wins_fit,
        }
    }
}

/// Whether the way to a win may pass a position that draws by repetition. The winner's quickest
/// play only ever gets nearer to its goal, so it repeats nothing but nearer positions of the past.
fn may_repeat(set: &TableSet, game: &Game) -> bool {
    let now = game.position();
    let is_ahead = |earlier: &Position| {
        let wdl = set.wdl(&earlier.with_counters(0, 1));
        let for_mover = wdl.map(|wdl| if earlier.side() == now.side() { wdl } else { -wdl });
        let plies = |position| set.distance(position).map(Distance::plies);
        for_mover.is_none_or(|wdl| Some(wdl) == set.wdl(now) && plies(earlier) < plies(now))
    };
    game.drawing_positions().iter().any(is_ahead)
}

/// The plies of the longest result in a folder's plain tables, if it has all of the moving phase.
fn longest_result(dir: &Path, rules: &Rules) -> Option<u32> {
    let plain = tables::list(dir).ok()?.into_iter().filter(|path| path.parent() == Some(dir));
    let all = plain.filter_map(|path| tables::stats(&path).ok()?);
    let ours: Vec<_> =
        all.filter(|&(variant, _)| variant == rules.variant()).map(|(_, stats)| stats).collect();
    let has = |material: &Material| ours.iter().any(|stats| stats.material == *material);
    let longest = ours.iter().map(|stats| stats.longest_win.max(stats.longest_loss)).max();
    longest.filter(|_| Material::moving_phase(rules).iter().all(has))
}

/// A move that lowered the true value of its side's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's place in the game, from 0.
    pub ply: usize,
    pub before: Wdl,
    pub after: Wdl,
    /// False if the value was in doubt for a while, so that an earlier move may be to blame.
    pub is_located: bool,
}

/// What the tables have shown of one game. Arrays have White first.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub mistakes: Vec<Mistake>,
    /// The moves whose true value was known both before and after.
    pub moves_judged: [u64; 2],
}

/// A judge at work on one game, which sees each of its positions once.
pub(super) struct Hearing<'a> {
    judge: &'a Judge,
    /// White's and Black's, in each position so far.
    course: Vec<[Bounds; 2]>,
    /// The most that each side has been sure of since its last mistake.
    assured: [Wdl; 2],
    pub findings: Findings,
}

impl<'a> Hearing<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, course: Vec::new(), assured: [Wdl::Loss; 2], findings: Findings::default() }
    }

    pub fn observe(&mut self, game: &Game) {
        let (mover, bounds) = (game.position().side(), self.judge.bounds(game));
        let now = Color::ALL.map(|color| if color == mover { bounds } else { bounds.for_opponent() });
        if self.course.last().is_some_and(|before| before[0].exact().and(now[0].exact()).is_some()) {
            self.findings.moves_judged[!mover as usize] += 1;
        }
        for color in Color::ALL {
            let (side, assured) = (color as usize, self.assured[color as usize]);
            // Only a side's own move can lower its value, and its last one was this many plies ago.
            let ago = if color == mover { 2 } else { 1 };
            if now[side].most < assured
                && let Some(before) = self.course.len().checked_sub(ago).map(|index| self.course[index][side])
            {
                let (ply, is_located) = (game.moves().len() - ago, before.least >= assured);
                self.findings.mistakes.push(Mistake {
                    ply,
                    before: assured,
                    after: now[side].most,
                    is_located,
                });
                self.assured[side] = Wdl::Loss;
            }
            self.assured[side] = self.assured[side].max(now[side].least);
        }
        self.course.push(now);
    }

    /// White's true value in the last position, if it is known and may end games.
    pub fn value(&self) -> Option<Wdl> {
        self.judge.draws_after.and(self.course.last()?[0].exact())
    }

    pub fn ends_draw_after(&self, plies: usize) -> bool {
        self.judge.draws_after.is_some_and(|least| plies >= least)
    }
}
