//! Programs and files of release 1.0 keep working.

mod api;
#[path = "../common/mod.rs"]
mod common;
mod files;
