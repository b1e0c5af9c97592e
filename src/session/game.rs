//! Finds what a scene's path stands for: a lone script, a layout file, or a game's folder with its config.json.

use std::path::{Path, PathBuf};

use batchlab_assets::{BUILT_IN_SCRIPTS, Files};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{UVec2, uvec2};
use batchlab_scene::Setup;
use batchlab_script::carries_framework;
use serde::Deserialize;

use crate::layout_file::LayoutFile;

/// The folder in which an Axmol project has what a game's folder has.
const CONTENT: &str = "Content";

/// Where a run starts. The paths are absolute.
pub struct Entry {
    pub folder: PathBuf,
    pub script: PathBuf,
    pub is_game: bool,
    /// If it is set, `script` is its path.
    pub layout: Option<LayoutFile>,
}

impl Entry {
    pub fn locate(scene: &Path) -> Result<Self> {
        let unusable = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", scene.display()));
        let path = if scene.starts_with(BUILT_IN_SCRIPTS) {
            scene.to_owned()
        } else {
            dunce::canonicalize(scene).map_err(|error| unusable(&error))?
        };
        if path.is_dir() {
            let content = Some(path.join(CONTENT)).filter(|it| main_script(&path).is_none() && it.is_dir());
            let path = content.unwrap_or(path);
            let script = main_script(&path).ok_or_else(|| {
                unusable(&"a scene is a .lua file, or a game's folder with src/main.lua or Content/src/main.lua")
            })?;
            return Ok(Self { folder: path, script, is_game: true, layout: None });
        }
        if let Some(layout) = LayoutFile::at(&path) {
            let folder = layout.root(|folder| main_script(folder).is_some()).into();
            return Ok(Self { folder, script: path, is_game: false, layout: Some(layout) });
        }
        // A game's main script needs the rest of the game.
        let game = path
            .ancestors()
            .nth(2)
            .filter(|game| path.ends_with("src/main.lua") && (carries_framework(game) || game.ends_with(CONTENT)));
        let folder = game.or(path.parent()).unwrap_or(&path).to_owned();
        Ok(Self { folder, is_game: game.is_some(), script: path, layout: None })
    }
}

/// The folder that has all of a game, given the one with its scripts and art.
pub fn project_of(folder: &Path) -> &Path {
    folder.parent().filter(|_| folder.ends_with(CONTENT)).unwrap_or(folder)
}

/// What a project has outside that folder, and a run reads.
pub fn shader_sources(folder: &Path) -> Option<PathBuf> {
    Some(project_of(folder).join("Source/shaders")).filter(|shaders| shaders.is_dir())
}

/// `None` if the folder is not a game's.
fn main_script(folder: &Path) -> Option<PathBuf> {
    ["src/main.lua", "src/main.luac"].into_iter().map(|name| folder.join(name)).find(|script| script.is_file())
}

/// Sets the files up as the engine's launcher does, and gives the frame size that config.json asks for.
pub fn prepare(files: &mut Files) -> Result<Option<UVec2>> {
    let outside = Some(project_of(files.root()).join("config.json")).filter(|path| path.is_file());
    let size = files.find("config.json")?.or(outside).map(|path| files.load(&path, window_size)).transpose()?;
    files.search_paths = vec!["src".into(), "res".into()];
    files.shadows_writes = true;
    Ok(size.flatten())
}

#[derive(Deserialize)]
struct Launcher {
    #[serde(default)]
    init_cfg: Window,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Window {
    width: Option<Side>,
    height: Option<Side>,
    is_landscape: Option<bool>,
}

/// Editors write 800, 800.0 and "800".
#[derive(Deserialize)]
#[serde(untagged, expecting = "a width or a height must be a number")]
enum Side {
    Number(f64),
    Text(String),
}

impl Side {
    fn pixels(self) -> Result<u32, String> {
        match self {
            Self::Number(number) => Ok(number as u32),
            Self::Text(text) => {
                Self::Number(text.trim().parse().map_err(|_| format!("\"{text}\" is not a number"))?).pixels()
            }
        }
    }
}

fn window_size(bytes: &[u8]) -> Result<Option<UVec2>, String> {
    let launcher = jsonc_parser::parse_to_serde_value(&encoding_rs::UTF_8.decode(bytes).0, &Default::default());
    let launcher: Launcher = launcher.map_err(|error| error.to_string())?;
    let Window { width: Some(width), height: Some(height), is_landscape } = launcher.init_cfg else { return Ok(None) };
    let (width, height) = (width.pixels()?, height.pixels()?);
    let (long, short) = (width.max(height), width.min(height));
    let size = match is_landscape {
        Some(true) => uvec2(long, short),
        Some(false) => uvec2(short, long),
        None => uvec2(width, height),
    };
    Setup::check_size(size).map(|()| Some(size)).map_err(|error| error.to_string())
}
