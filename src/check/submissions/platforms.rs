//! How learning platforms name what their students have handed in.

use std::collections::HashSet;

use super::names::stem_and_extension;
use super::node::FileNode;

/// ILIAS puts this folder beside that of the submissions. It holds what students think of others' work.
pub(super) const ILIAS_FEEDBACK: &str = "Feedback_files";

/// What the name of an entry in a download says.
pub(super) struct UploadLabel {
    pub(super) student: String,
    /// The platform's number for the student, where two may have one name.
    pub(super) student_id: String,
    /// A number that no other entry of a download has.
    unique_id: Option<String>,
    /// The student's own name for the file, if the platform has put its label in front of that.
    pub(super) file_name: Option<String>,
    /// It is higher for what was handed in later.
    pub(super) attempt: u64,
    /// Whether it is a folder in which a file that is handed in again gets a number.
    pub(super) numbers_its_attempts: bool,
}

impl UploadLabel {
    fn new(student: &str, student_id: &str) -> Self {
        Self {
            student: student.to_owned(),
            student_id: student_id.to_owned(),
            unique_id: None,
            file_name: None,
            attempt: 0,
            numbers_its_attempts: false,
        }
    }
}

/// The label of each of the `entries` of a folder, if a platform has named them.
pub(super) fn labels(folder_name: &str, entries: &[FileNode]) -> Option<Vec<Option<UploadLabel>>> {
    let by = |label_of: &dyn Fn(&FileNode) -> Option<UploadLabel>| -> Vec<Option<UploadLabel>> {
        entries.iter().map(label_of).collect()
    };
    let of_moodle = by(&moodle);
    if of_moodle.iter().any(Option::is_some) {
        return Some(of_moodle);
    }
    let of_others = [
        by(&canvas),
        by(&ilias),
        by(&|entry| repository(folder_name, entry)),
    ];
    of_others.into_iter().find(|labels| are_convincing(labels))
}

/// Names that a course has prescribed can have the form of a platform's. But then the parts that
/// should differ, the students and the unique numbers, are the same again and again.
fn are_convincing(labels: &[Option<UploadLabel>]) -> bool {
    let found: Vec<&UploadLabel> = labels.iter().flatten().collect();
    let names: HashSet<&str> = found.iter().map(|label| label.student.as_str()).collect();
    let students: HashSet<(&str, &str)> = found
        .iter()
        .map(|label| (label.student.as_str(), label.student_id.as_str()))
        .collect();
    let mut ids = HashSet::new();
    let mut unique_ids = found.iter().filter_map(|label| label.unique_id.as_ref());
    let are_unique = unique_ids.all(|id| ids.insert(id));
    let are_most = 2 * found.len() >= labels.len();
    let has_few_namesakes = 2 * names.len() > students.len();
    are_most && are_unique && names.len() >= 2 && has_few_namesakes
}

/// `NAME_ID_assignsubmission_PLUGIN` is a folder, and in a flat download `_FILE` follows. A folder
/// may end in `_`. The default team has no id.
fn moodle(entry: &FileNode) -> Option<UploadLabel> {
    let (prefix, rest) = entry.name.split_once("_assignsubmission_")?;
    let with_id = prefix.rsplit_once('_').filter(|(_, id)| is_number(id));
    let (student, id) = with_id.unwrap_or((prefix, ""));
    let file_name = rest.split_once('_').map(|(_plugin, file_name)| file_name);
    Some(UploadLabel {
        file_name: file_name.filter(|name| !name.is_empty()).map(str::to_owned),
        ..UploadLabel::new(student, id)
    })
}

/// `name_USER_UPLOAD_FILE`, or `name_USER_text.html` or `_link.html`. `LATE` may follow the name, which
/// has no capitals. With anonymous grading it is `anon_CODE` in place of `name_USER`.
fn canvas(entry: &FileNode) -> Option<UploadLabel> {
    let parts: Vec<&str> = entry.name.split('_').collect();
    let follows_the_name =
        |index: usize| is_canvas_user_id(parts[index]) || parts[index - 1] == "anon";
    let user = (1..parts.len()).find(|&index| follows_the_name(index))?;

    let mut name_parts = parts[..user].to_vec();
    name_parts.retain(|part| !part.eq_ignore_ascii_case("late"));
    let mut student = name_parts.join("_");
    if student.contains(char::is_uppercase) {
        return None;
    }
    if student == "anon" {
        student = format!("anon_{}", parts[user]);
    }

    let label = UploadLabel::new(&student, parts[user]);
    match parts[user + 1..] {
        [page @ ("text.html" | "link.html")] => Some(UploadLabel {
            file_name: Some(page.to_owned()),
            ..label
        }),
        [upload, ref file_name @ ..] if !file_name.is_empty() => Some(UploadLabel {
            unique_id: Some(upload.to_owned()),
            file_name: Some(file_name.join("_")),
            attempt: upload.parse().ok()?,
            ..label
        }),
        _ => None,
    }
}

/// A shorter number is more likely that of a group or a task, in a name that a course has prescribed.
fn is_canvas_user_id(text: &str) -> bool {
    is_number(text) && text.len() >= 3
}

/// A folder `LAST_FIRST_LOGIN_ID`, or `Team ID` around those of a team.
fn ilias(entry: &FileNode) -> Option<UploadLabel> {
    if !entry.is_folder() {
        return None;
    }
    let is_team = entry.name.strip_prefix("Team ").is_some_and(is_number);
    let (student, id) = match entry.name.rsplit_once('_') {
        _ if is_team => (entry.name.as_str(), entry.name.as_str()),
        Some((student, id)) if is_number(id) && student.matches('_').count() >= 2 => (student, id),
        _ => return None,
    };
    Some(UploadLabel {
        unique_id: Some(id.to_owned()),
        numbers_its_attempts: true,
        ..UploadLabel::new(student, id)
    })
}

/// A clone of a repository. GitHub Classroom puts `TASK-LOGIN` into the folder `TASK-submissions`.
fn repository(folder_name: &str, entry: &FileNode) -> Option<UploadLabel> {
    if !entry.is_folder() {
        return None;
    }
    if let Some(task) = folder_name.strip_suffix("-submissions")
        && let Some(login) = entry.name.strip_prefix(&format!("{task}-"))
    {
        return Some(UploadLabel::new(login, ""));
    }
    entry
        .is_repository()
        .then(|| UploadLabel::new(&entry.name, ""))
}

/// The name that a file had before it was handed in again, and the number that it then got. Canvas
/// makes `statistics-1.txt` of it. ILIAS makes `statistics (2).txt`, with `Late Submission - ` in front
/// if it is late.
pub(super) fn original_name(name: &str) -> Option<(String, u64)> {
    let (stem, extension) = stem_and_extension(name);
    let (stem, number) = match stem.strip_suffix(')') {
        Some(stem) => stem.rsplit(" - ").next()?.rsplit_once(" (")?,
        None => stem
            .rsplit_once('-')
            .filter(|(_, number)| number.len() <= 2)?,
    };
    Some((format!("{stem}.{extension}"), number.parse().ok()?))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
