//! The patch that a search ends with, and its report.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::BUILT_IN_SCRIPTS;
use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;
use batchlab_patch::{Change, Patch, apply, changed_lines, relative_path};
use batchlab_report::advice::{Advice, ChangedFile, DiffLine, Hunk, Left, Optimization};
use batchlab_report::compare::Difference;
use batchlab_report::missing_file;
use batchlab_session::{Config, is_layout_file};
use walkdir::WalkDir;

use crate::assemble::edits_by_file;
use crate::bound::lower_bound;
use crate::fix::Fix;
use crate::regression::{self, Location};
use crate::remains::remains;
use crate::search::{Search, Step};
use crate::sheets::may_pair_frames_with_images;
use crate::trial::picture;
use crate::workers::LazyCamera;

/// What a lone scene is called where a patch is written aside.
const MAIN: &str = "main.lua";

pub struct Outcome {
    pub report: Optimization,
    pub patch: Patch,
    /// The worst frame of the first play once it is patched, and its draw calls.
    pub first_play_after: (u32, u32),
    /// The files that `-o` writes, by their names.
    aside: BTreeMap<String, Arc<[u8]>>,
    /// The scene's folder, then those for assets.
    roots: Vec<PathBuf>,
    /// Whether the scene is a lone script, of which `-o` writes a copy that runs.
    is_script: bool,
    /// Set if the patch moves an atlas for a lone scene: the scripts that the scene loads.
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
        let mut aside = BTreeMap::from_iter(by_name(&patch.changes));
        let scene = if game.is_folder { &game.root } else { &game.entry };
        let tests = regression::files(&search, &Location { root: &game.root, scene, assets: &roots[1..] })?;
        let is_script = !game.is_folder && !is_layout_file(&game.entry);
        if !is_script {
            aside.extend(by_name(&tests));
        } else {
            let main = aside
                .remove(&game.name_of(&game.entry))
                .map_or_else(|| game.files().peek(&game.entry).map(Arc::from), Ok)?;
            aside.insert(MAIN.into(), main);
            // From a folder that shares no part of its path, every other is named in full.
            let elsewhere = Location { root: Path::new(""), scene: Path::new(MAIN), assets: &roots };
            aside.extend(by_name(&regression::files(&search, &elsewhere)?));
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
        Ok(Self { report, patch, first_play_after, aside, scripts_of_scene, roots, is_script })
    }

    /// Writes the new and changed files, and `changes.patch`. For a lone scene, it gives what runs it from there.
    pub fn write_aside(&self, folder: &Path) -> Result<Option<Config>> {
        if folder
            .canonicalize()
            .is_ok_and(|real| self.roots.iter().flat_map(|root| root.canonicalize()).any(|root| root == real))
        {
            return Err(Error::new(format!("{} is one of the scene's own folders", folder.display()))
                .with_note("choose another, or make the changes in place with --write"));
        }
        self.patch.write_aside(folder, &Vec::from_iter(self.aside.iter().map(|(name, bytes)| (&**name, &**bytes))))?;
        Ok(self.is_script.then(|| Config { assets: self.roots.clone(), ..Config::new(folder.join(MAIN)) }))
    }

    /// Makes the changes in place. Gives the folder that keeps what they replace.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        if self.roots[0].starts_with(BUILT_IN_SCRIPTS) {
            return Err(
                Error::new("a scene that batchlab ships cannot be changed").with_note("write the fix aside with -o")
            );
        }
        if let Some(script) = self.scripts_of_scene.as_ref().and_then(|own| other_user(own, &self.roots)) {
            return Err(Error::new(format!(
                "{} may load art that this patch moves, and is not part of the scene",
                script.display()
            ))
            .with_note("optimize the whole game's folder, or write the fix aside with -o"));
        }
        self.patch.apply(&self.roots[0])
    }
}

/// A script beside a lone scene, not among its `own`, that may need an atlas where it is.
fn other_user(own: &BTreeSet<PathBuf>, roots: &[PathBuf]) -> Option<PathBuf> {
    // A game keeps the scripts that use `res` beside it, in `src`.
    let resources = roots.iter().flat_map(|root| root.ancestors()).filter(|folder| folder.ends_with("res"));
    let folders = roots.iter().cloned().chain(resources.map(|folder| folder.with_file_name("src")));
    let files = folders.flat_map(WalkDir::new).flatten().map(|entry| entry.into_path());
    let mut scripts = files.filter(|path| path.extension().is_some_and(|end| end == "lua") && !own.contains(path));
    let is_aside =
        |path: &Path| path.with_file_name("changes.patch").exists() || path.iter().any(|part| part == ".batchlab");
    scripts.find(|path| !is_aside(path) && std::fs::read(path).is_ok_and(may_pair_frames_with_images))
}

