//! The protocols that other engines speak, and a game as each writes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::protocol::{Dialect, Setup};
use crate::rules::{Color, Game, Point, Position, Rules};

/// What an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Uci,
    Ugi,
    Gbgp,
    Sanmill,
}

impl Protocol {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Uci | Self::Sanmill => Dialect::Uci,
            Self::Ugi => Dialect::Ugi,
            Self::Gbgp => Dialect::Gbgp,
        }
    }

    /// The arguments of `position` for `game`.
    pub fn setup(self, game: &Game) -> Setup {
        SentGame::default().setup(game, self)
    }

    /// A position in this protocol's format.
    pub fn position(self, rules: &Rules, position: &Position) -> String {
        match self {
            Self::Uci | Self::Ugi => rules.fen(position),
            Self::Gbgp => gbgp_position(rules, position),
            Self::Sanmill => sanmill_position(position),
        }
    }

    /// Whether an engine can be told of `position`. GBGP's format leaves out the hands, and only
    /// our own carries a ban.
    pub fn can_set_up(self, rules: &Rules, position: &Position) -> bool {
        rules.parse_position(&self.position(rules, position)).is_ok_and(|read| read.key() == position.key())
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A game as an engine was last told it, so that only its new moves need spelling.
#[derive(Default)]
pub(super) struct SentGame {
    setup: Setup,
    plies: usize,
}

impl SentGame {
    pub fn setup(&mut self, game: &Game, protocol: Protocol) -> Setup {
        let (rules, start) = (game.rules(), &game.positions()[0]);
        if self.plies == 0 {
            self.setup.start = (*start != rules.start()).then(|| protocol.position(rules, start));
        }
        for &mv in &game.moves()[self.plies..] {
            match protocol {
                // It has no passes, and each capture is a word of its own.
                Protocol::Sanmill if mv.is_pass() => {}
                Protocol::Sanmill => self.setup.push(rules.move_text(mv).replace('x', " x").trim_start()),
                _ => self.setup.push(&rules.move_text(mv)),
            }
        }
        self.plies = game.moves().len();
        self.setup.clone()
    }
}

/// `b:wg7,a1,d1:ba7,d7:3`, with a move number from which the hands follow, if any does.
fn gbgp_position(rules: &Rules, position: &Position) -> String {
    let [white, black] = Color::ALL.map(|color| {
        position.men(color).into_iter().map(|point| rules.board().name(point)).collect::<Vec<_>>().join(",")
    });
    let number = match position.hand(Color::Black) {
        0 => position.move_number().max(rules.men() + 1),
        hand => rules.men() - hand + 1,
    };
    format!("{}:w{white}:b{black}:{number}", ["w", "b"][position.side() as usize])
}

fn sanmill_position(position: &Position) -> String {
    let man = |point| match position.owner(point) {
        Some(Color::White) => 'O',
        Some(Color::Black) => '@',
        None if position.marks().contains(point) => 'X',
        None => '*',
    };
    let points = |ring: usize| (8 * ring..8 * ring + 8).map(Point::of_sanmill);
    let rings = [0, 1, 2].map(|ring| points(ring).map(man).collect::<String>()).join("/");
    let side = ["w", "b"][position.side() as usize];
    let phase_and_action = match position.mover_hand() {
        0 if position.has_removals_owed() => "m r",
        0 => "m s",
        _ => "p p",
    };
    let [white, black] =
        Color::ALL.map(|color| format!("{} {}", position.men(color).len(), position.hand(color)));
    let sign = if position.removes_own() { -1 } else { 1 };
    let owed = Color::ALL.map(|color| (sign * position.removals_owed(color) as i32).to_string()).join(" ");
    let is_spent = |color, number| position.spent(color).contains(Point::of_sanmill(number));
    let mask =
        |color| (0..Point::COUNT).map(|number| u64::from(is_spent(color, number)) << number).sum::<u64>();
    let spent = mask(Color::White) << 32 | mask(Color::Black);
    let (idle, number) = (position.idle_plies(), position.move_number());
    format!(
        "{rings} {side} {phase_and_action} {white} {black} {owed} -1 -1 -1 -1 {spent} {idle} {number} ids:nodes"
    )
}
