//! The replies that are meant for people. None ends in a line break.

use crate::engine::{Breakdown, Setting};
use crate::rules::{Color, Position, Rules};

pub const HELP: &str = "\
uci | ugi | gbgp            choose a dialect, and list the options
setoption N V               set an option or a tunable, as in: setoption variant six
ucinewgame                  forget the last game, and go to the start position
position startpos [moves M...]
position fen P [moves M...] set the position, as in: position startpos moves d6 f4
go [LIMIT N]...             search; a LIMIT is depth, nodes, movetime, mate,
                            wtime, btime, winc, binc or movestogo
   [searchmoves M...] [ponder] [infinite]
go perft N                  count the move sequences of N plies
stop | ponderhit            end the search | start the clock of a ponder search
isready                     answer readyok
query p1turn | gameover | result
d | fen | moves             show the board | the position | the legal moves
eval | params               show the evaluation term by term | the tunables
quit
Run 'merels --help' for the subcommands.";

pub fn moves(rules: &Rules, position: &Position) -> String {
    let texts = rules.moves(position).into_iter().map(|mv| rules.move_text(mv));
    std::iter::once("moves".to_owned()).chain(texts).collect::<Vec<_>>().join(" ")
}

pub fn evaluation(breakdown: &Breakdown, mover: Color) -> String {
    let width = breakdown.terms.iter().map(|term| term.name.len()).fold("total".len(), usize::max);
    let mut lines = vec![format!("{:width$}  count  weight   value", "term")];
    lines.extend(
        breakdown.terms.iter().map(|term| {
            format!("{:width$}  {:5}  {:6}  {:6}", term.name, term.count, term.weight, term.value)
        }),
    );
    lines.push(format!("{:width$}  {:21}  for {mover}, the side to move", "total", breakdown.total));
    let network = |value| format!("{:width$}  {value:21}  which the search uses instead", "network");
    lines.extend(breakdown.network.map(network));
    lines.join("\n")
}

pub fn tunables(settings: &[Setting]) -> String {
    let width = settings.iter().map(|setting| setting.name.len()).max().unwrap_or(0);
    let mut lines = vec![format!("{:width$}   value  default     min     max  meaning", "name")];
    lines.extend(settings.iter().map(|Setting { name, value, default, min, max, doc, .. }| {
        format!("{name:width$}  {value:6}  {default:7}  {min:6}  {max:6}  {}", doc.trim())
    }));
    lines.join("\n")
}
