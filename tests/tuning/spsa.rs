use std::process::Stdio;
use std::time::Duration;

use crate::Folder;

#[test]
fn a_harmful_weight_is_driven_back() {
    let folder = Folder::new();
    folder.write("start.toml", "version = 1\nmoving_men = 90\nplacing_men = -20\n");
    let command =
        "spsa --weights start.toml --tune placing_men=40 --limit 'depth 2' --games 200 --out a.toml";
    let table = folder.run(command).success();
    let found = folder.value("a.toml", "placing_men");
    assert!(found > 20, "{table}");
    assert_eq!(
        table.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(),
        ["placing_men", "-20", &found.to_string(), "40"]
    );
    assert_eq!(folder.value("a.toml", "moving_men"), 90);
    assert!(folder.read("a.svg").contains("<svg"));
}

#[test]
fn a_weight_moves_towards_the_better_value_from_either_side() {
    let folder = Folder::new();
    let tuned = |name: &str, start: i32, step: i32, seed: u32| {
        folder.write("start.toml", format!("version = 1\n{name} = {start}\n"));
        let flags = format!("--tune {name}={step} --limit 'depth 1' --games 200 --seed {seed}");
        let out = format!("{name}-{seed}.toml");
        folder.run(&format!("spsa --weights start.toml {flags} --out {out}")).success();
        folder.value(&out, name) - start
    };
    for seed in 1..=3 {
        assert!(tuned("placing_men", -20, 40, seed) > 20, "giving men away must lose");
        assert!(tuned("placing_junctions", 150, 60, seed) < 0, "a point is not worth more than a man");
    }
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_end() {
    let folder = Folder::new();
    let command = "spsa --variant six --limit 'nodes 200' --games 200 --batch 4";
    let table = folder.run(&format!("{command} --threads 3 --out whole.toml")).success();
    assert!(!folder.read("whole.toml").contains("_men"), "weights would select the hand-written evaluation");

    let mut child = folder
        .command(&format!("{command} --threads 1 --out cut.toml"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.path("cut.state.json").exists() {
        assert_eq!(child.try_wait().unwrap().filter(|status| !status.success()), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = folder.run(&format!("{command} --out cut.toml"));
    assert!(resumed.stderr.contains("continuing after"), "{resumed:?}");
    assert_eq!(resumed.success(), table);
    assert_eq!(folder.read("cut.state.json"), folder.read("whole.state.json"));
}

#[test]
fn a_state_of_version_1_is_continued_under_its_own_settings_only() {
    let folder = Folder::new();
    folder.fetch("spsa-v1.state.json");
    let command =
        "spsa --variant six --tune moving_men=10 --limit 'depth 1' --games 8 --batch 2 --out spsa-v1.toml";
    assert!(folder.run(&format!("{command} --seed 2")).failure(1).contains("seed '1'"));
    let finished = folder.run(command);
    assert!(finished.stderr.contains("continuing after 4 games"), "{finished:?}");
    assert!((400..600).contains(&folder.value("spsa-v1.toml", "moving_men")));

    folder.write("spsa-v1.state.json", "{\"version\":1,");
    assert!(folder.run(command).failure(1).contains("damaged"));
}

#[test]
fn games_can_be_played_on_a_clock() {
    let folder = Folder::new();
    let table = folder
        .run("spsa --variant six --tune time_horizon --limit 0.03+0.001 --games 2 --out a.toml")
        .success();
    assert!(table.contains("time_horizon") && folder.read("a.toml").contains("time_horizon"));
}
