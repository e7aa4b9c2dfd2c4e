//! The tables hold the truth.

use merels::engine::{Engine, Limits, Score, Signals, Wdl};
use merels::rules::{Game, Position, RuleOption, Rules, Variant};
use merels::tables::Tables;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};

use crate::{engine, folder, plain, rules_with, run_on, six, solved, without_opening};

fn endless(variant: Variant, flying: &str) -> Rules {
    let mut rules = Rules::new(variant);
    rules.set(RuleOption::NoProgressPlies, "0").unwrap();
    rules.set(RuleOption::Flying, flying).unwrap();
    rules
}

/// The plies to the end that the engine announces, or `None` for a draw.
fn plies(engine: &mut Engine, rules: Rules, position: Position) -> Option<u32> {
    if rules.outcome(&position).is_some() {
        return Some(0);
    }
    match engine
        .search(&Game::from_position(rules, position), &Limits::depth(0), &Signals::new(), |_| {})
        .score()
    {
        Some(Score::Mate(moves)) => Some(2 * moves.unsigned_abs() - u32::from(moves > 0)),
        Some(Score::Cp(0)) => None,
        other => panic!("{other:?} for {}", rules.fen(&position)),
    }
}

fn wdl(plies: Option<u32>) -> Wdl {
    plies.map_or(Wdl::Draw, |plies| if plies % 2 == 1 { Wdl::Win } else { Wdl::Loss })
}

/// Men at random points, with White to move.
pub fn scattered(rules: Rules, men: [usize; 2], [white, black]: [u32; 2], rng: &mut impl Rng) -> Position {
    let start = rules.fen(&rules.start());
    let mut board: Vec<_> = start.split(' ').next().unwrap().chars().collect();
    let mut points: Vec<_> = (0..board.len()).filter(|&i| board[i] == '.').collect();
    points.shuffle(rng);
    for (point, man) in points.into_iter().zip(("W".repeat(men[0]) + &"B".repeat(men[1])).chars()) {
        board[point] = man;
    }
    rules.parse_position(&format!("{} w {white} {black}", String::from_iter(board))).unwrap()
}

#[test]
fn small_games_agree_with_a_plain_solver() {
    for (variant, flying, flags, start) in [
        (Variant::Three, "off", "--variant three", ".../.../... w 3 3"),
        (Variant::Three, "on", "--variant three --flying on", ".../.../... w 3 3"),
        (Variant::Six, "off", "--variant six --max-men 7", "W.W/B../W..B/.W./B.. w 0 0"),
        (Variant::Six, "on", "--variant six --flying on --max-men 6", "W.W/B../...B/.W./B.. w 0 0"),
    ] {
        let (rules, dir) = (endless(variant, flying), solved(&format!("{flags} --no-progress-plies 0")));
        let (mut engine, truth) =
            (engine(dir.path()), plain::solve(&rules, rules.parse_position(start).unwrap()));
        assert!(truth.len() > 2_000);
        for (position, expected) in &truth {
            assert_eq!(
                engine.exact_value(&rules, position, &Signals::new()),
                Some(wdl(*expected)),
                "{}",
                rules.fen(position)
            );
        }
        let moving = truth
            .iter()
            .filter(|(position, _)| position.hand(!position.side()) + position.hand(position.side()) == 0);
        for &(position, expected) in moving.step_by(truth.len() / 500) {
            assert_eq!(plies(&mut engine, rules, position), expected, "{}", rules.fen(&position));
        }
    }
}

#[test]
fn the_endgames_of_nine_have_the_published_counts() {
    let dir = solved("--max-men 8 --no-progress-plies 0");
    let is_small = |row: &&str| row.split('\t').take(2).map(|men| men.parse().unwrap_or(0)).sum::<u32>() <= 8;
    let published: Vec<_> = include_str!("../data/nine-tables.tsv").lines().filter(is_small).collect();
    assert_eq!(published.len(), 7);
    assert_eq!(run_on(dir.path(), "tables stats").success().lines().collect::<Vec<_>>(), published);
}

