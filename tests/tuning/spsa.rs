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

    drop(folder.start(&format!("{command} --threads 1 --out cut.toml"), "cut.state.json"));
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
fn a_state_belongs_to_its_starting_weights_and_tells_of_another_program() {
    let folder = Folder::new();
    folder.fetch("spsa-v2.state.json");
    let command =
        "spsa --variant six --weights start.toml --tune moving_men --limit 'depth 1' --games 8 --batch 2";
    folder.write("start.toml", "version = 1\nmoving_men = 190\n");
    let error = folder.run(&format!("{command} --out spsa-v2.toml")).failure(1);
    assert!(error.contains("other values of the tunables than those now in start.toml"), "{error}");

    folder.write("start.toml", "version = 1\nmoving_men = 90\n");
    for (out, is_told) in [("spsa-v2", true), ("spsa-v2", true), ("new", false), ("new", false)] {
        let finished = folder.run(&format!("{command} --out {out}.toml"));
        assert_eq!(finished.stderr.contains("the program has changed"), is_told, "{finished:?}");
        finished.success();
    }
}

#[test]
fn games_can_be_played_on_a_clock() {
    let folder = Folder::new();
    let table = folder
        .run("spsa --variant six --tune time_horizon --limit 0.03+0.001 --games 2 --out a.toml")
        .success();
    assert!(table.contains("time_horizon") && folder.read("a.toml").contains("time_horizon"));
}

#[test]
fn a_second_run_on_the_same_files_is_refused() {
    let folder = Folder::new();
    let command = "spsa --variant six --limit 'depth 1' --threads 1";
    let _first = folder.start(&format!("{command} --games 100000000 --out a.toml"), "a.state.json");
    for out in ["a.toml", "./a.txt"] {
        let error = folder.run(&format!("{command} --games 100000000 --out {out}")).failure(1);
        assert!(error.contains("a.state.json: another run is writing it"), "{error}");
    }
    folder.run(&format!("{command} --games 2 --out b.toml")).success();
    assert!(!folder.path(".b.state.json.lock").exists());
}

#[test]
fn its_match_confirms_a_gain() {
    let folder = Folder::new();
    folder.write("start.toml", "version = 1\nplacing_men = -40\nmoving_men = -40\n");
    let flags =
        "--weights start.toml --tune placing_men=80,moving_men=80 --limit 'depth 2' --games 200 --flying off";
    folder.run(&format!("spsa {flags} --out new.toml --match sprt.toml")).success();
    let file = folder.read("sprt.toml");
    for line in ["limit = \"depth 2\"", "flying = \"off\"", "placing_men = -40"] {
        assert!(file.lines().any(|found| found == line), "{file}");
    }
    folder.write("sprt.toml", file.replace("elo1 = 10", "elo1 = 50"));
    let report = folder.run("match sprt.toml --out sprt").success();
    assert!(report.contains("H1 accepted"), "{report}");
}

#[test]
fn its_match_gives_both_engines_the_same_evaluation() {
    let folder = Folder::new();
    let old_options = |tunable: &str| {
        let flags = format!("--tune {tunable}=50 --rate 5 --limit 'depth 2' --games 40");
        folder.run(&format!("spsa {flags} --out {tunable}.toml --match sprt.toml")).success();
        let file = folder.read("sprt.toml");
        assert!(file.contains(&format!("{tunable}.toml")), "{file}");
        file.split_once("[engine.options]\n").unwrap().1.to_owned()
    };
    assert_eq!(old_options("contempt"), "");
    assert!(old_options("moving_men").contains("moving_men = "));
}

#[test]
fn a_run_that_changes_nothing_writes_no_match() {
    let folder = Folder::new();
    let finished = folder.run("spsa --rate 0 --limit 'depth 1' --games 2 --out a.toml --match sprt.toml");
    assert!(finished.stderr.contains("no improvement") && !folder.path("sprt.toml").exists(), "{finished:?}");
    finished.success();
}
