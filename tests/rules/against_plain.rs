//! Random games and perft under every mix of options, against the plain implementation.

use std::collections::{BTreeMap, HashMap, HashSet};

use merels::rules::{Blocked, Color, Ending, Game, Move, Rules};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::plain::{Plain, State};

/// What the games came across, to show that they reach the rare rules.
#[derive(Default)]
struct Seen {
    bans: usize,
    lapsed_bans: usize,
    endings: HashSet<Ending>,
    /// How many positions had each of [`LOCAL_FIELDS`].
    fields: HashMap<&'static str, usize>,
}

const LOCAL_FIELDS: [&str; 7] =
    ["X", "first-mill=", "-spent=", "remove=", "remove-own=", "turn=pass", "turn=free"];

fn sorted_text(game: &Game, mv: Move) -> String {
    let text = game.move_text(mv);
    let mut parts: Vec<_> = text.split('x').collect();
    parts[1..].sort_unstable();
    parts.join("x")
}

/// Plain random play seldom makes a mill, so this favours shuttles, and then captures.
fn choose(moves: &BTreeMap<String, State>, rng: &mut ChaCha8Rng) -> String {
    let weight = |(text, next): &(&String, &State)| match () {
        () if next.follows_shuttle() => 300,
        () if text.contains('x') => 3,
        () => 1,
    };
    moves.iter().collect::<Vec<_>>().choose_weighted(rng, weight).unwrap().0.clone()
}

fn play_both(rules: Rules, rng: &mut ChaCha8Rng, seen: &mut Seen) {
    let plain = Plain::new(&rules);
    let (mut game, mut states) = (Game::new(rules), vec![plain.start()]);
    loop {
        let (state, fen) = (states.last().unwrap(), game.fen());
        let mut expected = plain.moves(state);
        let mut found: Vec<_> = game.legal_moves().into_iter().map(|mv| sorted_text(&game, mv)).collect();
        found.sort();
        assert!(found.iter().eq(expected.keys()), "{fen} has {found:?} under {rules:?}");

        let bans: String =
            fen.split(' ').filter(|field| field.starts_with("ban=")).flat_map(|ban| [" ", ban]).collect();
        LOCAL_FIELDS
            .into_iter()
            .filter(|field| fen.contains(field))
            .for_each(|field| *seen.fields.entry(field).or_default() += 1);
        assert_eq!(bans, plain.bans_text(state), "{fen} under {rules:?}");
        assert_eq!(rules.parse_position(&fen).as_ref(), Ok(game.position()));
        let had_ban =
            game.positions().iter().nth_back(1).is_some_and(|last| rules.fen(last).contains("ban="));
        seen.bans += usize::from(!bans.is_empty());
        seen.lapsed_bans += usize::from(had_ban && bans.is_empty());
        if rng.random_ratio(1, if bans.is_empty() { 200 } else { 10 }) {
            assert_eq!(rules.perft(game.position(), 2), plain.perft(state, 2), "{fen} under {rules:?}");
        }

        let result = game.outcome().map(|outcome| outcome.winner.map(|winner| winner as usize));
        assert_eq!(result, plain.result(&states, !expected.is_empty()), "{fen} under {rules:?}");
        if let Some(outcome) = game.outcome() {
            seen.endings.insert(outcome.ending);
            return;
        }
        // Chance alone seldom blocks a side, so White tries to.
        let is_hemming =
            rules.blocked() == Blocked::Freed && rules.men() == 8 && game.position().side() == Color::White;
        let room = |next: &State| plain.moves(next).len();
        let tightest =
            is_hemming.then(|| expected.iter().min_by_key(|(text, next)| (text.contains('x'), room(next))));
        let text = tightest.flatten().map_or_else(|| choose(&expected, rng), |(text, _)| text.clone());
        game.play_text(&text).unwrap();
        states.push(expected.remove(&text).unwrap());
    }
}

#[test]
fn random_games_agree_under_every_mix_of_options() {
    let (mut rng, mut seen) = (ChaCha8Rng::seed_from_u64(1), Seen::default());
    let crowded =
        [crate::rules("shax", "BoardShape=six Men=8"), crate::rules("elfilja", "BoardShape=six Men=8")];
    for rules in crate::every_mix().into_iter().chain(crowded.repeat(60)) {
        // The draw rules change no move, so their values are drawn by lot.
        let rules = rules.with_repetitions([0, 2, 3][rng.random_range(0..3)]).unwrap();
        let rules = rules.with_no_progress_plies(rng.random_range(10..50)).unwrap();
        let rules = rules.with_endgame_plies([0, 6, 20][rng.random_range(0..3)]).unwrap();
        play_both(rules, &mut rng, &mut seen);
    }
    assert!(seen.bans > 100 && seen.lapsed_bans > 30, "{} and {}", seen.bans, seen.lapsed_bans);
    assert!(seen.endings.len() >= 5, "{:?}", seen.endings);
    assert!(LOCAL_FIELDS.iter().all(|field| seen.fields.get(field) > Some(&10)), "{:?}", seen.fields);
}

/// Each side has a man that can shuttle, so three plies hold bans that bind and bans that lapse.
#[test]
fn perft_agrees_where_both_sides_shuttle() {
    let opening = "a7 a1 b6 b2 g7 g1 f6 f2 d7xa1 a1 c5 d1xc5 c4 e4 c3 e5 b4 f4";
    for options in ["MillReturn=allowed", "MillReturn=forbidden", "MillReturn=if-broken"] {
        for take in ["last", "never", "always"] {
            let rules = crate::rules("noflying", &format!("{options} TakeFromMills={take}"));
            let plain = Plain::new(&rules);
            let state = opening.split(' ').fold(plain.start(), |state, mv| plain.moves(&state)[mv].clone());
            assert_eq!(rules.perft(crate::game(rules, opening).position(), 3), plain.perft(&state, 3));
        }
    }
}
