//! The program is built on seven packages, and must stay so.
//!
//! This test sees that each is a dependency of the program, and not of its tests alone. That src
//! uses each dependency is seen by the compiler: lib.rs denies `unused_crate_dependencies`.

use std::process::Command;

const PACKAGES: [&str; 7] = [
    "clap",
    "rand",
    "rand_pcg",
    "rayon",
    "plotters",
    "csv",
    "indicatif",
];

/// The packages that the default build of src is compiled against.
fn dependencies_of_src() -> Vec<String> {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--edges", "normal", "--depth", "1"])
        .args(["--prefix", "none"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines()
        .filter_map(|line| line.split(' ').next())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_of_the_seven_packages_is_a_dependency_that_src_uses() {
    let dependencies = dependencies_of_src();
    for package in PACKAGES {
        let is_dependency = dependencies.iter().any(|name| name == package);
        assert!(is_dependency, "{package} is not a dependency of src");
    }
    let library = include_str!("../src/lib.rs");
    assert!(library.contains("deny(unused_crate_dependencies)"));
}
