//! The replies that are meant for people. None ends in a line break.

use crate::engine::{Breakdown, Setting};
use crate::rules::{Color, Game, Point, Position, Rules};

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

/// The characters from one file to the next, and the lines from one rank to the next.
const CELL: (usize, usize) = (4, 2);

pub fn moves(rules: &Rules, position: &Position) -> String {
    let texts = rules.moves(position).into_iter().map(|mv| rules.move_text(mv));
    std::iter::once("moves".to_owned()).chain(texts).collect::<Vec<_>>().join(" ")
}

pub fn board(game: &Game) -> String {
    let (rules, position) = (game.rules(), game.position());
    let [white, black] = Color::ALL.map(|color| position.hand(color));
    let state = game.outcome().map_or_else(|| format!("{} to move", position.side()), |end| end.to_string());
    let mut lines = drawing(rules, position);
    lines.push(format!("{}. {state}. In hand: White {white}, Black {black}.", rules.variant().title()));
    lines.push(format!("Position: {}", rules.fen(position)));
    lines.join("\n")
}

/// The lines and the men, with the ranks on the left and the files below.
fn drawing(rules: &Rules, position: &Position) -> Vec<String> {
    let board = rules.board();
    let points = || board.points().into_iter();
    let ranks = || points().map(|point| usize::from(board.coordinates(point).1));
    // Every board is square, and as far from the first file as from the first rank.
    let (low, high) = (ranks().min().unwrap_or(0), ranks().max().unwrap_or(0));
    let place = |point: Point| {
        let (file, rank) = board.coordinates(point);
        ((usize::from(file) - low + 1) * CELL.0 - 1, (high - usize::from(rank)) * CELL.1)
    };
    let size = high - low + 1;
    let mut canvas = vec![vec![b' '; size * CELL.0]; size * CELL.1];
    for point in points() {
        for neighbour in board.neighbours(point.bit()) {
            connect(&mut canvas, place(point), place(neighbour));
        }
    }
    for point in points() {
        let ((x, y), name) = (place(point), board.name(point).as_bytes());
        canvas[size * CELL.1 - 1][x] = name[0];
        canvas[y][0] = name[1];
        canvas[y][x] = match position.owner(point) {
            Some(Color::White) => b'W',
            Some(Color::Black) => b'B',
            None => b'.',
        };
    }
    canvas.iter().map(|row| String::from_utf8_lossy(row).trim_end().to_owned()).collect()
}

/// Draws a line that runs to the right or downwards; each is offered from both of its ends.
fn connect(canvas: &mut [Vec<u8>], (x0, y0): (usize, usize), (x1, y1): (usize, usize)) {
    if y0 == y1 && x0 < x1 {
        canvas[y0][x0..x1].fill(b'-');
    } else if y0 < y1 && x0 == x1 {
        canvas[y0..y1].iter_mut().for_each(|row| row[x0] = b'|');
    } else if y0 < y1 {
        canvas[y0.midpoint(y1)][x0.midpoint(x1)] = if x0 < x1 { b'\\' } else { b'/' };
    }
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
