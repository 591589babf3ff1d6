//! `gridsolve completions` and `gridsolve man`, both made from the definition of the arguments.

use std::io;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Console, Ending};
use crate::Rules;
use crate::base::error::{Error, Result};

#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(gridsolve completions bash)
  gridsolve completions fish > ~/.config/fish/completions/gridsolve.fish")]
pub(super) struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        // The built-in names are offered, although any path is accepted.
        let mut command = Arguments::command();
        command.build();
        let mut command = command.mut_subcommands(|command| {
            command.mut_args(|argument| match argument.get_id().as_str() {
                "puzzle" => {
                    argument.value_parser(PossibleValuesParser::new(Rules::builtin_names()))
                }
                _ => argument,
            })
        });
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "gridsolve", &mut script);
        console.print(script).map(|()| Ending::Done)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve man | man -l -
  gridsolve man > ~/.local/share/man/man1/gridsolve.1")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        console.print(page().map_err(Error::writing)?).map(|()| Ending::Done)
    }
}

fn page() -> io::Result<String> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut roff = Vec::new();
    let top = clap_mangen::Man::new(command.clone());
    top.render_title(&mut roff)?;
    top.render_name_section(&mut roff)?;
    top.render_synopsis_section(&mut roff)?;
    top.render_options_section(&mut roff)?;
    let mut page =
        String::from_utf8_lossy(&roff).into_owned() + ".SH DESCRIPTION\n" + &verbatim(&command);
    for command in command.get_subcommands() {
        let (mut roff, part) = (Vec::new(), clap_mangen::Man::new(command.clone()));
        part.render_description_section(&mut roff)?;
        part.render_synopsis_section(&mut roff)?;
        part.render_options_section(&mut roff)?;
        page += &format!(".SH \"GRIDSOLVE {}\"\n", command.get_name().to_uppercase());
        // Each command is one section, so the headings of its parts become paragraph breaks.
        page.extend(
            String::from_utf8_lossy(&roff)
                .lines()
                .map(|line| format!("{}\n", if line.starts_with(".SH") { ".PP" } else { line })),
        );
        page += &verbatim(command);
    }
    Ok(page)
}

/// The examples of a command, with their lines kept.
fn verbatim(command: &clap::Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(
        ".PP\n.nf\n{}\n.fi\n",
        text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq")
    )
}
