//! Game records: PGN, PlayOK's and GoldToken's lists and moves typed by hand in; PGN out.
//!
//! ```
//! use merels::record::{self, Notation};
//! use merels::rules::Rules;
//!
//! let (records, warnings) = record::read("Club night\n1. d2 d6 2. f2 a7 3. b2xd6 resign", Rules::default())?;
//! assert_eq!(warnings[0].to_string(), "line 1: skipped as a title");
//!
//! let record = &records[0];
//! assert_eq!(record.game.moves().len(), 5);
//! assert!(record.to_string().contains("1. d2 d6 2. f2 a7 3. b2xd6 {resign} 1-0"));
//! assert!(record.to_pgn(Notation::PlayOk).contains("1. 20 5 2. 21 1 3. 19x5 {resign} 1-0"));
//! # Ok::<(), record::ReadError>(())
//! ```

mod builder;
pub(crate) mod data_file;
mod entry;
mod error;
mod game_record;
mod line;
mod movetext;
mod notation;
mod numbering;
mod reader;
mod replay;
mod result;
mod sanmill;
mod tags;
mod token;
mod write;

pub use entry::Entry;
pub use error::{ReadError, Warning};
pub(crate) use game_record::append;
pub use game_record::{Note, Record, Variation};
pub(crate) use line::value_word;
pub use notation::Notation;
pub use reader::{Reader, read};
pub use result::GameResult;
pub(crate) use write::{mark, move_number, numbered_line, tagged_fen};
