//! The rules once more, as plainly as they can be written and sharing no code with the library:
//! points are names, lines are lists, and a ban is worked out from the moves that were played.

use std::collections::{BTreeMap, BTreeSet};

use merels::rules::{RuleOption, Rules};

const INNER_RINGS: &str = "c5 d5 e5, e5 e4 e3, e3 d3 c3, c3 c4 c5, b6 d6 f6, f6 f4 f2, f2 d2 b2, b2 b4 b6";
const OUTER_RING: &str = "a7 d7 g7, g7 g4 g1, g1 d1 a1, a1 a4 a7";
const SPOKES: &str = "d7 d6 d5, g4 f4 e4, d1 d2 d3, a4 b4 c4";
const SHORT_SPOKES: &str = "d6 d5, f4 e4, d2 d3, b4 c4";
const DIAGONALS: &str = "a7 b6 c5, g7 f6 e5, g1 f2 e3, a1 b2 c3";
const GRID: &str = "a1 a2 a3, b1 b2 b3, c1 c2 c3, a1 b1 c1, a2 b2 c2, a3 b3 c3, a1 b2 c3, a3 b2 c1";

type Point = &'static str;
type Men = BTreeSet<Point>;

pub struct Plain {
    lines: Vec<Vec<Point>>,
    points: Men,
    men: usize,
    flying: bool,
    options: BTreeMap<&'static str, String>,
}

#[derive(Clone)]
pub struct State {
    /// White's and Black's.
    men: [Men; 2],
    hands: [usize; 2],
    turn: usize,
    /// Each side's last move, if it left a mill and closed another.
    shuttles: [Option<(Point, Point)>; 2],
    idle: usize,
}

/// What makes two states the same position: men, hands, turn, and the moves that are banned.
type Identity = ([Men; 2], [usize; 2], usize, [Option<(Point, Point)>; 2]);

impl Plain {
    pub fn new(rules: &Rules) -> Self {
        let options: BTreeMap<_, _> = RuleOption::ALL.iter().map(|&o| (o.name(), rules.get(o))).collect();
        let (parts, men, flies) = match options["Variant"].as_str() {
            "three" => (vec![GRID], 3, false),
            "six" => (vec![INNER_RINGS, SHORT_SPOKES], 6, false),
            "nine" => (vec![INNER_RINGS, OUTER_RING, SPOKES], 9, true),
            "noflying" => (vec![INNER_RINGS, OUTER_RING, SPOKES], 9, false),
            "lasker" => (vec![INNER_RINGS, OUTER_RING, SPOKES], 10, true),
            "twelve" => (vec![INNER_RINGS, OUTER_RING, SPOKES, DIAGONALS], 12, true),
            other => panic!("no plain rules for {other}"),
        };
        let lines: Vec<Vec<_>> =
            parts.iter().flat_map(|part| part.split(", ")).map(|line| line.split(' ').collect()).collect();
        let flying = options["Flying"] == "on" || options["Flying"] == "default" && flies;
        Self { points: lines.iter().flatten().copied().collect(), lines, men, flying, options }
    }

    pub fn start(&self) -> State {
        State { men: Default::default(), hands: [self.men; 2], turn: 0, shuttles: [None; 2], idle: 0 }
    }

    fn is(&self, option: &str, value: &str) -> bool {
        self.options[option] == value
    }

    fn mills_at(&self, men: &Men, point: Point) -> usize {
        let is_mill = |line: &&Vec<Point>| line.len() == 3 && line.iter().all(|point| men.contains(point));
        self.lines.iter().filter(|line| line.contains(&point)).filter(is_mill).count()
    }

