//! Which shuttles of a row the ban costs their value.
//!
//! One keeps it if, after some capture, each move of the enemy's has an answer. Such a move leads to
//! one row of a smaller table, so all shuttles are tried together, each with the first quiet move
//! that comes to hand. Only where that fails are the other answers tried, one by one.

use super::mills::{LookUps, Successor};
use super::shuttles::Shuttles;
use crate::cpu::{Cpu, outlined};
use crate::rules::{Bitboard, Board, Move, Point, Position};
use crate::solver::batch::for_each_chosen;
use crate::solver::dtm::Dtm;
use crate::tables::Wdl;

#[derive(Clone, Copy)]
pub(super) struct Shuttle {
    /// Its place among the row's mills.
    pub mill: u32,
    /// The men after it, and the two ends of its slide.
    pub men: Bitboard,
    pub step: Bitboard,
    /// What the position after its capture should be worth: a loss or a draw.
    pub wanted: Dtm,
}

/// The shuttles that are on trial with one capture, a column for each thing known of them.
#[derive(Default)]
pub(super) struct Sieve {
    /// Their places in the list.
    places: Vec<u32>,
    /// [`Dtm::NONE`] once one has failed.
    wanted: Vec<Dtm>,
    /// The men that have to answer. Those that need not are the whole board, which blocks any move.
    men: Vec<Bitboard>,
    /// Where they can slide without closing a mill, if no enemy is there.
    open: Vec<Bitboard>,
    /// Those that the enemy has yet to try taking.
    victims: Vec<Bitboard>,
    answers: Vec<Bitboard>,
    flags: Vec<bool>,
    look_ups: LookUps,
}

/// One capture of the shuttles of a row.
#[derive(Clone, Copy)]
struct Trial<'a> {
    of: &'a Shuttles<'a>,
    shuttles: &'a [Shuttle],
    enemies: Bitboard,
    victim: Point,
}

#[inline(always)]
fn ring_neighbours(board: Board, set: Bitboard) -> Bitboard {
    let [a, b, c, d] = board.ring_steps(set);
    a | b | c | d
}

#[inline(always)]
fn lowest(set: Bitboard) -> Bitboard {
    Bitboard(set.0 & set.0.wrapping_neg())
}

impl Sieve {
    /// Drops from `shuttles` those that get what is wanted by taking one of `enemies`.
    #[inline(always)]
    pub fn keep_harmed(
        &mut self,
        cpu: impl Cpu,
        of: &Shuttles,
        enemies: Bitboard,
        shuttles: &mut Vec<Shuttle>,
    ) -> Option<()> {
        for victim in of.rows.rules.victims(enemies) {
            let trial = Trial { of, shuttles, enemies: enemies ^ victim.bit(), victim };
            outlined!(cpu, self.admit(cpu, trial));
            if !self.places.is_empty() {
                outlined!(cpu, self.try_all_moves(cpu, trial))?;
                for (&place, _) in
                    self.places.iter().zip(&self.wanted).filter(|&(_, &wanted)| wanted != Dtm::NONE)
                {
                    shuttles[place as usize].wanted = Dtm::NONE;
                }
                shuttles.retain(|shuttle| shuttle.wanted != Dtm::NONE);
            }
        }
        Some(())
    }

    /// Takes on those for which this capture would do without a ban.
    #[inline(always)]
    fn admit(&mut self, cpu: impl Cpu, Trial { of, shuttles, enemies, .. }: Trial) {
        self.men.clear();
        self.men.extend(shuttles.iter().map(|shuttle| shuttle.men));
        let found = of.bans.after_capture.look_up(enemies, &self.men, &mut self.look_ups);
        self.flags.clear();
        self.flags
            .extend(shuttles.iter().zip(found).map(|(shuttle, found)| found.is_as_good_as(shuttle.wanted)));
        self.places.clear();
        for_each_chosen(
            cpu,
            &self.flags,
            |does| does,
            #[inline(always)]
            |place| self.places.push(place as u32),
        );
        self.wanted.clear();
        self.wanted.extend(self.places.iter().map(|&place| shuttles[place as usize].wanted));
        self.flags.truncate(self.places.len());
        for column in [&mut self.men, &mut self.open, &mut self.victims, &mut self.answers] {
            column.resize(self.places.len(), Bitboard::EMPTY);
        }
    }

