//! A short name for an engine, made from its command.

use std::path::Path;

/// Programs whose own name says little, because the engine is the script that they run.
const INTERPRETERS: [&str; 19] = [
    "bash", "bun", "dash", "deno", "dotnet", "java", "julia", "lua", "mono", "node", "perl", "php",
    "py", "pypy", "python", "ruby", "sh", "wine", "zsh",
];

/// The endings of files that are run, and that no engine would write its notes into.
const CODE_ENDINGS: [&str; 19] = [
    "bat", "cmd", "dll", "exe", "go", "jar", "java", "jl", "js", "lua", "m", "mjs", "php", "pl",
    "py", "r", "rb", "sh", "ts",
];

/// Options after which an interpreter takes the code itself in place of a script.
const INLINE_CODE_OPTIONS: [&str; 2] = ["-c", "-e"];

/// The name of the program that `command` runs, without its folder and its arguments. An
/// interpreter is named together with its script, as in `python3 bot.py`.
///
/// The command is what follows `engine:`, quoted as for a shell. The name is the user's own text,
/// so it may hold control characters.
pub(crate) fn program_name(command: &str) -> String {
    let words = shell_words::split(command).unwrap_or_else(|_| vec![command.to_owned()]);
    let Some((program, arguments)) = words.split_first() else {
        return String::new();
    };
    let program = without_folder(program);
    if is_interpreter(program)
        && let Some(script) = script_among(arguments)
    {
        return format!("{program} {}", without_folder(script));
    }
    program.to_owned()
}

fn without_folder(path: &str) -> &str {
    let file_name = Path::new(path).file_name();
    file_name.and_then(|name| name.to_str()).unwrap_or(path)
}

/// Whether `program` is a known interpreter, with or without a version as in `python3.12`.
pub(super) fn is_interpreter(program: &str) -> bool {
    let program = without_folder(program);
    let name = program.strip_suffix(".exe").unwrap_or(program);
    let without_version = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
    INTERPRETERS.contains(&without_version)
}

pub(super) fn looks_like_code(path: &str) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    let mut endings = CODE_ENDINGS.iter();
    endings.any(|known| ending.eq_ignore_ascii_case(known))
}

/// The script that an interpreter runs: the first of its arguments that looks like code, else the
/// first that is not an option.
pub(super) fn script_among(arguments: &[String]) -> Option<&str> {
    let mut names = arguments
        .iter()
        .map(String::as_str)
        .take_while(|argument| !INLINE_CODE_OPTIONS.contains(argument) || has_script(arguments))
        .filter(|argument| !argument.starts_with('-'));
    let code = names.clone().find(|name| looks_like_code(name));
    code.or_else(|| names.next())
}

/// Whether an option such as the `-e` of a shell is followed by a file, and so not by code.
fn has_script(arguments: &[String]) -> bool {
    let mut names = arguments.iter().filter(|word| !word.starts_with('-'));
    names.next().is_some_and(|name| Path::new(name).is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_named_without_its_folder_and_its_arguments() {
        assert_eq!(program_name("rapfi"), "rapfi");
        assert_eq!(program_name("/opt/bots/rapfi --config fast.toml"), "rapfi");
        assert_eq!(program_name("'./my bots/my bot' book.txt"), "my bot");
        assert_eq!(program_name(r"./my\ bot"), "my bot");
    }

    #[test]
    fn an_interpreter_is_named_with_its_script() {
        assert_eq!(program_name("python3 bot.py"), "python3 bot.py");
        assert_eq!(
            program_name("/usr/bin/python3.12 -u bots/bot.py --depth 3"),
            "python3.12 bot.py"
        );
        assert_eq!(program_name("perl -I /home/ann bot.pl"), "perl bot.pl");
        assert_eq!(program_name("java -jar build/bot.jar"), "java bot.jar");
    }

    #[test]
    fn an_interpreter_without_a_script_is_named_alone() {
        assert_eq!(program_name("/bin/sh"), "sh");
        assert_eq!(program_name("sh -c 'cd bots; ./bot'"), "sh");
    }

    #[test]
    fn a_malformed_command_still_has_a_name() {
        assert_eq!(program_name(""), "");
        assert_eq!(program_name("./it's"), "it's");
    }
}
