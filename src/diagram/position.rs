//! The picture of a position.

use std::fmt::{self, Display, Formatter};

use super::layout::{FONT, INK, Layout, SIDE, draw_man};
use super::summary::turn;
use crate::rules::{Color, Move, Position, Rules};
use crate::text::escape_markup;

/// The height of each row of text or men below the board.
const ROW: f64 = 70.0;
const ARROW: &str = "#15781b";

/// The picture of a position, with the men in hand and whose turn it is. `Display` writes the SVG.
///
/// ```
/// use merels::diagram::Diagram;
/// use merels::rules::Rules;
///
/// let (rules, start) = (Rules::default(), Rules::default().start());
/// let svg = Diagram::new(rules, start).arrow(rules.parse_move(&start, "d6")?).caption("R & D").width(300).to_string();
/// assert!(svg.starts_with("<svg") && svg.contains(r#"width="300""#) && svg.contains("R &amp; D"));
/// # Ok::<(), merels::rules::MoveError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    rules: Rules,
    position: Position,
    arrows: Vec<Move>,
    caption: Option<String>,
    width: u32,
}

impl Diagram {
    pub(crate) const DEFAULT_WIDTH: u32 = 480;

    /// The picture of a position of these rules.
    pub fn new(rules: Rules, position: Position) -> Self {
        Self { rules, position, arrows: Vec::new(), caption: None, width: Self::DEFAULT_WIDTH }
    }

    /// Points out a legal move: an arrow, or a ring for a placement, and a cross on each man taken.
    pub fn arrow(mut self, mv: Move) -> Self {
        self.arrows.push(mv);
        self
    }

    /// Sets the text under the board, in place of whose turn it is.
    pub fn caption(self, text: impl Into<String>) -> Self {
        Self { caption: Some(text.into()), ..self }
    }

    /// Sets the width in pixels, which is otherwise 480.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: pixels, ..self }
    }
}

impl Display for Diagram {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { rules, position, width, .. } = self;
        let layout = Layout::new(rules.board());
        let has_hands = Color::ALL.into_iter().any(|color| position.hand(color) > 0);
        let bottom = SIDE + ROW * if has_hands { 2.0 } else { 1.0 };
        let height = (f64::from(*width) * bottom / SIDE).round();

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}""#)?;
        writeln!(f, r#" viewBox="0 0 {SIDE} {bottom}">"#)?;
        writeln!(f, "<title>{}: {}</title>", rules.variant().title(), rules.fen(position))?;
        writeln!(f, r##"<rect width="{SIDE}" height="{bottom}" rx="14" fill="#f6ead3"/>"##)?;
        writeln!(f, r##"<rect width="{SIDE}" height="{SIDE}" rx="14" fill="#e6c48f"/>"##)?;
        layout.draw_grid(f)?;
        draw_ledger(f, layout, position)?;
        for color in Color::ALL {
            for point in position.men(color) {
                draw_man(f, color, layout.at(point), layout.man_radius())?;
            }
            draw_hand(f, color, position.hand(color))?;
        }
        for &mv in &self.arrows {
            draw_move(f, layout, mv)?;
        }
        self.draw_caption(f, bottom - 24.0)?;
        writeln!(f, "</svg>")
    }
}

impl Diagram {
    fn draw_caption(&self, f: &mut Formatter<'_>, y: f64) -> fmt::Result {
        let caption = match (self.caption.as_deref(), self.rules.outcome(&self.position)) {
            (Some(caption), _) => caption.to_owned(),
            (None, Some(outcome)) => outcome.to_string(),
            (None, None) => turn(&self.rules, &self.position),
        };
        // A letter is about half as wide as it is high.
        let size = (1.8 * SIDE / caption.chars().count() as f64).min(38.0);
        let (x, caption) = (SIDE / 2.0, escape_markup(&caption));
        writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size:.0}" fill="{INK}" {FONT}>{caption}</text>"#)
    }
}

/// A cross on each marked point, and beside each spent one a dot in its side's colour.
fn draw_ledger(f: &mut Formatter<'_>, layout: Layout, position: &Position) -> fmt::Result {
    let radius = layout.man_radius();
    for at in position.marks().into_iter().map(|point| layout.at(point)) {
        draw_cross(f, "mark", INK, at, radius)?;
    }
    for (color, side, fill) in [(Color::White, -1.0, "#fff"), (Color::Black, 1.0, "#222")] {
        for (x, y) in position.spent(color).into_iter().map(|point| layout.at(point)) {
            let (x, y) = (x + 0.95 * side * radius, y + 0.95 * radius);
            writeln!(
                f,
                r#"<circle class="spent" cx="{x:.0}" cy="{y:.0}" r="9" fill="{fill}" stroke="{INK}"/>"#
            )?;
        }
    }
    Ok(())
}

fn draw_cross(f: &mut Formatter<'_>, class: &str, ink: &str, (x, y): (f64, f64), radius: f64) -> fmt::Result {
    write!(
        f,
        r#"<path class="{class}" transform="translate({x} {y}) scale({radius})" d="M-.5-.5.5.5M.5-.5-.5.5""#
    )?;
    writeln!(f, r#" stroke="{ink}" stroke-width=".24" stroke-linecap="round"/>"#)
}

/// White's from the left edge, Black's from the right.
fn draw_hand(f: &mut Formatter<'_>, color: Color, men: u32) -> fmt::Result {
    for from_edge in (0..men).map(|man| 44.0 + 37.0 * f64::from(man)) {
        let x = if color == Color::White { from_edge } else { SIDE - from_edge };
        draw_man(f, color, (x, SIDE + 0.6 * ROW), 24.0)?;
    }
    Ok(())
}

/// An arrow for a man moved or a ring for one placed, and a cross on each man taken.
fn draw_move(f: &mut Formatter<'_>, layout: Layout, mv: Move) -> fmt::Result {
    let radius = layout.man_radius();
    let (x, y) = layout.at(mv.to());
    if let Some((tail_x, tail_y)) = mv.from().map(|from| layout.at(from)) {
        let (length, degrees) = ((x - tail_x).hypot(y - tail_y), (y - tail_y).atan2(x - tail_x).to_degrees());
        let neck = length - 54.0;
        write!(f, r#"<path class="arrow" d="M0 12V-12H{neck:.0}V-32L{length:.0} 0 {neck:.0} 32V12z""#)?;
        write!(f, r#" transform="translate({tail_x} {tail_y}) rotate({degrees:.1})""#)?;
        writeln!(f, r##" fill="{ARROW}" stroke="#fff" stroke-width="2" opacity=".9"/>"##)?;
    } else if mv.is_step() {
        write!(f, r#"<circle class="arrow" cx="{x}" cy="{y}" r="{:.0}""#, 0.85 * radius)?;
        writeln!(f, r#" fill="none" stroke="{ARROW}" stroke-width="14"/>"#)?;
    }
    mv.captures().try_for_each(|victim| draw_cross(f, "capture", "#e32d2d", layout.at(victim), radius))
}
