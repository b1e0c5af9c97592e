//! The patch that a search ends with, and how it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::BUILT_IN_SCRIPTS;
use batchlab_base::error::{Error, Result};
use batchlab_base::path::relative_path;
use batchlab_patch::{Change, Patch};
use batchlab_report::advice::{ChangedFile, Optimization};
use batchlab_session::{Config, is_layout_file};
use walkdir::WalkDir;

use crate::describe::describe;
use crate::regression::{self, Location};
use crate::search::Search;
use crate::sheets::may_pair_frames_with_images;

/// The name that `-o` gives its copy of a scene file.
const MAIN: &str = "main.lua";

pub struct Outcome {
    pub report: Optimization,
    pub patch: Patch,
    /// The worst frame of the first play once it is patched, and its draw calls.
    pub first_play_after: (u32, u32),
    /// The files that `-o` writes, by their names.
    output_files: BTreeMap<String, Arc<[u8]>>,
    /// The scene's folder, then those for assets.
    roots: Vec<PathBuf>,
    /// Whether the scene is a lone script, of which `-o` writes a copy that runs.
    is_script: bool,
    /// The files that the scene loads. It is set only if a single scene is optimized, and the patch moves an atlas.
    scripts_of_scene: Option<BTreeSet<PathBuf>>,
}

impl Outcome {
    pub(crate) fn of(mut search: Search) -> Result<Self> {
        search.sheets.compress();
        let (game, mut patch) = (&search.game, search.patch());
        let mut report = describe(&search, &patch)?;
        let roots = game.files().roots().to_vec();
        let by_name = |changes: &[Change]| {
            // A file in an assets folder inside the scene's folder can be asked for by two names.
            let names = |change: &Change| {
                let in_assets = roots[1..].iter().filter(|root| change.path.starts_with(root) && !game.is_folder);
                Vec::from_iter(in_assets.map(|root| relative_path(root, &change.path)).chain([change.name.clone()]))
            };
            Vec::from_iter(
                changes.iter().flat_map(|change| names(change).into_iter().map(|name| (name, change.new.clone()))),
            )
        };
        let mut output_files = BTreeMap::from_iter(by_name(&patch.changes));
        let scene = if game.is_folder { &game.root } else { &game.entry };
        let tests = regression::files(&search, &Location { root: &game.root, scene, assets: &roots[1..] })?;
        let is_script = !game.is_folder && !is_layout_file(&game.entry);
        if !is_script {
            output_files.extend(by_name(&tests));
        } else {
            let main = output_files
                .remove(&game.name_of(&game.entry))
                .map_or_else(|| game.files().peek(&game.entry).map(Arc::from), Ok)?;
            output_files.insert(MAIN.into(), main);
            // An empty root makes the test name every folder by its absolute path.
            let elsewhere = Location { root: Path::new(""), scene: Path::new(MAIN), assets: &roots };
            output_files.extend(by_name(&regression::files(&search, &elsewhere)?));
        }
        patch.changes.extend(tests);
        report.files = patch
            .changes
            .iter()
            .map(|change| ChangedFile { name: change.name.clone(), is_new: change.old.is_none() })
            .collect();
        report.patch = String::from_utf8_lossy(&patch.diff()).into_owned();
        let first_play_after = (search.after.0[0].peak_frame, search.after.0[0].peak);
        let moves_atlas = !game.is_folder && search.fixes.iter().any(|fix| fix.atlas().is_some());
        let scripts_of_scene = moves_atlas.then(|| game.paths.iter().cloned().collect());
        Ok(Self { report, patch, first_play_after, output_files, scripts_of_scene, roots, is_script })
    }

    /// Writes the new and changed files into `folder`, with `changes.patch`. For a scene file, returns the config that
    /// runs the copy.
    pub fn write_to_folder(&self, folder: &Path) -> Result<Option<Config>> {
        if folder
            .canonicalize()
            .is_ok_and(|real| self.roots.iter().flat_map(|root| root.canonicalize()).any(|root| root == real))
        {
            return Err(Error::new(format!("{} is one of the scene's own folders", folder.display()))
                .with_note("choose another, or make the changes in place with --write"));
        }
        self.patch.write_to_folder(
            folder,
            &Vec::from_iter(self.output_files.iter().map(|(name, bytes)| (&**name, &**bytes))),
        )?;
        Ok(self.is_script.then(|| Config { assets: self.roots.clone(), ..Config::new(folder.join(MAIN)) }))
    }

    /// Makes the changes in place. Returns the folder with the backups.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        if self.roots[0].starts_with(BUILT_IN_SCRIPTS) {
            return Err(Error::new("a scene that batchlab ships cannot be changed")
                .with_note("write the fix to another folder with -o"));
        }
        if let Some(script) = self.scripts_of_scene.as_ref().and_then(|own| other_user(own, &self.roots)) {
            return Err(Error::new(format!(
                "{} may load art that this patch moves, and is not part of the scene",
                script.display()
            ))
            .with_note("optimize the whole game's folder, or write the fix to another folder with -o"));
        }
        self.patch.apply(&self.roots[0])
    }
}

/// Finds a script that the scene does not load, and that may break if an atlas moves.
fn other_user(own: &BTreeSet<PathBuf>, roots: &[PathBuf]) -> Option<PathBuf> {
    // A game keeps the scripts that use `res` beside it, in `src`.
    let resources = roots.iter().flat_map(|root| root.ancestors()).filter(|folder| folder.ends_with("res"));
    let folders = roots.iter().cloned().chain(resources.map(|folder| folder.with_file_name("src")));
    let files = folders.flat_map(WalkDir::new).flatten().map(|entry| entry.into_path());
    let mut scripts = files.filter(|path| path.extension().is_some_and(|end| end == "lua") && !own.contains(path));
    let is_output =
        |path: &Path| path.with_file_name("changes.patch").exists() || path.iter().any(|part| part == ".batchlab");
    scripts.find(|path| !is_output(path) && std::fs::read(path).is_ok_and(may_pair_frames_with_images))
}
