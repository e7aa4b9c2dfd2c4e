//! The completions and the manual pages.

use crate::common::run;

#[test]
fn each_shell_learns_the_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        assert!(run(["completions", shell]).success().contains("no-progress-plies"), "{shell}");
    }
    assert!(run(["completions", "dos"]).failure(2).contains("possible values: bash"));
}

#[test]
fn each_subcommand_has_a_page() {
    let scratch = tempfile::tempdir().unwrap();
    let dir = scratch.path().join("man1");
    run(["man", dir.to_str().unwrap()]).success();
    let page = |name| std::fs::read_to_string(dir.join(name)).unwrap();
    assert!(page("merels.1").contains(env!("CARGO_PKG_VERSION")));
    assert!(page("merels-tables-pack.1").contains(r"\-\-out"));
    assert!(run(["man", dir.join("merels.1").to_str().unwrap()]).failure(1).contains("cannot write into"));
}
