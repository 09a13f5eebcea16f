//! The layers of docs/architecture.md hold, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, mem};

use proc_macro2::{TokenStream, TokenTree};

/// The top modules, from the lowest layer up.
const LAYERS: [&[&str]; 17] = [
    &["text", "order", "cancellation", "chart_options"],
    &["diagnostic"],
    &["storage"],
    &["rules"],
    &["game", "accounts", "bots", "engines"],
    &["odds", "prove", "sim"],
    &["analysis"],
    &["experiment"],
    &["answer"],
    &["formats"],
    &["check"],
    &["render"],
    &["chart"],
    &["folder"],
    &["cli"],
    &["fuzzing"],
    &[CRATE_ROOT],
];

/// What stands for lib.rs among the top modules.
const CRATE_ROOT: &str = "";

/// The segments of a Rust path, beginning with `crate`.
type RustPath = Vec<String>;

/// The text of each file, by the path of its module.
type Sources = BTreeMap<RustPath, String>;

fn rust_path(text: &str) -> RustPath {
    text.split("::").map(String::from).collect()
}

fn top_module(path: &RustPath) -> &str {
    path.get(1).map_or(CRATE_ROOT, String::as_str)
}

fn layer(path: &RustPath) -> usize {
    let module = top_module(path);
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

/// The files of the library.
fn library_sources() -> Sources {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    sources_in(&src, &rust_path("crate"))
}

/// The files in and below `folder`, which is that of `module`.
fn sources_in(folder: &Path, module: &RustPath) -> Sources {
    let mut sources = Sources::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut own_module = module.clone();
        if name != "mod" && name != "lib" {
            own_module.push(name.to_owned());
        }
        if path.is_dir() {
            sources.extend(sources_in(&path, &own_module));
        } else if name != "main" {
            sources.insert(own_module, fs::read_to_string(&path).unwrap());
        }
    }
    sources
}

