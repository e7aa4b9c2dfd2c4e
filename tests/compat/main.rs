//! What holds of the project as a whole: the files that users stored with any release still open,
//! imports run one way, the manual's links resolve, and the help comes in every form.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod imports;
mod manual;
mod shell;

use std::path::{Path, PathBuf};

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.is_dir() {
        true => files_under(&path, extension),
        false => Vec::from_iter(path.extension().is_some_and(|kind| kind == extension).then_some(path)),
    };
    folder.read_dir().unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}
