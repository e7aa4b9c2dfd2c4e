//! The requests of the coach: puzzles and the user's rating at them, the explorer, and reports.

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::game::GameData;
use super::json::to_json;
use super::rules::RulesData;
use super::think::LONGEST_JOB;
use crate::coach::{Explorer, Played, PlayerReport, Repertoire, lesson};
use crate::engine::{Engine, Limits, Signals};
use crate::puzzles::{Filter, Finder, Puzzle, PuzzleData, Rating, shipped};
use crate::record::{self, Record};
use crate::review::Reviewer;
use crate::rules::{Color, Game, Rules};
use crate::sort;

const MOST_PUZZLES: usize = 20;
/// Of so many puzzles, the one nearest to a rating is given: of those that are shipped, and of new ones.
const SHIPPED_CANDIDATES: usize = 24;
const NEW_CANDIDATES: usize = 3;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzlesRequest {
    #[serde(default)]
    pub rules: RulesData,
    seed: u64,
    count: usize,
    rating: Option<Rating>,
    /// The starts of the puzzles that the user has had.
    #[serde(default)]
    seen: Vec<String>,
}

#[derive(Serialize)]
struct PuzzleEvent {
    puzzle: PuzzleData,
}

impl PuzzlesRequest {
    pub(super) fn answer(
        &self,
        rules: Rules,
        engine: &mut Engine,
        signals: &Signals,
        reply: &mut dyn FnMut(String),
    ) {
        if engine.must_stop(signals) {
            return;
        }
        let mut own = shipped(engine, rules, self.seed);
        sort::by_key(&mut own, |puzzle| self.seen.contains(&rules.fen(&puzzle.start)));
        if !own.is_empty() {
            return self.pick(
                own.into_iter().take_while(|_| !signals.is_stopped()),
                SHIPPED_CANDIDATES,
                reply,
            );
        }
        self.pick(
            Finder::new(engine, signals, Filter::default()).in_own_games(rules, self.seed),
            NEW_CANDIDATES,
            reply,
        );
    }

    fn pick(
        &self,
        mut puzzles: impl Iterator<Item = Puzzle>,
        candidates: usize,
        reply: &mut dyn FnMut(String),
    ) {
        let next = || match self.rating {
            Some(own) => {
                puzzles.by_ref().take(candidates).min_by_key(|puzzle| puzzle.difficulty.abs_diff(own.rating))
            }
            None => puzzles.next(),
        };
        let chosen = std::iter::from_fn(next).take(self.count.min(MOST_PUZZLES));
        chosen.for_each(|puzzle| reply(to_json(&PuzzleEvent { puzzle: puzzle.data() })));
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RateRequest {
    #[serde(default)]
    rating: Rating,
    difficulty: u32,
    solved: bool,
}

pub(super) fn rate(RateRequest { rating, difficulty, solved }: RateRequest) -> Rating {
    rating.after(difficulty, solved)
}

pub(super) fn first_lesson() -> impl Serialize {
    #[derive(Serialize)]
    struct Lesson<Steps> {
        rules: RulesData,
        steps: Steps,
    }
    Lesson { rules: RulesData::of(&Rules::default()), steps: lesson() }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExploreRequest {
    game: GameData,
    /// The first moves of the user's games, from the empty board.
    #[serde(default)]
    played: Vec<Vec<String>>,
    /// Asks for that side's repertoire, in place of the moves.
    repertoire: Option<Side>,
}

pub(super) struct Exploration {
    played: Played,
    repertoire: Option<Repertoire>,
}

impl ExploreRequest {
    pub(super) fn read(self) -> Result<(Game, Exploration), Refusal> {
        let game = self.game.play()?;
        let mut played = Played::new(*game.rules());
        for moves in &self.played {
            // A game under other rule options counts as far as these allow its moves.
            let mut own = Game::new(*game.rules());
            let _ = moves.iter().try_for_each(|text| own.play_text(text).map(drop));
            played.add(&own);
        }
        let (plies, replies) = (Repertoire::DEFAULT_PLIES, Repertoire::DEFAULT_REPLIES);
        let repertoire = self.repertoire.map(|side| Repertoire { side: side.into(), plies, replies });
        Ok((game, Exploration { played, repertoire }))
    }
}

impl Exploration {
    pub(super) fn answer(
        &self,
        game: &Game,
        engine: &mut Engine,
        signals: &Signals,
        reply: &mut dyn FnMut(String),
    ) {
        #[derive(Serialize)]
        struct Text {
            pgn: String,
        }
        let mut explorer = Explorer { engine, signals, played: &self.played };
        let Some(repertoire) = self.repertoire else {
            return explorer.branches(game).for_each(|branch| reply(to_json(&branch)));
        };
        if let Some(record) =
            repertoire.record(&mut explorer, game).filter(|_| !explorer.engine.must_stop(signals))
        {
            reply(to_json(&Text { pgn: record.to_string() }));
        }
    }
}

/// One more game for a player's report, which the server does not keep.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReportRequest {
    text: String,
    #[serde(default)]
    rules: RulesData,
    side: Side,
    number: usize,
    #[serde(default)]
    report: PlayerReport,
}

pub(super) struct Reporting {
    record: Record,
    side: Color,
    number: usize,
    report: PlayerReport,
}

impl ReportRequest {
    pub(super) fn read(self) -> Result<(Game, Reporting), Refusal> {
        let Self { text, rules, side, number, report } = self;
        let (records, _) =
            record::read(&text, rules.read()?).map_err(|error| Refusal::Record(error.to_string()))?;
        let [record] =
            records.try_into().map_err(|_| Refusal::Unfit("a report takes one game at a time".into()))?;
        Ok((record.game.clone(), Reporting { record, side: side.into(), number, report }))
    }
}

impl Reporting {
    pub(super) fn answer(&self, engine: &mut Engine, signals: &Signals, reply: &mut dyn FnMut(String)) {
        let (game, limits) = (&self.record.game, Limits::default());
        let own: Vec<_> =
            (0..game.moves().len()).filter(|&index| game.positions()[index].side() == self.side).collect();
        let mut reviewer = Reviewer::new(engine, &limits, signals).within(LONGEST_JOB, own.len());
        let reviews = own.into_iter().take_while(|_| !signals.is_stopped());
        let reviews: Vec<_> = reviews.map(|index| (index, reviewer.ply(game, index))).collect();
        if !engine.must_stop(signals) {
            let mut report = self.report.clone();
            report.add(self.number, &self.record, self.side, &reviews);
            reply(to_json(&report));
        }
    }
}
