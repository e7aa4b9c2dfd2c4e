//! What may overtake a search, what waits for it, and what ends it.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::common::{merels, script};
use crate::live::Live;
use crate::{best_moves, field, last_infos, legal_moves};

/// A finite search that outlasts any test.
const LONG: &str = "go movetime 100000000";

/// The first word of each line that is not a search's progress.
fn replies(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter(|line| !line.starts_with("info depth"))
        .filter_map(|line| line.split(' ').next())
        .collect()
}

#[test]
fn stop_never_overtakes_its_go() {
    let legal = legal_moves("");
    let is_legal = |mv: &&str| legal.iter().any(|legal| legal == mv);
    let mut engine = Live::greeted("uci");
    for _ in 0..1_000 {
        let output = engine.send("go infinite\nstop").until("bestmove");
        assert!(best_moves(&output).iter().all(is_legal), "{output}");
    }
    assert_eq!(engine.close_input().rest(), "");

    let output = script("go infinite\nstop\n".repeat(1_000));
    assert_eq!(best_moves(&output).into_iter().filter(is_legal).count(), 1_000);
}

#[test]
fn the_end_of_a_script_waits_for_its_searches() {
    for end in ["", "\n", "\nquit\n", "\nquit\ngo depth 1\n"] {
        let output =
            script(format!("position startpos\ngo depth 8\nposition startpos moves d6\ngo depth 8{end}"));
        let depths: Vec<_> = last_infos(&output).iter().map(|info| field(info, "depth")).collect();
        assert_eq!(depths, [Some("8"); 2], "{output}");
    }
}

#[test]
fn isready_blank_and_unknown_lines_leave_a_search_running() {
    for go in ["go infinite", "go", "go ponder depth 1", LONG] {
        let mut engine = Live::greeted("uci");
        engine.send(go).until("info depth 1");
        let output = engine.send("\n \t\ndebug on\nfrobnicate").until("info string error");
        assert!(output.contains("frobnicate") && !output.contains("bestmove"), "{output}");
        engine.assert_searching();
        assert_eq!(replies(&engine.send("stop\nisready").until("readyok")), ["bestmove", "readyok"]);
    }
}

#[test]
fn any_other_command_ends_an_endless_search() {
    let commands = ["setoption name Hash value 2", "position startpos", "ucinewgame", "position nonsense"];
    for go in ["go infinite", "go infinite depth 1", "go ponder wtime 1000 btime 1000"] {
        let mut engine = Live::greeted("uci");
        for command in commands {
            engine.send(&format!("position startpos\n{go}")).until("info depth 1");
            let output = engine.send(&format!("{command}\nisready")).until("readyok");
            assert_eq!(replies(&output)[0], "bestmove", "{go}, {command}");
        }
    }
}

#[test]
fn quit_and_the_end_of_input_end_an_endless_search() {
    for input in ["go infinite\n", "go infinite\nquit\n", "uci\ngo ponder depth 3\n", "go\ngo\n"] {
        assert_eq!(best_moves(&script(input)).len(), input.matches("go").count(), "{input}");
    }
}

#[test]
fn after_a_handshake_quit_ends_every_search_at_once() {
    let mut engine = Live::greeted("uci");
    assert_eq!(replies(&engine.send(&format!("{LONG}\n{LONG}\nquit")).rest()), ["bestmove"; 2]);
}

#[test]
fn stop_ends_the_searches_before_it_and_none_after() {
    let output = script(format!("stop\n{LONG}\nfen\n{LONG}\nstop\nstop\ngo depth 6\n"));
    assert_eq!(replies(&output), ["bestmove", "fen", "bestmove", "bestmove"]);
    assert_eq!(field(last_infos(&output).last().unwrap(), "depth"), Some("6"));
}

#[test]
fn isready_waits_only_for_commands_before_it() {
    assert_eq!(replies(&script("go infinite\nisready\nstop\nisready\n")), ["readyok", "bestmove", "readyok"]);

    let mut engine = Live::start();
    let output = engine.send("go depth 7\nfen\ngo infinite\nisready").until("readyok");
    assert_eq!(replies(&output), ["bestmove", "fen", "readyok"]);
    engine.assert_searching();
}

#[test]
fn an_endless_search_holds_its_answer_even_when_it_knows_all() {
    let mut engine = Live::start();
    engine
        .send("setoption variant three\nposition startpos moves a1 a2 b1 b2\ngo infinite")
        .until("info depth");
    std::thread::sleep(std::time::Duration::from_millis(100));
    engine.assert_searching();
    assert_eq!(best_moves(&engine.send("stop").until("bestmove")), ["c1"]);

    assert_eq!(engine.ask("position startpos moves a1 a2 b1 b2 c1\ngo infinite"), "bestmove none");
}

#[test]
fn ponderhit_makes_a_ponder_search_finite() {
    let mut engine = Live::greeted("uci");
    engine.send("go ponder movetime 1").until("info depth 6");
    engine.assert_searching();
    assert_eq!(replies(&engine.send("ponderhit").until("bestmove")), ["bestmove"]);

    let output = script("go ponder depth 8\nponderhit\nfen\n");
    assert_eq!(field(last_infos(&output)[0], "depth"), Some("8"));

    engine.send("go ponder\nponderhit").until("info depth 6");
    engine.assert_searching();
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for input in ["go infinite\n", "isready\n", "go depth 60\n"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = merels::<&str>([]);
        let mut child = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        // The input stays open, so only the closed output can end the program. The lines keep
        // coming, as a child that another test is starting may hold the reader for a moment.
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = [input].into_iter().chain(std::iter::repeat("isready\n"));
        while child.try_wait().unwrap().is_none() {
            let _ = stdin.write_all(lines.next().unwrap().as_bytes());
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let mut errors = String::new();
        child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!((child.wait().unwrap().code(), errors.as_str()), (Some(0), ""), "{input}");
    }
}
