//! A board and its men, drawn in a square of [`SIDE`] units.

use std::fmt::{self, Formatter};

use crate::rules::{Board, Color, Point};

pub(super) const SIDE: f64 = 1000.0;
pub(super) const INK: &str = "#3d2a14";
pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

/// From the outermost points to the edge, in steps of the grid.
const MARGIN: f64 = 0.8;
const LARGEST_MAN: f64 = 80.0;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    board: Board,
    /// The lowest file, which is the lowest rank too.
    first: u8,
    last: u8,
    step: f64,
}

impl Layout {
    pub fn new(board: Board) -> Self {
        let files = board.points().into_iter().map(|point| board.coordinates(point).0);
        let (first, last) = files.fold((u8::MAX, 0), |(first, last), file| (first.min(file), last.max(file)));
        Self { board, first, last, step: SIDE / (f64::from(last - first) + 2.0 * MARGIN) }
    }

    pub fn man_radius(self) -> f64 {
        (0.36 * self.step).min(LARGEST_MAN).round()
    }

    fn offset(self, steps: u8) -> f64 {
        (self.step * (MARGIN + f64::from(steps))).round()
    }

    pub fn at(self, point: Point) -> (f64, f64) {
        let (file, rank) = self.board.coordinates(point);
        (self.offset(file - self.first), self.offset(self.last - rank))
    }

    /// The lines, the points, and the letters and digits along two edges.
    pub fn draw_grid(self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<path stroke="{INK}" stroke-width="7" d=""#)?;
        for (from, to) in self.board.edges() {
            let ((x1, y1), (x2, y2)) = (self.at(from), self.at(to));
            write!(f, "M{x1} {y1}L{x2} {y2}")?;
        }
        writeln!(f, r#""/>"#)?;
        writeln!(f, r#"<g fill="{INK}" font-size="32" {FONT}>"#)?;
        for (x, y) in self.board.points().into_iter().map(|point| self.at(point)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="13"/>"#)?;
        }
        for index in self.first..=self.last {
            let (x, y) = (self.offset(index - self.first), self.offset(self.last - index) + 11.0);
            let (file, rank) = (char::from(b'a' + index), index + 1);
            writeln!(f, r#"<text x="{x}" y="984">{file}</text><text x="26" y="{y}">{rank}</text>"#)?;
        }
        writeln!(f, "</g>")
    }
}

pub(super) fn draw_man(f: &mut Formatter<'_>, color: Color, (x, y): (f64, f64), radius: f64) -> fmt::Result {
    let (class, fill, groove) = match color {
        Color::White => ("white", "#fff", "#c4bcae"),
        Color::Black => ("black", "#222", "#666"),
    };
    write!(
        f,
        r#"<g class="{class}" transform="translate({x:.1} {y:.1}) scale({radius:.1})" stroke-width=".07">"#
    )?;
    writeln!(
        f,
        r##"<circle r="1" fill="{fill}" stroke="#111"/><circle r=".62" fill="none" stroke="{groove}"/></g>"##
    )
}
