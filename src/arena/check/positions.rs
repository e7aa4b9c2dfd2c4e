//! Positions in which an engine that has a rule wrong is bound, or at least tempted, to show it.
//!
//! They are picked from seeded random games, so there are some for any rules, and each is reached
//! by a list of moves, as in a match.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use crate::arena::client::Protocol;
use crate::rules::{Color, Ending, FEWEST_MEN, Game, Move, Position, Rules};

const SEED: u64 = 1;

/// Random games of one kind.
struct Style {
    games: usize,
    plies: usize,
    /// The players avoid mills until so many plies have been idle, and then seek them.
    calm_plies: u32,
    /// Of so many random moves, both players take the one that leaves one side the least room.
    tries: usize,
}

/// Games that soon leave few men, and games that crowd the board. Chance alone seldom forces a move.
const SHORT_STYLES: &[Style] = &[
    Style { games: 300, plies: 70, calm_plies: 0, tries: 1 },
    Style { games: 700, plies: 70, calm_plies: 0, tries: 6 },
    Style { games: 300, plies: 30, calm_plies: u32::MAX, tries: 1 },
    Style { games: 1_500, plies: 30, calm_plies: u32::MAX, tries: 6 },
];
/// Games that run up to the limit on idle plies, and games that keep clear of it.
const LONG_STYLES: &[Style] = &[
    Style { games: 20, plies: 400, calm_plies: u32::MAX, tries: 1 },
    Style { games: 100, plies: 400, calm_plies: 30, tries: 1 },
];

/// What a position is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    LastPlacement,
    FirstSlide,
    /// Few slides, and no mill.
    Cramped,
    MillBySlide,
    MillByPlacement,
    /// Every move that closes a mill closes two.
    TwoMills,
    /// A mill can be closed, and some of the opponent's men stand in mills.
    SomeInMills,
    AllInMills,
    BannedReturn,
    /// A line can be closed that is spent.
    SpentMill,
    Intervention,
    Removal,
    /// Some points are marked, and few are empty.
    Marks,
    /// One side slides while the other places.
    UnequalHands,
    Pass,
    /// The first turn after a pass.
    AfterPass,
    MustFly,
    /// Only a flight would close a mill, and the mover has too many men or the rules forbid it.
    MayNotFly,
    OpponentFlies,
    Blocked,
    FullBoard,
    Won,
    /// The position has stood before, but not often enough for a draw.
    Repeated,
    Idle,
    Long,
}

/// A position of a random game.
struct Moment<'a> {
    rules: &'a Rules,
    position: &'a Position,
    earlier: &'a [Position],
    choice: Choice,
}

/// The numbers of the legal moves that close a mill, and of the others. Both are 0 at a game's end.
#[derive(Clone, Copy, Default)]
struct Choice {
    mills: u32,
    quiet: u32,
}

impl Theme {
    /// How many positions each side gets. A wrong move may be only one among right ones.
    fn count(self) -> usize {
        match self {
            Self::Cramped | Self::MillBySlide | Self::SomeInMills => 3,
            Self::AllInMills | Self::MayNotFly | Self::TwoMills => 2,
            _ => 1,
        }
    }

