//! A page to print: the board, the men to cut out, and the rules in a few lines.

use std::fmt::{self, Display, Formatter};

use super::layout::{FONT, INK, Layout, SIDE, draw_man};
use crate::rules::{Color, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

/// `Display` writes the SVG, in millimetres.
pub struct Sheet {
    pub rules: Rules,
    pub paper: Paper,
}

// One design serves both papers: it fits the width of A4 and the height of Letter.
const WIDTH: f64 = 210.0;
const BOARD_TOP: f64 = 19.0;
const BOARD_SIDE: f64 = 176.0;
const RULES_TOP: f64 = 201.0;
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

        let (left, scale) = ((WIDTH - BOARD_SIDE) / 2.0, BOARD_SIDE / SIDE);
        writeln!(f, r#"<g transform="translate({left} {BOARD_TOP}) scale({scale})">"#)?;
        Layout::new(self.rules.board()).draw_grid(f)?;
        writeln!(f, "</g>")?;
        for (row, sentence) in (0..).zip(self.rules_in_brief()) {
            let y = RULES_TOP + 4.8 * f64::from(row);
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

    fn rules_in_brief(&self) -> Vec<String> {
        let rules = &self.rules;
        let turn = match rules.moves_while_placing() {
            true => {
                "On your turn place a man on an empty point, or slide one along a line to the next point."
            }
            false => {
                "Take turns to place your men on empty points; then slide one along a line to the next point."
            }
        };
        let mut sentences = vec![format!("White starts. {turn}")];
        if rules.line_wins() {
            sentences.push("You win with three men in a line, or when your opponent cannot move.".into());
        } else {
            let mill = if rules.capture_per_mill() {
                "For each mill that you close"
            } else {
                "When you close a mill"
            };
            sentences.push(format!(
                "Three men in a line are a mill. {mill}, take an enemy man: from a mill only if all are in mills."
            ));
            sentences.push("You win when your opponent has two men left, or cannot move.".into());
        }
        if rules.flying() {
            sentences.push("With only three men you may fly: move a man to any empty point.".into());
        }
        if rules.men() * 2 == rules.board().points().len() && !rules.full_board_loses() {
            sentences[2].push_str(" A full board is a draw.");
        }
        sentences
    }
}
