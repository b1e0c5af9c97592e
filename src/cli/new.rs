use std::path::{Path, PathBuf};

use batchlab_api::API;
use batchlab_assets::{Files, built_in_scripts, save};
use batchlab_base::error::Result;
use batchlab_lang::tr;

use crate::{Verdict, output};

/// Write a starter scene, a test and editor settings; overwrites nothing
#[derive(clap::Args)]
pub struct Args {
    /// The folder, which is made if need be
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        let mut files: Vec<(PathBuf, Vec<u8>)> = vec![
            ("scene.lua".into(), include_bytes!("../../scripts/starter/scene.lua").into()),
            ("tests/scene_test.lua".into(), include_bytes!("../../scripts/starter/tests/scene_test.lua").into()),
            (".luarc.json".into(), include_bytes!("../../scripts/starter/luarc.json").into()),
            (".batchlab/engine.lua".into(), batchlab_script::definitions(&API).to_string().into()),
        ];
        // The prelude's annotations define the helpers and the constants.
        for path in built_in_scripts("prelude") {
            let name = Path::new(".batchlab").join(path.file_name().unwrap_or_default());
            files.push((name, Files::default().peek(&path)?.into()));
        }
        for (name, bytes) in files {
            let path = self.dir.join(name);
            let is_new = save::create(&path, &bytes)?;
            output::print(format!("{} {}\n", if is_new { tr!("new-wrote") } else { tr!("new-kept") }, path.display()))?;
        }
        output::print(format!(
            "\n{}\n  batchlab run {}\n  batchlab test {}\n",
            tr!("new-next"),
            output::shell_word(&self.dir.join("scene.lua")),
            output::shell_word(&self.dir)
        ))?;
        Ok(Verdict::Passed)
    }
}