    fn are_neighbours(&self, a: Point, b: Point) -> bool {
        self.lines.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [a, b] || pair == [b, a])
    }

    fn empty(&self, state: &State) -> Vec<Point> {
        self.points.iter().copied().filter(|point| state.men.iter().all(|men| !men.contains(point))).collect()
    }

    /// The move that `side` could make and may not.
    fn ban(&self, state: &State, side: usize) -> Option<(Point, Point)> {
        let (left, arrived) = state.shuttles[side].filter(|_| self.is("MillReturn", "forbidden"))?;
        let mut men = state.men[side].clone();
        let can_return = men.remove(arrived) && self.empty(state).contains(&left);
        men.insert(left);
        (can_return && self.mills_at(&men, left) > 0).then_some((arrived, left))
    }

    fn victims(&self, men: &Men) -> Vec<Point> {
        let loose: Vec<_> = men.iter().copied().filter(|man| self.mills_at(men, man) == 0).collect();
        let takes_any =
            self.is("TakeFromMills", "always") || self.is("TakeFromMills", "last") && loose.is_empty();
        if takes_any { men.iter().copied().collect() } else { loose }
    }

    /// Every set of men that `mills` captures can take, one by one, from a side with `hand` to place.
    fn captures(&self, men: &Men, hand: usize, mills: usize) -> BTreeSet<Men> {
        if mills == 0 || men.len() + hand < 3 || self.victims(men).is_empty() {
            return [Men::new()].into();
        }
        let mut sets = BTreeSet::new();
        for victim in self.victims(men) {
            let rest = men - &Men::from([victim]);
            sets.extend(self.captures(&rest, hand, mills - 1).iter().map(|set| set | &Men::from([victim])));
        }
        sets
    }

    /// The side that has won by its men alone.
    fn winner(&self, state: &State) -> Option<usize> {
        let has_line =
            |side: usize| state.men[side].iter().any(|man| self.mills_at(&state.men[side], man) > 0);
        (0..2).find(|&side| state.total(1 - side) < 3 || self.is("Variant", "three") && has_line(side))
    }

    /// Each legal move, its captures in the order of their names, with the state that it leads to.
    pub fn moves(&self, state: &State) -> BTreeMap<String, State> {
        let (us, mut moves) = (state.turn, BTreeMap::new());
        if self.winner(state).is_some() {
            return moves;
        }
        let (flies, ban) = (self.flying && state.total(us) == 3, self.ban(state, us));
        for to in self.empty(state) {
            if state.hands[us] > 0 {
                moves.extend(self.turns(state, None, to));
            }
            if state.hands[us] == 0 || self.is("Variant", "lasker") {
                for &from in &state.men[us] {
                    if (flies || self.are_neighbours(from, to)) && ban != Some((from, to)) {
                        moves.extend(self.turns(state, Some(from), to));
                    }
                }
            }
        }
        moves
    }

    /// The whole turns that start with one man's step.
    fn turns(&self, state: &State, from: Option<Point>, to: Point) -> Vec<(String, State)> {
        let (us, them, mut next) = (state.turn, 1 - state.turn, state.clone());
        match from {
            Some(from) => drop(next.men[us].remove(from)),
            None => next.hands[us] -= 1,
        }
        next.men[us].insert(to);
        next.turn = them;
        let mills = self.mills_at(&next.men[us], to);
        let left = from.filter(|from| mills > 0 && self.mills_at(&state.men[us], from) > 0);
        next.shuttles[us] = left.map(|left| (left, to));
        let most = match () {
            () if self.is("Variant", "three") => 0,
            () if self.is("CapturePerMill", "true") => mills,
            () => mills.min(1),
        };
        let turn = |taken: Men| {
            let mut next = next.clone();
            next.men[them] = &next.men[them] - &taken;
            next.idle = if from.is_none() || !taken.is_empty() { 0 } else { state.idle + 1 };
            let step = from.map_or(to.to_owned(), |from| format!("{from}-{to}"));
            (taken.iter().fold(step, |text, man| text + "x" + man), next)
        };
        self.captures(&state.men[them], state.hands[them], most).into_iter().map(turn).collect()
    }

    pub fn perft(&self, state: &State, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.moves(state).values().map(|next| self.perft(next, depth - 1)).sum() }
    }

    fn identity(&self, state: &State) -> Identity {
        (state.men.clone(), state.hands, state.turn, [self.ban(state, 0), self.ban(state, 1)])
    }

    /// How the game that went through `states` stands: over or not, and who has won.
    pub fn result(&self, states: &[State], has_move: bool) -> Option<Option<usize>> {
        let now = states.last().unwrap();
        if !has_move {
            let is_drawn = self.empty(now).is_empty() && self.is("FullBoard", "draw");
            return Some(self.winner(now).or((!is_drawn).then_some(1 - now.turn)));
        }
        let reaches =
            |count: usize, option: &str| (1..=count).contains(&self.options[option].parse().unwrap());
        let is_same = |state: &&State| state.men == now.men && self.identity(state) == self.identity(now);
        let is_drawn = reaches(states.iter().filter(is_same).count(), "Repetitions")
            || reaches(now.idle, "NoProgressPlies")
            || reaches(now.idle, "EndgamePlies") && (now.total(0) == 3 || now.total(1) == 3);
        is_drawn.then_some(None)
    }

    /// The banned moves as a position's text ends with them.
    pub fn bans_text(&self, state: &State) -> String {
        let bans = [state.turn, 1 - state.turn].into_iter().filter_map(|side| self.ban(state, side));
        bans.map(|(from, to)| format!(" ban={from}-{to}")).collect()
    }
}

impl State {
    fn total(&self, side: usize) -> usize {
        self.men[side].len() + self.hands[side]
    }

    /// Whether the last move left a mill and closed another.
    pub fn follows_shuttle(&self) -> bool {
        self.shuttles[1 - self.turn].is_some()
    }
}
