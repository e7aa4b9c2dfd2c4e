//! The rules of every variant, and their notation. Nothing here does I/O or reads a clock.
//!
//! ```
//! use merels::rules::{Game, RuleSet, Rules};
//!
//! let mut game = Game::new(Rules::default().with_rule_set(RuleSet::Gar));
//! game.play_text("d6")?;
//! game.play_text("f4")?;
//! assert_eq!(game.fen(), ".../.W./.../....B./.../.../... w 11 11 0 2");
//! assert_eq!(game.legal_moves().len(), 22);
//! assert!(game.play_text("d6").is_err());
//! # Ok::<(), merels::rules::MoveError>(())
//! ```
//!
//! A [`Game`] carries its [`Rules`] and checks its moves. Below it, [`Position`] and [`Move`] are
//! plain values for programs that search, and trust their caller to keep to one set of rules.

mod ban;
mod bitboard;
mod board;
mod brief;
mod choices;
mod game;
mod local;
mod movegen;
mod moves;
mod notation;
mod options;
mod outcome;
mod position;
mod settings;
mod symmetry;
mod tactics;
mod typed;
mod values;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Point, Points};
pub use board::Board;
pub(crate) use brief::Clause;
pub use choices::{Blocked, BoardShape, FullBoard, MillReturn, PlacingMill, RuleSet, TakeFromMills};
pub use game::{Game, PlayError};
pub(crate) use movegen::FEWEST_MEN;
pub use moves::Move;
pub use notation::{MoveError, PositionError};
pub(crate) use notation::{is_pass, join_captures};
pub use options::{RuleError, RuleOption};
pub use outcome::{Ending, Outcome};
pub use position::{Color, Position};
pub use settings::Rules;
pub use symmetry::Symmetry;
pub(crate) use values::Domain;
pub(crate) use variant::is_same_name;
pub use variant::{UnknownVariant, Variant};
