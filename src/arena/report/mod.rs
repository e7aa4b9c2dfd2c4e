//! A match's totals for people and programs: a table of text, JSON, and a page.

mod caveats;
mod charts;
mod games;
mod html;
mod json;
mod ranking;
mod table;
mod text;

pub use games::{GameList, GameRow};
pub use html::Page;
pub use json::{TallyJson, json};
pub use text::{books, one_line, text};
