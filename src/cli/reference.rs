use super::{Verdict, output};
use crate::error::Result;
use crate::script;

/// Print the API reference: what works, what is inert and what is missing
#[derive(clap::Args)]
pub struct Args {
    /// Print LuaLS definitions instead
    #[arg(long)]
    definitions: bool,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        if self.definitions { output::print(script::definitions()) } else { output::print(script::reference()) }?;
        Ok(Verdict::Passed)
    }
}
