//! `ramsey completions` and `ramsey man`: what a shell needs, made from the definitions of the flags.

use crate::Error;
use crate::cli::Cli;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::json::Version;
use clap::CommandFactory;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ramsey completions bash)")]
pub struct CompletionArgs {
    /// The shell to write for
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey man --out man1")]
pub struct ManArgs {
    /// The folder for the pages
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

pub fn completions(args: &CompletionArgs, context: &Context) -> Result<(), Failure> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut bytes = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ramsey", &mut bytes);
    let script = String::from_utf8_lossy(&bytes);
    match context.args.json {
        true => context.show_json(&json!({"version": Version, "script": script})),
        false => context.print(script.trim_end()),
    }
}

pub fn man(args: &ManArgs, context: &Context) -> Result<(), Failure> {
    let (mut command, mut paths) = (Cli::command().disable_help_subcommand(true), Vec::new());
    command.build();
    write_pages(&command, &args.out, &mut paths, context)?;
    match context.args.json {
        true => context.show_json(&json!({"version": Version, "files": paths})),
        false => context.print(paths.join("\n")),
    }
}

fn write_pages(
    command: &clap::Command,
    folder: &Path,
    paths: &mut Vec<String>,
    context: &Context,
) -> Result<(), Failure> {
    let page = clap_mangen::Man::new(command.clone());
    let path = folder.join(page.get_filename());
    context.library.create(&path)?.fill(|file| page.render(file).map_err(Error::io(&path)))?;
    paths.push(path.to_string_lossy().into_owned());
    command.get_subcommands().try_for_each(|command| write_pages(command, folder, paths, context))
}
