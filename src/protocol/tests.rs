//! The codec on its own. `tests/protocol` talks to the whole program.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};

use super::info::Info;
use super::*;
use crate::engine::Score;
use crate::lines::{Lines, MAX_LINE_BYTES};
use crate::rules::Color;

fn parse(line: &str) -> Command {
    Command::parse(&line.into()).unwrap().command.unwrap()
}

fn set_option(name: &str, value: &str) -> Command {
    Command::SetOption { name: name.into(), value: value.into() }
}

#[test]
fn a_value_is_the_rest_of_the_line() {
    let expected = set_option("WeightsFile", "my dir/A  value b.toml");
    assert_eq!(parse("setoption name WeightsFile value my dir/A  value b.toml"), expected);
    assert_eq!(parse("SETOPTION\tWeightsFile  my dir/A  value b.toml "), expected);
    assert_eq!(parse("setoption name Clear  Hash"), set_option("Clear Hash", ""));
    assert_eq!(parse("setoption clear hash"), set_option("clear hash", ""));
}

#[test]
fn each_dialect_spells_clocks_and_set_ups_its_own_way() {
    let go = parse("go btime 2 wtime 1 p2inc 4 p1inc 3");
    assert_eq!(go.spell(Dialect::Uci), "go wtime 1 btime 2 winc 3 binc 4");
    assert_eq!(go.spell(Dialect::Ugi), "go p1time 1 p2time 2 p1inc 3 p2inc 4");
    assert_eq!(parse("position fen w:w:b:1 moves a1").spell(Dialect::Gbgp), "position pos w:w:b:1 moves a1");
}

#[test]
fn numbers_beyond_the_range_stand_for_its_ends() {
    let Command::Go(go) = parse("go wtime -50 movetime 1.9 depth 99999999999999999999999 nodes 1e6") else {
        panic!("not a search");
    };
    assert_eq!((go.time[0], go.movetime), (Some(Duration::ZERO), Some(Duration::from_millis(1))));
    assert_eq!((go.depth, go.nodes), (Some(u32::MAX), Some(1_000_000)));
}

#[test]
fn gbgp_scores_are_whites_with_a_man_worth_ten() {
    let score = |line| match Reply::parse(line, Dialect::Gbgp, Color::Black) {
        Some(Reply::Info(info)) => info.score,
        _ => None,
    };
    assert_eq!(score("info depth 3 currmove a1 score eval -12 pv a1"), Some(Score::Cp(120)));
    assert_eq!(score("info score win 2"), Some(Score::Mate(-2)));
}

#[test]
fn a_message_cannot_forge_a_reply() {
    let line = Reply::Error("one\nbestmove a1\r".into()).spell(Dialect::Uci, Color::White);
    assert_eq!(line, "info string error: one bestmove a1");
}

#[test]
fn only_a_line_over_the_limit_is_cut_short() {
    for ending in ["\n", "\r\n"] {
        for excess in 0..4 {
            let input = format!("{}{ending}next", "a".repeat(MAX_LINE_BYTES + excess));
            let lines: Vec<_> = Lines::new(input.as_bytes()).map(Result::unwrap).collect();
            assert_eq!(lines[0].cut_short, excess > 0);
            assert_eq!(lines[1..], ["next".into()]);
        }
    }
}

const MOVE: &str = "[a-g][1-7](-[a-g][1-7])?(x[a-g][1-7])?";
const WORDS: &[&str] = &[
    "go",
    "position",
    "setoption",
    "query",
    "info",
    "bestmove",
    "option",
    "name",
    "value",
    "type",
    "fen",
    "moves",
    "startpos",
    "depth",
    "perft",
    "searchmoves",
    "score",
    "eval",
    "pv",
    "d6",
    "-2147483648",
    "nan",
    "é",
    "\u{a0}",
    "\t",
];

fn millis() -> impl Strategy<Value = Option<Duration>> {
    option::of((0..1_u64 << 32).prop_map(Duration::from_millis))
}

prop_compose! {
    fn go()(
        [depth, movestogo, mate] in any::<[Option<u32>; 3]>(),
        (nodes, ponder, infinite) in any::<(Option<u64>, bool, bool)>(),
        (movetime, time, increment) in (millis(), [millis(), millis()], [millis(), millis()]),
        searchmoves in collection::vec(MOVE, 0..3),
    ) -> Go {
        Go { depth, nodes, movetime, time, increment, movestogo, mate, searchmoves, ponder, infinite }
    }
}

prop_compose! {
    fn info()(
        [depth, seldepth, multipv, hashfull] in any::<[Option<u32>; 4]>(),
        [nodes, nps, tbhits] in any::<[Option<u64>; 3]>(),
        score in option::of(prop_oneof![(-999..999).prop_map(|n| Score::Cp(n * 10)), (-99..99).prop_map(Score::Mate)]),
        time in millis(),
        pv in collection::vec(MOVE, 0..3),
    ) -> Info {
        Info { depth, seldepth, multipv, score, nodes, nps, hashfull, tbhits, time, pv, ..Info::default() }
    }
}

fn command() -> impl Strategy<Value = Command> {
    let setup = (option::of("[WB./]{3,9} [wb] [0-9] [0-9]"), collection::vec(MOVE, 0..4));
    prop_oneof![
        go().prop_map(Command::Go),
        setup.prop_map(|(start, moves)| Command::Position(Setup { start, moves: moves.join(" ") })),
        ("[A-Z]{1,4}( [A-Z]{1,4})?", "([a-z]( +value +[a-z])?)?")
            .prop_map(|(name, value)| set_option(&name, &value)),
        sample::select(
            &["isready", "newgame", "ugi", "stop", "quit", "debug off", "query result", "d", "go perft 3"][..]
        )
        .prop_map(parse),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_command_reads_back_in_every_dialect(command in command()) {
        for dialect in Dialect::ALL {
            prop_assert_eq!(&parse(&command.spell(dialect)), &command);
        }
    }

    #[test]
    fn an_info_line_reads_back_for_either_mover(info in info()) {
        let reply = Reply::Info(info);
        for (dialect, mover) in Dialect::ALL.into_iter().flat_map(|dialect| Color::ALL.map(|mover| (dialect, mover))) {
            prop_assert_eq!(Reply::parse(&reply.spell(dialect, mover), dialect, mover), Some(reply.clone()));
        }
    }

    #[test]
    fn whatever_is_read_can_be_written_as_one_line(words in collection::vec(sample::select(WORDS), 0..7)) {
        let line = words.join(" ");
        let command = Command::parse(&line.as_str().into()).map(|parsed| match parsed.command {
            Ok(command) => command.spell(Dialect::Uci),
            Err(error) => error.to_string(),
        });
        let reply = Reply::parse(&line, Dialect::Gbgp, Color::Black).map(|reply| reply.spell(Dialect::Gbgp, Color::Black));
        prop_assert_eq!(command.is_none(), line.trim().is_empty());
        prop_assert!(command.into_iter().chain(reply).all(|text| text.lines().count() == 1));
    }
}
