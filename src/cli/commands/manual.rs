//! `completions` and `man`, both made from the definition of the arguments.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::cli::args::Arguments;
use crate::cli::failure::Failure;
use crate::cli::output;

const EXIT_STATUS: &str =
    ".SH \"EXIT STATUS\"\n0 done, 1 failed, 2 wrong usage, 3 (check only) the file does not fit.\n";

pub(in crate::cli) fn completions(shell: Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ttt-stats", &mut script);
    output::print(&String::from_utf8_lossy(&script))
}

/// One page with a section per command, where clap_mangen would make a page of each.
pub(in crate::cli) fn man() -> Result<(), Failure> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let top = Man::new(program.clone());
    let mut page = rendered(&top, Man::render_title)? + &rendered(&top, Man::render_name_section)?;
    page += ".SH SYNOPSIS\n\\fBttt\\-stats\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n";
    for command in program.get_subcommands() {
        let part = Man::new(command.clone());
        page += &format!(".SH {}\n", command.get_name().to_uppercase());
        for section in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
            Man::render_extra_section,
        ] {
            let text = rendered(&part, section)?;
            page.extend(
                text.lines()
                    .map(|line| if line.starts_with(".SH") { ".PP" } else { line })
                    .flat_map(|line| [line, "\n"]),
            );
        }
    }
    output::print(&(page + EXIT_STATUS))
}

fn rendered(
    man: &Man,
    section: fn(&Man, &mut dyn io::Write) -> io::Result<()>,
) -> Result<String, Failure> {
    let mut roff = Vec::new();
    section(man, &mut roff).map_err(Failure::new)?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}
