//! The rules of every variant, and their notation. Nothing here does I/O or reads a clock.
//!
//! ```
//! use merels::rules::{Game, Rules, Variant};
//!
//! let rules = Rules::new(Variant::Nine);
//! let mut game = Game::new(rules);
//! game.play_all(["d6", "f4"])?;
//! assert_eq!(rules.fen(game.position()), ".../.W./.../....B./.../.../... w 8 8 0 2");
//! assert_eq!(rules.moves(game.position()).len(), 22);
//! # Ok::<(), merels::rules::PlayError>(())
//! ```

mod ban;
mod bitboard;
mod board;
mod game;
mod movegen;
mod moves;
mod notation;
mod options;
mod outcome;
mod position;
mod settings;
mod symmetry;
mod values;
mod variant;
mod zobrist;

pub use bitboard::{Bitboard, Point, Points};
pub use board::Board;
pub use game::{Game, PlayError};
pub(crate) use movegen::FEWEST_MEN;
pub use moves::Move;
pub(crate) use notation::join_captures;
pub use notation::{MoveError, PositionError};
pub use options::{RuleError, RuleOption};
pub use outcome::{Ending, Outcome};
pub use position::{Color, Position};
pub use settings::Rules;
pub(crate) use symmetry::Symmetry;
pub(crate) use values::Domain;
pub use values::{FullBoard, MillReturn, RuleSet, TakeFromMills};
pub use variant::{UnknownVariant, Variant};
