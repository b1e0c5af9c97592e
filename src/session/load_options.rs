//! How a scene is run, as options of `t:load`, for the regression scripts that batchlab writes.

use std::path::{Path, PathBuf};

use batchlab_assets::MissingFile;
use batchlab_base::literal::quote;
use batchlab_batch::Options;
use batchlab_scene::Platform;

use crate::Config;

impl Config {
    /// All but the input and `keepGoing`. `from_script` gives a folder's path from the script. What is `missing` today
    /// is allowed by name, so a file that goes missing later still fails the test.
    pub fn load_options<'a>(
        &self,
        missing: impl IntoIterator<Item = &'a MissingFile>,
        from_script: impl Fn(&Path) -> String,
    ) -> Vec<String> {
        let folders = |key, paths: &[PathBuf]| list(key, paths.iter().map(|path| from_script(path)));
        let text = |key: &str, value: Option<String>| Some(format!("{key} = {}", quote(&value?)));
        let (Options { renderer, palette_size, .. }, usual) = (self.options, Options::default());
        let art = missing.into_iter().filter(|file| !file.is_data && !file.name.is_empty());
        let options = [
            text("engine", self.setup.engine.map(|engine| engine.to_string())),
            self.setup.size.map(|size| format!("size = {{ {}, {} }}", size.x, size.y)),
            text("renderer", (renderer != usual.renderer).then(|| renderer.to_string())),
            (palette_size != usual.palette_size).then(|| format!("paletteSize = {palette_size}")),
            folders("assets", &self.assets),
            folders("stubs", &self.stubs),
            self.placeholders.then(|| "placeholders = true".into()),
            text("entry", self.entry.as_ref().map(|entry| entry.to_string_lossy().replace('\\', "/"))),
            text("platform", (self.platform != Platform::default()).then(|| self.platform.to_string())),
            text("xxteaKey", self.xxtea_key.clone()),
            list("allowMissing", art.map(|file| file.name.clone())),
        ];
        options.into_iter().flatten().collect()
    }
}

fn list(key: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.map(|item| quote(&item)).collect();
    (!items.is_empty()).then(|| format!("{key} = {{ {} }}", items.join(", ")))
}
