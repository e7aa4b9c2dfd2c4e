//! `merels puzzles`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;
use serde::Serialize;

use super::input::{for_each_record, is_played_by, reader};
use super::rules::RuleArgs;
use super::{counted, note};
use crate::diagram::PuzzleSheet;
use crate::engine::{Engine, EngineOption, Signals};
use crate::patterns::Phase;
use crate::puzzles::{Filter, Finder, Puzzle, PuzzleData, Theme, shipped};
use crate::record::{Record, data_file};
use crate::rules::Color;
use crate::text::excerpt;

/// Two pages of a sheet.
const DEFAULT_COUNT: usize = 12;

/// Give positions with one right move, all of them proven
///
/// In each, one move alone wins, or one alone does not lose. Tables prove it, or a search to the
/// end of the game. A bad record is reported with its line, and the exit status is 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels puzzles --phase placing --difficulty 800-1400 --format sheet > puzzles.html
  merels puzzles games.pgn --tables tables/ --mistakes-of Ada > exam.txt")]
pub(super) struct Args {
    /// The games to look through, or - for standard input [default: the built-in puzzles, or games of its own]
    file: Option<PathBuf>,

    /// The puzzles wanted [default: all that the file has, or 12]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,

    /// Decides which puzzles come
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "file")]
    seed: u64,

    /// Only puzzles of this phase
    #[arg(long, value_enum, ignore_case = true)]
    phase: Option<Phase>,

    /// Only puzzles with this theme
    #[arg(long, value_enum, ignore_case = true)]
    theme: Option<Theme>,

    /// Only puzzles with a rating in this range, such as 800-1400
    #[arg(long, value_name = "LEAST-MOST", value_parser = range)]
    difficulty: Option<RangeInclusive<u32>>,

    /// Only those in which this player missed the right move
    #[arg(long, value_name = "NAME", requires = "file")]
    mistakes_of: Option<String>,

    /// Tables from `merels solve`, or a pack, with which it finds new puzzles in the whole game
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// Give none, but check each built-in puzzle against the tables
    #[arg(long, requires = "tables", conflicts_with_all = ["file", "count", "seed", "phase", "theme", "difficulty", "format"])]
    check: bool,

    /// The form of the puzzles
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Exam)]
    format: Format,

    /// Take each line of moves for a game of its own
    #[arg(long, requires = "file")]
    game_per_line: bool,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Lines for `merels exam`, `merels analyse` and the board
    Exam,
    /// A page of HTML to print, with the answers apart
    Sheet,
    /// JSON Lines: an object for each
    Json,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let range = text
        .split_once('-')
        .and_then(|(least, most)| Some(least.trim().parse().ok()?..=most.trim().parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("write two ratings, the lesser first, as in 800-1400")
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let (mut engine, signals, rules) = (Engine::new(), Signals::new(), args.rules.rules());
    engine.set(EngineOption::TablesPath(args.tables.clone()))?;
    let built_in = shipped(&engine, rules, args.seed);
    let filter = Filter { phase: args.phase, theme: args.theme, difficulty: args.difficulty.clone() };
    let mut finder = Finder::new(&mut engine, &signals, filter.clone());
    let outcome = match args.check {
        true => check(&built_in, &mut finder),
        false => give(args, built_in, &filter, &mut finder),
    };
    let errors = engine.take_table_errors();
    errors.iter().for_each(|error| note(format_args!("error: {error}")));
    ensure!(errors.is_empty(), "some positions were looked at without their tables");
    outcome
}

fn check(puzzles: &[Puzzle], finder: &mut Finder) -> anyhow::Result<()> {
    ensure!(!puzzles.is_empty(), "these rules have no built-in puzzles");
    for puzzle in puzzles {
        let is_right = finder
            .confirms(puzzle)
            .with_context(|| format!("the tables do not prove {}", puzzle.exam_line()))?;
        ensure!(is_right, "the tables contradict {}", puzzle.exam_line());
    }
    Ok(writeln!(io::stdout(), "the tables confirm all {} puzzles", puzzles.len())?)
}

fn give(args: &Args, built_in: Vec<Puzzle>, filter: &Filter, finder: &mut Finder) -> anyhow::Result<()> {
    let count = args.count.map(usize::from).or(args.file.is_none().then_some(DEFAULT_COUNT));
    let mut output = Output { format: args.format, wanted: count.unwrap_or(usize::MAX), puzzles: Vec::new() };
    let faults = match &args.file {
        Some(file) => search_file(args, file, finder, &mut output)?,
        None if args.tables.is_none() && !built_in.is_empty() => output
            .take(built_in.into_iter().filter(|puzzle| filter.admits(puzzle)).map(|puzzle| (puzzle, None)))
            .map(|()| 0)?,
        None => output
            .take(finder.in_own_games(args.rules.rules(), args.seed).map(|puzzle| (puzzle, None)))
            .map(|()| 0)?,
    };
    let found = output.finish()?;
    if let Some(count) = count.filter(|&count| (1..count).contains(&found)) {
        note(format_args!("found only {found} of {count} puzzles"));
    }
    ensure!(faults == 0, "{} could not be read", counted(faults, "record"));
    if found == 0 {
        let is_filtered = args.phase.is_some() || args.theme.is_some() || args.difficulty.is_some();
        let (kind, advice) = (
            if is_filtered { " of that kind" } else { "" },
            if args.tables.is_none() { "; --tables would prove more" } else { "" },
        );
        bail!("found no puzzle{kind} that it can prove{advice}");
    }
    Ok(())
}

/// Returns the number of records that could not be read.
fn search_file(args: &Args, file: &Path, finder: &mut Finder, output: &mut Output) -> anyhow::Result<usize> {
    let (reader, mut number, mut has_player) = (reader(file, args.rules.rules())?, 0, false);
    let faults =
        for_each_record(if args.game_per_line { reader.game_per_line() } else { reader }, |line, record| {
            let (game, player) = (&record.game, args.mistakes_of.as_deref());
            let is_wanted = |side| player.is_none_or(|name| is_played_by(&record, side, name));
            (number, has_player) = (number + 1, has_player || Color::ALL.into_iter().any(is_wanted));
            let indices =
                (0..game.positions().len()).filter(|&index| is_wanted(game.positions()[index].side()));
            output.take(indices.filter_map(|index| {
                let puzzle = finder.in_game(game, index)?;
                let is_missed = game.moves().get(index).is_some_and(|&played| played != puzzle.solution());
                (is_missed || player.is_none())
                    .then(|| (puzzle, Some(Source::new(&record, number, line, index))))
            }))?;
            Ok(output.puzzles.len() < output.wanted)
        })?;
    if let Some(name) = args.mistakes_of.as_deref().filter(|_| !has_player) {
        bail!("{} has no game of '{}'", file.display(), excerpt(name));
    }
    Ok(faults)
}

/// Where a puzzle comes from. The numbers count from 1.
#[derive(Serialize)]
struct Source {
    game: usize,
    line: usize,
    ply: usize,
    white: Option<String>,
    black: Option<String>,
    played: Option<String>,
}

impl Source {
    fn new(record: &Record, game: usize, line: usize, index: usize) -> Self {
        let [white, black] = Color::ALL.map(|side| record.player(side).map(str::to_owned));
        let played = record.game.moves().get(index).map(|&mv| record.game.move_text(mv));
        Self { game, line, ply: index + 1, white, black, played }
    }
}

/// What a puzzle is, and where it is from, on one line.
fn remark(puzzle: &Puzzle, source: Option<&Source>) -> String {
    let [phase, theme] = [puzzle.phase().to_possible_value(), puzzle.theme.to_possible_value()]
        .map(|value| value.expect("none is hidden"));
    let from = source.map(|Source { game, line, ply, white, black, .. }| {
        let players = white
            .as_deref()
            .zip(black.as_deref())
            .map(|(white, black)| format!(", {} against {}", excerpt(white), excerpt(black)));
        format!(", from ply {ply} of game {game} on line {line}{}", players.unwrap_or_default())
    });
    format!(
        "{}, {}, difficulty {}{}",
        phase.get_name(),
        theme.get_name(),
        puzzle.difficulty,
        from.unwrap_or_default()
    )
}

/// Lines are written as they come, and a sheet at the end.
struct Output {
    format: Format,
    wanted: usize,
    /// With their remarks.
    puzzles: Vec<(Puzzle, String)>,
}

impl Output {
    fn take(&mut self, puzzles: impl Iterator<Item = (Puzzle, Option<Source>)>) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line {
            #[serde(flatten)]
            puzzle: PuzzleData,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<Source>,
        }
        for (puzzle, source) in puzzles.take(self.wanted - self.puzzles.len()) {
            let (remark, mut out) = (remark(&puzzle, source.as_ref()), io::stdout());
            match self.format {
                Format::Exam => {
                    if self.puzzles.last().is_none_or(|(last, _)| last.rules != puzzle.rules) {
                        writeln!(out, "{}", data_file::rules_line(&puzzle.rules))?;
                    }
                    writeln!(out, "# {remark}\n{}", puzzle.exam_line())?;
                }
                Format::Json => {
                    writeln!(out, "{}", serde_json::to_string(&Line { puzzle: puzzle.data(), source })?)?
                }
                Format::Sheet => {}
            }
            self.puzzles.push((puzzle, remark));
        }
        Ok(())
    }

    /// Returns the number of puzzles.
    fn finish(self) -> io::Result<usize> {
        if self.format == Format::Sheet && !self.puzzles.is_empty() {
            io::stdout().write_all(PuzzleSheet(&self.puzzles).to_string().as_bytes())?;
        }
        Ok(self.puzzles.len())
    }
}
