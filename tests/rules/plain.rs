//! The rules once more, as plainly as they can be written and sharing no code with the library:
//! points are names, lines are lists, a ban is worked out from the moves that were played, and what
//! has to happen after the placing is an agenda.

use std::collections::{BTreeMap, BTreeSet};

use merels::rules::{RuleOption, Rules};

const INNER_RINGS: &str = "c5 d5 e5, e5 e4 e3, e3 d3 c3, c3 c4 c5, b6 d6 f6, f6 f4 f2, f2 d2 b2, b2 b4 b6";
const OUTER_RING: &str = "a7 d7 g7, g7 g4 g1, g1 d1 a1, a1 a4 a7";
const SPOKES: &str = "d7 d6 d5, g4 f4 e4, d1 d2 d3, a4 b4 c4";
const SHORT_SPOKES: &str = "d6 d5, f4 e4, d2 d3, b4 c4";
const DIAGONALS: &str = "a7 b6 c5, g7 f6 e5, g1 f2 e3, a1 b2 c3";
const GRID: &str = "a1 a2 a3, b1 b2 b3, c1 c2 c3, a1 b1 c1, a2 b2 c2, a3 b3 c3";
const GRID_DIAGONALS: &str = "a1 b2 c3, a3 b2 c1";

/// What `default` stands for: first in nine, and then wherever a variant differs.
const USUAL: &str = "BoardShape=nine Men=9 Flying=on MoveWhilePlacing=off PlacingMill=take BlackMovesFirst=off \
    MillsCountOnce=off Intervention=off Blocked=loses";
const VARIANTS: [(&str, &str); 20] = [
    ("nine", ""),
    ("noflying", "Flying=off"),
    ("three", "BoardShape=three Men=3 Flying=off"),
    ("six", "BoardShape=six Men=6 Flying=off"),
    ("twelve", "BoardShape=twelve Men=12"),
    ("lasker", "Men=10 MoveWhilePlacing=on"),
    ("five", "BoardShape=six Men=5 Flying=off"),
    ("eleven", "BoardShape=twelve Men=11"),
    ("achi", "BoardShape=three Men=4 Flying=off"),
    ("nineholes", "BoardShape=nineholes Men=3"),
    ("dooz", "BoardShape=twelve Men=12 PlacingMill=hand"),
    ("russian", "MillsCountOnce=on"),
    ("chamgonu", "BoardShape=twelve Men=12 Flying=off PlacingMill=mark"),
    ("zhiqi", "BoardShape=twelve Men=12 Flying=off PlacingMill=mark"),
    ("chengsanqi", "Flying=off PlacingMill=mark"),
    ("dasanqi", "BoardShape=twelve Men=12 Flying=off PlacingMill=mark BlackMovesFirst=on"),
    ("mulmulan", "BoardShape=twelve Flying=off Intervention=on"),
    ("nerenchi", "BoardShape=twelve Men=12 BlackMovesFirst=on"),
    ("elfilja", "Men=12 Flying=off PlacingMill=count"),
    ("shax", "Men=12 Flying=off PlacingMill=first Blocked=freed"),
];

type Point = &'static str;
type Men = BTreeSet<Point>;
type Step = (Option<Point>, Point);

pub struct Plain {
    /// Those that cross the rings come first.
    lines: Vec<Vec<Point>>,
    points: Men,
    options: BTreeMap<&'static str, String>,
}

#[derive(Clone, Default)]
pub struct State {
    /// White's and Black's.
    men: [Men; 2],
    hands: [usize; 2],
    turn: usize,
    /// Each side's last move, if it left a mill and closed another.
    shuttles: [Option<(Point, Point)>; 2],
    idle: usize,
    local: Local,
}

#[derive(Clone, Default, PartialEq)]
struct Local {
    marks: Men,
    spent: [Men; 2],
    first_mill: Option<usize>,
    /// Who acts next, in order, and whose man that side removes, if that is what it does.
    agenda: Vec<(usize, Option<usize>)>,
    must_free: bool,
}

/// What makes two states the same position: men, hands, turn, the moves that are banned, and the rest.
type Identity = ([Men; 2], [usize; 2], usize, [Option<(Point, Point)>; 2], Local);

