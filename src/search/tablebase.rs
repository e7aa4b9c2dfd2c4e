//! What the search asks of the oracle, and how a verdict reads as a score.

use super::score::{GUIDED_WIN, MIN_WIN, Score, TABLE_WIN, Value, Window, is_decisive, mated_at};
use crate::rules::Position;
use crate::tables::{Bounds, Distance, Oracle, Verdict, Wdl};

/// The tables that a search looks positions up in.
#[derive(Clone, Copy)]
pub struct Tablebase<'a> {
    pub oracle: &'a Oracle,
    /// Whether the user's take part, or only the built-in ones.
    pub with_given: bool,
}

impl Tablebase<'_> {
    /// The value of a position that has no past. `hits` counts those of the user's tables.
    #[inline(always)]
    pub(super) fn probe(
        self,
        position: &Position,
        ply: usize,
        window: Window,
        hits: &mut u64,
    ) -> Option<Value> {
        let given = if self.with_given { self.oracle.glance_at_given(position) } else { Verdict::Unknown };
        *hits += u64::from(given != Verdict::Unknown);
        let verdict =
            if given.proven().is_some() { given } else { given.or(self.oracle.glance_at_built_in(position)) };
        match verdict {
            Verdict::Unknown => None,
            Verdict::Guide(_) => Some(guided_value(verdict.bounds())),
            Verdict::Proven(value) => Some(self.proven_value(position, value.wdl, ply, window)),
        }
    }

    fn proven_value(self, position: &Position, wdl: Wdl, ply: usize, window: Window) -> Value {
        // The length of a win matters only if the window reaches so far.
        let needs_length = wdl != Wdl::Draw && (is_decisive(window.alpha) || is_decisive(window.beta));
        let plies = needs_length.then(|| self.oracle.plies_to_end(position)).flatten();
        wdl.sign() * plies.map_or(TABLE_WIN - ply as Value, |plies| -mated_at(ply + plies as usize))
    }
}

fn guided_value(Bounds { least, most }: Bounds) -> Value {
    (least.sign() + most.sign()) * GUIDED_WIN
}

impl Score {
    /// The score that says what `verdict` says. This one, from a search, stays where it adds to that.
    pub(crate) fn corrected(self, verdict: Verdict) -> Self {
        let value = match verdict {
            Verdict::Unknown => return self,
            Verdict::Guide(_) => return Self::Cp(guided_value(verdict.bounds())),
            Verdict::Proven(value) => value,
        };
        let sign = value.wdl.sign();
        match (value.distance, self) {
            (Some(Distance::End(plies)), _) => Self::Mate(sign * plies.div_ceil(2) as i32),
            (_, Self::Mate(moves)) if moves * sign > 0 => self,
            (None, Self::Cp(cp)) if cp * sign >= MIN_WIN => self,
            (distance, _) => Self::Cp(sign * (TABLE_WIN - distance.map_or(0, Distance::plies) as i32)),
        }
    }
}
