//! A page to print: the board, the men to cut out, and the rules in a few lines.

use std::fmt::{self, Display, Formatter};

use super::layout::{FONT, INK, Layout, SIDE, draw_man};
use super::summary::rules_in_brief;
use crate::rules::{Color, Rules};

/// The size of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// A page to print: the board, the rules in brief and the men to cut out. `Display` writes the SVG.
///
/// ```
/// use merels::diagram::{Paper, Sheet};
/// use merels::rules::{Rules, Variant};
///
/// let svg = Sheet::new(Rules::new(Variant::Twelve), Paper::A4).to_string();
/// assert!(svg.contains(r#"width="210mm""#) && svg.contains("A full board is a draw."));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    rules: Rules,
    paper: Paper,
}

// In millimetres. One design serves both papers: it fits the width of A4 and the height of Letter.
const WIDTH: f64 = 210.0;
const BOARD_TOP: f64 = 19.0;
const LAST_LINE: f64 = 215.4;
const LINE_PITCH: f64 = 4.8;
/// From the board's edge to the baseline of the first line below it.
const GAP: f64 = 6.0;
const CUT: f64 = 221.0;
const MAN_RADIUS: f64 = 7.2;
const MAN_PITCH: f64 = 15.8;

impl Display for Sheet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = match self.paper {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
        };
        let (title, middle) = (self.rules.variant().title(), WIDTH / 2.0);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm""#)?;
        writeln!(f, r#" viewBox="{:.2} 0 {width} {height}">"#, (WIDTH - width) / 2.0)?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, "<style>@page {{ size: {width}mm {height}mm; margin: 0 }}</style>")?;
        writeln!(f, r##"<rect x="-10" width="230" height="{height}" fill="#fff"/>"##)?;
        writeln!(f, r#"<text x="{middle}" y="19" font-size="8" fill="{INK}" {FONT}>{title}</text>"#)?;

        // The board takes the room that the rules leave.
        let sentences = rules_in_brief(&self.rules);
        let first_line = LAST_LINE - LINE_PITCH * (sentences.len() - 1) as f64;
        let board_side = first_line - GAP - BOARD_TOP;
        let (left, scale) = ((WIDTH - board_side) / 2.0, board_side / SIDE);
        writeln!(f, r#"<g transform="translate({left:.1} {BOARD_TOP}) scale({scale:.4})">"#)?;
        Layout::new(self.rules.board()).draw_grid(f)?;
        writeln!(f, "</g>")?;
        for (row, sentence) in (0..).zip(sentences) {
            let y = first_line + LINE_PITCH * f64::from(row);
            writeln!(
                f,
                r#"<text x="{middle}" y="{y:.1}" font-size="3.4" fill="{INK}" {FONT}>{sentence}</text>"#
            )?;
        }
        writeln!(f, r##"<path d="M8 {CUT}H202" stroke="#888" stroke-width=".3" stroke-dasharray="2 2"/>"##)?;
        self.draw_men(f)?;
        writeln!(f, "</svg>")
    }
}

impl Sheet {
    /// The page for a game under these rules.
    pub fn new(rules: Rules, paper: Paper) -> Self {
        Self { rules, paper }
    }

    fn draw_men(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let men = self.rules.men();
        for (color, y) in Color::ALL.into_iter().zip([CUT + 14.0, CUT + 33.0]) {
            for man in 0..men {
                let x = WIDTH / 2.0 + MAN_PITCH * (f64::from(man) - f64::from(men - 1) / 2.0);
                draw_man(f, color, (x, y), MAN_RADIUS)?;
            }
        }
        Ok(())
    }
}