fn describe(search: &Search, patch: &Patch) -> Result<Optimization> {
    let (worst, worst_after) = (search.before.worst(), search.after.worst());
    let (play, span) = (&search.plays[worst], &search.before.0[worst]);
    let [original, patched] = [&Patch::default(), patch].map(|patch| play.run_to(patch, span.peak_frame));
    let (original, patched, mut camera) = (original?, patched?, LazyCamera::default());
    let pictures = [picture(&original, &mut camera)?, picture(&patched, &mut camera)?];
    let difference = Difference::between(&pictures[0], &pictures[1], 0).unwrap_or_default();
    let left = match (worst_after, search.after.0[worst_after].peak_frame) {
        peak if peak == (worst, span.peak_frame) => patched.snapshot(),
        (play, frame) => search.plays[play].run_to(patch, frame)?.snapshot(),
    };

    let (steps, mut advice) = (search.steps()?, Vec::new());
    for (number, step) in steps.iter().enumerate() {
        advice.push(advise(search, step, number + 1, number.checked_sub(1).map(|before| &steps[before])));
    }
    let dropped = |(fix, reason): &(Fix, String)| Left {
        source: Some(source(search, fix)),
        what: fix.remedy.words.to_string(),
        reason: reason.clone(),
        draw_calls: 0,
    };
    let is_written =
        |sheet: &&batchlab_report::advice::Sheet| patch.changes.iter().any(|change| change.name == sheet.name);
    Ok(Optimization {
        scene: original.name(),
        engine: original.world.engine.to_string(),
        approximate: original.world.log.is_approximate(),
        frame: span.peak_frame,
        frames: [span.first, span.last],
        before: search.before.peak(),
        after: search.after.peak(),
        span: span.clone(),
        span_after: search.after.0[worst].clone(),
        lower_bound: lower_bound(&left),
        texture_bytes_before: original.texture_bytes(),
        texture_bytes_after: patched.texture_bytes(),
        pixels_changed: difference.pixels,
        largest_difference: difference.largest,
        plays_compared: if advice.is_empty() { 0 } else { search.trials.len() },
        pictures_compared: search.pictures_compared,
        advice,
        dropped: search.dropped.iter().map(dropped).collect(),
        left: remains(search, patch, &left),
        sheets: search.sheets.pages.iter().map(|page| &page.summary).filter(is_written).cloned().collect(),
        notes: Vec::from_iter(
            original
                .world
                .log
                .missing_files()
                .filter(|file| !file.is_data)
                .map(|file| tr!("missing-art", missing = missing_file(file))),
        ),
        pictures: Some(pictures),
        ..Optimization::default()
    })
}

fn advise(search: &Search, step: &Step, number: usize, previous: Option<&Step>) -> Advice {
    let fixes = Vec::from_iter(step.fixes.iter().map(|&fix| &search.fixes[fix]));
    let (before, last) = (previous.map_or(&search.before, |step| &step.counts), fixes[fixes.len() - 1]);
    let mut conditions =
        Vec::from_iter(fixes.iter().filter_map(|fix| Some(fix.remedy.condition.as_ref()?.text.text())));
    conditions.dedup();
    let mut changes = Vec::from_iter(fixes.iter().map(|fix| fix.remedy.words.text()));
    changes.dedup();
    Advice {
        number,
        kind: fixes.iter().map(|fix| fix.remedy.kind).max().unwrap_or_default(),
        change: changes.join(tr!("between-changes")),
        explanation: last.remedy.words.attribute("explanation").text(),
        condition: (!conditions.is_empty()).then(|| conditions.join(tr!("between-conditions"))),
        source: Some(source(search, last)),
        before: before.peak(),
        after: step.counts.peak(),
        saves: before.peak().saturating_sub(step.counts.peak()),
        saves_on_average: step.counts.saving_from(before).mean,
        hunks: step.fixes.iter().map(|&fix| hunk(search, fix)).collect(),
    }
}

fn hunk(search: &Search, number: usize) -> Hunk {
    let (game, fix, saving) = (&search.game, &search.fixes[number], search.savings[number]);
    let mut lines = Vec::new();
    for (path, edits) in edits_by_file(&search.sheets, &[fix]) {
        let script = &game.scripts[path];
        let line = |(number, text): (Option<u32>, _)| DiffLine {
            file: game.name_of(path),
            number,
            sign: if number.is_some() { '-' } else { '+' },
            text,
        };
        lines.extend(changed_lines(&script.bytes, &apply(script, edits)).into_iter().map(line));
    }
    Hunk { source: source(search, fix), saves: saving.peak, saves_on_average: saving.mean, lines }
}

fn source(Search { game, survey, .. }: &Search, fix: &Fix) -> String {
    let indices = fix.atlas().into_iter().flat_map(|atlas| survey.art[atlas].indices.keys());
    let names = Vec::from_iter(indices.map(|path| game.name_of(path)));
    fix.place.as_ref().map_or(names.join(", "), |place| game.describe(place))
}
