//! The layers of docs/architecture.md hold, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

const LAYERS: [&[&str]; 15] = [
    &["text", "cancellation", "chart_options"],
    &["storage"],
    &["rules"],
    &["game", "accounts", "bots", "engines"],
    &["solve", "sim"],
    &["analysis"],
    &["experiment"],
    &["formats"],
    &["check"],
    &["render"],
    &["chart"],
    &["folder"],
    &["cli"],
    &["fuzzing"],
    // lib.rs
    &[""],
];

/// The words of a path, from the root of the crate.
type Route = Vec<String>;

/// Every path in `tokens`, in `use` trees, expressions and macros alike, each with `prefix` in front.
fn paths_in(tokens: TokenStream, module: &Route, prefix: &Route, found: &mut Vec<Route>) {
    let (mut path, mut continues, mut previous) =
        (Route::new(), false, [String::new(), String::new()]);
    for token in tokens {
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => continues = previous[1] == ":",
            TokenTree::Ident(word) => {
                if !continues {
                    found.push(std::mem::replace(
                        &mut path,
                        if prefix.is_empty() { module } else { prefix }.clone(),
                    ));
                }
                match word.to_string().as_str() {
                    "crate" => path = vec!["crate".to_owned()],
                    "super" => drop(path.pop()),
                    "self" => {}
                    name => path.push(name.to_owned()),
                }
                continues = false;
            }
            TokenTree::Group(group) if continues => {
                paths_in(group.stream(), module, &std::mem::take(&mut path), found);
                continues = false;
            }
            // `pub(crate)` and `pub(in path)` import nothing.
            TokenTree::Group(_) if previous[1] == "pub" => {}
            TokenTree::Group(group) => {
                let inline = (previous[0] == "mod").then(|| previous[1].clone());
                paths_in(
                    group.stream(),
                    &module.iter().cloned().chain(inline).collect(),
                    &Route::new(),
                    found,
                );
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => continues = false,
        }
        previous = [std::mem::take(&mut previous[1]), token.to_string()];
    }
    found.push(path);
}

fn route(path: &str) -> Route {
    path.split("::").map(String::from).collect()
}

fn sources(path: &Path, module: Route, found: &mut BTreeMap<Route, String>) {
    for entry in fs::read_dir(path)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        let inner: Route = module
            .iter()
            .cloned()
            .chain((name != "mod" && name != "lib").then(|| name.into()))
            .collect();
        if entry.is_dir() {
            sources(&entry, inner, found);
        } else if name != "main" {
            found.insert(inner, fs::read_to_string(entry).unwrap());
        }
    }
}

/// Per file, the other files that it names. A path belongs to the deepest file on its way.
fn imports(files: &BTreeMap<Route, String>) -> BTreeMap<&Route, BTreeSet<&Route>> {
    let file_of = |path: Route| {
        (1..=path.len())
            .rev()
            .find_map(|depth| Some(files.get_key_value(&path[..depth])?.0))
    };
    let imported = |(module, source): (_, &String)| {
        let mut paths = Vec::new();
        paths_in(source.parse().unwrap(), module, &Route::new(), &mut paths);
        (
            module,
            paths
                .into_iter()
                .filter_map(file_of)
                .filter(|&file| file != module)
                .collect(),
        )
    };
    files.iter().map(imported).collect()
}

/// The files that are in a circle or import from one.
fn entangled(files: &BTreeMap<Route, String>) -> Vec<String> {
    let mut imports = imports(files);
    while let Some((&free, _)) = imports
        .iter()
        .find(|(_, others)| others.iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(free);
    }
    imports.keys().map(|file| file.join("::")).collect()
}

fn project() -> BTreeMap<Route, String> {
    let mut files = BTreeMap::new();
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        route("crate"),
        &mut files,
    );
    files
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    let files = project();
    let module = |file: &Route| file.get(1).cloned().unwrap_or_default();
    let level = |file: &Route| {
        LAYERS
            .iter()
            .position(|layer| layer.contains(&&*module(file)))
            .expect("a layer")
    };
    for (file, others) in imports(&files) {
        for other in others
            .into_iter()
            .filter(|other| module(other) != module(file))
        {
            assert!(level(other) < level(file), "{file:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(entangled(&project()), [""; 0]);
}

#[test]
fn every_way_to_import_is_seen() {
    let with = |source: &str| {
        let files = [
            ("crate", "pub use a::b::B;"),
            ("crate::a", "mod b; mod c;"),
            ("crate::a::b", "use super::c::C;"),
            ("crate::a::c", source),
        ];
        entangled(
            &files
                .map(|(name, source)| (route(name), source.to_owned()))
                .into(),
        )
    };
    assert!(with("pub(crate) struct C; // super::b\nmod tests { use super::*; }").is_empty());
    for source in [
        "use super::b::B;",
        "use super::*;",
        "use crate::{x, a::{b as other}};",
        "use crate::B;",
        "fn f() { m!(super::super::a::b::f()) }",
        "mod tests { use super::super::b::B; }",
    ] {
        assert!(with(source).contains(&"crate::a::c".to_owned()), "{source}");
    }
}

#[test]
fn only_the_command_line_prints_or_reads_the_environment() {
    for (file, source) in project()
        .iter()
        .filter(|(file, _)| file.get(1).is_none_or(|module| module != "cli"))
    {
        let code = source
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<String>();
        for effect in [
            "print!", "println!", "dbg!", "stdin()", "stdout()", "stderr()", "env::",
        ] {
            assert!(!code.contains(effect), "{file:?} uses {effect}");
        }
    }
}
