//! A tree of openings for one side: a sound move in each position, against the likeliest replies.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::explorer::{Branch, Explorer};
use crate::record::{Note, Record, Variation};
use crate::rules::{Color, Game};
use crate::sort;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Repertoire {
    pub side: Color,
    /// From the position that it begins in.
    pub plies: usize,
    /// The opponent's moves that it answers in each position.
    pub replies: usize,
}

impl Repertoire {
    pub const DEFAULT_PLIES: usize = 8;
    pub const DEFAULT_REPLIES: usize = 3;

    /// The game, and the tree after it as far as the values are proven. `None` if none is.
    pub fn record(self, explorer: &mut Explorer, game: &Game) -> Option<Record> {
        let line = self.line(explorer, game, self.plies, &mut HashSet::new());
        let mut record = Record::new(game.clone());
        record.set_tag("Event", format!("A repertoire for {}", self.side));
        record.set_tag("Annotator", "Merels");
        for (mv, note) in line {
            let index = record.game.moves().len();
            record.game.play(mv);
            *record.note_mut(index) = note;
        }
        (record.game.moves().len() > game.moves().len()).then_some(record)
    }

    /// The first choice in each position, with the others as its variations.
    fn line(self, explorer: &mut Explorer, game: &Game, plies: usize, seen: &mut HashSet<u64>) -> Variation {
        let choices = if plies == 0 { Vec::new() } else { self.choices(explorer, game) };
        let follow = |branch: Branch| {
            let after = game.after(branch.mv);
            let is_new = seen.insert(game.rules().board().class(after.position()));
            let remarks = [
                branch.value.map(|value| value.to_string()),
                branch.danger(),
                played(&branch),
                (!is_new).then(|| "transposes".into()),
            ];
            let note = Note {
                comment: remarks.into_iter().flatten().collect::<Vec<_>>().join("; "),
                ..Note::default()
            };
            let rest = if is_new { self.line(explorer, &after, plies - 1, seen) } else { Vec::new() };
            std::iter::once((branch.mv, note)).chain(rest).collect()
        };
        let mut lines = choices.into_iter().map(follow).collect::<Vec<Variation>>().into_iter();
        let Some(mut first) = lines.next() else { return Vec::new() };
        first[0].1.variations = lines.collect();
        first
    }

    /// What was played in the user's games comes first, but for its own side only if it is sound.
    fn choices(self, explorer: &mut Explorer, game: &Game) -> Vec<Branch> {
        let (mut branches, is_own) = (explorer.ranked(game), game.position().side() == self.side);
        let is_known = branches.iter().all(|branch| branch.value.is_some());
        let best = branches.first().and_then(|branch| branch.value);
        let mut images = HashSet::new();
        branches.retain(|branch| {
            let is_wanted = is_known && (branch.value == best || !is_own && branch.played > 0);
            is_wanted && images.insert(game.rules().board().class(&game.position().play(branch.mv)))
        });
        sort::by_key(&mut branches, |branch| Reverse(branch.played));
        branches.truncate(if is_own { 1 } else { self.replies });
        branches
    }
}

fn played(branch: &Branch) -> Option<String> {
    match branch.played {
        0 => None,
        1 => Some("played in 1 game".into()),
        games => Some(format!("played in {games} games")),
    }
}