impl Plain {
    pub fn new(rules: &Rules) -> Self {
        let mut options: BTreeMap<_, _> = RuleOption::ALL.iter().map(|&o| (o.name(), rules.get(o))).collect();
        let own = VARIANTS.iter().find(|(name, _)| options["Variant"] == *name).unwrap().1;
        for (name, value) in
            own.split_whitespace().chain(USUAL.split(' ')).filter_map(|word| word.split_once('='))
        {
            if options[name] == "default" {
                options.insert(name, value.into());
            }
        }
        let parts = match options["BoardShape"].as_str() {
            "nineholes" => vec![GRID],
            "three" => vec![GRID, GRID_DIAGONALS],
            "six" => vec![SHORT_SPOKES, INNER_RINGS],
            "nine" => vec![SPOKES, INNER_RINGS, OUTER_RING],
            _ => vec![SPOKES, DIAGONALS, INNER_RINGS, OUTER_RING],
        };
        let lines: Vec<Vec<_>> =
            parts.iter().flat_map(|part| part.split(", ")).map(|line| line.split(' ').collect()).collect();
        Self { points: lines.iter().flatten().copied().collect(), lines, options }
    }

    pub fn start(&self) -> State {
        State { hands: [self.options["Men"].parse().unwrap(); 2], ..State::default() }
    }

    fn is(&self, option: &str, value: &str) -> bool {
        self.options[option] == value
    }

    fn line_wins(&self) -> bool {
        self.points.len() == 9
    }

    /// Whether an option about captures has that value, and a bearing.
    fn captures_by(&self, option: &str, value: &str) -> bool {
        self.is(option, value) && !self.line_wins()
    }

    fn mills<'a>(&'a self, men: &'a Men) -> impl Iterator<Item = &'a Vec<Point>> {
        self.lines.iter().filter(|line| line.len() == 3 && line.iter().all(|point| men.contains(point)))
    }

    fn is_in_mill(&self, men: &Men, point: Point) -> bool {
        self.mills(men).any(|line| line.contains(&point))
    }

    fn are_neighbours(&self, a: Point, b: Point) -> bool {
        self.lines.iter().flat_map(|line| line.windows(2)).any(|pair| pair == [a, b] || pair == [b, a])
    }

    fn empty(&self, state: &State) -> Vec<Point> {
        let taken = [&state.men[0], &state.men[1], &state.local.marks];
        self.points.iter().copied().filter(|point| taken.iter().all(|set| !set.contains(point))).collect()
    }

    /// The move that `side` could make and may not.
    fn ban(&self, state: &State, side: usize) -> Option<(Point, Point)> {
        let (left, arrived) = state.shuttles[side].filter(|_| !self.is("MillReturn", "allowed"))?;
        let mut men = state.men[side].clone();
        let is_lifted = self.is("MillReturn", "if-broken") && !self.is_in_mill(&men, arrived);
        let can_return = men.remove(arrived) && self.empty(state).contains(&left);
        men.insert(left);
        (can_return && !is_lifted && self.is_in_mill(&men, left)).then_some((arrived, left))
    }

    fn victims(&self, men: &Men) -> Vec<Point> {
        let loose: Vec<_> = men.iter().copied().filter(|man| !self.is_in_mill(men, man)).collect();
        let takes_any =
            self.is("TakeFromMills", "always") || self.is("TakeFromMills", "last") && loose.is_empty();
        if takes_any { men.iter().copied().collect() } else { loose }
    }

    /// Every set of men that `count` captures can take, one by one, from a side with `hand` to place.
    fn captures(
        &self,
        men: &Men,
        hand: usize,
        count: usize,
        victims: &dyn Fn(&Men) -> Vec<Point>,
    ) -> BTreeSet<Men> {
        if count == 0 || men.len() + hand < 3 || victims(men).is_empty() {
            return [Men::new()].into();
        }
        let mut sets = BTreeSet::new();
        for victim in victims(men) {
            let rest = men - &Men::from([victim]);
            sets.extend(
                self.captures(&rest, hand, count - 1, victims).iter().map(|set| set | &Men::from([victim])),
            );
        }
        sets
    }

    /// Those of `enemies` that a man on `to` takes by standing between them.
    fn intervened(&self, enemies: &Men, to: Point) -> Vec<Point> {
        let is_between = |line: &&Vec<Point>| matches!(line[..], [a, b, c] if b == to && enemies.contains(a) && enemies.contains(c));
        let line = self.lines.iter().find(is_between).filter(|_| self.captures_by("Intervention", "on"));
        self.victims(enemies).into_iter().filter(|man| line.is_some_and(|line| line.contains(man))).collect()
    }

