//! `--help` in Chinese and Japanese. Its English is the doc comments of the commands and their flags.

use batchlab_lang::{Lang, tr};
use clap::{Arg, Command};

/// As clap reports a fault or shows help, but with the help in the user's language.
pub fn exit(error: &clap::Error, command: fn() -> Command) -> ! {
    asked_for().unwrap_or_else(Lang::of_locale).choose();
    if error.kind() == clap::error::ErrorKind::DisplayHelp && Lang::current() != Lang::En {
        let mut command = command();
        // This adds the flags that every command has.
        command.build();
        translated(command).get_matches();
    }
    error.exit()
}

/// Clap stops at `--help`, before it has read a later `--lang`.
fn asked_for() -> Option<Lang> {
    let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().replace('=', " "))).join(" ");
    words.split(' ').skip_while(|&word| word != "--lang").nth(1)?.parse().ok()
}

fn translated(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let find = |command: &str, part: &str| crate::MESSAGES.find(&format!("help-{command}.{part}"));
    let flag = |flag: Arg| {
        let heading = match flag.get_help_heading() {
            Some(_) => tr!("heading-scene"),
            None if flag.is_positional() => tr!("heading-arguments"),
            None => tr!("heading-options"),
        };
        match [&name, "any"].into_iter().find_map(|command| find(command, flag.get_id().as_str())) {
            Some(help) => flag.help(help).long_help(None).hide_possible_values(true),
            None => flag,
        }
        .help_heading(heading)
    };
    let template = format!("{{about-with-newline}}\n{} {{usage}}\n\n{{all-args}}{{after-help}}", tr!("heading-usage"));
    let mut command = command.mut_args(flag).mut_subcommands(translated);
    if let Some(about) = find(&name, "about") {
        command = command.about(about).long_about(None);
    }
    if let Some(examples) = find(&name, "examples") {
        command = command.after_help(examples);
    }
    command.help_template(template).subcommand_help_heading(tr!("heading-commands"))
}
