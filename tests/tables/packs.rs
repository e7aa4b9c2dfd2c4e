//! Packs: that they lose nothing, serve as a folder does, and never turn damage into a value.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use merels::engine::{Limits, Signals};
use merels::rules::{Game, Position, Rules, Variant};
use merels::tables::{Tables, Wdl};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::{common, engine, folder, packed, probe, random_game, run_on, six, six_pack, solved};

/// Unfinished positions of six, from the first placement on.
static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let games = (0..600).map(|seed| random_game(Rules::new(Variant::Six), seed as usize % 40, seed));
    games.filter(|game| game.outcome().is_none()).map(|game| *game.position()).collect()
});

/// No built-in table answers under these rules, so a pack for them is on its own.
fn flying() -> (Rules, &'static Path, &'static Path) {
    static FILES: LazyLock<(PathBuf, TempDir)> = LazyLock::new(|| {
        let dir = solved("--variant six --flying on");
        (packed(dir.path(), "--flying on"), dir)
    });
    (Rules::new(Variant::Six).with_flying(true), FILES.1.path(), &FILES.0)
}

fn compare(pack: &Path, dir: &Path) -> common::Finished {
    run_on(pack, &format!("tables verify --against {}", dir.display()))
}

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/six-v1.pack")
}

#[test]
fn every_position_comes_back() {
    assert!(compare(six_pack(), six()).success().contains("every position is as in"));
    for flags in [
        "--variant three",
        "--variant twelve --max-men 7 --endgame-plies 6",
        "--variant lasker --max-men 6 --hands",
        "--variant six --no-progress-plies 0 --take-from-mills never",
    ] {
        let dir = solved(flags);
        let rule_flags = flags.replace(" --max-men 7", "").replace(" --max-men 6 --hands", "");
        compare(&packed(dir.path(), &rule_flags), dir.path()).success();
    }
}

#[test]
fn a_difference_from_the_tables_is_named() {
    let (dir, other) = (solved("--variant six --max-men 8"), solved("--variant six --max-men 8 --flying on"));
    let pack = packed(dir.path(), "--variant six");
    // The same stamp over other results.
    let path = |dir: &Path| crate::table(dir, "six-4-3");
    let (own, mut bytes) = (fs::read(path(dir.path())).unwrap(), fs::read(path(other.path())).unwrap());
    let header = |bytes: &[u8]| ..20 + usize::from(u16::from_le_bytes([bytes[12], bytes[13]]));
    bytes.splice(header(&bytes), own[header(&own)].iter().copied());
    fs::write(path(dir.path()), bytes).unwrap();
    assert!(compare(&pack, dir.path()).failure(1).contains("and the tables have a"));
}

#[test]
fn it_has_the_values_and_the_lengths_of_its_folder() {
    let rules = Rules::new(Variant::Six);
    let [pack, dir] = [six_pack(), six()].map(|path| Tables::open(path, &rules).unwrap());
    for position in &*POSITIONS {
        assert_eq!(pack.probe(position).unwrap(), dir.probe(position).unwrap(), "{}", rules.fen(position));
    }
    assert_eq!(run_on(six_pack(), "tables stats").success(), run_on(six(), "tables stats").success());
    assert!(fs::metadata(six_pack()).unwrap().len() < 400_000);
}

#[test]
fn it_serves_by_any_name_in_a_folder_and_from_memory() {
    let (dir, (rules, source, pack)) = (folder(), flying());
    let bytes = fs::read(pack).unwrap();
    for name in ["download (1)", "Flying.PACK"] {
        fs::write(dir.path().join(name), &bytes).unwrap();
    }
    fs::copy(six_pack(), dir.path().join("six.pack")).unwrap();
    let expected = probe(source, "--flying on", "startpos").success();
    assert!(!expected.contains("unknown"));
    assert_eq!(probe(&dir.path().join("download (1)"), "--format text", "startpos").success(), expected);
    assert_eq!(probe(dir.path(), "--variant six --flying on", "startpos").success(), expected);
    let in_memory = Tables::from_bytes([("a.pack".to_owned(), bytes)], &rules).unwrap();
    assert!(in_memory.wdl(&rules.start()).unwrap().is_some());
    assert!(probe(six_pack(), "--flying on", "startpos").failure(1).contains("not for six, Flying on"));
    assert!(probe(dir.path(), "--variant nine", "startpos").failure(1).contains("only for six"));
}

