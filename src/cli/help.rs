//! `slidesaw completions` and `slidesaw manual`, which are made from the arguments.

use std::io::{self, Write};

use clap::CommandFactory;

use super::arguments::Arguments;
use super::{Failure, Status};

pub(super) fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    // Buffered, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "slidesaw", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

/// One page for the program, with a section for each command.
pub(super) fn manual() -> Result<Status, Failure> {
    let mut output = io::stdout().lock();
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let page = clap_mangen::Man::new(program.clone()).section("6");
    page.render_title(&mut output)?;
    page.render_name_section(&mut output)?;
    page.render_synopsis_section(&mut output)?;
    page.render_description_section(&mut output)?;
    page.render_options_section(&mut output)?;
    writeln!(output, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        let help = command.clone().render_long_help().to_string();
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SS", [command.get_name()]).control("nf", []);
        section.text([clap_mangen::roff::roman(help)]).control("fi", []).to_writer(&mut output)?;
    }
    Ok(Status::Done)
}
