//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use batchlab_base::error::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish};

pub fn print(text: impl Display) -> Result {
    finish(anstream::stdout().write_all(text.to_string().as_bytes()))
}

pub fn print_json(value: &impl serde::Serialize) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    finish(
        serde_json::to_writer(&mut out, value)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out))
            .and_then(|()| out.flush()),
    )
}

/// If this fails, there is nowhere left to say so.
pub fn warn(text: impl Display) {
    _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

/// A progress bar on standard error, if that is a terminal. It is hidden for a single step.
pub fn progress(steps: usize) -> ProgressBar {
    if steps > 1 { ProgressBar::new(steps as u64).with_finish(ProgressFinish::AndClear) } else { ProgressBar::hidden() }
}

/// For a command that the user may copy.
pub fn shell_word(path: &Path) -> String {
    // Windows takes either slash, and its shells know no escapes.
    shlex::try_quote(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")).unwrap_or_default().into_owned()
}

/// A closed pipe, as from `head`, is not an error.
fn finish(written: io::Result<()>) -> Result {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
