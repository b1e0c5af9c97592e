//! Runs each regression script under tests/rules as a test of its own.

use std::process::ExitCode;

use batchlab_testing::Settings;
use libtest_mimic::{Arguments, Trial};

fn main() -> Result<ExitCode, batchlab_base::error::Error> {
    let mut trials = Vec::new();
    // Cargo runs tests in the package's folder.
    for file in batchlab_testing::find(&["tests/rules".into()])? {
        for case in file.cases(&Settings::default())? {
            let name = case.full_name();
            let run = move || case.run(&Settings::default()).failure.map_or(Ok(()), |error| Err(error.into()));
            trials.push(Trial::test(name, run));
        }
    }
    assert!(!trials.is_empty(), "tests/rules holds no test");
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