#[test]
fn with_diagonals_each_length_follows_from_those_of_the_moves() {
    let (rules, dir) = (
        endless(Variant::Twelve, "off"),
        solved("--variant twelve --flying off --max-men 8 --no-progress-plies 0"),
    );
    let (mut engine, mut rng) = (engine(dir.path()), ChaCha8Rng::seed_from_u64(1));
    // The first closes two mills with one slide.
    let first = rules.parse_position(".../.WW/W../.W..../W.B/..B/..B w 0 0").unwrap();
    let others =
        (0..200).map(|i| scattered(rules, [[3, 5], [4, 4], [5, 3], [4, 3]][i % 4], [0, 0], &mut rng));
    for position in others.chain([first]).filter(|position| rules.outcome(position).is_none()) {
        let after: Vec<_> =
            rules.moves(&position).iter().map(|&mv| plies(&mut engine, rules, position.play(mv))).collect();
        let win = after.iter().flatten().filter(|&&left| left % 2 == 0).min();
        let loss = after.iter().flatten().max().filter(|_| after.iter().all(Option::is_some));
        assert_eq!(
            plies(&mut engine, rules, position),
            win.or(loss).map(|left| left + 1),
            "{}",
            rules.fen(&position)
        );
    }
}

/// If that holds everywhere, the tables are right: a loss's length is stored, so a cycle cannot pass for one.
#[test]
fn under_each_rule_a_value_and_its_length_follow_from_those_of_the_moves() {
    for (variant, flags, options, most) in [
        (Variant::Lasker, "--hands --no-progress-plies 0", "NoProgressPlies=0", 7),
        (
            Variant::Lasker,
            "--hands --take-from-mills never --draw-rules --endgame-plies 5",
            "TakeFromMills=never EndgamePlies=5",
            6,
        ),
        (Variant::Six, "--take-from-mills never", "TakeFromMills=never", 12),
        (Variant::Six, "--take-from-mills never --flying on", "TakeFromMills=never Flying=on", 9),
        (
            Variant::Six,
            "--take-from-mills always --no-progress-plies 0",
            "TakeFromMills=always NoProgressPlies=0",
            12,
        ),
    ] {
        let (rules, dir) =
            (rules_with(variant, options), solved(&format!("--variant {variant} --max-men {most} {flags}")));
        let (tables, mut rng, mut seen) =
            (Tables::open(dir.path(), &rules).unwrap(), ChaCha8Rng::seed_from_u64(1), Vec::new());
        for _ in 0..3_000 {
            let ours = rng.random_range(3..=(most - 3).min(rules.men()));
            let totals = [ours, rng.random_range(3..=(most - ours).min(rules.men()))];
            let hands = totals.map(|total| {
                if variant == Variant::Lasker {
                    rng.random_range(0..=total).min(rng.random_range(0..=total))
                } else {
                    0
                }
            });
            let position =
                scattered(rules, [0, 1].map(|side| (totals[side] - hands[side]) as usize), hands, &mut rng);
            let (stored, probe) =
                (tables.value(&position).unwrap().unwrap(), tables.probe(&position).unwrap());
            if let Some((_, best)) = probe.moves.first() {
                assert_eq!(Some(stored), *best, "{} with {options}", rules.fen(&position));
            }
            seen.push(stored.wdl);
        }
        assert!([Wdl::Loss, Wdl::Draw, Wdl::Win].iter().all(|value| seen.contains(value)));
    }
}

#[test]
fn the_stored_plies_agree_with_proofs_down_to_the_tables() {
    let bare = without_opening(six());
    let (mut stored, mut proving) = (engine(six()), engine(bare.path()));
    let (rules, mut rng, mut seen) = (Rules::new(Variant::Six), ChaCha8Rng::seed_from_u64(1), Vec::new());
    for _ in 0..400 {
        let placed = *[1, 2, 3, 3, 3].choose(&mut rng).unwrap();
        let men = [(); 2].map(|()| placed - usize::from(rng.random_bool(0.2)));
        let position = scattered(rules, men, [6 - placed as u32; 2], &mut rng);
        let value = stored.exact_value(&rules, &position, &Signals::new());
        assert_eq!(
            value,
            proving.exact_value(&rules, &position, &Signals::new()),
            "{}",
            rules.fen(&position)
        );
        seen.push(value.unwrap());
    }
    assert!([Wdl::Loss, Wdl::Draw, Wdl::Win].iter().all(|value| seen.contains(value)));
}

#[test]
fn three_mens_morris_is_a_win() {
    assert!(
        run_on(folder().path(), "solve --variant three")
            .success()
            .contains("the empty board is a win for White")
    );
}

#[test]
fn the_portable_path_and_any_number_of_threads_write_the_same_files() {
    let dir = folder();
    let mut solve = crate::common::merels(["solve", "--variant", "six", "--threads", "3", "--dir"]);
    crate::common::finish(solve.arg(dir.path()).env("MERELS_PORTABLE", "1"), "").success();
    assert_eq!(crate::files::contents(dir.path()), crate::files::contents(six()));
}