    /// The side that has won by its men alone.
    fn winner(&self, state: &State) -> Option<usize> {
        let has_line = |side: usize| self.mills(&state.men[side]).next().is_some();
        (0..2).find(|&side| state.total(1 - side) < 3 || self.line_wins() && has_line(side))
    }

    fn steps(&self, state: &State) -> Vec<Step> {
        let (us, mut steps) = (state.turn, Vec::new());
        let (flies, ban) = (self.is("Flying", "on") && state.total(us) == 3, self.ban(state, us));
        for to in self.empty(state) {
            steps.extend((state.hands[us] > 0).then_some((None, to)));
            if state.hands[us] == 0 || self.is("MoveWhilePlacing", "on") {
                let may_go =
                    |&&from: &&Point| (flies || self.are_neighbours(from, to)) && ban != Some((from, to));
                steps.extend(state.men[us].iter().filter(may_go).map(|&from| (Some(from), to)));
            }
        }
        steps
    }

    /// Each legal move, its captures in the order of their names, with the state that it leads to.
    pub fn moves(&self, state: &State) -> BTreeMap<String, State> {
        if self.winner(state).is_some() {
            return BTreeMap::new();
        }
        if !state.local.agenda.is_empty() {
            return self.interludes(state);
        }
        let mut steps = self.steps(state);
        if steps.is_empty() && self.is("Blocked", "freed") && !self.empty(state).is_empty() {
            let mut next = state.handed_over(state.idle + 1);
            next.local.must_free = true;
            return [("pass".into(), next)].into();
        }
        let frees = |&(from, _): &Step| {
            state.men[1 - state.turn]
                .iter()
                .any(|man| from.is_some_and(|from| self.are_neighbours(from, man)))
        };
        if state.local.must_free && steps.iter().any(frees) {
            steps.retain(frees);
        }
        steps.into_iter().flat_map(|step| self.turns(state, step)).collect()
    }

    fn interludes(&self, state: &State) -> BTreeMap<String, State> {
        let owner = match state.local.agenda[0] {
            (actor, Some(owner)) if actor == state.turn => owner,
            _ => return [("pass".into(), state.handed_over(0))].into(),
        };
        let (men, mut done) = (&state.men[owner], state.clone());
        done.local.agenda.remove(0);
        let victims = Some(self.victims(men)).filter(|victims| !victims.is_empty());
        let remove = |man| {
            let mut next = done.handed_over(0);
            next.men[owner].remove(man);
            (format!("x{man}"), next)
        };
        victims.unwrap_or_else(|| men.iter().copied().collect()).into_iter().map(remove).collect()
    }

    /// The whole turns that start with one man's step.
    fn turns(&self, state: &State, (from, to): Step) -> Vec<(String, State)> {
        let (us, them, mut next) = (state.turn, 1 - state.turn, state.handed_over(0));
        match from {
            Some(from) => drop(next.men[us].remove(from)),
            None => next.hands[us] -= 1,
        }
        next.men[us].insert(to);
        let left =
            from.filter(|from| self.is_in_mill(&next.men[us], to) && self.is_in_mill(&state.men[us], from));
        next.shuttles[us] = left.map(|left| (left, to));
        let earned = self.reward(state, &mut next, (from, to));
        let between = self.intervened(&state.men[them], to);
        let (men, hand) = (&state.men[them], next.hands[them]);
        let captures = match between.len() {
            count @ 1.. if !state.local.must_free => self.captures(men, hand, count, &|men| {
                between.iter().copied().filter(|man| men.contains(man)).collect()
            }),
            _ => self.captures(men, hand, earned, &|men| self.victims(men)),
        };
        let turn = |taken: Men| {
            let mut next = next.clone();
            next.men[them] = &next.men[them] - &taken;
            next.idle = if from.is_none() || !taken.is_empty() { 0 } else { state.idle + 1 };
            if self.is("PlacingMill", "mark") && state.hands[us] > 0 {
                next.local.marks.extend(&taken);
            }
            if from.is_none() {
                self.after_placement(&mut next);
            }
            let step = from.map_or(to.to_owned(), |from| format!("{from}-{to}"));
            (taken.iter().fold(step, |text, man| text + "x" + man), next)
        };
        captures.into_iter().map(turn).collect()
    }

