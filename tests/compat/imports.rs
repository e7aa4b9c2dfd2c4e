//! Imports run one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::files_under;

/// It only keeps `merels::tables::Solver` where users know it. No code in `tables` uses the solver.
const PUBLIC_PATH: &str = "pub use crate::solver::{SolveError, Solver};";

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first name of each path that follows `prefix`, outside comments and unit tests.
fn names_after(prefix: &str, source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = source.lines().map(|line| format!("{}\n", line.split("//").next().unwrap())).collect();
    let word =
        |text: &str| text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut names = Vec::new();
    for path in code.split(prefix).skip(1) {
        names.push(word(path));
        let mut depth = 0;
        for (place, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(word(&path[place + 1..])),
                _ => {}
            }
        }
    }
    names
}

/// What each top-level module takes from the others.
fn imports(src: &Path) -> Imports {
    let mut imports = Imports::new();
    for file in files_under(src, "rs").iter().filter(|file| !file.ends_with("tests.rs")) {
        let path = file.strip_prefix(src).unwrap().with_extension("");
        let parts: Vec<_> =
            path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        let source = fs::read_to_string(file).unwrap().replace(PUBLIC_PATH, "");
        let names = ["crate::", &"super::".repeat(parts.len())].map(|prefix| names_after(prefix, &source));
        imports
            .entry(parts[0].into())
            .or_default()
            .extend(names.concat().into_iter().filter(|name| name != parts[0]));
    }
    imports
}

/// A way from the last module of `path` back to one on it. `cleared` modules are on no ring.
fn ring<'a>(imports: &'a Imports, path: &[&'a str], cleared: &mut BTreeSet<&'a str>) -> Option<String> {
    let (&module, before) = path.split_last()?;
    if let Some(first) = before.iter().position(|&earlier| earlier == module) {
        return Some(path[first..].join(" -> "));
    }
    if cleared.contains(module) {
        return None;
    }
    let found =
        imports.get(module)?.iter().find_map(|next| ring(imports, &[path, &[next]].concat(), cleared));
    cleared.insert(module);
    found
}

fn first_ring(imports: &Imports) -> Option<String> {
    imports.keys().find_map(|module| ring(imports, &[module], &mut BTreeSet::new()))
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let imports = imports(Path::new("src"));
    assert!(imports["engine"].contains("search"));
    assert_eq!(first_ring(&imports), None);
}

#[test]
fn a_ring_is_found_however_it_is_spelt() {
    let src = tempfile::tempdir().unwrap();
    fs::create_dir(src.path().join("b")).unwrap();
    let write = |file, source| fs::write(src.path().join(file), source).unwrap();
    write("a.rs", "use crate::{c::{X, Y}, b};");
    write("b/mod.rs", "// crate::a\nfn f() { crate::c::g() }");
    write("c.rs", "");
    assert_eq!(first_ring(&imports(src.path())), None);
    write("b/inner.rs", "use super::super::a::Z;");
    assert_eq!(first_ring(&imports(src.path())).unwrap(), "a -> b -> a");
}
