//! Tables that heed the draws without progress.

use std::sync::LazyLock;

use merels::engine::{Limits, Signals};
use merels::rules::{Color, Game, Position, Rules, Variant};
use merels::tables::{Distance, Tables, Wdl};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use tempfile::TempDir;

use crate::counting::Graph;
use crate::values::scattered;
use crate::{common, engine, rules_with, run_on, solved, with_counter};

const LIMIT: u32 = 12;

/// Six men's morris under a limit that spoils many wins.
static SIX: LazyLock<TempDir> = LazyLock::new(|| solved("--variant six --draw-rules --no-progress-plies 12"));

fn six_rules() -> Rules {
    rules_with(Variant::Six, "NoProgressPlies=12")
}

#[test]
fn they_agree_with_a_plain_solver_that_has_the_counter_in_its_state() {
    for (variant, size, start, no_progress, endgame) in [
        (Variant::Three, "", ".../.../... w 3 3", 2, 0),
        (Variant::Six, " --max-men 7", "W.W/B../W..B/.W./B.. w 0 0", 30, 6),
    ] {
        let flags = format!("--no-progress-plies {no_progress} --endgame-plies {endgame}");
        let dir = solved(&format!("--variant {variant}{size} --draw-rules {flags}"));
        let rules = rules_with(variant, &format!("NoProgressPlies={no_progress} EndgamePlies={endgame}"));
        let (tables, limit) =
            (Tables::open(dir.path(), &rules).unwrap(), if endgame > 0 { endgame } else { no_progress });
        let graph = Graph::new(&rules, &[rules.parse_position(start).unwrap()]);
        let (truth, mut spoiled, mut decided) = (graph.solve(&rules), 0, 0);
        for position in graph.positions.iter().step_by(graph.positions.len().div_ceil(1500)) {
            for idle_plies in 0..=limit {
                let position = with_counter(&rules, position, idle_plies);
                let value = tables.value(&position).unwrap().unwrap();
                assert_eq!(value.wdl, truth.value(&position), "{}", rules.fen(&position));
                spoiled += usize::from(value.spoiled.is_some());
                decided += usize::from(value.wdl != Wdl::Draw);
            }
        }
        assert!(spoiled > 100 && decided > 100, "{spoiled} spoiled, {decided} decided");
    }
}

#[test]
fn a_win_with_no_ply_to_spare_is_won_and_with_one_less_is_drawn() {
    let (rules, mut engine, mut rng) = (six_rules(), engine(SIX.path()), ChaCha8Rng::seed_from_u64(1));
    let tables = Tables::open(SIX.path(), &rules).unwrap();
    let long_win = |position: Position| match tables.value(&position).unwrap().unwrap() {
        value if value.wdl == Wdl::Win => match value.distance {
            Some(Distance::Progress(plies @ 6..)) => Some((position, plies)),
            _ => None,
        },
        _ => None,
    };
    let positions = std::iter::repeat_with(|| scattered(rules, [5, 5], [0, 0], &mut rng));
    for (position, plies) in positions.filter_map(long_win).take(12) {
        for (late, winner) in [(0, Some(Color::White)), (1, None)] {
            let mut game = Game::from_position(rules, with_counter(&rules, &position, LIMIT - plies + late));
            while let Some(mv) = engine.search(&game, &Limits::depth(1), &Signals::new(), drop).best {
                game.play(mv);
            }
            assert_eq!(game.outcome().unwrap().winner, winner, "{}", rules.fen(&game.positions()[0]));
        }
    }
}

#[test]
fn the_review_tells_a_spoiled_win_from_a_real_one() {
    let (rules, mut rng) = (six_rules(), ChaCha8Rng::seed_from_u64(1));
    let tables = Tables::open(SIX.path(), &rules).unwrap();
    let (position, slow) = std::iter::repeat_with(|| scattered(rules, [5, 5], [0, 0], &mut rng))
        .find_map(|position| {
            let probe = tables.probe(&position).unwrap();
            let slow = probe.moves.iter().find(|(_, value)| value.unwrap().spoiled == Some(Wdl::Win))?;
            (probe.value?.wdl == Wdl::Win).then_some((position, slow.0))
        })
        .unwrap();
    let record = format!("position fen {} moves {}", rules.fen(&position), rules.move_text(slow));
    let review = |format: &str| {
        let flags =
            ["analyse", "-", "--variant", "six", "--no-progress-plies", "12", "--format", format, "--tables"];
        common::finish(common::merels(flags).arg(SIX.path()), &record).success()
    };
    let (text, json) = (review("text"), review("json"));
    assert!(text.contains("Mistake: this turned a win into a win that the draw rules spoil"), "{text}");
    assert!(text.contains("White would win, but the draw rules come first."), "{text}");
    assert!(json.contains(r#""value":"win","played_value":"draw","played_spoiled":"win""#), "{json}");
}

#[test]
fn the_flag_adds_the_tables_without_draw_rules() {
    let mut both = crate::files::contents(SIX.path());
    both.retain(|name, _| !name.starts_with("draw-rules-12"));
    assert_eq!(both, crate::files::contents(crate::endless_six()));
    assert_eq!(run_on(SIX.path(), "tables verify").success(), "34 files verified\n");
    let stats = run_on(&SIX.path().join("draw-rules-12"), "tables stats").success();
    assert_eq!(stats.lines().count(), 17);
    assert!(
        stats
            .lines()
            .skip(1)
            .all(|row| row.split('\t').skip(5).all(|plies| plies.parse::<u32>().unwrap() <= LIMIT))
    );

    assert!(!Tables::open(SIX.path(), &Rules::new(Variant::Six)).unwrap().heed_draw_rules());
    assert!(Tables::open(SIX.path().join("draw-rules-12"), &six_rules()).unwrap().heed_draw_rules());
}
