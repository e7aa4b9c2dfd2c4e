//! The files that users stored with any release still open.

#[path = "../common/mod.rs"]
mod common;
mod files;
