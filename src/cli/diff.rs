use super::Verdict;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        Err(Error::new("this command is not built yet"))
    }
}
