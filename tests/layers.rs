//! The layers of docs/architecture.md hold.

use std::fs;
use std::path::Path;

const LAYERS: [&[&str]; 8] = [
    &["text"],
    &["rules", "stream", "stats", "storage"],
    &["bot", "game", "accounts"],
    &["solve", "records"],
    &["sim"],
    &["report"],
    &["chart"],
    &["cli"],
];

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn a_module_imports_only_from_lower_layers_and_only_the_top_one_prints() {
    for (level, &module) in
        LAYERS.iter().enumerate().flat_map(|(level, layer)| layer.iter().map(move |module| (level, module)))
    {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for &other in LAYERS[level..].concat().iter().filter(|&&other| other != module) {
            assert!(!code.contains(&format!("crate::{other}")), "{module} imports {other}");
        }
        for effect in ["println!", "stdout(", "stderr(", "std::env"] {
            assert!(module == "cli" || !code.contains(effect), "{module} uses {effect}");
        }
    }
}
