//! Finds what a scene's path stands for: a lone script, a layout file, or a game's folder with its config.json.

use std::path::{Path, PathBuf};

use batchlab_assets::{BUILT_IN_SCRIPTS, Files, resolve};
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
    pub fn locate(scene: &Path, entry: Option<&Path>) -> Result<Self> {
        let unusable = |cause: &dyn std::fmt::Display| Error::new(format!("{}: {cause}", scene.display()));
        let path = if scene.starts_with(BUILT_IN_SCRIPTS) {
            scene.to_owned()
        } else {
            dunce::canonicalize(scene).map_err(|error| unusable(&error))?
        };
        if path.is_dir() {
            let content = Some(path.join(CONTENT)).filter(|it| main_script(&path).is_none() && it.is_dir());
            let path = content.unwrap_or(path);
            let script = match entry {
                Some(name) => script_named(&path, name)
                    .ok_or_else(|| unusable(&format_args!("this folder has no entry file {}", name.display())))?,
                None => main_script(&path).ok_or_else(|| {
                    let error = unusable(
                        &"a scene is a .lua file, or a game's folder with src/main.lua or Content/src/main.lua",
                    );
                    match read_launcher(&path) {
                        Some(Err(cause)) => {
                            error.with_note(format_args!("config.json may name another, but cannot be read: {cause}"))
                        }
                        _ => error.with_note("if the game starts with another file, name it with --entry"),
                    }
                })?,
            };
            return Ok(Self { folder: path, script, is_game: true, layout: None });
        }
        if entry.is_some() {
            return Err(unusable(&"--entry needs a game's folder as the scene"));
        }
        if let Some(layout) = LayoutFile::at(&path) {
            let folder = layout.root(|folder| main_script(folder).is_some()).into();
            return Ok(Self { folder, script: path, is_game: false, layout: Some(layout) });
        }
        // A game's entry needs the rest of the game.
        let game = path.ancestors().skip(1).find(|folder| is_entry_of(folder, &path));
        let folder = game.or(path.parent()).unwrap_or(&path).to_owned();
        Ok(Self { folder, is_game: game.is_some(), script: path, layout: None })
    }

    /// A game that began as a C++ project has its files in `Resources`.
    pub fn roots(&self) -> Vec<PathBuf> {
        let resources = Some(self.folder.join("Resources")).filter(|folder| self.is_game && is_real_folder(folder));
        [self.folder.clone()].into_iter().chain(resources).collect()
    }
}

/// A link could lead out of the game.
fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_dir())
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
pub fn main_script(folder: &Path) -> Option<PathBuf> {
    // A config.json that cannot be read is reported once the game's files are set up.
    let names = read_launcher(folder).and_then(|window| window.ok()?.entry).into_iter().chain(["src/main.lua".into()]);
    names.filter(|name| name.contains(".lua")).find_map(|name| script_named(folder, name.as_ref()))
}

fn read_launcher(folder: &Path) -> Option<Result<Window, String>> {
    Files::default().peek(&folder.join("config.json")).ok().map(|bytes| parse(&bytes))
}

fn script_named(folder: &Path, name: &Path) -> Option<PathBuf> {
    let paths = [folder, &folder.join("src")].map(|base| resolve(base, &name.to_string_lossy()));
    let mut paths = paths.into_iter().flat_map(|path| [path.clone(), path.with_extension("luac")]);
    paths.find(|path| path.is_file() && path.starts_with(folder))
}

/// Any other Lua file in a game's folder is a scene by itself.
fn is_entry_of(folder: &Path, script: &Path) -> bool {
    let has_launcher = ["config.json", ".cocos-project.json"].iter().any(|name| folder.join(name).is_file());
    let sets_error_handler =
        |code: &str| code.contains("function __G__TRACKBACK__") || code.contains("__G__TRACKBACK__ =");
    let starts_a_game =
        || Files::default().peek(script).is_ok_and(|code| sets_error_handler(&String::from_utf8_lossy(&code)));
    (has_launcher || carries_framework(folder) || folder.ends_with(CONTENT))
        && (main_script(folder).as_deref() == Some(script) || starts_a_game())
}

/// Sets the files up as the engine's launcher does, and gives the frame size that config.json asks for.
pub fn prepare(files: &mut Files, entry: &Path) -> Result<Option<UVec2>> {
    let outside = Some(project_of(files.root()).join("config.json")).filter(|path| path.is_file());
    let size = files.find("config.json")?.or(outside).map(|path| files.load(&path, window_size)).transpose()?;
    // An entry outside `src` has its modules beside it.
    let beside =
        entry.parent().filter(|&folder| folder != files.root() && !folder.starts_with(files.root().join("src")));
    files.search_paths =
        ["src".into(), "res".into()].into_iter().chain(beside.map(|folder| files.short_name(folder))).collect();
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
    entry: Option<String>,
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

fn parse(bytes: &[u8]) -> Result<Window, String> {
    let launcher = jsonc_parser::parse_to_serde_value(&encoding_rs::UTF_8.decode(bytes).0, &Default::default());
    launcher.map(|launcher: Launcher| launcher.init_cfg).map_err(|error| error.to_string())
}

fn window_size(bytes: &[u8]) -> Result<Option<UVec2>, String> {
    let Window { width: Some(width), height: Some(height), is_landscape, .. } = parse(bytes)? else { return Ok(None) };
    let (width, height) = (width.pixels()?, height.pixels()?);
    let (long, short) = (width.max(height), width.min(height));
    let size = match is_landscape {
        Some(true) => uvec2(long, short),
        Some(false) => uvec2(short, long),
        None => uvec2(width, height),
    };
    Setup::check_size(size).map(|()| Some(size)).map_err(|error| error.to_string())
}
