//! Imports point one way.

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

/// Each may import itself and those before it.
const LAYERS: [&str; 6] = ["base", "language", "home", "present", "store", "service"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// The first name of each path that starts at the crate's root, from a module `depth` levels below it.
fn roots(source: &str, depth: usize) -> Vec<String> {
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    let code: String = lines.filter(|line| !line.trim().starts_with("//")).collect();
    let root = Regex::new(&format!(r"\bcrate::|(?:super::){{{depth}}}")).unwrap();
    let mut names = Vec::new();
    for found in root.find_iter(&code) {
        let (mut nesting, mut outermost) = (0, String::new());
        for letter in code[found.end()..].chars() {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            if nesting == 0 && !letter.is_alphanumeric() && letter != '_' {
                break;
            }
            outermost.extend((nesting <= 1 && !"{} ".contains(letter)).then_some(letter));
        }
        names.extend(outermost.split(',').filter_map(|path| path.split(':').next()).map(str::to_owned));
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn no_layer_imports_a_later_one_or_goes_round_by_the_crates_own_exports() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (rank, layer) in LAYERS.iter().enumerate() {
        for path in sources(&top.join(layer)) {
            let depth = path.strip_prefix(&top).unwrap().iter().count() - usize::from(path.ends_with("mod.rs"));
            for name in roots(&fs::read_to_string(&path).unwrap(), depth) {
                assert!(LAYERS[..=rank].contains(&&*name), "{} imports {name}", path.display());
            }
        }
    }
}

#[test]
fn an_import_is_found_however_it_is_written() {
    let source =
        "use crate::{base::{a, b},\n home::c};\n// crate::x\nfn f() { crate::Engine::g(super::super::store::h) }";
    assert_eq!(roots(source, 2), ["base", "home", "Engine", "store"]);
}