/// Every path in `tokens`: in `use` trees, expressions and macros alike.
///
/// The tokens are code of `module`. A relative path begins at `base`, which is that module too,
/// except between the braces of `base::{..}`. Any lone word counts as a path. That does no harm,
/// since it leads to no file but its own unless it is the name of a submodule.
fn paths_in(tokens: TokenStream, module: &RustPath, base: &RustPath) -> Vec<RustPath> {
    let mut paths = Vec::new();
    let mut path = RustPath::new();
    let mut last = String::new();
    let mut second_last = String::new();
    for token in tokens {
        let continues_path = second_last == ":" && last == ":";
        match &token {
            TokenTree::Ident(word) => {
                if !continues_path {
                    paths.push(path);
                    path = base.clone();
                }
                follow(&mut path, &word.to_string());
            }
            TokenTree::Group(group) if continues_path => {
                let prefix = mem::take(&mut path);
                paths.extend(paths_in(group.stream(), module, &prefix));
            }
            // `pub(crate)` and `pub(in path)` import nothing.
            TokenTree::Group(_) if last == "pub" => {}
            TokenTree::Group(group) => {
                let mut inner_module = module.clone();
                if second_last == "mod" {
                    inner_module.push(last.clone());
                }
                paths.extend(paths_in(group.stream(), &inner_module, &inner_module));
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
        second_last = last;
        last = token.to_string();
    }
    paths.push(path);
    paths
}

/// Takes `path` one segment further.
fn follow(path: &mut RustPath, segment: &str) {
    match segment {
        "crate" => *path = rust_path("crate"),
        "super" => {
            path.pop();
        }
        "self" => {}
        name => path.push(name.to_owned()),
    }
}

/// The file that a path leads into, which is the deepest on its way.
fn file_of(mut path: RustPath, sources: &Sources) -> Option<RustPath> {
    while !sources.contains_key(&path) {
        path.pop()?;
    }
    Some(path)
}

/// For each file, the other files that it names.
fn imports(sources: &Sources) -> BTreeMap<RustPath, BTreeSet<RustPath>> {
    let mut imports = BTreeMap::new();
    for (file, source) in sources {
        let imported = paths_in(source.parse().unwrap(), file, file)
            .into_iter()
            .filter_map(|path| file_of(path, sources))
            .filter(|other| other != file)
            .collect();
        imports.insert(file.clone(), imported);
    }
    imports
}

/// The files that are in a circle of imports, or import from one.
fn entangled_files(sources: &Sources) -> Vec<String> {
    let mut remaining = imports(sources);
    // A file that imports none of the remaining files is in no circle. Taking such files away, for
    // as long as there are any, leaves the entangled ones.
    loop {
        let files: BTreeSet<RustPath> = remaining.keys().cloned().collect();
        remaining.retain(|_, imported| !imported.is_disjoint(&files));
        if remaining.len() == files.len() {
            return files.iter().map(|file| file.join("::")).collect();
        }
    }
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    for (file, imported) in &imports(&library_sources()) {
        for other in imported {
            if top_module(other) != top_module(file) {
                assert!(layer(other) < layer(file), "{file:?} imports {other:?}");
            }
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let entangled = entangled_files(&library_sources());
    assert!(entangled.is_empty(), "{entangled:?}");
}

/// A small crate in which `a::b` imports from `a::c`, whose text is `source_of_c`.
fn small_crate(source_of_c: &str) -> Sources {
    Sources::from([
        (rust_path("crate"), "pub use a::b::B;".to_owned()),
        (rust_path("crate::a"), "mod b; mod c;".to_owned()),
        (rust_path("crate::a::b"), "use super::c::C;".to_owned()),
        (rust_path("crate::a::c"), source_of_c.to_owned()),
    ])
}

#[test]
fn every_way_to_import_is_seen() {
    let without_imports = "pub(crate) struct C; // super::b\nmod tests { use super::*; }";
    assert!(entangled_files(&small_crate(without_imports)).is_empty());

    for closes_the_circle in [
        "use super::b::B;",
        "use super::*;",
        "use crate::{x, a::{b as other}};",
        "use crate::B;",
        "fn f() { m!(super::super::a::b::f()) }",
        "mod tests { use super::super::b::B; }",
    ] {
        let entangled = entangled_files(&small_crate(closes_the_circle));
        let is_seen = entangled.iter().any(|file| file == "crate::a::c");
        assert!(is_seen, "{closes_the_circle}");
    }
}

#[test]
fn only_the_command_line_prints_or_reads_the_environment() {
    const EFFECTS: [&str; 7] = [
        "print!", "println!", "dbg!", "stdin()", "stdout()", "stderr()", "env::",
    ];
    for (file, source) in &library_sources() {
        if top_module(file) == "cli" {
            continue;
        }
        let code: String = source
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        for effect in EFFECTS {
            // A method of the same name gives the pipe of a child process, which is not ours.
            let is_used = code
                .match_indices(effect)
                .any(|(start, _)| !code[..start].ends_with('.'));
            assert!(!is_used, "{file:?} uses {effect}");
        }
    }
}

/// The names of the types that `source` declares outside any function or module.
fn declared_types(source: &str) -> Vec<String> {
    let tokens: TokenStream = source.parse().unwrap();
    let words: Vec<String> = tokens.into_iter().map(|token| token.to_string()).collect();
    let declares =
        |pair: &&[String]| ["struct", "enum", "trait", "type"].contains(&pair[0].as_str());
    words
        .windows(2)
        .filter(declares)
        .map(|pair| pair[1].clone())
        .collect()
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes: BTreeMap<String, RustPath> = BTreeMap::new();
    for (file, source) in library_sources() {
        // This file takes the place of the others in a build without engines.
        if file == rust_path("crate::engines::absent") {
            continue;
        }
        for name in declared_types(&source) {
            let other = homes.insert(name.clone(), file.clone());
            assert_eq!(other, None, "{name} is in {file:?} too");
        }
    }
    assert!(homes.contains_key("Answer"));
}
