//! Exact values in the small games and under local rules.

use merels::engine::{Engine, Signals, Wdl};
use merels::rules::{Position, Rules, Variant};
use merels::tables::Tables;

use crate::{folder, packed, plain, probe, random_game, rules_with, run_on, solved};

fn built_in(engine: &mut Engine, rules: &Rules, position: &Position) -> Option<Wdl> {
    engine.exact_value(rules, position, &Signals::new())
}

#[test]
fn the_games_on_the_grid_have_the_plain_solvers_values_as_installed() {
    let games = [
        (Variant::Achi, "", Wdl::Win),
        (Variant::NineHoles, "", Wdl::Draw),
        (Variant::Three, "BoardShape=nineholes Flying=on", Wdl::Draw),
        (Variant::NineHoles, "BlackMovesFirst=on", Wdl::Draw),
    ];
    for (variant, options, value) in games {
        let (rules, mut engine) =
            (rules_with(variant, &format!("NoProgressPlies=0 {options}")), Engine::new());
        for (position, plies) in plain::solve(&rules, rules.start()) {
            let expected = plies.map_or(Wdl::Draw, |plies| [Wdl::Loss, Wdl::Win][plies as usize % 2]);
            assert_eq!(built_in(&mut engine, &rules, &position), Some(expected), "{}", rules.fen(&position));
        }
        assert_eq!(built_in(&mut engine, &rules, &rules.start()), Some(value), "{variant} {options}");
    }
}

#[test]
fn sliding_on_a_grid_without_diagonals_is_solved_and_packed_as_the_plain_solver_has_it() {
    let flags = "--variant achi --board-shape nineholes --no-progress-plies 0";
    let (rules, dir) = (rules_with(Variant::Achi, "BoardShape=nineholes NoProgressPlies=0"), solved(flags));
    let tables = [dir.path(), &packed(dir.path(), flags)].map(|path| Tables::open(path, &rules).unwrap());
    for (position, plies) in plain::solve(&rules, rules.start()) {
        let expected = plies.map_or(Wdl::Draw, |plies| [Wdl::Loss, Wdl::Win][plies as usize % 2]);
        assert!(
            tables.iter().all(|tables| tables.wdl(&position).unwrap() == Some(expected)),
            "{}",
            rules.fen(&position)
        );
    }
}

#[test]
fn five_mens_morris_is_a_draw() {
    let rules = Rules::new(Variant::Five);
    assert_eq!(built_in(&mut Engine::new(), &rules, &rules.start()), Some(Wdl::Draw));
}

/// No table holds such a position, so its value has to come from its moves and from nowhere else.
#[test]
fn under_local_rules_of_placing_a_position_is_worth_its_best_move() {
    let mut engine = Engine::new();
    for options in ["mark", "hand", "count", "first", "take BlackMovesFirst=on", "mark BlackMovesFirst=on"] {
        let (rules, mut decided) = (rules_with(Variant::Six, &format!("PlacingMill={options}")), 0);
        for seed in 0..60 {
            let game = random_game(rules, 8 + seed as usize % 7, seed);
            let mut value = |position: &Position| built_in(&mut engine, &rules, position).unwrap();
            let children = game.legal_moves().into_iter().map(|mv| game.position().play(mv));
            if let Some(best) = children.map(|child| -value(&child)).max() {
                assert_eq!(value(game.position()), best, "{} under {options}", game.fen());
                decided += usize::from(best != Wdl::Draw);
            }
        }
        assert!(decided > 10, "{decided} under {options}");
    }
}

#[test]
fn a_game_with_local_placing_gets_the_tables_of_its_moving_phase() {
    let dir = solved("--variant chengsanqi --max-men 7");
    let last_placement = "WW./XX./.../....../BB./B../... w 1 0";
    let answer = probe(dir.path(), "--variant chengsanqi", last_placement).success();
    assert!(answer.contains("g7xb2") && answer.lines().next().unwrap().contains("win"), "{answer}");
}

#[test]
fn what_no_table_can_hold_is_refused_by_name() {
    for (flags, cause) in [
        ("--variant russian", "cannot solve russian with MillsCountOnce on"),
        ("--variant mulmulan", "cannot solve mulmulan with Intervention on"),
        ("--variant shax", "cannot solve shax with Blocked freed"),
        ("--variant dasanqi", "cannot solve dasanqi with CapturePerMill true"),
        ("--variant six --mill-return if-broken", "cannot solve six with MillReturn if-broken"),
        ("--variant six --men 9", "cannot solve six with Men 9"),
        ("--variant lasker --placing-mill mark", "cannot solve lasker with MoveWhilePlacing on"),
    ] {
        let error = run_on(folder().path(), &format!("solve {flags}")).failure(1);
        assert!(error.contains(cause), "{error}");
    }
}
