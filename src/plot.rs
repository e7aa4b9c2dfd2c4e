//! Small charts as SVG, fit to stand alone as a file or inside a page.

use std::fmt;

use crate::text::escape_markup;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 68.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = HEIGHT - 48.0;
const LEGEND_ROW: f64 = 20.0;

const SVG_STYLE: &str = r##"xmlns="http://www.w3.org/2000/svg" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#333""##;

/// A line with more points than this is thinned: no screen would show the rest.
const MAX_POINTS: usize = 800;

/// Colours that stay apart for colour-blind readers (Okabe and Ito's, and a grey).
const COLOURS: [&str; 7] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

/// A chart, whose `Display` is its SVG. Points that are not finite are left out.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    series: Vec<Series>,
    levels: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    points: Vec<(f64, f64)>,
    /// As `(x, low, high)`.
    band: Vec<(f64, f64, f64)>,
}

impl Chart {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            title: escape_markup(title),
            x_label: escape_markup(x_label),
            y_label: escape_markup(y_label),
            ..Self::default()
        }
    }

    /// Adds a line through `(x, y)` points. Names show in a legend if there are several lines.
    pub fn series(mut self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = thinned(points.into_iter().filter(|&(x, y)| (x + y).is_finite()));
        let name = escape_markup(name);
        self.series.push(Series { name, points, band: Vec::new() });
        self
    }

    /// Shades `(x, low, high)` around the last line. Only the band's second half is sure to fit the
    /// chart, since the wide start of a confidence band would flatten everything else.
    pub fn band(mut self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        if let Some(series) = self.series.last_mut() {
            series.band = thinned(band.into_iter().filter(|&(x, low, high)| (x + low + high).is_finite()));
        }
        self
    }

    /// Adds a dashed horizontal line with a label, which may be empty.
    pub fn level(mut self, y: f64, label: &str) -> Self {
        if y.is_finite() {
            self.levels.push((y, escape_markup(label)));
        }
        self
    }

    fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let bands = self.series.iter().flat_map(|series| &series.band[series.band.len() / 2..]);
        let ys = points()
            .map(|&(_, y)| y)
            .chain(bands.flat_map(|&(_, low, high)| [low, high]))
            .chain(self.levels.iter().map(|&(y, _)| y));
        (Axis::new(points().map(|&(x, _)| x), 0.0, LEFT, RIGHT), Axis::new(ys, 0.1, BOTTOM, TOP))
    }

    fn legend_columns(&self) -> usize {
        const SWATCH_PIXELS: usize = 40;
        const LETTER_PIXELS: usize = 7;
        let longest = self.series.iter().map(|series| series.name.chars().count()).max().unwrap_or(0);
        ((RIGHT - LEFT) as usize / (SWATCH_PIXELS + LETTER_PIXELS * longest)).max(1)
    }

    fn legend_rows(&self) -> usize {
        match self.series.len() {
            0 | 1 => 0,
            lines => lines.div_ceil(self.legend_columns()),
        }
    }

    fn write_frame(&self, f: &mut fmt::Formatter<'_>, x: &Axis, y: &Axis) -> fmt::Result {
        for (at, label) in y.ticks() {
            writeln!(f, r##"<path d="M{LEFT} {at:.1}H{RIGHT}" stroke="#e6e6e6"/>"##)?;
            write_text(f, (LEFT - 8.0, at + 4.0), "end", &label)?;
        }
        for (at, label) in x.ticks() {
            writeln!(f, r##"<path d="M{at:.1} {BOTTOM}v5" stroke="#888"/>"##)?;
            write_text(f, (at, BOTTOM + 19.0), "middle", &label)?;
        }
        writeln!(f, r##"<path d="M{LEFT} {BOTTOM}H{RIGHT}" stroke="#888"/>"##)?;
        write_text(f, (LEFT.midpoint(RIGHT), HEIGHT - 10.0), "middle", &self.x_label)?;
        writeln!(f, r#"<g transform="rotate(-90)">"#)?;
        write_text(f, (-TOP.midpoint(BOTTOM), 16.0), "middle", &self.y_label)?;
        writeln!(f, r#"</g><g font-size="14" font-weight="600">"#)?;
        write_text(f, (LEFT, 24.0), "start", &self.title)?;
        writeln!(f, "</g>")
    }

    fn write_legend(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.legend_columns();
        for (i, (series, colour)) in self.series.iter().zip(COLOURS.iter().cycle()).enumerate() {
            let x = LEFT + (RIGHT - LEFT) * (i % columns) as f64 / columns as f64;
            let y = HEIGHT + LEGEND_ROW * (i / columns) as f64 + 6.0;
            writeln!(f, r#"<path d="M{x} {y}h16" stroke="{colour}" stroke-width="3"/>"#)?;
            write_text(f, (x + 22.0, y + 4.0), "start", &series.name)?;
        }
        Ok(())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = self.axes();
        let height = HEIGHT + LEGEND_ROW * self.legend_rows() as f64;
        writeln!(f, r#"<svg {SVG_STYLE} viewBox="0 0 {WIDTH} {height}">"#)?;
        writeln!(f, "<title>{}</title>", self.title)?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        self.write_frame(f, &x, &y)?;
        for (level, label) in &self.levels {
            let at = y.pixel(*level);
            writeln!(f, r##"<path d="M{LEFT} {at:.1}H{RIGHT}" stroke="#666" stroke-dasharray="5 4"/>"##)?;
            write_text(f, (LEFT + 6.0, at - 5.0), "start", label)?;
        }
        for (series, colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            series.write(f, colour, &x, &y)?;
        }
        if self.legend_rows() > 0 {
            self.write_legend(f)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Series {
    fn write(&self, f: &mut fmt::Formatter<'_>, colour: &str, x: &Axis, y: &Axis) -> fmt::Result {
        let pixels = |(at, value): (f64, f64)| format!("{:.1},{:.1} ", x.pixel(at), y.pixel(value));
        if !self.band.is_empty() {
            let lower = self.band.iter().map(|&(at, low, _)| (at, low));
            let upper = self.band.iter().rev().map(|&(at, _, high)| (at, high));
            let outline: String = lower.chain(upper).map(pixels).collect();
            writeln!(f, r#"<polygon points="{outline}" fill="{colour}" opacity="0.15"/>"#)?;
        }
        let line: String = self.points.iter().copied().map(pixels).collect();
        writeln!(
            f,
            r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-linejoin="round"/>"#
        )?;
        self.points.last().map_or(Ok(()), |&(at, value)| {
            let (cx, cy) = (x.pixel(at), y.pixel(value));
            writeln!(f, r#"<circle cx="{cx:.1}" cy="{cy:.1}" r="3" fill="{colour}"/>"#)
        })
    }
}

/// Named values with their intervals, one to a row. Its `Display` is SVG that takes any width and
/// keeps the size of its text.
pub struct IntervalChart {
    title: String,
    rows: Vec<(String, f64, (f64, f64))>,
}

impl IntervalChart {
    const ROW: f64 = 36.0;

    pub fn new<'a>(title: &str, rows: impl Iterator<Item = (&'a str, f64, (f64, f64))>) -> Self {
        let rows = rows.map(|(name, value, interval)| (escape_markup(name), value, interval));
        Self { title: escape_markup(title), rows: rows.collect() }
    }
}

impl fmt::Display for IntervalChart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent =
            Axis::new(self.rows.iter().flat_map(|&(_, _, (low, high))| [low, high]), 0.02, 5.0, 95.0);
        let (bottom, colour) = (TOP + Self::ROW * self.rows.len() as f64, COLOURS[0]);
        writeln!(f, r#"<svg {SVG_STYLE} width="100%" height="{}">"#, bottom + LEGEND_ROW)?;
        writeln!(
            f,
            r#"<title>{0}</title><text y="24" font-size="14" font-weight="600">{0}</text>"#,
            self.title
        )?;
        for (at, label) in percent.ticks() {
            writeln!(
                f,
                r##"<line x1="{at:.2}%" x2="{at:.2}%" y1="{TOP}" y2="{bottom}" stroke="#e6e6e6"/>"##
            )?;
            writeln!(f, r#"<text x="{at:.2}%" y="{}" text-anchor="middle">{label}</text>"#, bottom + 16.0)?;
        }
        for (row, (name, value, (low, high))) in self.rows.iter().enumerate() {
            let [x, x1, x2] = [value, low, high].map(|value| percent.pixel(*value));
            let y = TOP + Self::ROW * row as f64 + 25.0;
            // A name runs toward the middle, where it has room.
            let (name_x, anchor) = if x < 50.0 { (x1, "start") } else { (x2, "end") };
            writeln!(f, r#"<text x="{name_x:.2}%" y="{}" text-anchor="{anchor}">{name}</text>"#, y - 9.0)?;
            writeln!(
                f,
                r#"<line class="interval" x1="{x1:.2}%" x2="{x2:.2}%" y1="{y}" y2="{y}" stroke="{colour}" stroke-width="6" opacity="0.35"/>"#
            )?;
            writeln!(f, r#"<circle cx="{x:.2}%" cy="{y}" r="4.5" fill="{colour}"/>"#)?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, (x, y): (f64, f64), anchor: &str, markup: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{markup}</text>"#)
}

/// Evenly spaced items, always with the last.
fn thinned<T: Copy>(items: impl Iterator<Item = T>) -> Vec<T> {
    let all: Vec<T> = items.collect();
    let stride = all.len().div_ceil(MAX_POINTS).max(1);
    all.rchunks(stride).rev().map(|chunk| chunk[chunk.len() - 1]).collect()
}

/// A range of values, and the pixels at its ends.
struct Axis {
    low: f64,
    high: f64,
    start: f64,
    end: f64,
}

impl Axis {
    /// Covers `values`, with a share `padding` of their span to spare at each end.
    fn new(values: impl Iterator<Item = f64>, padding: f64, start: f64, end: f64) -> Self {
        let (low, high) = values
            .map(|value| (value, value))
            .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
            .unwrap_or((0.0, 1.0));
        let spare = if high > low { (high - low) * padding } else { 1.0 };
        Self { low: low - spare, high: high + spare, start, end }
    }

    fn pixel(&self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        self.start + share * (self.end - self.start)
    }

    /// The pixels and labels of a few round values.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        const MOST_STEPS: f64 = 8.0;
        let least = (self.high - self.low) / MOST_STEPS;
        let decade = 10f64.powf(least.log10().floor());
        let step = decade * [1.0, 2.0, 5.0].into_iter().find(|n| n * decade >= least).unwrap_or(10.0);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let steps = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        steps
            .map(move |n| n as f64 * step)
            .map(move |value| (self.pixel(value), format!("{value:.decimals$}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick_labels(low: f64, high: f64) -> Vec<String> {
        let axis = Axis::new([low, high].into_iter(), 0.0, 0.0, 100.0);
        axis.ticks().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_numbers() {
        assert_eq!(tick_labels(2.0, 200.0), ["50", "100", "150", "200"]);
        assert_eq!(tick_labels(-0.021, 0.025), ["-0.02", "-0.01", "0.00", "0.01", "0.02"]);
    }

    #[test]
    fn empty_flat_and_infinite_data_still_draw() {
        for points in [vec![], vec![(1.0, 5.0)], vec![(1.0, f64::NAN), (2.0, f64::INFINITY)]] {
            let svg = Chart::new("", "", "").series("", points).to_string();
            assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }

    #[test]
    fn labels_stay_text() {
        let chart = Chart::new("<b>", "<b>", "<b>").series("<b>", []).series("", []).level(0.0, "<b>");
        assert!(!chart.to_string().contains("<b>"));
    }

    #[test]
    fn thinning_keeps_the_last_point() {
        let kept = thinned(0..100_000);
        assert!(kept.len() <= MAX_POINTS && kept.is_sorted());
        assert_eq!(kept.last(), Some(&99_999));
    }
}
