//! `merels explore`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::input::{for_each_record, game_of, is_played_by, reader};
use super::rules::RuleArgs;
use super::{counted, note};
use crate::coach::{Branch, Explorer, Played, Repertoire};
use crate::engine::{Engine, EngineOption, Signals};
use crate::rules::{Color, Rules};
use crate::text::excerpt;

const UNKNOWN: &str =
    "no value is known here: the opening book ends with the eighth ply, and --tables go further";

/// List the moves of an opening: what each is worth, and how hard it is to answer
///
/// The built-in book serves for the first plies of nine, noflying, twelve and morabaraba, and tables
/// for all. A bad record among the games is reported with its line, and the exit status is 1.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels explore --moves 'd6 f4 b4'
  merels explore --games club.pgn --player Ada --repertoire white > white.pgn")]
pub(super) struct Args {
    /// The position, in any format that the engine reads [default: the start]
    position: Vec<String>,

    /// Moves to play first, with blanks between them
    #[arg(long)]
    moves: Option<String>,

    /// Count how often each move was played in these games; - for standard input
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,

    /// Count only the games of this player
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,

    /// Tables from `merels solve`, or a pack
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,

    /// The form of the list
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text, conflicts_with = "repertoire")]
    format: Format,

    /// Write a repertoire for this side as PGN
    #[arg(long, value_name = "SIDE", value_parser = side(), ignore_case = true)]
    repertoire: Option<Color>,

    /// The length of its lines
    #[arg(long, value_name = "N", default_value_t = Repertoire::DEFAULT_PLIES, value_parser = up_to(12), requires = "repertoire")]
    plies: usize,

    /// The opponent's moves that it answers in each position
    #[arg(long, value_name = "N", default_value_t = Repertoire::DEFAULT_REPLIES, value_parser = up_to(6), requires = "repertoire")]
    replies: usize,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// JSON Lines: an object for each move
    Json,
}

fn side() -> impl TypedValueParser<Value = Color> {
    let by_name = |name: String| if name.eq_ignore_ascii_case("white") { Color::White } else { Color::Black };
    PossibleValuesParser::new(Color::ALL.map(Color::name)).map(by_name)
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    (1..=most).into()
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let game = game_of(args.rules.rules(), &args.position, args.moves.as_deref())?;
    game.outcome().map_or(Ok(()), |outcome| Err(anyhow::anyhow!("the game is over: {outcome}")))?;
    let (mut engine, (played, faults)) = (Engine::new(), args.played(*game.rules())?);
    engine.set(EngineOption::TablesPath(args.tables.clone()))?;
    let mut explorer = Explorer { engine: &mut engine, signals: &Signals::new(), played: &played };
    let text = match args.repertoire {
        Some(side) => Repertoire { side, plies: args.plies, replies: args.replies }
            .record(&mut explorer, &game)
            .map(|record| record.to_string()),
        None => args.list(&explorer.ranked(&game)),
    };
    let errors = engine.take_table_errors();
    errors.iter().for_each(|error| note(format_args!("error: {error}")));
    io::stdout().write_all(text.context(UNKNOWN)?.as_bytes())?;
    ensure!(errors.is_empty(), "some positions were looked at without their tables");
    ensure!(faults == 0, "{} could not be read", counted(faults, "record"));
    Ok(())
}

impl Args {
    /// With the number of records that could not be read.
    fn played(&self, rules: Rules) -> anyhow::Result<(Played, usize)> {
        let (mut played, mut counts) = (Played::new(rules), [0, 0]);
        let Some(file) = &self.games else { return Ok((played, 0)) };
        let faults = for_each_record(reader(file, rules)?, |_, record| {
            let took_part = |name: &str| Color::ALL.into_iter().any(|side| is_played_by(&record, side, name));
            if self.player.as_deref().is_none_or(took_part) {
                counts[usize::from(played.add(&record.game))] += 1;
            }
            Ok(true)
        })?;
        if let Some(name) = &self.player {
            ensure!(counts != [0, 0], "{} has no game of '{}'", file.display(), excerpt(name));
        }
        if counts[0] > 0 {
            note(format_args!(
                "left out {} of other variants than {}",
                counted(counts[0], "game"),
                rules.variant()
            ));
        }
        Ok((played, faults))
    }

    /// `None` if there is nothing to tell of any move.
    fn list(&self, branches: &[Branch]) -> Option<String> {
        let row = |branch: &Branch| match self.format {
            Format::Json => serde_json::to_string(branch).expect("a branch is plain data") + "\n",
            Format::Text => {
                let (value, danger) =
                    (branch.value.map_or("?", |value| value.name()), branch.danger().unwrap_or_default());
                let played =
                    if branch.played > 0 { counted(branch.played as usize, "game") } else { String::new() };
                format!("{:<12}{value:<6}{danger:>22}  {played:>10}", branch.r#move).trim_end().to_owned()
                    + "\n"
            }
        };
        let is_telling = branches.iter().any(|branch| branch.value.is_some() || branch.played > 0);
        is_telling.then(|| branches.iter().map(row).collect())
    }
}
