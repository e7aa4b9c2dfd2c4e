//! Solving, table files, and play from them.

#[path = "../common/mod.rs"]
mod common;
mod draw_rules;
mod files;
mod plain;
mod play;
mod probe;
mod values;

use std::path::Path;
use std::sync::LazyLock;

use merels::engine::Engine;
use merels::rules::{RuleOption, Rules, Variant};
use tempfile::TempDir;

/// Rules from a variant and `Option=value` words.
fn rules_with(variant: Variant, options: &str) -> Rules {
    let mut rules = Rules::new(variant);
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Runs a subcommand, given as words, on a folder.
fn run_on(dir: &Path, words: &str) -> common::Finished {
    common::run(words.split(' ').chain(["--dir", dir.to_str().unwrap()]))
}

fn solved(flags: &str) -> TempDir {
    let dir = folder();
    run_on(dir.path(), &format!("solve {flags}")).success();
    dir
}

/// Six men's morris, solved whole. No test changes it.
fn six() -> &'static Path {
    static SIX: LazyLock<TempDir> = LazyLock::new(|| {
        let dir = folder();
        assert!(run_on(dir.path(), "solve --variant six").success().contains("the empty board is a draw"));
        dir
    });
    SIX.path()
}

/// A copy without the stored plies, so that all placing needs a proof.
fn without_opening(six: &Path) -> TempDir {
    let bare = copy_of(six);
    std::fs::remove_file(bare.path().join("six.opening")).unwrap();
    bare
}

fn copy_of(dir: &Path) -> TempDir {
    let copy = folder();
    for file in std::fs::read_dir(dir).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn engine(dir: &Path) -> Engine {
    let mut engine = Engine::new();
    engine.set_option("TablesPath", dir.to_str().unwrap()).unwrap();
    engine
}

/// The engine's replies to `commands`, with the tables of `dir`.
fn ask(dir: &Path, variant: &str, commands: &str) -> String {
    common::script(format!(
        "setoption variant {variant}\nsetoption TablesPath {}\n{commands}\n",
        dir.display()
    ))
}
