//! `merels diagram`

use std::io::{self, Write};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input::game_of;
use super::rules::RuleArgs;
use crate::diagram::{Diagram, Paper, Sheet};
use crate::rules::Rules;
use crate::text::excerpt;

/// Draw a position, or a board and men to print, as SVG
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  merels diagram '.../.W./.../....B./.../.../... w 8 8' --arrow d2 > position.svg
  merels diagram --moves 'd2 d6 f2 f6' --arrow b2xd6 > mill.svg
  merels diagram --sheet --variant twelve > twelve.svg")]
pub(super) struct Args {
    /// The position, in any format that the engine reads [default: the start]
    position: Vec<String>,

    /// Moves to play first, with blanks between them
    #[arg(long)]
    moves: Option<String>,

    /// A legal move to point out; may be repeated
    #[arg(long, value_name = "MOVE")]
    arrow: Vec<String>,

    /// The text under the board [default: whose turn it is]
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,

    /// The picture's width
    #[arg(long, value_name = "PIXELS", default_value_t = Diagram::DEFAULT_WIDTH, value_parser = clap::value_parser!(u32).range(1..))]
    width: u32,

    /// Draw a page to print, with the empty board and the men to cut out
    #[arg(long, conflicts_with_all = ["position", "moves", "arrow", "caption", "width"])]
    sheet: bool,

    /// The sheet's paper
    #[arg(long, value_parser = paper(), ignore_case = true, default_value = "a4", requires = "sheet")]
    paper: Paper,

    #[command(flatten)]
    rules: RuleArgs,
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    let by_name = |name: String| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    PossibleValuesParser::new(["a4", "letter"]).map(by_name)
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let rules = args.rules.rules();
    let svg = if args.sheet { Sheet::new(rules, args.paper).to_string() } else { diagram(args, rules)? };
    Ok(io::stdout().write_all(svg.as_bytes())?)
}

fn diagram(args: &Args, rules: Rules) -> anyhow::Result<String> {
    let position = *game_of(rules, &args.position, args.moves.as_deref())?.position();
    let mut diagram = Diagram::new(rules, position).width(args.width);
    for text in &args.arrow {
        let mv = rules.parse_move(&position, text).with_context(|| format!("arrow '{}'", excerpt(text)))?;
        diagram = diagram.arrow(mv);
    }
    Ok(args.caption.iter().fold(diagram, Diagram::caption).to_string())
}
