//! A solver whose state is a position, its bans and its count of plies without progress. It shares nothing
//! with the real one but the moves and the board's symmetries, and knows no distances.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use merels::rules::{Color, Game, MillReturn, Position, Rules};
use merels::tables::Wdl;

/// All positions that some others lead to, one for each set of mirror images.
pub struct Graph {
    rules: Rules,
    /// For each symmetry, the images of the three bytes of a set of points.
    images: Vec<[[u32; 256]; 3]>,
    numbers: HashMap<u64, u32>,
    pub positions: Vec<Position>,
    children: Vec<Vec<u32>>,
}

/// Falls with every placement and capture.
fn level(position: &Position) -> (u32, u32) {
    let hands = position.hand(Color::White) + position.hand(Color::Black);
    (hands, position.men(Color::White).len() + position.men(Color::Black).len())
}

impl Graph {
    pub fn new(rules: &Rules, starts: &[Position]) -> Self {
        let board = rules.board();
        let image = |symmetry, bits: usize| {
            let points = board.points().into_iter().filter(|point| bits >> point.index() & 1 == 1);
            points.map(|point| 1 << board.point_image(symmetry, point).index()).sum()
        };
        let of_bytes =
            |symmetry| [0, 8, 16].map(|shift| std::array::from_fn(|byte| image(symmetry, byte << shift)));
        let images = board.symmetries().map(of_bytes).collect();
        let mut graph = Self {
            rules: *rules,
            images,
            numbers: HashMap::new(),
            positions: Vec::new(),
            children: Vec::new(),
        };
        starts.iter().for_each(|&start| _ = graph.add(start));
        while let Some(&position) = graph.positions.get(graph.children.len()) {
            let moves = if rules.outcome(&position).is_some() { Vec::new() } else { rules.moves(&position) };
            let children = moves.into_iter().map(|mv| graph.add(position.play(mv))).collect();
            graph.children.push(children);
        }
        graph
    }

    fn add(&mut self, position: Position) -> u32 {
        *self.numbers.entry(self.name(&position)).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        })
    }

    /// A position with a ban goes by its text. It is at most a ply after a capture.
    fn name(&self, position: &Position) -> u64 {
        let may_have_ban = self.rules.mill_return() == MillReturn::Forbidden && position.idle_plies() <= 1;
        if may_have_ban && self.rules.fen(position).contains("ban=") {
            let fen = self.rules.fen(position);
            let words: Vec<_> = fen.split(' ').collect();
            return BuildHasherDefault::<DefaultHasher>::new().hash_one((&words[..4], &words[6..])) | 1 << 63;
        }
        let sides = [position.side(), !position.side()];
        let [mover, other] =
            sides.map(|side| position.men(side).into_iter().map(|point| 1 << point.index()).sum());
        let image = |bytes: &[[u32; 256]; 3], men: usize| {
            u64::from(bytes[0][men & 255] | bytes[1][men >> 8 & 255] | bytes[2][men >> 16])
        };
        let men =
            self.images.iter().map(|bytes| image(bytes, mover) << 24 | image(bytes, other)).min().unwrap();
        men << 8 | u64::from(position.hand(sides[0]) << 4 | position.hand(sides[1]))
    }

    /// Bit `n` of a word tells of a position whose count is `n`.
    pub fn solve(&self, rules: &Rules) -> Truth<'_> {
        let levels: Vec<_> = self.positions.iter().map(level).collect();
        let mut order: Vec<_> = (0..levels.len()).rev().collect();
        order.sort_by_key(|&number| levels[number]);
        let mut results = vec![[0u128; 2]; order.len()];
        for numbers in order.chunk_by(|&a, &b| levels[a] == levels[b]) {
            // What placements and captures give is known already, whatever the count.
            let mut open = Vec::new();
            for &number in numbers {
                let children = self.children[number].iter().map(|&child| child as usize);
                let (quiet, fresh): (Vec<_>, Vec<_>) =
                    children.partition(|&child| levels[child] == levels[number]);
                let wins = fresh.iter().any(|&child| results[child][1] & 1 == 1);
                let loses = fresh.iter().all(|&child| results[child][0] & 1 == 1);
                let is_over = self.children[number].is_empty();
                let counts =
                    if is_over { u128::MAX } else { (1 << limit(rules, &self.positions[number])) - 1 };
                open.push((number, quiet, counts, [wins, loses].map(|holds| if holds { counts } else { 0 })));
            }
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                for (number, quiet, counts, by_progress) in &open {
                    let step = |[wins, losses]: [u128; 2], &child: &usize| {
                        [wins | results[child][1] >> 1 & counts, losses & results[child][0] >> 1]
                    };
                    let result = quiet.iter().fold(*by_progress, step);
                    has_changed |= std::mem::replace(&mut results[*number], result) != result;
                }
            }
        }
        Truth { graph: self, results }
    }
}

/// The count at which a position is drawn.
pub fn limit(rules: &Rules, position: &Position) -> u32 {
    let has_three = Color::ALL.iter().any(|&side| position.men(side).len() + position.hand(side) == 3);
    let limits = [rules.no_progress_plies(), if has_three { rules.endgame_plies() } else { 0 }];
    limits.into_iter().filter(|&plies| plies > 0).min().unwrap()
}

pub struct Truth<'a> {
    graph: &'a Graph,
    /// The counts at which the mover wins, and those at which it loses.
    results: Vec<[u128; 2]>,
}

impl Truth<'_> {
    /// Of a position with no past.
    pub fn value(&self, position: &Position) -> Wdl {
        let number = self.graph.numbers[&self.graph.name(position)];
        match self.results[number as usize].map(|counts| counts >> position.idle_plies() & 1) {
            [1, _] => Wdl::Win,
            [_, 1] => Wdl::Loss,
            _ => Wdl::Draw,
        }
    }

    /// With repetitions too, by trying everything up to the next progress. A short limit keeps that small.
    pub fn value_in(&self, game: &mut Game) -> Wdl {
        let (wdl, side) = (self.value(game.position()), game.position().side());
        if wdl != Wdl::Draw && self.wins(game, if wdl == Wdl::Win { side } else { !side }) {
            wdl
        } else {
            Wdl::Draw
        }
    }

    fn wins(&self, game: &mut Game, side: Color) -> bool {
        let is_own_turn = game.position().side() == side;
        let may_win = self.value(game.position()) == if is_own_turn { Wdl::Win } else { Wdl::Loss };
        if let Some(outcome) = game.outcome() {
            return outcome.winner == Some(side);
        } else if !may_win || game.position().idle_plies() == 0 {
            return may_win;
        }
        let mut results = game.legal_moves().into_iter().map(|mv| {
            game.play(mv);
            let wins = self.wins(game, side);
            game.undo();
            wins
        });
        if is_own_turn { results.any(|wins| wins) } else { results.all(|wins| wins) }
    }
}
