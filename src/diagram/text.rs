//! The picture of a position in plain text.

use super::summary::turn;
use crate::rules::{Color, Game, Point, Position, Rules};

/// The characters from one file to the next, and the lines from one rank to the next.
const CELL: (usize, usize) = (4, 2);

/// A game's last position in lines of text, with the hands, whose turn it is and the FEN.
///
/// ```
/// use merels::rules::{Game, Rules, Variant};
///
/// let text = merels::diagram::text(&Game::new(Rules::new(Variant::Three)));
/// assert!(text.starts_with("3  .---.---.") && text.contains("White to move"));
/// ```
pub fn text(game: &Game) -> String {
    let (rules, position) = (game.rules(), game.position());
    let [white, black] = Color::ALL.map(|color| position.hand(color));
    let state = game.outcome().map_or_else(|| turn(rules, position), |end| end.to_string());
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
            None if position.marks().contains(point) => b'X',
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
