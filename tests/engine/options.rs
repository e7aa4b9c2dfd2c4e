//! Options, tunables and the weights file.

use merels::engine::{Engine, Limits, OptionKind, Report, Signals};
use merels::rules::{Rules, Variant};

use crate::common::data;
use crate::{engine, game_after, random_game, search};

fn value(engine: &Engine, variant: Variant, name: &str) -> i32 {
    engine.tunables(variant).into_iter().find(|setting| setting.name == name).unwrap().value
}

fn version_1() -> String {
    data("weights-v1.toml").to_str().unwrap().to_owned()
}

/// Gives the engine a weights file with these bytes.
fn load(engine: &mut Engine, bytes: impl AsRef<[u8]>) -> Result<Option<String>, String> {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("my  weights.toml");
    std::fs::write(&path, bytes).unwrap();
    engine.set_option("weightsfile", path.to_str().unwrap()).map_err(|error| error.to_string())
}

#[test]
fn every_option_takes_its_default_and_changes_nothing_by_it() {
    let game = game_after(Variant::Nine, "d6 f4");
    let second_search = |resend: bool| {
        let mut engine = Engine::new();
        search(&mut engine, &game, &Limits::depth(6));
        for spec in Engine::options().iter().filter(|_| resend) {
            let default = match spec.kind {
                OptionKind::Check { default } => default.to_string(),
                OptionKind::Spin { default, .. } => default.to_string(),
                OptionKind::Text { default } | OptionKind::Choice { default, .. } => default.to_owned(),
                OptionKind::Button => continue,
            };
            engine.set_option(&spec.name.to_uppercase(), &default.to_uppercase()).unwrap();
        }
        search(&mut engine, &game, &Limits::depth(6)).stats.nodes
    };
    assert_eq!(second_search(true), second_search(false));
}

#[test]
fn a_bad_value_is_refused_with_its_cause_and_the_hash_stays() {
    let game = game_after(Variant::Nine, "d6 f4");
    let (mut refusing, mut untouched) = (engine(&[]), engine(&[]));
    let nodes = |engine: &mut Engine| search(engine, &game, &Limits::depth(6)).stats.nodes;
    assert_eq!(nodes(&mut refusing), nodes(&mut untouched));
    for (name, value, cause) in [
        ("Hash", "1048576", "memory"),
        ("Hash", "0", "Hash takes a whole number from 1 to"),
        ("Skill", "easy", "not 'easy'"),
        ("Ponder", "2", "true or false"),
        ("Treads", "2", "did you mean Threads?"),
        ("varient", "six", "did you mean Variant?"),
        ("moving_men", "1e9", "from -2000 to 2000"),
        ("WeightsFile", "no such file", "'no such file'"),
    ] {
        let error = refusing.set_option(name, value).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(nodes(&mut refusing), nodes(&mut untouched));
}

#[test]
fn a_name_beats_the_file_which_beats_the_default_in_any_order() {
    let file = version_1();
    let settings = [("WeightsFile", file.as_str()), ("PLACING_MEN", "222")];
    for mut engine in [engine(&settings), engine(&[settings[1], settings[0]])] {
        let values = |engine: &Engine| {
            ["placing_men", "moving_mobility", "aspiration_window", "moving_men"]
                .map(|name| value(engine, Variant::Six, name))
        };
        let defaults = values(&Engine::new());
        assert_eq!(values(&engine), [222, -7, 33, defaults[3]]);
        engine.set_option("WeightsFile", "<empty>").unwrap();
        assert_eq!(values(&engine), [222, defaults[1], defaults[2], defaults[3]]);
    }
}

#[test]
fn a_file_for_another_variant_gets_one_notice() {
    let (mut engine, mut notices) = (engine(&[("WeightsFile", &version_1())]), Vec::new());
    for variant in [Variant::Nine, Variant::Six, Variant::Six] {
        engine.search(&game_after(variant, ""), &Limits::depth(0), &Signals::new(), |report| {
            notices.push(report)
        });
    }
    assert_eq!(notices, [Report::Notice("the weights file was made for nine, and is used for six".into())]);
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let text = "Version = 1\r\n\r\n\tMoving_Men=\t77.0 # für später\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = text.chars().map(|c| c as u8).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf_16, latin_1] {
        let mut engine = Engine::new();
        assert_eq!(load(&mut engine, bytes), Ok(None));
        assert_eq!(value(&engine, Variant::Nine, "moving_men"), 77);
    }
}

