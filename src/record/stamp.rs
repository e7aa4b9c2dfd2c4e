//! How PGN tells a review's notes from the author's.
//!
//! A review's comment ends in a stamp, `[%review 1 2 9c0e]`: the move's last glyph and its last two
//! variations are the review's too, and all of that has this checksum. What has been edited no longer
//! fits its stamp, and so is the author's from then on.

use super::comment::{STAMP, append};
use super::game_record::{Note, Review, Variation};
use crate::rules::Rules;

/// Stands in place of the counts in the stamp on a record's outlook.
const OUTLOOK: &str = "end";

/// The stamp for a review's comment.
pub(super) fn on_review(rules: &Rules, review: &Review) -> String {
    let Review { glyphs, comment, variations } = review;
    let counts = match (glyphs.len(), variations.iter().filter(|line| !line.is_empty()).count()) {
        (0, 0) => String::new(),
        (glyphs, variations) => format!(" {glyphs} {variations}"),
    };
    let mut text = String::new();
    spell(&mut text, rules, glyphs, comment, variations);
    format!("{STAMP}{counts} {}]", checksum(&text))
}

pub(super) fn on_outlook(outlook: &str) -> String {
    format!("{STAMP} {OUTLOOK} {}]", checksum(outlook))
}

/// The text and the fields of a comment that ends in a stamp.
fn split(comment: &str) -> Option<(&str, Vec<&str>)> {
    let (text, fields) = comment.strip_suffix(']')?.rsplit_once(STAMP)?;
    Some((text.trim_end(), fields.split_whitespace().collect()))
}

pub(super) fn is_stamped(comment: &str) -> bool {
    split(comment).is_some()
}

/// The outlook that a comment is.
pub(super) fn outlook(comment: &str) -> Option<&str> {
    split(comment).filter(|(text, fields)| *fields == [OUTLOOK, &checksum(text)]).map(|(text, _)| text)
}

/// Moves what a stamped comment vouches for from the author's part of a whole note to the review's.
pub(super) fn take_review(rules: &Rules, note: &mut Note, comment: &str) {
    match review_in(rules, note, comment) {
        Some(review) => {
            note.glyphs.truncate(note.glyphs.len() - review.glyphs.len());
            note.variations.truncate(note.variations.len() - review.variations.len());
            note.review = Some(review);
        }
        None => append(&mut note.comment, comment),
    }
}

fn review_in(rules: &Rules, note: &Note, comment: &str) -> Option<Review> {
    let (comment, fields) = split(comment)?;
    let (glyphs, variations, sum) = match fields[..] {
        [sum] => (0, 0, sum),
        [glyphs, variations, sum] => (glyphs.parse().ok()?, variations.parse().ok()?, sum),
        _ => return None,
    };
    let glyphs = &note.glyphs[note.glyphs.len().checked_sub(glyphs)?..];
    let variations = &note.variations[note.variations.len().checked_sub(variations)?..];
    let mut text = String::new();
    spell(&mut text, rules, glyphs, comment, variations);
    (checksum(&text) == sum).then(|| Review {
        glyphs: glyphs.into(),
        comment: comment.into(),
        variations: variations.into(),
    })
}

/// Spells out what a checksum covers. Stored records depend on every byte of this.
fn spell(text: &mut String, rules: &Rules, glyphs: &[u16], comment: &str, variations: &[Variation]) {
    text.extend(glyphs.iter().map(|glyph| format!("${glyph}")));
    text.push_str(comment);
    for (mv, note) in variations.iter().flatten() {
        text.extend([&note.intro, &rules.move_text(*mv)].map(String::as_str));
        spell(text, rules, &note.glyphs, &note.comment, &note.variations);
    }
}

/// Other programs break lines where they like, so blanks do not count.
fn checksum(text: &str) -> String {
    let letters: String = text.split_whitespace().collect();
    format!("{:04x}", crc32fast::hash(letters.as_bytes()) as u16)
}
