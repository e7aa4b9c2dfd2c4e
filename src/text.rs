//! Text that comes from users or goes into markup.

/// The start of a user's text, short and on one line, to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 48;
    let mut chars = text.chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
    let mut start: String = chars.by_ref().take(LENGTH).collect();
    if chars.next().is_some() {
        start.push_str("...");
    }
    start
}

/// Text that stays text in HTML or SVG, inside an element or a quoted attribute.
pub(crate) fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML has no way to write most control characters, nor these two.
            c if c.is_control() && c != '\n' => escaped.push(' '),
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            c => escaped.push(c),
        }
    }
    escaped
}