    /// Gives the mills of a step what they earn, and says how many men of the board that leaves to take.
    fn reward(&self, state: &State, next: &mut State, (from, to): Step) -> usize {
        let us = state.turn;
        let is_fresh = |line: &&Vec<Point>| line.iter().any(|point| !state.local.spent[us].contains(point));
        let mills: Vec<_> =
            self.mills(&next.men[us]).filter(|line| line.contains(&to)).filter(is_fresh).collect();
        if self.captures_by("MillsCountOnce", "on") {
            next.local.spent[us].extend(mills.iter().copied().flatten());
        }
        if self.captures_by("PlacingMill", "first") && from.is_none() && !mills.is_empty() {
            next.local.first_mill.get_or_insert(us);
        }
        let earned = mills.len().min(if self.is("CapturePerMill", "true") { 3 } else { 1 });
        match (from, self.options["PlacingMill"].as_str()) {
            _ if self.line_wins() || state.local.must_free => 0,
            (None, "count" | "first") => 0,
            (None, "hand") => {
                let paid = earned.min(next.hands[1 - us]);
                next.hands[1 - us] -= paid;
                earned - paid
            }
            _ => earned,
        }
    }

    /// Draws up the agenda, if the placing has ended or the board is full.
    fn after_placement(&self, next: &mut State) {
        let is_over = next.hands == [0, 0];
        let first_mill = next.local.first_mill.take_if(|_| is_over);
        next.local.marks.retain(|_| !is_over);
        let is_full = self.empty(next).is_empty();
        let leader = match () {
            () if is_over && self.is("BlackMovesFirst", "on") => 1,
            () if is_over && self.captures_by("PlacingMill", "first") => first_mill.unwrap_or(1),
            () => next.turn,
        };
        let mills = [leader, 1 - leader].map(|side| self.mills(&next.men[side]).count());
        let is_counted = is_over && self.captures_by("PlacingMill", "count");
        let removals = match mills {
            [0, 0] if is_counted => [1, 1],
            [_, 0] if is_counted => [2, 1],
            [0, _] if is_counted => [1, 2],
            [a, b] if is_counted => [a.min(b) + usize::from(a > b), a.min(b) + usize::from(b > a)],
            _ if is_over && self.captures_by("PlacingMill", "first") => [1, 1],
            _ if is_full && self.is("FullBoard", "both-remove") => [1, 1],
            _ if is_full && self.is("FullBoard", "one-removes") => [1, 0],
            _ => [0, 0],
        };
        for (side, count) in [leader, 1 - leader].into_iter().zip(removals) {
            let (owner, kept) = if is_counted && mills == [0, 0] { (side, 3) } else { (1 - side, 0) };
            let count = count.min(next.men[owner].len().saturating_sub(kept));
            next.local.agenda.extend([(side, Some(owner))].repeat(count));
        }
        if next.local.agenda.is_empty() && !is_full && leader != next.turn {
            next.local.agenda.push((leader, None));
        }
    }

    pub fn perft(&self, state: &State, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.moves(state).values().map(|next| self.perft(next, depth - 1)).sum() }
    }

    fn identity(&self, state: &State) -> Identity {
        (
            state.men.clone(),
            state.hands,
            state.turn,
            [self.ban(state, 0), self.ban(state, 1)],
            state.local.clone(),
        )
    }

    /// How the game that went through `states` stands: over or not, and who has won.
    pub fn result(&self, states: &[State], has_move: bool) -> Option<Option<usize>> {
        let now = states.last().unwrap();
        if !has_move {
            let is_drawn = self.empty(now).is_empty() && !self.is("FullBoard", "loss");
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
    /// With the other side to move, whose turn is then no longer on the agenda.
    fn handed_over(&self, idle: usize) -> Self {
        let mut next = Self { turn: 1 - self.turn, idle, ..self.clone() };
        next.shuttles[self.turn] = None;
        next.local.must_free = false;
        next.local.agenda.retain(|&item| item != (next.turn, None));
        next
    }

    fn total(&self, side: usize) -> usize {
        self.men[side].len() + self.hands[side]
    }

    /// Whether the last move left a mill and closed another.
    pub fn follows_shuttle(&self) -> bool {
        self.shuttles[1 - self.turn].is_some()
    }
}
