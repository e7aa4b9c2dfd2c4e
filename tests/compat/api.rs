//! Every public item of release 1.0, used in every way that a program could rely on: signatures,
//! `const`, traits, exhaustive matches and struct literals.
//!
//! This file compiles and passes against that release as it stands, and uses nothing else. If a
//! change makes it fail, the change is at fault.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Neg, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

// By glob, so that a later item that makes a released name ambiguous is caught too.
use merels::engine::*;
use merels::rules::*;

macro_rules! implement {
    ([$($bound:tt)+]: $($type:ty),+) => {
        const _: fn() = || {
            fn check<T: $($bound)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!([Debug + Send + Sync + Unpin + 'static]: Engine, NetworkError, OptionError, WeightsError);
implement!([UnwindSafe + RefUnwindSafe]: Engine, Game, Rules, Position, Limits, Signals, SearchResult);
implement!([Clone + Debug + Send + Sync + Unpin]: Points, Signals);
implement!([Clone + Debug + Eq + Send + Sync + Unpin]:
    Game, PlayError, MoveError, PositionError, RuleError, UnknownVariant,
    Breakdown, Term, Setting, Limits, Line, Report, SearchResult);
implement!([Copy + Debug + Eq + Send + Sync + Unpin]: Clock, OptionKind, OptionSpec, Stats);
implement!([Copy + Debug + Eq + Hash + Send + Sync + Unpin]:
    Bitboard, Board, Color, Ending, Move, Outcome, Point, Position, RuleOption, Rules, Variant, Score, Wdl);
implement!([Ord]: Bitboard, Point, Wdl);
implement!([Default]: Bitboard, Rules, Variant, Clock, Engine, Limits, SearchResult, Signals, Stats);
implement!([Display]: Color, Outcome, Variant, Wdl);
implement!([Error]:
    MoveError, PlayError, PositionError, RuleError, UnknownVariant, NetworkError, OptionError, WeightsError);
implement!([FromStr<Err = UnknownVariant>]: Variant);
implement!([From<UnknownVariant>]: RuleError);
implement!([From<NetworkError> + From<WeightsError>]: OptionError);
implement!([Not<Output = Color>]: Color);
implement!([Neg<Output = Wdl>]: Wdl);
implement!([Iterator<Item = Point>]: Points);
implement!([IntoIterator<Item = Point, IntoIter = Points> + FromIterator<Point> + Not<Output = Bitboard>]: Bitboard);
implement!([BitAnd<Output = Bitboard> + BitOr<Output = Bitboard> + BitXor<Output = Bitboard>]: Bitboard);
implement!([BitAndAssign + BitOrAssign + BitXorAssign]: Bitboard);

const _: fn() -> std::process::ExitCode = merels::cli::run;

const _: fn(Board) -> Vec<Bitboard> = Board::lines;
const _: fn(Board, Point) -> &'static str = Board::name;
const _: fn(Board, &str) -> Option<Point> = Board::point;
const _: fn(Rules) -> Game = Game::new;
const _: fn(Rules, Position) -> Game = Game::from_position;
const _: fn(&Game) -> &Position = Game::position;
const _: fn(&Game) -> &[Position] = Game::positions;
const _: fn(&Game) -> &[Move] = Game::moves;
const _: fn(&mut Game, Move) = Game::play;
const _: fn(&mut Game, Vec<&'static str>) -> Result<(), PlayError> = Game::play_all;
const _: fn(&mut Game) -> Option<Move> = Game::undo;
const _: fn(&Game) -> Option<Outcome> = Game::outcome;
const _: fn(Move) -> Option<Point> = Move::from;
const _: fn(Move) -> Bitboard = Move::captured;
const _: fn(&Position, Move) -> Position = Position::play;
const _: fn(&Position, Color) -> Bitboard = Position::men;
const _: fn(&Position, Color) -> u32 = Position::hand;
const _: fn(&Position, Point) -> Option<Color> = Position::owner;
const _: fn(&str) -> Option<RuleOption> = RuleOption::find;
const _: fn(&mut Rules, RuleOption, &str) -> Result<(), RuleError> = Rules::set;
const _: fn(&Rules, RuleOption) -> String = Rules::get;
const _: fn(&Rules) -> Position = Rules::start;
const _: fn(&Rules, &Position) -> Vec<Move> = Rules::moves;
const _: fn(&Rules, &Position, u32) -> u64 = Rules::perft;
const _: fn(&Rules, &Position) -> Option<Outcome> = Rules::outcome;
const _: fn(&Rules, Move) -> String = Rules::move_text;
const _: fn(&Rules, &Position, &str) -> Result<Move, MoveError> = Rules::parse_move;
const _: fn(&Rules, &Position) -> String = Rules::fen;
const _: fn(&Rules, &str) -> Result<Position, PositionError> = Rules::parse_position;

type Notice = Option<String>;
const _: fn() -> Engine = Engine::new;
const _: fn() -> &'static [OptionSpec] = Engine::options;
const _: fn(&mut Engine, &str, &str) -> Result<Notice, OptionError> = Engine::set_option;
const _: fn(&mut Engine) = Engine::new_game;
#[expect(clippy::type_complexity, reason = "it is the signature")]
const _: fn(&mut Engine, &Game, &Limits, &Signals, fn(Report)) -> SearchResult = Engine::search;
const _: fn(&mut Engine, &Rules, &Position, &Signals) -> Option<Wdl> = Engine::exact_value;
const _: fn(&mut Engine) -> Vec<String> = Engine::take_table_errors;
const _: fn(&Engine, &Rules, &Position) -> Breakdown = Engine::evaluate;
const _: fn(&Engine, Variant) -> Vec<Setting> = Engine::tunables;
const _: fn(u32) -> Limits = Limits::depth;
const _: fn(u64) -> Limits = Limits::nodes;
const _: fn(Duration) -> Limits = Limits::movetime;
const _: fn(&Limits) -> bool = Limits::is_endless;
const _: fn(&SearchResult) -> Option<Score> = SearchResult::score;
const _: fn() -> Signals = Signals::new;
const _: [fn(&Signals); 2] = [Signals::stop, Signals::ponderhit];
const _: fn(&Signals) -> bool = Signals::is_stopped;
const _: fn(&Stats) -> u64 = Stats::nps;

const _: (usize, Bitboard, [Color; 2]) = (Point::COUNT, Bitboard::EMPTY, Color::ALL);
const _: (&[Variant], &[RuleOption]) = (Variant::ALL, RuleOption::ALL);

#[expect(dead_code, reason = "it only has to compile")]
const fn const_functions(game: &Game, position: &Position, mv: Move) {
    let rules: &Rules = game.rules();
    let (variant, board, _): (Variant, Board, u32) = (rules.variant(), rules.board(), rules.men());
    let _: Rules = Rules::new(variant);
    let _: [&'static str; 3] = [variant.name(), variant.title(), RuleOption::Flying.name()];
    let (point, set): (Point, Bitboard) = (mv.to(), board.points());
    let _: [Bitboard; 3] = [point.bit(), board.neighbours(set), board.mills(set)];
    let _: [bool; 5] =
        [set.is_empty(), set.contains(point), set.covers(set), set.meets(set), mv.is_capture()];
    let _: [u32; 3] = [set.len(), position.idle_plies(), position.move_number()];
    let _: (usize, Color) = (point.index(), position.side());
}

fn played(variant: Variant, moves: &str) -> Game {
    let mut game = Game::new(Rules::new(variant));
    game.play_all(moves.split_whitespace()).unwrap();
    game
}

#[test]
fn enums_keep_their_variants_and_numbers() {
    use {Ending::*, Variant::*};

    assert_eq!([Nine, NoFlying, Three, Six, Twelve, Lasker].map(|variant| variant as u8), [0, 1, 2, 3, 4, 5]);
    let endings = [TwoMen, Blocked, Line, FullBoard, Repetition, NoProgress];
    assert_eq!(endings.map(|ending| ending as u8), [0, 1, 2, 3, 4, 5]);
    let options = [
        (RuleOption::Variant, "Variant", "nine"),
        (RuleOption::Flying, "Flying", "default"),
        (RuleOption::CapturePerMill, "CapturePerMill", "false"),
        (RuleOption::FullBoard, "FullBoard", "draw"),
        (RuleOption::Repetitions, "Repetitions", "3"),
        (RuleOption::NoProgressPlies, "NoProgressPlies", "100"),
    ];
    for (number, (option, name, default)) in options.into_iter().enumerate() {
        assert_eq!((option as usize, option.name(), RuleOption::find(name)), (number, name, Some(option)));
        assert_eq!(Rules::default().get(option), default);
    }
    let sign = |wdl| match wdl {
        Wdl::Loss => -1,
        Wdl::Draw => 0,
        Wdl::Win => 1,
    };
    assert!([Wdl::Loss, Wdl::Draw, Wdl::Win].into_iter().all(|wdl| sign(-wdl) == 1 - wdl as i32));
    let letter = |color| match color {
        Color::White => 'W',
        Color::Black => 'B',
    };
    assert_eq!(Color::ALL.map(|color| (color as u8, letter(!color))), [(0, 'B'), (1, 'W')]);
}

#[test]
fn a_game_is_played_and_taken_back() {
    let mut game = played(Variant::Nine, "a1 b2 a4 b4 a7xb2");
    let (rules, board) = (*game.rules(), game.rules().board());
    assert_eq!(rules.fen(game.position()), "W../.../.../WB..../.../.../W.. b 6 7 0 3");
    assert_eq!(board.mills(game.position().men(Color::White)).len(), 3);
    let last = game.undo().unwrap();
    assert_eq!((last.from(), board.name(last.to())), (None, "a7"));
    assert_eq!(last.captures().collect::<Vec<Point>>(), [board.point("b2").unwrap()]);
    assert_eq!(board.point("a7").map(Point::index), Some(16));
    assert_eq!((rules.perft(&rules.start(), 3), board.lines().len()), (12_144, 16));

    let won = played(Variant::Three, "a1 b1 a2 b2 a3").outcome();
    assert_eq!(won, Some(Outcome { winner: Some(Color::White), ending: Ending::Line }));
}

#[test]
fn errors_of_the_rules_keep_their_shapes() {
    let mut rules = Rules::default();
    let PlayError { token, ply, cause, .. } = Game::new(rules).play_all(["d6", "d4"]).unwrap_err();
    assert_eq!((token, ply, cause), (String::from("d4"), 2_usize, MoveError::UnknownPoint("d4".into())));
    let _ = [
        MoveError::Syntax,
        MoveError::GameOver,
        MoveError::MissingCapture,
        MoveError::Illegal(String::new()),
    ];
    let _: [fn(String) -> PositionError; 3] =
        [PositionError::Syntax, PositionError::WrongBoard, PositionError::Impossible];
    let _: fn(&'static str) -> PositionError = PositionError::MidTurn;
    assert!(matches!(rules.parse_position(".../.../... w 3 3"), Err(PositionError::WrongBoard(_))));

    let unknown = "ten".parse::<Variant>().unwrap_err();
    assert_eq!(rules.set(RuleOption::Variant, "ten"), Err(RuleError::Variant(unknown)));
    let Err(RuleError::Value { option, expected, value, .. }) = rules.set(RuleOption::Flying, "up") else {
        panic!()
    };
    assert_eq!((option, value, String::is_empty(&expected)), (RuleOption::Flying, String::from("up"), false));
}

#[test]
fn every_option_takes_its_default() {
    let mut engine = Engine::new();
    for &OptionSpec { name, kind, .. } in Engine::options() {
        let default = match kind {
            OptionKind::Check { default } => bool::to_string(&default),
            OptionKind::Spin { default, min, max } => i64::clamp(default, min, max).to_string(),
            OptionKind::Text { default } | OptionKind::Choice { default, choices: &[..] } => {
                default.to_owned()
            }
            OptionKind::Button => String::new(),
        };
        assert_eq!(engine.set_option(name, &default).unwrap(), None, "{name}");
    }
    let names = "Hash,Clear Hash,Threads,MultiPV,Ponder,MoveOverhead,Skill,Seed,Evaluation,WeightsFile,\
                 NetworkFile,TablesPath,TableChoice";
    assert!(names.split(',').all(|name| Engine::options().iter().any(|spec| spec.name == name)));
    for Setting { name, doc, value, default, min, max, .. } in engine.tunables(Variant::Nine) {
        let (_, [value, default, min, max]): ([&'static str; 2], [i32; 4]) =
            ([name, doc], [value, default, min, max]);
        assert!(value == default && (min..=max).contains(&value), "{name}");
    }
}

#[test]
fn errors_of_the_engine_keep_their_shapes() {
    let set = |name: &str, value: &str| Engine::new().set_option(name, value).unwrap_err();
    assert!(matches!(set("Hush", "1"), OptionError::Unknown { name, .. } if name == "Hush"));
    assert!(
        matches!(set("Hash", "x"), OptionError::Value { name: "Hash", expected, value, .. } if expected.contains("number") && value == "x")
    );
    assert!(
        matches!(set("Hash", "1048576"), OptionError::Memory { megabytes: 1_048_576_usize, cause, .. } if !cause.is_empty())
    );
    assert!(
        matches!(set("TablesPath", "no/such"), OptionError::Tables { dir, cause, .. } if dir == "no/such" && cause.kind() == std::io::ErrorKind::NotFound)
    );
    assert!(matches!(set("NetworkFile", "no/such"), OptionError::Network(_)));
    let OptionError::Weights(WeightsError::Read { path, cause, .. }) = set("WeightsFile", "no/such") else {
        panic!()
    };
    assert_eq!((path, cause.kind()), (PathBuf::from("no/such"), std::io::ErrorKind::NotFound));
    let OptionError::Weights(WeightsError::Content { path, line, cause, .. }) =
        set("WeightsFile", "Cargo.toml")
    else {
        panic!()
    };
    assert_eq!((path, line, cause.contains("version")), (PathBuf::from("Cargo.toml"), 1_usize, true));
}

#[test]
fn a_search_reports_lines_and_answers() {
    let game = played(Variant::Three, "");
    let limits = Limits {
        depth: Some(9),
        nodes: Some(u64::MAX),
        movetime: Some(Duration::from_secs(600)),
        clock: Some(Clock {
            remaining: Duration::from_secs(6000),
            increment: Duration::ZERO,
            moves_to_go: Some(2_u32),
        }),
        mate: None::<u32>,
        searchmoves: game.rules().moves(game.position()),
        ponder: false,
        infinite: false,
    };
    let mut reports = Vec::new();
    let result = Engine::default().search(&game, &limits, &Signals::default(), |report| reports.push(report));
    let SearchResult { best, ponder, lines, stats, .. } = result;
    let Line { rank, depth, seldepth, score, pv, stats: so_far, .. } = lines[0].clone();
    let Stats { nodes, tbhits, hashfull, time, .. } = stats;
    assert_eq!((best, ponder, rank), (Some(pv[0]), Some(pv[1]), 1_usize));
    assert!(
        u32::min(depth, seldepth) > 0 && nodes >= so_far.nodes && time >= so_far.time.max(Duration::ZERO)
    );
    assert!(tbhits == 0_u64 && hashfull <= 1000_u32);
    match score {
        Score::Mate(moves) => assert_eq!(moves, 5_i32),
        Score::Cp(cp) => panic!("{}", i32::abs(cp)),
    }
    assert!(reports.iter().all(|report| matches!(report, Report::Line(_))));
    let _: [fn(String) -> Report; 2] = [Report::Notice, Report::Error];
}

#[test]
fn an_evaluation_is_the_sum_of_its_terms() {
    let game = played(Variant::Nine, "d6 a1");
    let Breakdown { terms, total, network, .. } = Engine::new().evaluate(game.rules(), game.position());
    let product = |&Term { name, count, weight, value, .. }: &Term| -> i32 {
        assert_eq!(count * weight, value, "{name}");
        value
    };
    assert_eq!(terms.iter().map(product).sum::<i32>(), total);
    assert!(Option::<i32>::is_some(&network));
}
