//! Runs the binary in a project's folder.

use std::process::{Command, Output};

pub use batchlab_test_support::*;

pub trait Binary {
    /// With no display.
    fn command(&self, arguments: &[&str]) -> Command;

    fn batchlab(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }
}

impl Binary for Project {
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_batchlab"));
        command.current_dir(self.folder.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(arguments);
        command
    }
}

pub fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Gives all that it printed.
#[track_caller]
pub fn run(project: &Project, command: &str, status: i32) -> String {
    let output = project.batchlab(&command.split(' ').collect::<Vec<_>>());
    let text = stdout(&output) + &stderr(&output);
    assert_eq!(output.status.code(), Some(status), "{command}: {text}");
    text
}

#[track_caller]
pub fn json(project: &Project, command: &str) -> serde_json::Value {
    serde_json::from_str(&run(project, &format!("{command} --json"), 0)).unwrap()
}
