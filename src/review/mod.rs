//! The review of a game: the best move in each position, and how bad the move played was.
//!
//! ```
//! use merels::engine::{Engine, Limits, Signals};
//! use merels::review::{Judgement, Reviewer};
//! use merels::rules::{Game, Rules};
//!
//! let mut game = Game::new(Rules::default());
//! game.play_all("d2 d6 f2 a7 g4".split(' '))?;
//!
//! let (mut engine, limits, signals) = (Engine::new(), Limits::depth(4), Signals::new());
//! let review: Vec<_> = Reviewer::new(&mut engine, &limits, &signals).game(&game).collect();
//!
//! assert_eq!(review.len(), 5);
//! assert!(review.iter().all(|analysis| analysis.best().is_some()));
//! for analysis in review.iter().filter(|analysis| analysis.judgement() == Some(Judgement::Blunder)) {
//!     println!("{}. {}", analysis.position.move_number(), analysis.remark().unwrap());
//! }
//! # Ok::<(), merels::rules::PlayError>(())
//! ```

mod analysis;
mod annotate;
pub(crate) mod exam;
#[cfg(feature = "cli")]
mod exam_score;
mod explanation;
mod judgement;
mod lines;
mod motif;
mod quiet;
mod reviewer;
mod sequel;

pub use analysis::{Analysis, PlayedMove};
#[cfg(feature = "cli")]
pub(crate) use annotate::{for_white, in_men, last_to_review};
pub use judgement::Judgement;
pub(crate) use motif::Motif;
pub use reviewer::Reviewer;
pub(crate) use {lines::LineFinder, reviewer::DEFAULT_NODES, sequel::Sequel};
