//! Getting a script into the user's editor.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use batchlab_assets::{BUILT_IN_SCRIPTS, Files};
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;

const SYSTEM_OPENER: &str = if cfg!(target_os = "macos") {
    "open -t {file}"
} else if cfg!(windows) {
    "notepad {file}"
} else {
    "xdg-open {file}"
};

/// The editor that the user has named.
pub fn chosen() -> Option<String> {
    let named = ["BATCHLAB_EDITOR", "VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    named.into_iter().find(|editor| !editor.trim().is_empty())
}

/// Starts the editor at a line, and does not wait for it.
pub fn open(file: &Path, line: u32) -> Result {
    if file.starts_with(BUILT_IN_SCRIPTS) {
        return Err(Error::new(tr!("file-built-in")));
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Error::new(tr!("no-editor", cause)).with_note(tr!("set-editor", example = "code -g {file}:{line}"))
    };
    let editor = chosen().unwrap_or_else(|| SYSTEM_OPENER.into());
    let mut words = shlex::split(&editor).filter(|words| !words.is_empty()).ok_or_else(|| failed(&editor))?;
    if !editor.contains("{file}") {
        words.extend(arguments_for(&words[0]).iter().map(ToString::to_string));
    }
    let fill = |word: &String| word.replace("{line}", &line.to_string()).replace("{file}", &file.to_string_lossy());
    let started = Command::new(&words[0]).args(words[1..].iter().map(fill)).spawn();
    let mut child = started.map_err(|error| failed(&format_args!("{}: {error}", words[0])))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// How an editor is told a file and a line.
fn arguments_for(program: &str) -> &'static [&'static str] {
    match Path::new(program).file_stem().and_then(|name| name.to_str()).unwrap_or_default() {
        "code" | "code-insiders" | "codium" | "cursor" => &["-g", "{file}:{line}"],
        "subl" | "zed" | "hx" => &["{file}:{line}"],
        "idea" | "clion" | "kate" | "mate" => &["--line", "{line}", "{file}"],
        "vi" | "vim" | "nvim" | "gvim" | "nano" | "emacs" | "emacsclient" | "micro" | "gedit" => &["+{line}", "{file}"],
        _ => &["{file}"],
    }
}

/// Copies a built-in scene into the current folder, and gives the copy's path.
pub fn copy_out(scene: &Path) -> Result<PathBuf> {
    let (path, mut file) = create_unused(&scene.file_stem().unwrap_or_default().to_string_lossy(), "lua")?;
    file.write_all(&Files::default().peek(scene)?).map_err(|error| cannot_write(&path, &error))?;
    Ok(path)
}

/// Makes a file in the current folder, with a number after its name if that is taken.
pub fn create_unused(stem: &str, extension: &str) -> Result<(PathBuf, std::fs::File)> {
    let mut path = PathBuf::from(format!("{stem}.{extension}"));
    for number in 2.. {
        match std::fs::File::create_new(&path) {
            Ok(file) => return Ok((std::path::absolute(&path).unwrap_or(path), file)),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path = format!("{stem}-{number}.{extension}").into()
            }
            Err(error) => return Err(cannot_write(&path, &error)),
        }
    }
    unreachable!("some number is free")
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display()))
}
