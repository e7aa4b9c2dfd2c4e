//! Engines that crash, stall, flood or cheat.

use crate::{Arena, mock, standing};

/// Two games of a mock against this binary. `terms` are the top of the match file.
pub fn against_mock(terms: &str, behaviour: &str) -> Arena {
    let merels = "[[engine]]\nname = \"merels\"\noptions = { Hash = 1 }\n";
    Arena::new(&format!("games = 2\n{terms}\n{merels}{}", mock::table(behaviour)))
}

#[track_caller]
fn assert_forfeits(arena: &Arena, termination: &str, details: &str) {
    let result = arena.play();
    let mock = standing(&result, "mock");
    assert_eq!((&mock["losses"], &mock["forfeits"]), (&2.into(), &2.into()), "{result:#}");
    assert!(mock["elo"].is_null());
    assert_eq!(arena.tags("Result"), ["1-0", "0-1"]);
    assert_eq!(arena.tags("Termination"), [termination; 2]);
    assert!(arena.tags("TerminationDetails")[0].contains(details), "{}", arena.read("out/games.pgn"));
    let starts = |name| {
        arena.read("log").lines().filter(|line| line.contains(name) && line.ends_with("< uci")).count()
    };
    assert_eq!((starts("mock["), starts("merels[")), (2, 1), "only the culprit is restarted");
    arena.assert_no_mock_lives();
}

#[test]
fn each_misdeed_is_a_loss_with_its_reason() {
    for (behaviour, termination, details) in [
        ("exit", "engine crash", "Black stopped running"),
        ("illegal", "illegal move", "is occupied"),
        ("none", "no move given", "in a live game"),
        ("flood-stdout", "output flood", "flooded"),
        ("flood-one-line", "output flood", "flooded"),
        ("flood-stderr", "output flood", "flooded"),
    ] {
        assert_forfeits(&against_mock("limit = 'depth 1'", behaviour), termination, details);
    }
}

#[test]
fn an_engines_words_cannot_command_the_terminal() {
    for behaviour in ["exit-in-colour", "none-in-colour"] {
        let arena = against_mock("limit = 'depth 1'", behaviour);
        for text in [arena.run("--out out --log log").stderr, arena.read("log")] {
            assert!(text.contains("\u{fffd}[31mpanic") && !text.contains('\x1b'), "{text:?}");
        }
    }
}

/// All at once, since the time goes on waiting.
#[test]
fn a_silent_engine_forfeits_under_every_kind_of_limit_and_is_asked_whether_it_flushes() {
    std::thread::scope(|scope| {
        for (limit, behaviour, details) in [
            ("0.1+0", "stall", "2.10 s"),
            ("movetime 10", "stall", "2.01 s"),
            ("nodes 9", "stall", "2.50 s"),
            ("depth 1", "stall", "2.50 s"),
            ("depth 1", "unflushed", "does it flush its output"),
            // What an engine has started must end with it.
            ("depth 1", "stall-with-helper", "gave no answer"),
        ] {
            let terms = format!("limit = '{limit}'\nmargin_ms = 2000\ntimeout_ms = 2500");
            scope.spawn(move || assert_forfeits(&against_mock(&terms, behaviour), "time forfeit", details));
        }
        let error = against_mock("limit = 'depth 1'", "asleep").run("--out out").failure(1);
        assert!(error.contains("it was sent `uci`") && error.contains("does it flush its output"), "{error}");
    });
}

#[test]
#[cfg(unix)]
fn under_nohup_a_match_outlasts_its_terminal() {
    use std::process::{Command, Stdio};

    let arena = against_mock("limit = 'depth 1'\ntimeout_ms = 2000", "stall");
    arena.write("log", "");
    let mut nohup = Command::new("nohup");
    nohup.arg(crate::common::BINARY).args(["match", "match.toml", "--out", "out", "--log", "log"]);
    let mut runner =
        nohup.current_dir(arena.path("")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    crate::wait_until("the mock stalls", || arena.read("log").contains("stalling"));
    send_signal("HUP", runner.id());
    assert!(runner.wait().unwrap().success());
    assert_eq!(arena.result("out")["games"], 2);
}

#[cfg(unix)]
fn send_signal(signal: &str, process: u32) {
    std::process::Command::new("sh").arg("-c").arg(format!("kill -s {signal} {process}")).status().unwrap();
}

#[test]
fn noise_is_no_fault_and_an_engine_that_ignores_quit_is_ended() {
    for behaviour in ["chatty", "deaf"] {
        let arena = against_mock("limit = 'depth 2'", behaviour);
        assert_eq!(standing(&arena.play(), "mock")["forfeits"], 0);
        arena.assert_no_mock_lives();
    }
}

#[test]
fn what_an_engine_has_started_ends_with_a_runner_that_is_killed() {
    use std::process::Stdio;

    let arena = against_mock("limit = 'depth 1'\ntimeout_ms = 600000", "stall-with-helper");
    arena.write("log", "");
    let mut runner = arena.command("--out out --log log").stdout(Stdio::null()).spawn().unwrap();
    crate::wait_until("the helper runs", || arena.read("log").contains("asleep now"));
    runner.kill().unwrap();
    runner.wait().unwrap();
    arena.assert_no_mock_lives();
}

#[test]
#[cfg(unix)]
fn many_games_at_once_need_no_higher_limit_on_open_files() {
    let arena = Arena::new(&format!("games = 64\nconcurrency = 32\n{}", crate::TWO_ENGINES));
    let script = "ulimit -S -n 64; exec \"$0\" match match.toml --out out";
    let mut shell = std::process::Command::new("sh");
    crate::common::finish(shell.args(["-c", script, crate::common::BINARY]).current_dir(arena.path("")), "")
        .success();
    assert_eq!(standing(&arena.result("out"), "deep")["forfeits"], 0);
}

#[test]
#[cfg(unix)]
fn no_engine_outlives_a_runner_that_is_signalled() {
    use std::process::Stdio;

    for (signal, status) in [("INT", Some(1)), ("TERM", Some(1)), ("KILL", None)] {
        let arena = against_mock("limit = 'depth 1'\ntimeout_ms = 600000", "stall");
        arena.write("log", "");
        let mut command = arena.command("--out out --log log");
        let mut runner = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        crate::wait_until("the mock stalls", || arena.read("log").contains("stalling"));
        send_signal(signal, runner.id());
        assert_eq!(runner.wait().unwrap().code(), status);
        arena.assert_no_mock_lives();
        assert_eq!(arena.read("out/games.pgn"), "", "a game that was called off is no forfeit");
    }
}
