//! The labels that tell the files of a comparison apart.

use std::path::{Component, Path, PathBuf};

use super::caption::{self, CaptionPart};
use super::engine_names::EngineNames;
use crate::answer::Answer;
use crate::text::printable_path;

/// A label for each file. They are the first of these in which no two are the same: the settings
/// that differ, if all files state their settings; the shortest parts of their `paths`; their
/// numbers.
pub(crate) fn labels(files: &[Answer], paths: &[PathBuf]) -> Vec<String> {
    let mut choices = Vec::new();
    if files.iter().all(Answer::states_its_settings) {
        // Seeds mostly differ, and are worth naming only if nothing else does.
        choices.push(differing_settings(files, |part| {
            !matches!(part, CaptionPart::Seed(_))
        }));
        choices.push(differing_settings(files, |_| true));
    }
    choices.extend(parts_of_paths(paths));
    if let Some(labels) = choices.into_iter().find(|labels| are_distinct(labels)) {
        return labels;
    }
    (1..=files.len())
        .map(|number| format!("file {number}"))
        .collect()
}

/// Each way to cut the same part out of all `paths`, counted from their ends. Short parts come
/// first, since the rest of a path may be private, and among those the ones nearer to the file.
fn parts_of_paths(paths: &[PathBuf]) -> Vec<Vec<String>> {
    let depths = paths.iter().map(|path| path.components().count());
    let depth = depths.max().unwrap_or(0);
    let mut choices = Vec::new();
    for length in 1..=depth {
        for skipped in 0..=depth - length {
            let part_of = |path: &PathBuf| part_of_path(path, skipped, length);
            choices.push(paths.iter().map(part_of).collect());
        }
    }
    choices
}

/// At most `length` names of a path, before its last `skipped` ones. A path that has none there
/// gives the name of its file.
fn part_of_path(path: &Path, skipped: usize, length: usize) -> String {
    let names: Vec<Component<'_>> = path
        .components()
        .filter(|name| matches!(name, Component::Normal(_) | Component::ParentDir))
        .collect();
    let end = match names.len().saturating_sub(skipped) {
        0 => names.len(),
        end => end,
    };
    let part: PathBuf = names[end.saturating_sub(length)..end].iter().collect();
    printable_path(&part)
}

/// For each file, those parts of its caption that are wanted and that not all files have.
fn differing_settings(files: &[Answer], is_wanted: fn(&CaptionPart) -> bool) -> Vec<String> {
    let common = common_caption_parts(files);
    let mut labels = Vec::new();
    for mut parts in caption_parts(files) {
        parts.retain(|part| is_wanted(part) && !common.contains(part));
        let words: Vec<String> = parts.iter().map(shortened).collect();
        labels.push(words.join("; "));
    }
    labels
}

/// The parts of each file's caption, in which different engines have different names.
fn caption_parts(files: &[Answer]) -> Vec<Vec<CaptionPart>> {
    let names = EngineNames::of_files(files.iter().map(Answer::stated));
    files
        .iter()
        .map(|file| caption::parts(file, &names))
        .collect()
}

/// The parts that the captions of all files have.
pub(super) fn common_caption_parts(files: &[Answer]) -> Vec<CaptionPart> {
    let mut captions = caption_parts(files).into_iter();
    let mut common = captions.next().unwrap_or_default();
    for parts in captions {
        common.retain(|part| parts.contains(part));
    }
    common
}

fn shortened(part: &CaptionPart) -> String {
    match part {
        CaptionPart::Players(players) => format!("{} v {}", players.x, players.o),
        // The label of a file goes into the CSV too.
        CaptionPart::Position { in_numbers, .. } => in_numbers.clone(),
        _ => part.to_string(),
    }
}

/// Whether each label says something, and something else than the others.
fn are_distinct(labels: &[String]) -> bool {
    !labels.contains(&String::new())
        && (1..labels.len()).all(|index| !labels[..index].contains(&labels[index]))
}