    /// Whether a position has the theme and, if so, how much room it leaves to hide a fault in.
    fn leeway(
        self,
        &Moment { rules, position, earlier, choice: Choice { mills, quiet } }: &Moment,
    ) -> Option<u32> {
        let (board, is_live) = (rules.board(), mills + quiet > 0);
        let (is_sliding, captures) = (is_live && position.mover_hand() == 0, mills > 0 && !rules.line_wins());
        let loose = || (position.opponent() & !board.mills(position.opponent())).len();
        let outcome = || rules.outcome(position).filter(|_| !is_live);
        let ends_by = |ending| !is_live && outcome().is_some_and(|outcome| outcome.ending == ending);
        let flies = rules.flies_with(position.mover_total());
        let has_theme = match self {
            Self::LastPlacement => is_live && position.mover_hand() == 1,
            Self::FirstSlide => return is_sliding.then_some(0),
            Self::Cramped => is_sliding && mills == 0,
            Self::MillBySlide => captures && is_sliding,
            Self::MillByPlacement => captures && !is_sliding,
            Self::TwoMills => captures && closes_only_double_mills(rules, position),
            Self::SomeInMills => {
                let some_in_mills = captures && (1..position.opponent().len()).contains(&loose());
                return some_in_mills.then(|| 4 * quiet + loose());
            }
            Self::AllInMills => captures && !position.opponent().is_empty() && loose() == 0,
            Self::BannedReturn => {
                let has_ban = is_live && position.has_ban();
                has_ban && rules.moves(&position.without_bans()).len() as u32 > mills + quiet
            }
            Self::SpentMill => {
                let twos = board.closers(position.mover()) & rules.empty(position);
                is_live && !is_sliding && mills == 0 && !twos.is_empty()
            }
            Self::Intervention => {
                let takes_without_mill =
                    |mv: &Move| mv.is_capture() && mv.is_step() && !rules.closes_mill(position, *mv);
                rules.intervention() && rules.moves(position).iter().any(takes_without_mill)
            }
            Self::Removal => is_live && position.removals_owed(position.side()) > 0 && !position.must_wait(),
            Self::Marks => is_live && !position.marks().is_empty(),
            Self::UnequalHands => is_sliding && position.opponent_hand() > 0 && !rules.moves_while_placing(),
            Self::Pass => is_live && rules.must_pass(position),
            Self::AfterPass => is_live && earlier.last().is_some_and(|before| rules.must_pass(before)),
            Self::MustFly => {
                is_sliding && flies && !board.neighbours(position.mover()).meets(rules.empty(position))
            }
            Self::MayNotFly => {
                let is_tempted = mills == 0 && board.closers(position.mover()).meets(rules.empty(position));
                is_sliding && !flies && position.mover_total() <= FEWEST_MEN + 1 && is_tempted
            }
            Self::OpponentFlies => {
                is_sliding && rules.flies_with(position.opponent_total()) && position.idle_plies() >= 6
            }
            Self::Blocked => ends_by(Ending::Blocked),
            Self::FullBoard => ends_by(Ending::FullBoard),
            Self::Won => !is_live && outcome().is_some_and(|outcome| outcome.winner.is_some()),
            Self::Repeated => is_live && earlier.iter().any(|before| before.key() == position.key()),
            Self::Idle => return is_live.then(|| u32::MAX - position.idle_plies()),
            Self::Long => return is_live.then(|| u32::MAX - earlier.len() as u32),
        };
        has_theme.then_some(quiet)
    }
}

fn closes_only_double_mills(rules: &Rules, position: &Position) -> bool {
    let moves = rules.with_capture_per_mill(true).moves(position);
    moves.iter().any(|mv| mv.takes_several()) && moves.iter().all(|mv| mv.takes_several() == mv.is_capture())
}

/// The empty points to which `side` could slide without closing a mill, near enough.
fn room(rules: &Rules, position: &Position, side: Color) -> u32 {
    let (board, men) = (rules.board(), position.men(side));
    (board.neighbours(men) & rules.empty(position) & !board.closers(men)).len()
}

/// A random game, with the choice that each of its positions gave.
struct RandomGame {
    game: Game,
    choices: Vec<Choice>,
}

impl RandomGame {
    fn play(rules: Rules, style: &Style, rng: &mut impl Rng) -> Self {
        let (mut game, mut choices) = (Game::new(rules), Vec::new());
        let cramped = Color::ALL[rng.random_range(..2_usize)];
        loop {
            let position = *game.position();
            let moves = if game.outcome().is_none() { game.legal_moves() } else { Vec::new() };
            let (mills, quiet): (Vec<Move>, Vec<Move>) =
                moves.into_iter().partition(|&mv| rules.closes_mill(&position, mv));
            choices.push(Choice { mills: mills.len() as u32, quiet: quiet.len() as u32 });
            let (liked, other) =
                if position.idle_plies() < style.calm_plies { (quiet, mills) } else { (mills, quiet) };
            let tries = (0..style.tries).filter_map(|_| liked.choose(rng).or_else(|| other.choose(rng)));
            match tries.min_by_key(|&&mv| room(&rules, &position.play(mv), cramped)) {
                Some(&mv) if game.moves().len() < style.plies => game.play(mv),
                _ => return Self { game, choices },
            }
        }
    }

