//! `merels check`, through the real binary and real child engines.

#[path = "../common/mod.rs"]
mod common;
mod mock;

use std::thread;

use common::{BINARY, Finished};
use tempfile::TempDir;

fn check(command: &[String], flags: &str) -> Finished {
    let folder = TempDir::new().unwrap();
    let mut merels = common::merels(["check"]);
    common::finish(merels.args(flags.split_whitespace()).arg("--").args(command).current_dir(&folder), "")
}

/// The lines that a report has on one check.
fn section(report: &str, name: &str) -> String {
    let mut lines =
        report.lines().skip_while(|line| line.get(6..).is_none_or(|rest| !rest.starts_with(name)));
    let first = lines.next().unwrap_or_else(|| panic!("no {name} in {report}"));
    [first].into_iter().chain(lines.take_while(|line| line.starts_with(' '))).collect::<Vec<_>>().join("\n")
}

/// All at once, since most of the time goes on waiting.
fn for_each<T: Sync>(cases: &[T], test: impl Fn(&T) + Sync) {
    thread::scope(|scope| cases.iter().for_each(|case| _ = scope.spawn(|| test(case))));
}

/// For each mock and flags: the checks that must fail, and words on the first of them.
fn assert_faults(cases: &[(&str, &str, &str, &str)]) {
    for_each(cases, |&(fault, flags, failed, words)| {
        let finished = check(&mock::command(fault), flags);
        let report = format!("{fault}:\n{}{}", finished.stdout, finished.stderr);
        assert!(finished.stderr.ends_with(&format!(" failed: {failed}\n")), "{report}");
        let section = section(&finished.stdout, failed.split(',').next().unwrap());
        assert!(section.starts_with("FAIL") && section.contains(words), "{report}");
        assert!(section.contains("To see it again:") && !report.contains('\u{1b}'), "{report}");
        finished.failure(1);
    });
}

#[test]
fn merels_passes_in_every_dialect_and_under_all_kinds_of_rules() {
    let cases = [
        ("", 15),
        ("--protocol ugi --variant lasker --option Hash=1", 16),
        ("--protocol GBGP", 15),
        ("--protocol gbgp --variant twelve --full-board loss", 15),
        ("--rule-set gar --capture-per-mill --take-from-mills never", 15),
        ("--variant noflying --repetitions 2 --no-progress-plies 0", 15),
        ("--variant six", 15),
        // Its mills win and take nothing, and nobody is ever blocked.
        ("--variant three", 12),
    ];
    for_each(&cases, |(flags, count)| {
        let report = check(&[shlex::try_quote(BINARY).unwrap().into()], flags).success();
        assert!(report.ends_with(&format!("\n{count} checks passed\n")), "{flags}\n{report}");
    });
}

#[test]
fn faults_of_the_protocol_are_named() {
    let limits = "movetime, clock, depth, nodes";
    assert_faults(&[
        ("broken", "", "handshake", "no module named numpy"),
        ("misspelt", "", "handshake", "means nothing in the protocol: `uci ok`"),
        ("never-ready", "", "handshake", "sent `isready`, and gave no `readyok`"),
        ("never-flushes", "", "handshake", "flush standard output"),
        ("none", "--protocol gbgp", "handshake", "gave no `gbgpok`"),
        ("none", "--variant twelve", "handshake", "it plays only nine"),
        ("none", "--option Hash=9", "handshake", "refused `setoption name Hash value 9`: no room"),
        ("keeps-its-move", "", "movetime", "flush standard output"),
        ("no-line-break", "", "movetime", "End each line with a line break"),
        ("slow", "", "movetime", "answered `go movetime 600` after "),
        ("whites-clock", "", "clock", "sent `go wtime 600000 btime 500 "),
        ("no-time-no-move", "", "clock", "gave no move, although the game is not over"),
        ("no-depth", "", "depth", "sent `go depth 2`, and gave no `bestmove`"),
        ("no-nodes", "", "nodes", "sent `go nodes 2000`, and gave no `bestmove`"),
        ("deaf", "", "stop", "sent `stop`, and gave no `bestmove`"),
        ("busy", "", "stop", "sent `isready`, and gave no `readyok`"),
        ("twice", "", limits, "a second `bestmove`"),
        ("flood", "", limits, "flooded its output"),
        ("numbers", "", limits, "`bestmove 7`: not a move"),
        (
            "one-search",
            "--skip clock,stop,moves,captures,mills,flying,no-move,long-game,setup",
            "movetime, games",
            "started once",
        ),
        ("tires", "", "games", "depends on the earlier commands"),
        ("immortal", "", "quit", "still running"),
        ("none", "--protocol ugi", "query", "`query p1turn` with `true`, and the right answer is `false`"),
    ]);
}

