//! The text after `engine:`, as a program and its arguments.

use std::path::Path;

use shell_words::ParseError;

/// Splits a command into words as a Unix shell would. On Windows a backslash is part of a path,
/// and so escapes nothing.
pub(crate) fn split_command(command: &str) -> Result<Vec<String>, ParseError> {
    if cfg!(windows) {
        split_keeping_backslashes(command)
    } else {
        shell_words::split(command)
    }
}

fn split_keeping_backslashes(command: &str) -> Result<Vec<String>, ParseError> {
    // No argument of a program can hold a NUL, so that can stand in for the backslash.
    let words = shell_words::split(&command.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The command that was probably meant, if several of `words` make up the path of a file, whose
/// spaces were not quoted.
pub(super) fn with_path_quoted(words: &[String]) -> Option<String> {
    for start in 0..words.len() {
        for end in start + 2..=words.len() {
            let path = words[start..end].join(" ");
            if Path::new(&path).is_file() {
                let meant = [&words[..start], &[path], &words[end..]].concat();
                return Some(shell_words::join(meant));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_paths_of_windows_keep_their_backslashes() {
        let cases: [(&str, &[&str]); 4] = [
            (r"C:\bots\my.exe", &[r"C:\bots\my.exe"]),
            (
                r"\\server\bots\my.exe .\",
                &[r"\\server\bots\my.exe", r".\"],
            ),
            (r#"py "C:\my bots\" -u"#, &["py", r"C:\my bots\", "-u"]),
            (r"'C:\my bots\my.exe' 3", &[r"C:\my bots\my.exe", "3"]),
        ];
        for (command, words) in cases {
            assert_eq!(split_keeping_backslashes(command).unwrap(), words);
        }
    }
}
