//! `completions` and `man`, both made from the definition of the arguments.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::args::Arguments;
use crate::cli::output;
use crate::diagnostic::Diagnostic;

// These two sections of the man page are in roff, its markup language.
const SYNOPSIS: &str = ".SH SYNOPSIS\n\\fBttt\\-stats\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n";
const EXIT_STATUS: &str =
    ".SH \"EXIT STATUS\"\n0 done, 1 failed, 2 wrong usage, 3 (check only) the file does not fit.\n";

/// Prints the completion script for a shell.
pub(in crate::cli) fn completions(shell: Shell) -> Result<(), Diagnostic> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ttt-stats", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}

/// Prints the man page. It is one page with a section per command, whereas clap_mangen on its own
/// would make a page for each.
pub(in crate::cli) fn man() -> Result<(), Diagnostic> {
    let page = man_page().map_err(Diagnostic::new)?;
    output::print(&page)
}

fn man_page() -> io::Result<String> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();

    let man = Man::new(program.clone());
    let mut head = Vec::new();
    man.render_title(&mut head)?;
    man.render_name_section(&mut head)?;

    let mut page = String::from_utf8_lossy(&head).into_owned();
    page += SYNOPSIS;
    for command in program.get_subcommands() {
        page += &command_section(command)?;
    }
    page += EXIT_STATUS;
    Ok(page)
}

fn command_section(command: &clap::Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut roff = Vec::new();
    man.render_synopsis_section(&mut roff)?;
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    man.render_extra_section(&mut roff)?;

    let mut section = format!(".SH {}\n", command.get_name().to_uppercase());
    for line in String::from_utf8_lossy(&roff).lines() {
        // The command is one section, so the headings (.SH) within it become paragraphs (.PP).
        section += if line.starts_with(".SH") { ".PP" } else { line };
        section += "\n";
    }
    Ok(section)
}