    #[inline(always)]
    fn try_all_moves(&mut self, cpu: impl Cpu, trial: Trial) -> Option<()> {
        let (rules, enemies) = (&trial.of.rows.rules, trial.enemies);
        // Placements are left to the plain search.
        if trial.of.rows.table.in_hand() > 0 {
            for (&place, wanted) in self.places.iter().zip(&mut self.wanted) {
                let shuttle = trial.shuttles[place as usize];
                let is_refuted =
                    trial.of.bans.smaller_tables.gets(&trial.after(shuttle)?, refutation(shuttle))?;
                *wanted = if is_refuted { Dtm::NONE } else { *wanted };
            }
            return Some(());
        }
        for captures in [true, false] {
            if !captures {
                outlined!(cpu, self.face_quiet_moves(trial));
            }
            for from in enemies {
                let closers = rules.board().closers(enemies ^ from.bit());
                for to in
                    rules.reach(enemies.len(), from) & !enemies & if captures { closers } else { !closers }
                {
                    match captures {
                        true => outlined!(cpu, self.try_captures(cpu, trial, Move::new(Some(from), to)))?,
                        false => self.answer(cpu, trial, Move::new(Some(from), to), false)?,
                    }
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn face_quiet_moves(&mut self, trial: Trial) {
        for (men, &place) in self.men.iter_mut().zip(&self.places) {
            *men = trial.shuttles[place as usize].men;
        }
        self.find_open(trial.of.rows.rules.board());
    }

    #[inline(always)]
    fn find_open(&mut self, board: Board) {
        for (open, &men) in self.open.iter_mut().zip(&self.men) {
            *open = ring_neighbours(board, men) & !(men | board.closers(men));
        }
    }

    /// Each round takes one more man of each set.
    #[inline(always)]
    fn try_captures(&mut self, cpu: impl Cpu, trial: Trial, step: Move) -> Option<()> {
        let (rules, men_of) = (&trial.of.rows.rules, |place: u32| trial.shuttles[place as usize].men);
        for (victims, &place) in self.victims.iter_mut().zip(&self.places) {
            *victims = if men_of(place).contains(step.to()) {
                Bitboard::EMPTY
            } else {
                rules.victims(men_of(place))
            };
        }
        while self
            .victims
            .iter()
            .zip(&self.wanted)
            .any(|(victims, &wanted)| !victims.is_empty() & (wanted != Dtm::NONE))
        {
            for ((men, victims), &place) in self.men.iter_mut().zip(&mut self.victims).zip(&self.places) {
                *men = if victims.is_empty() {
                    rules.board().points()
                } else {
                    men_of(place) ^ lowest(*victims)
                };
                *victims ^= lowest(*victims);
            }
            self.find_open(rules.board());
            self.answer(cpu, trial, step, true)?;
        }
        Some(())
    }

    /// Fails those that have no answer to one step of the enemy's.
    #[inline(always)]
    fn answer(&mut self, cpu: impl Cpu, trial: Trial, step: Move, captures: bool) -> Option<()> {
        let table = trial.of.bans.after_answer[usize::from(captures)];
        let enemies = trial.enemies ^ step.from()?.bit() ^ step.to().bit();
        outlined!(cpu, self.flag_doubts(table, enemies));
        let (Self { places, wanted, men, flags, .. }, mut is_readable) = (self, true);
        outlined!(
            cpu,
            for_each_chosen(
                cpu,
                flags,
                |is_in_doubt| is_in_doubt,
                #[inline(always)]
                |lane| {
                    if !has_quiet_answer(table, [men[lane], enemies], wanted[lane]) {
                        let holds =
                            trial.has_other_answer(trial.shuttles[places[lane] as usize], step, men[lane]);
                        is_readable &= holds.is_some();
                        wanted[lane] = if holds == Some(true) { wanted[lane] } else { Dtm::NONE };
                    }
                }
            )
        );
        is_readable.then_some(())
    }

    /// Flags those against which the enemy can get to stand so, and whose first quiet move fails.
    #[inline(always)]
    fn flag_doubts(&mut self, table: Successor, enemies: Bitboard) {
        let (Self { wanted, men, open, answers, flags, look_ups, .. }, board) = (self, table.layout.board);
        for ((answer, &men), &open) in answers.iter_mut().zip(&*men).zip(&*open) {
            let to = lowest(open & !enemies);
            *answer = men ^ to ^ lowest(ring_neighbours(board, to) & men);
        }
        let found = table.look_up(enemies, answers, look_ups);
        for ((((is_in_doubt, men), &wanted), answer), found) in
            flags.iter_mut().zip(&*men).zip(&*wanted).zip(&*answers).zip(found)
        {
            *is_in_doubt = (wanted != Dtm::NONE)
                & !men.meets(enemies)
                & ((answer == men) | !found.is_as_good_as(wanted));
        }
    }
}

#[inline(always)]
fn has_quiet_answer(table: Successor, [men, enemies]: [Bitboard; 2], wanted: Dtm) -> bool {
    let (board, empty) = (table.layout.board, table.layout.board.points() ^ men ^ enemies);
    let (steps, closing) = (board.ring_steps(men), board.closing_by_direction(men));
    for way in 0..steps.len() {
        for to in steps[way] & empty & !closing[way] {
            let moved = men ^ to.bit() ^ board.ring_steps(to.bit())[way ^ 1];
            if table.values[table.layout.slot(enemies, moved)].is_as_good_as(wanted) {
                return true;
            }
        }
    }
    false
}

/// What the enemy needs in order to deny a shuttle what is wanted of it.
fn refutation(shuttle: Shuttle) -> Wdl {
    if shuttle.wanted.is_loss() { Wdl::Draw } else { Wdl::Win }
}

impl Trial<'_> {
    /// The position after a shuttle and this capture.
    #[inline(always)]
    fn after(self, Shuttle { men, step, .. }: Shuttle) -> Option<Position> {
        let (rules, table) = (&self.of.rows.rules, self.of.rows.table);
        let before = Position::unkeyed(
            [men ^ step, self.enemies | self.victim.bit()],
            [table.other_hand, table.mover_hand],
        );
        let slide = Move::new((step & !men).into_iter().next(), (step & men).into_iter().next()?);
        Some(before.play(rules.admit_mill(&before, slide)?.taking(0, self.victim)))
    }

    /// Whether a shuttle holds by a capture against the enemy's `step`, which leaves it these `men`.
    /// Near the limit on plies without progress, or if the enemy now has a ban too, the tables'
    /// word on the quiet moves is not the last, and the search has to tell.
    #[inline(always)]
    fn has_other_answer(self, shuttle: Shuttle, step: Move, men: Bitboard) -> Option<bool> {
        let (rules, bans, position) = (&self.of.rows.rules, &self.of.bans, self.after(shuttle)?);
        let mv = match (shuttle.men ^ men).into_iter().next() {
            Some(taken) => rules.admit_mill(&position, step)?.taking(0, taken),
            None => step,
        };
        let position = position.play(mv);
        if bans.has_slow_results || mv.is_shuttle() {
            let target = if shuttle.wanted.is_loss() { Wdl::Win } else { Wdl::Draw };
            return bans.smaller_tables.gets_in_time(&position, target);
        }
        let mut is_refuted = Some(true);
        // Another shuttle needs a search of its own, so those come last.
        for is_shuttle in [false, true] {
            rules.for_each_mill_move(
                &position,
                #[inline(always)]
                |mv| {
                    if is_refuted == Some(true) && mv.is_shuttle() == is_shuttle {
                        is_refuted = bans.smaller_tables.gets(&position.play(mv), refutation(shuttle));
                    }
                },
            );
        }
        is_refuted.map(|is_refuted| !is_refuted)
    }
}