#[test]
fn a_fault_in_a_file_is_named_with_its_line_and_the_old_weights_stay() {
    let mut engine = engine(&[("WeightsFile", &version_1())]);
    for (text, cause) in [
        ("", "line 1: the line 'version = 1' is missing"),
        ("new_term = 1\nversion = 2", "line 2: this program reads version 1, not '2'"),
        (
            "version = 1\nplacing_men = 5\nmovng_men = 1",
            "line 3: unknown tunable 'movng_men' (did you mean moving_men?)",
        ),
        ("version = 1\n\nmoving_men = 1.5", "line 3: moving_men takes a whole number"),
        ("version = 1\nmoving_men = 1\nMOVING_MEN = 2", "line 3: moving_men is given twice"),
        ("version = 1\nvariant = 'ten'", "line 2: unknown variant 'ten'"),
        ("version = 1\n[weights]\nmoving_men = 1", "line 2: the file has no sections"),
        ("version = 1\nmoving_men 1", "line 2: "),
        (&format!("version = 1\nmoving_men = {}", "[".repeat(100_000)), "line 2: "),
        (&"#".repeat(2 << 20), "larger than the limit"),
    ] {
        let error = load(&mut engine, text).unwrap_err();
        assert!(
            error.contains(cause) && error.contains("my  weights.toml") && !error.contains('\n'),
            "{error}"
        );
    }
    assert_eq!(value(&engine, Variant::Nine, "placing_men"), 111);
}

#[test]
fn new_weights_reach_the_next_search() {
    let game = game_after(Variant::Nine, "d6 f4");
    let answer = |engine: &mut Engine| search(engine, &game, &Limits::depth(5)).lines.remove(0);
    let mut changed = engine(&[("Evaluation", "handwritten")]);
    let before = answer(&mut changed);
    changed.set_option("placing_crossings", "-300").unwrap();
    let (after, fresh) = (answer(&mut changed), answer(&mut engine(&[("placing_crossings", "-300")])));
    assert_ne!(after.score, before.score);
    assert_eq!((after.score, after.pv, after.stats.nodes), (fresh.score, fresh.pv, fresh.stats.nodes));
}

#[test]
fn the_search_survives_every_tunable_at_its_extremes() {
    let game = random_game(Rules::default(), 14, 1);
    for pattern in 0..8_usize {
        let mut engine = engine(&[("Skill", ["20", "16"][pattern / 4])]);
        for (index, setting) in engine.tunables(Variant::Nine).into_iter().enumerate() {
            let extreme = if pattern >> (index % 2) & 1 == 0 { setting.min } else { setting.max };
            engine.set_option(setting.name, &extreme.to_string()).unwrap();
        }
        assert_eq!(search(&mut engine, &game, &Limits::depth(6)).lines[0].depth, 6);
    }
}

#[test]
fn the_terms_are_counted_for_the_mover_and_add_up() {
    let rules = Rules::default();
    let counts = |fen: &str, names: &[&str]| -> Vec<i32> {
        let breakdown = Engine::new().evaluate(&rules, &rules.parse_position(fen).unwrap());
        assert_eq!(breakdown.total, breakdown.terms.iter().map(|term| term.count * term.weight).sum::<i32>());
        names
            .iter()
            .map(|name| breakdown.terms.iter().find(|term| term.name == *name).unwrap().count)
            .collect()
    };
    let fork = "W../.B./.../....B./.../.../..W w 7 7";
    assert_eq!(
        counts(fork, &["placing_men", "placing_crossings", "placing_fork", "placing_threat"]),
        [0, -2, 1, 0]
    );
    // The man on d7 runs between two mills, and those on a1, a7 and g7 cannot move.
    let running = "WWW/W.W/.../B...BB/.../.../BB. b 0 0";
    let names = ["moving_men", "moving_mills", "moving_running_mill", "moving_blocked", "moving_sure_threat"];
    assert_eq!(counts(running, &names), [0, -3, -1, -1, 1]);
    let flying = "BB./.../.../.W.WW./.../..B/W.. w 0 0";
    assert_eq!(
        counts(flying, &["flying_men", "flying_flier", "flying_danger", "flying_sure_threat"]),
        [1, -1, 1, 1]
    );
}
