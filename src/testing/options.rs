//! The options of `t:load` and `t:build`.

use std::path::PathBuf;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::UVec2;
use batchlab_batch::Options;
use batchlab_scene::{Platform, Setup};
use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SceneOptions {
    pub engine: Option<String>,
    pub size: Option<[u32; 2]>,
    pub renderer: Option<String>,
    pub palette_size: Option<std::num::NonZeroU16>,
    pub tie_seed: Option<u64>,
    pub entry: Option<PathBuf>,
    pub platform: Option<String>,
    pub xxtea_key: Option<String>,
    pub assets: Vec<String>,
    pub stubs: Vec<String>,
    pub placeholders: bool,
    pub keep_going: bool,
    pub replay: Option<String>,
    pub allow_missing: Vec<String>,
}

impl SceneOptions {
    pub fn platform(&self) -> Result<Platform> {
        self.platform.as_deref().map_or(Ok(Platform::default()), str::parse).map_err(Error::new)
    }

    pub fn setup(&self) -> Result<Setup> {
        let size = self.size.map(UVec2::from);
        size.map_or(Ok(()), Setup::check_size)?;
        Ok(Setup { engine: self.engine.as_deref().map(str::parse).transpose().map_err(Error::new)?, size })
    }

    pub fn options(&self) -> Result<Options> {
        let usual = Options::default();
        Ok(Options {
            renderer: self.renderer.as_deref().map_or(Ok(usual.renderer), str::parse).map_err(Error::new)?,
            palette_size: self.palette_size.map_or(usual.palette_size, |size| size.get().into()),
            tie_seed: self.tie_seed,
            ..usual
        })
    }
}
