//! Where outputs may go, and how they get there.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;
use std::thread;

use crate::Folder;

const TUNE: &str = "tune training-v1.csv";
const SPSA: &str = "spsa --variant six --limit 'depth 1' --games 8 --batch 2";
const DATAGEN: &str = "datagen --variant three --nodes 20 --positions 20";
const TRAIN: &str = "train --variant three --tables tables --games 20 --epochs 1";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.fetch("training-v1.csv");
    folder.run("solve --variant three --dir tables").success();
    folder
}

#[test]
fn an_input_is_never_overwritten_under_any_name() {
    let folder = folder();
    folder.write("start.toml", "version = 1\n");
    folder.write("exam.txt", "startpos moves b2\n");
    folder.run(&format!("{TRAIN} --out old.network")).success();
    symlink(".", folder.path("here")).unwrap();
    for (command, input) in [
        (format!("{TUNE} --out"), "training-v1.csv"),
        (format!("{TUNE} --out a.toml --plot"), "training-v1.csv"),
        (format!("{TUNE} --weights start.toml --out a.toml --match"), "start.toml"),
        (format!("{SPSA} --weights start.toml --out a.toml --plot"), "start.toml"),
        (format!("{DATAGEN} --exclude exam.txt --out"), "exam.txt"),
        (format!("{TRAIN} --from old.network --out"), "old.network"),
        (format!("{TRAIN} --out"), "tables/draw-rules-100/three-3-3.table"),
    ] {
        let before = fs::read(folder.path(input)).unwrap();
        symlink(input, folder.path("link")).unwrap();
        fs::hard_link(folder.path(input), folder.path("hard")).unwrap();
        for name in [input, "link", "hard", &format!("here/tables/../{input}")] {
            let error = folder.run(&format!("{command} {name}")).failure(1);
            assert!(error.contains(&format!("reads it as {input}")), "{command} {name}: {error}");
        }
        assert_eq!(fs::read(folder.path(input)).unwrap(), before);
        ["link", "hard"].iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    }
    assert!(!folder.path("a.toml").exists());
}

#[test]
fn outputs_that_cannot_all_be_written_are_refused_before_any_is() {
    let folder = folder();
    symlink("a.toml", folder.path("dangling")).unwrap();
    symlink("circle", folder.path("circle")).unwrap();
    for (command, cause) in [
        (format!("{TUNE} --out a.svg"), "another output"),
        (format!("{TUNE} --out a.toml --match dangling"), "another output"),
        (format!("{SPSA} --out a.toml --match a.state.json"), "another output"),
        (format!("{SPSA} --out a.toml --plot tables"), "it is a folder"),
        (format!("{SPSA} --out a.toml --plot circle"), "cannot write circle"),
        (format!("{SPSA} --out a.toml --match nowhere/b.toml"), "cannot write nowhere/b.toml"),
    ] {
        let error = folder.run(&command).failure(1);
        assert!(error.contains(cause), "{command}: {error}");
    }
    assert!(!folder.path("a.toml").exists() && !folder.path("a.svg").exists());
}

#[test]
fn a_link_stays_and_its_file_keeps_its_mode() {
    let folder = folder();
    folder.write("old.toml", "old");
    fs::set_permissions(folder.path("old.toml"), Permissions::from_mode(0o640)).unwrap();
    symlink("old.toml", folder.path("weights")).unwrap();
    symlink("tables/new.svg", folder.path("plot")).unwrap();
    folder.run(&format!("{TUNE} --out weights --plot plot")).success();
    assert!(folder.path("weights").is_symlink() && folder.read("old.toml").starts_with("version = 1"));
    assert!(folder.path("plot").is_symlink() && folder.read("tables/new.svg").contains("<svg"));
    assert_eq!(fs::metadata(folder.path("old.toml")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_fifo_gets_just_what_a_file_would() {
    let folder = folder();
    let fifo = folder.path("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    for (command, file) in [(TUNE, "a"), (SPSA, "b"), (DATAGEN, "c"), (TRAIN, "d")] {
        folder.run(&format!("{command} --out {file}")).success();
        let path = fifo.clone();
        let reader = thread::spawn(|| fs::read(path).unwrap());
        folder.run(&format!("{command} --out fifo")).success();
        assert!(fs::metadata(&fifo).unwrap().file_type().is_fifo());
        assert!(reader.join().unwrap() == fs::read(folder.path(file)).unwrap(), "{command}");
    }
    assert!(!folder.path("fifo.svg").exists() && !folder.path("fifo.state.json").exists());
}

/// A limit on the size of files stands in for the full disk.
#[test]
fn a_write_that_fails_is_an_error_and_leaves_the_old_file() {
    let folder = folder();
    for command in [TUNE, SPSA, TRAIN] {
        folder.write("out", "old");
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command} --out out");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, crate::common::BINARY]).current_dir(folder.path(""));
        let error = crate::common::finish(&mut shell, "").failure(1);
        assert!(error.contains("cannot write out"), "{error}");
        assert_eq!(folder.read("out"), "old");
    }
}