#[test]
fn it_converts_every_win_against_the_tables() {
    let (rules, dir, pack) = flying();
    let (tables, mut players) = (Tables::open(dir, &rules).unwrap(), [engine(pack), engine(dir)]);
    players.iter_mut().for_each(|player| _ = player.set_option("TableChoice", "random").unwrap());
    let length =
        |position: &Position| tables.value(position).unwrap().filter(|value| value.wdl == Wdl::Win)?.distance;
    let mut wins: Vec<_> =
        POSITIONS.iter().filter_map(|position| Some((length(position)?.plies(), position))).collect();
    wins.sort_by_key(|&(plies, _)| plies);
    for &(_, start) in wins.iter().rev().take(12) {
        let mut game = Game::from_position(rules, *start);
        while game.outcome().is_none() {
            let player = &mut players[usize::from(game.position().side() != start.side())];
            game.play(player.search(&game, &Limits::depth(4), &Signals::new(), drop).best.unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner, Some(start.side()), "{game:?}");
    }
}

#[test]
fn damage_gives_an_error_and_never_a_wrong_value() {
    let ((rules, dir, sound), mut rng, scratch) = (flying(), ChaCha8Rng::seed_from_u64(1), folder());
    let (tables, sound) = (Tables::open(dir, &rules).unwrap(), fs::read(sound).unwrap());
    let pack = scratch.path().join("six.pack");
    for trial in 0..40 {
        let (mut bytes, at) =
            (sound.clone(), rng.random_range(0..if trial < 10 { 1000 } else { sound.len() }));
        if trial % 4 == 0 {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 1 << rng.random_range(0..8)
        }
        fs::write(&pack, bytes).unwrap();
        assert!(run_on(&pack, "tables verify").failure(1).contains("damaged"), "at {at}");
        let Ok(damaged) = Tables::open(&pack, &rules) else { continue };
        for position in POSITIONS.iter().take(100) {
            let stated = damaged.wdl(position).ok().flatten();
            assert!(stated.is_none() || stated == tables.wdl(position).unwrap(), "at {at}");
        }
    }
}

#[test]
fn what_cannot_be_packed_is_refused() {
    let (dir, out) = (solved("--variant six --max-men 8"), folder());
    let pack = |dir: &Path, flags: &str, out: &Path| {
        run_on(dir, &format!("tables pack {flags} --out {}", out.display()))
    };
    let file = out.path().join("a.pack");
    assert!(
        pack(crate::endless_six(), "--variant six", &file)
            .failure(1)
            .contains("`merels solve --variant six`")
    );
    assert!(pack(dir.path(), "--flying on", &file).failure(1).contains("not for six, Flying on"));
    assert!(pack(six_pack(), "--variant six", &file).failure(1).contains("no folder"));
    assert!(
        pack(dir.path(), "--variant six", &crate::table(dir.path(), "six-3-3"))
            .failure(1)
            .contains("needs that file")
    );
    assert!(pack(dir.path(), "--variant six", &out.path().join("part.pack")).stderr.contains("only a part"));
    fs::remove_file(crate::table(dir.path(), "six-3-4")).unwrap();
    assert!(pack(dir.path(), "--variant six", &file).failure(1).contains("six-3-4.table"));
    assert!(!file.exists());
}

/// Any change to how a guess is made fails here.
#[test]
fn version_1_decodes_alike_on_every_processor() {
    let (_, dir, _) = flying();
    compare(&sample(), dir).success();
    let mut portable = common::merels(["tables", "verify", "--dir"]);
    portable.arg(sample()).arg("--against").arg(dir).env("MERELS_PORTABLE", "1");
    common::finish(&mut portable, "").success();
}
