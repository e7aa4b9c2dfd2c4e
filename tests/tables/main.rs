//! Solving, table files, and play from them.

mod bans;
#[path = "../common/mod.rs"]
mod common;
mod counting;
mod draw_rules;
mod false_proofs;
mod files;
mod local;
mod packs;
mod plain;
mod play;
mod probe;
mod shipped;
mod truth;
mod values;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use merels::engine::Engine;
use merels::rules::{Game, Position, RuleOption, Rules, Variant};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use tempfile::TempDir;

/// Rules from a variant and `Option=value` words.
fn rules_with(variant: Variant, options: &str) -> Rules {
    let mut rules = Rules::new(variant);
    for (name, value) in options.split_whitespace().map(|option| option.split_once('=').unwrap()) {
        rules.set(RuleOption::find(name).unwrap(), value).unwrap();
    }
    rules
}

/// The flags for a variant and its limits on the plies without progress.
fn flags_of(rules: &Rules) -> String {
    let (variant, no_progress, endgame) = (rules.variant(), rules.no_progress_plies(), rules.endgame_plies());
    format!("--variant {variant} --no-progress-plies {no_progress} --endgame-plies {endgame}")
}

fn with_counter(rules: &Rules, position: &Position, idle_plies: u32) -> Position {
    let fen = rules.fen(position);
    let board: Vec<_> = fen.split(' ').take(4).collect();
    rules.parse_position(&format!("{} {idle_plies} 1", board.join(" "))).unwrap()
}

fn random_game(rules: Rules, plies: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(rules), ChaCha8Rng::seed_from_u64(seed));
    while game.moves().len() < plies && game.outcome().is_none() {
        game.play(*game.legal_moves().choose(&mut rng).unwrap());
    }
    game
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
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

/// The same with no draw rules, which is what a plain solve of release 1.0 made.
fn endless_six() -> &'static Path {
    static SIX: LazyLock<TempDir> = LazyLock::new(|| solved("--variant six --no-progress-plies 0"));
    SIX.path()
}

/// Packs a folder into a file within it, which the folder itself does not take for a pack.
fn packed(dir: &Path, flags: &str) -> PathBuf {
    let file = dir.join("packed");
    run_on(dir, &format!("tables pack {flags} --out {}", file.display())).success();
    file
}

fn six_pack() -> &'static Path {
    static PACK: LazyLock<(PathBuf, TempDir)> = LazyLock::new(|| {
        let dir = copy_of(six());
        (packed(dir.path(), "--variant six"), dir)
    });
    &PACK.0
}

/// Where a plain solve puts a table.
fn table(dir: &Path, name: &str) -> PathBuf {
    dir.join(format!("draw-rules-100/{name}.table"))
}

fn probe(dir: &Path, flags: &str, input: &str) -> common::Finished {
    let args = ["tables", "probe", "-"].into_iter().chain(flags.split(' ')).chain(["--dir"]);
    common::finish(common::merels(args).arg(dir), input)
}

/// The files of a folder and of its subfolders, by their paths within it.
fn files_in(dir: &Path) -> Vec<PathBuf> {
    let within = |entry: fs::DirEntry| match entry.path().is_dir() {
        true => files_in(&entry.path()).iter().map(|file| Path::new(&entry.file_name()).join(file)).collect(),
        false => vec![entry.file_name().into()],
    };
    fs::read_dir(dir).unwrap().map(Result::unwrap).flat_map(within).collect()
}

/// A copy without the stored plies, so that all placing needs a proof.
fn without_opening(six: &Path) -> TempDir {
    let bare = copy_of(six);
    fs::remove_file(bare.path().join("draw-rules-100/six.opening")).unwrap();
    bare
}

fn copy_of(dir: &Path) -> TempDir {
    let copy = folder();
    for file in files_in(dir) {
        fs::create_dir_all(copy.path().join(&file).parent().unwrap()).unwrap();
        fs::copy(dir.join(&file), copy.path().join(&file)).unwrap();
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
