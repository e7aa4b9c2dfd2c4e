//! A match's totals for people and programs: a table of text, JSON, and a page.

mod html;
mod json;
mod table;

pub use html::html;
pub use json::json;
pub use table::{one_line, text};
