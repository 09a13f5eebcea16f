//! Writes the arguments of the commands that we suggest to the user.

use std::path::Path;

use crate::text::printable_path;

/// A path as it must be typed into the shell of this system.
pub(super) fn typable_path(path: &Path) -> String {
    let name = printable_path(path);
    if !cfg!(windows) {
        return shell_words::quote(&name).into_owned();
    }
    // cmd.exe knows only double quotes, and no file name on Windows can hold one.
    let is_plain = |character: char| character.is_alphanumeric() || "./_-".contains(character);
    if name.chars().all(is_plain) {
        name
    } else {
        format!("\"{name}\"")
    }
}