    /// The least leeway that `side` has in a position of the theme, and the first ply with it.
    fn best(&self, theme: Theme, side: Color) -> Option<(u32, usize)> {
        let (rules, positions) = (self.game.rules(), self.game.positions());
        let leeway = |ply: usize| {
            let (position, earlier) = (&positions[ply], &positions[..ply]);
            Some((theme.leeway(&Moment { rules, position, earlier, choice: self.choices[ply] })?, ply))
        };
        (side as usize..positions.len()).step_by(2).filter_map(leeway).min()
    }

    fn up_to(&self, ply: usize) -> Game {
        let mut game = Game::new(*self.game.rules());
        self.game.moves()[..ply].iter().for_each(|&mv| game.play(mv));
        game
    }
}

/// Random games under one set of rules, in which the first move is possible.
pub struct Pool {
    short: Vec<RandomGame>,
    long: Vec<RandomGame>,
}

impl Pool {
    pub fn new(rules: Rules) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(SEED);
        let [short, long] = [SHORT_STYLES, LONG_STYLES].map(|styles| {
            let styles = styles.iter().flat_map(|style| std::iter::repeat_n(style, style.games));
            styles.map(|style| RandomGame::play(rules, style, &mut rng)).collect()
        });
        Self { short, long }
    }

    /// White's and Black's first turn.
    pub fn first_turns(&self) -> [Game; 2] {
        [0, 1].map(|ply| self.short[0].up_to(ply))
    }

    /// Games that end in positions of these themes, with either side to move.
    pub fn games(&self, themes: &[Theme]) -> impl Iterator<Item = Game> {
        themes
            .iter()
            .flat_map(move |&theme| Color::ALL.into_iter().flat_map(move |side| self.pick(theme, side)))
    }

    fn pick(&self, theme: Theme, side: Color) -> Vec<Game> {
        let games = if matches!(theme, Theme::Idle | Theme::Long) { &self.long } else { &self.short };
        let mut found: Vec<_> =
            games.iter().filter_map(|game| Some((game.best(theme, side)?, game))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        found.iter().take(theme.count()).map(|&((_, ply), game)| game.up_to(ply)).collect()
    }

    /// Games that begin at a set-up position which `protocol` can express, with and without a move.
    pub fn set_ups(&self, protocol: Protocol) -> impl Iterator<Item = Game> {
        let from_the_end = |game: Game| {
            [0, 1].map(|plies| {
                let first = game.moves().len() - plies;
                let mut tail = Game::from_position(*game.rules(), game.positions()[first]);
                game.moves()[first..].iter().for_each(|&mv| tail.play(mv));
                tail
            })
        };
        let games = self.games(&[Theme::LastPlacement, Theme::FirstSlide]).flat_map(from_the_end);
        games.filter(move |game| protocol.can_set_up(game.rules(), &game.positions()[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RuleSet, Variant};

    #[test]
    fn the_positions_leave_no_way_round_their_rule() {
        for variant in [Variant::Nine, Variant::Twelve] {
            let (rules, pool) = (Rules::new(variant), Pool::new(Rules::new(variant)));
            let holds = |theme, test: &dyn Fn(&Game) -> bool| {
                let games: Vec<_> = pool.games(&[theme]).collect();
                let held: Vec<_> = games.iter().map(test).collect();
                assert_eq!(held, [true].repeat(2 * theme.count()), "{variant} {theme:?}");
            };
            holds(Theme::MillBySlide, &|game| game.legal_moves().iter().all(|mv| mv.is_capture()));
            holds(Theme::MustFly, &|game| rules.with_flying(false).moves(game.position()).is_empty());
            holds(Theme::Blocked, &|game| rules.moves(game.position()).is_empty());
            holds(Theme::Idle, &|game| game.outcome().is_none() && game.position().idle_plies() > 90);
            holds(Theme::Long, &|game| game.outcome().is_none() && game.moves().len() > 350);
        }
    }

    #[test]
    fn rule_options_bring_their_own_positions() {
        let pool = Pool::new(Rules::default().with_rule_set(RuleSet::Gar));
        for theme in [Theme::BannedReturn, Theme::FullBoard, Theme::TwoMills, Theme::AllInMills] {
            assert!(pool.games(&[theme]).next().is_some(), "{theme:?}");
        }
    }
}
