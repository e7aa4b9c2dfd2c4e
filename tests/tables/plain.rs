//! A solver that shares nothing with the real one but the move generator: no symmetry, no
//! ranking and no moving backwards.

use std::collections::HashMap;

use merels::rules::{Bitboard, Color, Position, Rules};
use merels::tables::Wdl;

/// Every position that `start` leads to, with its plies to the end: odd for a win, even for a
/// loss, and `None` for a draw.
pub fn solve(rules: &Rules, start: Position) -> Vec<(Position, Option<u32>)> {
    let (positions, children) = explore(rules, start);
    let mut plies: Vec<Option<u32>> = vec![None; positions.len()];
    let mut open: Vec<usize> = (0..positions.len()).collect();
    for now in 0.. {
        let ends_now = |&i: &usize| {
            let mut after = children[i].iter().map(|&child| plies[child]);
            match now % 2 {
                1 => after.any(|left| left == Some(now - 1)),
                _ => after.all(|left| left.is_some_and(|left| left % 2 == 1)),
            }
        };
        let (decided, undecided): (Vec<_>, Vec<_>) = open.into_iter().partition(ends_now);
        if decided.is_empty() {
            break;
        }
        decided.into_iter().for_each(|i| plies[i] = Some(now));
        open = undecided;
    }
    positions.into_iter().zip(plies).collect()
}

/// A solver whose state is a position and the plies since a placement or a capture. These only
/// grow until the next, so no state comes twice and plain recursion ends.
pub struct CountingSolver {
    pub positions: Vec<Position>,
    children: Vec<Vec<usize>>,
    limit: u32,
    known: HashMap<(usize, u32), Wdl>,
}

impl CountingSolver {
    pub fn new(rules: &Rules, start: Position, limit: u32) -> Self {
        let (positions, children) = explore(rules, start);
        Self { positions, children, limit, known: HashMap::new() }
    }

    pub fn value(&mut self, number: usize, idle_plies: u32) -> Wdl {
        if self.children[number].is_empty() {
            return Wdl::Loss;
        }
        if idle_plies >= self.limit {
            return Wdl::Draw;
        }
        if let Some(&value) = self.known.get(&(number, idle_plies)) {
            return value;
        }
        let on_board =
            |position: Position| Color::ALL.map(|color| position.men(color).len()).iter().sum::<u32>();
        let after = |child: usize| {
            let is_progress = on_board(self.positions[child]) != on_board(self.positions[number]);
            (child, if is_progress { 0 } else { idle_plies + 1 })
        };
        let states: Vec<_> = self.children[number].iter().copied().map(after).collect();
        let value =
            states.into_iter().map(|(child, idle_plies)| -self.value(child, idle_plies)).max().unwrap();
        self.known.insert((number, idle_plies), value);
        value
    }
}

fn explore(rules: &Rules, start: Position) -> (Vec<Position>, Vec<Vec<usize>>) {
    let name = |position: &Position| -> [(Bitboard, u32); 2] {
        [position.side(), !position.side()].map(|color: Color| (position.men(color), position.hand(color)))
    };
    let (mut positions, mut children) = (vec![start], Vec::new());
    let mut numbers = HashMap::from([(name(&start), 0)]);
    while let Some(&position) = positions.get(children.len()) {
        let number = |child: Position| {
            *numbers.entry(name(&child)).or_insert_with(|| {
                positions.push(child);
                positions.len() - 1
            })
        };
        children.push(rules.moves(&position).into_iter().map(|mv| position.play(mv)).map(number).collect());
    }
    (positions, children)
}
