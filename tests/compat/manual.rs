//! The manual's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files_under;

/// The lines of a page outside its blocks of code.
fn prose(page: &Path) -> Vec<String> {
    let (text, mut is_code) = (fs::read_to_string(page).unwrap(), false);
    let is_prose = |line: &&str| {
        is_code ^= line.trim_start().starts_with("```");
        !is_code
    };
    text.lines().filter(is_prose).map(String::from).collect()
}

/// Each heading's name in a link, as GitHub makes it.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &String| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
    };
    prose(page).iter().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn links(page: &Path) -> Vec<String> {
    let outside_code = |line: &String| line.split('`').step_by(2).collect::<String>();
    let text: String = prose(page).iter().map(outside_code).collect();
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.to_owned()));
    targets.filter(|target| !target.contains("://")).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor))
}

#[test]
fn every_link_and_anchor_resolves() {
    let top = fs::read_dir(".").unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<PathBuf> =
        top.filter(|path| path.extension().is_some_and(|kind| kind == "md")).collect();
    pages.extend(files_under(Path::new("docs"), "md"));
    pages.extend(["bindings/js/README.md", "bindings/python/README.md"].map(PathBuf::from));

    let all: Vec<_> =
        pages.iter().flat_map(|page| links(page).into_iter().map(move |link| (page, link))).collect();
    let broken: Vec<_> = all.iter().filter(|(page, link)| !resolves(page, link)).collect();
    assert!(all.len() > 100 && broken.is_empty(), "{broken:#?}");
    assert!(!resolves(Path::new("docs/rules.md"), "../protocol.md#no-such-heading"));
}
