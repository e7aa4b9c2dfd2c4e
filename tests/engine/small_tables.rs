//! The tables that are built in.

use std::fs;
use std::io::BufRead;
use std::path::Path;

use merels::engine::{Limits, Report, Signals, Wdl};
use merels::rules::{Game, RuleOption, Rules, Variant};
use merels::tables::Tables;

use crate::common::run;
use crate::{engine, game_at, random_game, rules_with, search};

/// Four men against three, where all moves but one lose to a long row of threats.
const ENDINGS: [(&str, &str); 2] = [
    (".../.../B../....WB/.../BBW/W.. b 0 0 0 1", "c5-c4"),
    (".../WWB/.../....../B.W/.WB/... w 0 0 0 1", "d2-b2"),
];

/// Solves all of a small variant, or the endings of a large one, into a folder of its name.
fn solved(rules: &Rules, parent: &Path) -> Tables {
    let (variant, dir) = (rules.variant().name(), parent.join(rules.variant().name()));
    let only_endings = if rules.men() > 6 { &["--max-men", "7"][..] } else { &[] };
    run([&["solve", "--variant", variant, "--dir", dir.to_str().unwrap()], only_endings].concat()).success();
    Tables::open(dir, rules).unwrap()
}

#[test]
fn endings_of_seven_men_are_held() {
    for variant in [Variant::Nine, Variant::Lasker] {
        for (fen, right) in ENDINGS {
            let game = game_at(Rules::new(variant), fen);
            let best = search(&mut engine(&[]), &game, &Limits::nodes(10_000)).best.unwrap();
            assert_eq!(game.move_text(best), right, "{variant}");
        }
    }
}

/// Why the endings hold whether or not a man may return to its mill.
#[test]
fn four_men_never_step_from_mill_to_mill() {
    for board in [Variant::Nine, Variant::Twelve].map(|variant| Rules::new(variant).board()) {
        let lines = board.lines();
        for (&left, &closed) in lines.iter().flat_map(|left| lines.iter().map(move |closed| (left, closed))) {
            assert!(!left.meets(closed) || !board.neighbours(left & !closed).meets(closed & !left));
        }
    }
}

#[test]
fn the_games_on_small_boards_are_played_perfectly_at_any_depth() {
    let dir = tempfile::tempdir().unwrap();
    for variant in [Variant::Three, Variant::Six, Variant::Five, Variant::Achi, Variant::NineHoles] {
        let (rules, mut engine) = (Rules::new(variant), engine(&[]));
        let tables = solved(&rules, dir.path());
        for seed in 0..150 {
            let game = random_game(rules, seed as usize % 25, seed);
            let Some(best) = search(&mut engine, &game, &Limits::depth(1)).best else { continue };
            let probe = tables.probe(game.position()).unwrap();
            let after = probe.moves.iter().find(|(mv, _)| *mv == best).unwrap().1.unwrap();
            // A repetition may draw what the tables hold to be decided.
            if game.position().idle_plies() < 4 {
                assert_eq!(after.wdl, probe.value.unwrap().wdl, "{}", game.fen());
            }
        }
    }
}

#[test]
fn a_won_game_of_six_is_won() {
    let (rules, dir) = (Rules::new(Variant::Six), tempfile::tempdir().unwrap());
    let (tables, mut engine, mut won) = (solved(&rules, dir.path()), engine(&[]), 0);
    for seed in 0..20 {
        let mut game = random_game(rules, 8, seed);
        let mover = game.position().side();
        if tables.value(game.position()).unwrap().unwrap().wdl == Wdl::Win {
            while let Some(mv) = search(&mut engine, &game, &Limits::depth(1)).best {
                game.play(mv);
            }
            assert_eq!(game.outcome().unwrap().winner, Some(mover));
            won += 1;
        }
    }
    assert!(won >= 3);
}

#[test]
fn they_serve_neither_other_rules_nor_the_hand_written_evaluation() {
    let errors = |rules: Rules, options| {
        let errs = |&(fen, right): &(&str, &str)| {
            let game = game_at(rules, fen);
            game.move_text(search(&mut engine(options), &game, &Limits::depth(1)).best.unwrap()) != right
        };
        ENDINGS.iter().filter(|ending| errs(ending)).count()
    };
    assert_eq!(errors(Rules::default(), &[]), 0);
    assert!(errors(Rules::default(), &[("Evaluation", "handwritten")]) > 0);
    let (other, mut said) = (rules_with(Variant::Six, &[(RuleOption::TakeFromMills, "always")]), Vec::new());
    engine(&[]).search(&Game::new(other), &Limits::depth(3), &Signals::new(), |report| said.push(report));
    assert!(said.len() == 3 && said.iter().all(|report| matches!(report, Report::Line(_))), "{said:?}");
}

#[test]
fn they_are_what_the_solver_makes() {
    let (dir, assets) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    for (variant, flags, count) in [
        ("three", "--no-progress-plies 0", 1),
        ("six", "--draw-rules", 34),
        ("nine", "--draw-rules --max-men 7", 6),
        ("twelve", "--draw-rules --max-men 7", 6),
    ] {
        run(["solve", "--variant", variant, "--dir", dir.path().to_str().unwrap()]
            .into_iter()
            .chain(flags.split(' ')))
        .success();
        let bundle =
            zstd::decode_all(fs::File::open(assets.join(format!("{variant}.tables.zst"))).unwrap()).unwrap();
        let mut rest = &bundle[..];
        for _ in 0..count {
            let mut line = String::new();
            rest.read_line(&mut line).unwrap();
            let (size, name) = line.trim().split_once(' ').unwrap();
            let bytes = rest.split_off(..size.parse().unwrap()).unwrap();
            assert!(bytes == fs::read(dir.path().join(name)).unwrap(), "{name}");
        }
        assert!(rest.is_empty());
    }
}