#[test]
fn faults_of_the_rules_are_named() {
    let only_captures = "--skip moves,mills,flying,long-game,setup,games";
    assert_faults(&[
        ("forgets-captures", only_captures, "captures", "its capture is missing"),
        ("splits-captures", only_captures, "captures", "as one word"),
        ("takes-two", only_captures, "captures", "illegal"),
        ("takes-one", &format!("{only_captures} --capture-per-mill"), "captures", "its capture is missing"),
        ("takes-from-mills", "--skip moves,captures,flying,long-game,setup,games", "mills", "in a mill"),
        ("spares-mills", "--skip games", "mills", "its capture is missing"),
        ("returns", "--mill-return forbidden --skip games", "mills", "may not go straight back"),
        ("never-flies", "", "flying", "gave no move"),
        ("never-gives-up", "", "no-move", "must answer `bestmove none`"),
        ("early-repetition", "--skip games", "long-game", "gave no move"),
        ("fifty-plies", "", "long-game", "gave no move"),
        ("short-buffer", "", "long-game", "It answered"),
        ("no-fen", "", "setup", "position fen"),
        (
            "never-resets",
            "--skip clock,moves,captures,mills,flying,no-move,long-game,setup",
            "games",
            "earlier commands",
        ),
    ]);
}

#[test]
fn what_a_match_lets_pass_is_only_a_warning() {
    let cases = [
        ("slow-once", "", "movetime", "perhaps because the machine is busy"),
        ("too-deep", "", "depth", "For `go depth 2` it reported depth 9."),
        ("impatient", "", "stop", "without waiting for `stop`"),
        ("none", "--option Hsah=1", "handshake", "It lists no option `Hsah`, and the nearest is "),
    ];
    for_each(&cases, |&(fault, flags, name, words)| {
        let section = section(&check(&mock::command(fault), flags).success(), name);
        assert!(section.starts_with("warn") && section.contains(words), "{section}");
    });
}

#[cfg(unix)]
#[test]
fn the_command_in_a_report_shows_the_fault_again() {
    let mut command = mock::command("forgets-captures");
    command.push("an $argument that's `hard` to quote".to_owned());
    let report = section(&check(&command, "--option A='$(b)\\n%s").stdout, "captures");
    let answer = report.split('`').nth(1).unwrap();
    let mut shell = std::process::Command::new("sh");
    let replies = common::finish(shell.args(["-c", report.lines().last().unwrap()]), "");
    assert!(replies.stderr.is_empty() && answer.starts_with("bestmove "), "{report}\n{replies:?}");
    assert_eq!(replies.success().lines().last(), Some(answer));
}

#[test]
fn the_manual_describes_every_check() {
    let report = check(&["./no-such-engine".to_owned()], "--protocol ugi").stdout;
    let names: Vec<_> = report
        .lines()
        .filter(|line| !line.starts_with(' '))
        .filter_map(|line| line.split_whitespace().nth(1))
        .collect();
    assert_eq!(names.len(), 16);
    assert!(names.iter().all(|name| include_str!("../../docs/authors.md").contains(&format!("`{name}`"))));
}

#[test]
fn a_wrong_command_line_is_refused() {
    let merels = [shlex::try_quote(BINARY).unwrap().into_owned()];
    for (flags, code, cause) in [
        ("--skip handshake", 2, "movetime"),
        ("--protocol sanmill", 2, "uci, ugi, gbgp"),
        ("--option Variant=six", 1, "is a rule"),
        ("--repetitions 1", 1, "over before its first move"),
    ] {
        assert!(check(&merels, flags).failure(code).contains(cause), "{flags}");
    }
    assert!(check(&["'open".to_owned()], "").failure(1).contains("quote"));
    let missing = check(&["./no-such-engine".to_owned()], "");
    assert!(missing.stdout.contains("Cannot start `./no-such-engine`"), "{missing:?}");
    assert!(section(&missing.stdout, "quit").contains("not tried") && missing.code == Some(1));
}
