use batchlab_api::API;
use batchlab_base::error::Result;

use crate::{Verdict, output};

/// Print the API reference: what works, what is inert and what is missing
#[derive(clap::Args)]
pub struct Args {
    /// Print LuaLS definitions instead
    #[arg(long)]
    definitions: bool,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        if self.definitions {
            output::print(batchlab_script::definitions(&API))
        } else {
            output::print(batchlab_script::reference(&API))
        }?;
        Ok(Verdict::Passed)
    }
}
