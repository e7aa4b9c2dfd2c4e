//! A solver that shares nothing with the real one but the move generator: no symmetry, no
//! ranking and no moving backwards.

use std::collections::HashMap;

use merels::rules::{Bitboard, Color, Position, Rules};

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

fn explore(rules: &Rules, start: Position) -> (Vec<Position>, Vec<Vec<usize>>) {
    let name = |position: &Position| -> ([(Bitboard, u32); 2], Option<Color>) {
        let sides = [position.side(), !position.side()];
        // Where Black is the first to slide, the colours differ until it has.
        let is_early = || {
            sides.iter().any(|&side| position.hand(side) > 0)
                || rules.moves(position).iter().any(|mv| mv.is_pass())
        };
        let colour = (rules.black_moves_first() && is_early()).then(|| position.side());
        (sides.map(|color| (position.men(color), position.hand(color))), colour)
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
