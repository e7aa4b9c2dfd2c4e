//! The core as a binding uses it: no files, no threads, and the caller's clock. These tests also
//! run with `--no-default-features`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use merels::engine::{Engine, EngineOption, Host, Limits, OptionError, Signals};
use merels::protocol::Session;
use merels::rules::{Game, Rules, Variant};
use merels::web::Backend;
use serde_json::{Value, json};

/// A clock that gains a millisecond with each reading, and asks for a stop at `stop_at`.
struct Ticks {
    millis: AtomicU64,
    stop_at: u64,
}

impl Host for Ticks {
    fn now(&self) -> Duration {
        Duration::from_millis(self.millis.fetch_add(1, Relaxed))
    }

    fn should_stop(&self) -> bool {
        self.millis.load(Relaxed) >= self.stop_at
    }
}

fn engine(stop_at: u64) -> Engine {
    Engine::with_host(Ticks { millis: AtomicU64::new(0), stop_at })
}

fn talk(session: &mut Session, script: &str) -> Vec<String> {
    let mut replies = Vec::new();
    assert!(session.send(script, &Signals::new(), |line| replies.push(line.to_owned())).is_continue());
    replies
}

#[test]
fn the_hosts_clock_alone_decides_a_timed_search() {
    let search = |millis| {
        let limits = Limits::movetime(Duration::from_millis(millis));
        engine(u64::MAX).search(&Game::new(Rules::default()), &limits, &Signals::new(), drop).stats
    };
    assert_eq!(search(50), search(50));
    assert!((50..60).contains(&search(50).time.as_millis()));
    assert!(search(100).nodes > search(50).nodes);
}

#[test]
fn it_searches_the_same_tree_as_the_default_engine() {
    let game = Game::new(Rules::default());
    let nodes =
        |mut engine: Engine| engine.search(&game, &Limits::depth(7), &Signals::new(), drop).stats.nodes;
    // The count is pinned, since this also runs on ARM.
    assert_eq!([nodes(engine(u64::MAX)), nodes(Engine::new())], [6_610; 2]);
}

/// Reads the project's assets, and cuts so many bytes off each.
struct Assets(usize);

impl Host for Assets {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn asset(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = std::fs::read(format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"))).ok()?;
        Some(bytes[self.0..].to_vec())
    }
}

#[test]
fn the_host_supplies_the_assets_that_are_not_built_in() {
    let mut engine = Engine::with_host(Assets(0));
    for rules in [Variant::NoFlying, Variant::Twelve, Variant::Lasker].map(Rules::new) {
        assert!(engine.evaluate(&rules, &rules.start()).network.is_some());
    }
    let six = Game::new(Rules::new(Variant::Six));
    // Proving the first moves takes more nodes than searching them.
    assert!(engine.search(&six, &Limits::depth(1), &Signals::new(), drop).stats.nodes > 16);
}

#[cfg(not(feature = "all-assets"))]
#[test]
fn a_damaged_network_from_the_host_is_named() {
    let replies =
        talk(&mut Session::new(Engine::with_host(Assets(1))), "setoption Variant twelve\ngo depth 1");
    assert_eq!(replies[0], "info string error: network file twelve.network: not a Merels network");
    assert!(replies.last().unwrap().starts_with("bestmove "));
}

#[test]
fn the_host_ends_an_endless_search() {
    let replies = talk(&mut Session::new(engine(5)), "go infinite");
    assert!(replies.last().unwrap().starts_with("bestmove "), "{replies:?}");
}

#[test]
fn the_host_ends_a_search_for_puzzles() {
    let (mut board, mut puzzles) = (Backend::new(engine(0), Rules::default(), 1), 0);
    board.answer("puzzles", r#"{"seed": 1, "count": 20}"#, &Signals::new(), |_| puzzles += 1).unwrap();
    assert_eq!(puzzles, 0);
}

#[test]
fn options_that_need_a_system_are_refused() {
    let mut engine = engine(u64::MAX);
    assert!(matches!(engine.set(EngineOption::Threads(2)), Err(OptionError::NoThreads { .. })));
    for option in ["WeightsFile", "NetworkFile", "TablesPath"] {
        let error = engine.set_option(option, "Cargo.toml").unwrap_err().to_string();
        assert!(error.contains("no file system"), "{error}");
        engine.set_option(option, "<empty>").unwrap();
    }
}

#[test]
fn typed_options_keep_to_their_ranges() {
    use EngineOption::{Hash, MoveOverhead, MultiPv, Skill, Threads};

    for option in [Hash(0), Hash(usize::MAX), Threads(0), MultiPv(0), Skill(21), MoveOverhead(Duration::MAX)]
    {
        assert!(matches!(engine(0).set(option.clone()), Err(OptionError::Value { .. })), "{option:?}");
    }
}

#[cfg(not(feature = "native"))]
#[test]
fn without_a_clock_a_timed_search_says_so_and_ends() {
    let replies = talk(&mut Session::new(Engine::new()), "go movetime 100000000");
    assert!(
        replies[0].contains("no clock") && replies.last().unwrap().starts_with("bestmove "),
        "{replies:?}"
    );
}

#[test]
fn a_session_answers_line_by_line() {
    let mut session = Session::new(engine(u64::MAX));
    assert_eq!(talk(&mut session, "uci").last().unwrap(), "uciok");
    let replies =
        talk(&mut session, "setoption Variant three\r\n\r\nposition startpos moves b2\nstop\nfen\nisready");
    assert_eq!(replies, ["fen .../.W./... b 2 3 0 1", "readyok"]);
    let replies = talk(&mut session, "position startpos moves b2 b2\ngo depth 1");
    assert!(replies[0].starts_with("info string error:") && replies[2] == "bestmove none", "{replies:?}");
}

#[test]
fn the_board_is_answered_on_every_route() {
    let mut board = Backend::new(engine(u64::MAX), Rules::default(), 1);
    let mut ask = |route, body: &Value| {
        let mut replies = Vec::new();
        board.answer(route, &body.to_string(), &Signals::new(), |reply| replies.push(reply)).map(|()| replies)
    };
    let first = |replies: Vec<String>| serde_json::from_str::<Value>(&replies[0]).unwrap();
    let game = json!({"moves": ["d6", "f4"]});
    assert_eq!(first(ask("setup", &Value::Null).unwrap())["tables"], false);
    assert_eq!(first(ask("position", &game).unwrap())["men"], json!({"d6": "white", "f4": "black"}));
    assert_eq!(first(ask("rules", &json!({})).unwrap())["brief"][0]["men"], 9);
    assert_eq!(first(ask("collection", &json!({"text": "1. d6 f4"})).unwrap())["games"][0]["plies"], 2);
    let imported = first(ask("import", &json!({"text": "1. d6 f4"})).unwrap());
    assert!(ask("export", &imported["record"]).unwrap()[0].contains("1. d6 f4"));
    assert_eq!(first(ask("search", &json!({"game": game, "movetime": 20})).unwrap())["line"]["depth"], 1);
    assert_eq!(ask("review", &game).unwrap().len(), 2);
    assert_eq!(ask("values", &game).unwrap().len(), 22);
    assert_eq!(ask("puzzles", &json!({"seed": 1, "count": 2})).unwrap().len(), 2);
    for (route, cause) in [("search", "unknown field `moves`"), ("solve", "no route 'solve'")] {
        assert!(ask(route, &game).unwrap_err().to_string().contains(cause));
    }
}
