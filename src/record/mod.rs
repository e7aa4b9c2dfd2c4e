//! Game records: PGN, PlayOK's and GoldToken's lists and moves typed by hand in; PGN out.
//!
//! Each word that is read ends up in a record, as a move, mark, tag, result or comment, or else in
//! an error. What is written reads back as the same record.
//!
//! ```
//! use merels::record::{self, Notation};
//! use merels::rules::Rules;
//!
//! let (records, _) = record::read("Club night\n1. d2 d6 2. f2 a7 3. b2xd6 resign", Rules::default())?;
//!
//! let record = &records[0];
//! assert_eq!((record.intro.as_str(), record.game.moves().len()), ("Club night", 5));
//! assert!(record.to_string().contains("1. d2 d6 2. f2 a7 3. b2xd6 {resign} 1-0"));
//! assert!(record.to_pgn(Notation::PlayOk).contains("1. 20 5 2. 21 1 3. 19x5 {resign} 1-0"));
//! # Ok::<(), record::ReadError>(())
//! ```

// A text is cut into lines (`line`) and words (`token`), and the `reader` deals those out to one
// `draft` for each record. A whole draft has its prose judged (`remark`) and its moves played (`replay`).
mod check;
mod claim;
mod comment;
pub(crate) mod data_file;
mod draft;
mod entry;
mod error;
mod finish;
mod game_record;
mod line;
mod notation;
mod numbering;
mod reader;
mod remark;
mod replay;
mod result;
mod sanmill;
mod stamp;
mod tags;
mod token;
mod write;

pub use check::LimitError;
pub(crate) use comment::append;
pub use draft::MAX_NESTING;
pub use entry::Entry;
pub use error::{ReadError, Warning};
pub use game_record::{Note, Record, Review, Variation};
pub(crate) use line::value_word;
pub use notation::Notation;
pub use reader::{Reader, read};
pub use result::GameResult;
pub(crate) use tags::tag_name;
pub(crate) use write::tagged_fen;
#[cfg(feature = "cli")]
pub(crate) use {
    line::is_like_position,
    write::{mark, move_number, numbered_line},
};
