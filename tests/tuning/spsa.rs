use std::process::Stdio;
use std::time::Duration;

use crate::Desk;

#[test]
fn a_harmful_weight_is_driven_back() {
    let desk = Desk::new();
    desk.write("start.toml", "version = 1\nmoving_men = 90\nplacing_men = -20\n");
    let command =
        "spsa --weights start.toml --tune placing_men=40 --limit 'depth 2' --games 200 --out a.toml";
    let table = desk.run(command).success();
    let found = desk.value("a.toml", "placing_men");
    assert!(found > 20, "{table}");
    assert_eq!(
        table.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(),
        ["placing_men", "-20", &found.to_string(), "40"]
    );
    assert_eq!(desk.value("a.toml", "moving_men"), 90);
    assert!(desk.read("a.svg").contains("<svg"));
}

#[test]
fn a_run_that_is_killed_goes_on_to_the_same_end() {
    let desk = Desk::new();
    let command = "spsa --variant six --limit 'nodes 200' --games 200 --batch 4";
    let table = desk.run(&format!("{command} --threads 3 --out whole.toml")).success();
    assert!(!desk.read("whole.toml").contains("_men"), "weights would select the hand-written evaluation");

    let mut child =
        desk.command(&format!("{command} --threads 1 --out cut.toml")).stdout(Stdio::null()).spawn().unwrap();
    while !desk.path("cut.state.json").exists() {
        assert_eq!(child.try_wait().unwrap().filter(|status| !status.success()), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = desk.run(&format!("{command} --out cut.toml"));
    assert!(resumed.stderr.contains("continuing after"), "{resumed:?}");
    assert_eq!(resumed.success(), table);
    assert_eq!(desk.read("cut.state.json"), desk.read("whole.state.json"));
}

#[test]
fn a_state_of_version_1_is_continued_under_its_own_settings_only() {
    let desk = Desk::new();
    desk.fetch("spsa-v1.state.json");
    let command =
        "spsa --variant six --tune moving_men=10 --limit 'depth 1' --games 8 --batch 2 --out spsa-v1.toml";
    assert!(desk.run(&format!("{command} --seed 2")).failure(1).contains("seed '1'"));
    let finished = desk.run(command);
    assert!(finished.stderr.contains("continuing after 4 games"), "{finished:?}");
    assert!((400..600).contains(&desk.value("spsa-v1.toml", "moving_men")));

    desk.write("spsa-v1.state.json", "{\"version\":1,");
    assert!(desk.run(command).failure(1).contains("damaged"));
}

#[test]
fn games_can_be_played_on_a_clock() {
    let desk = Desk::new();
    let table = desk
        .run("spsa --variant six --tune time_horizon --limit 0.03+0.001 --games 2 --out a.toml")
        .success();
    assert!(table.contains("time_horizon") && desk.read("a.toml").contains("time_horizon"));
}
