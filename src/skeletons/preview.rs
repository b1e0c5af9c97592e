//! A skeleton file as a scene of its own.

use std::fmt::Write;
use std::path::Path;

use batchlab_assets::Files;
use batchlab_base::literal::quote;

use crate::library::reader;

/// A script that loads a skeleton in its fullest skin, and plays each of its animations in turn.
pub fn preview_script(files: &Files, path: &Path, is_binary: bool) -> String {
    let maker = if is_binary { "createWithBinaryFile" } else { "createWithJsonFile" };
    let (name, atlas) = (quote(&path.file_name().unwrap_or_default().to_string_lossy()), quote(&atlas_beside(path)));
    let mut script = format!("local skeleton = sp.SkeletonAnimation:{maker}({name}, {atlas})\n");
    // If it cannot be read, that line says why.
    if let Some(data) = files.peek(path).ok().and_then(|bytes| reader(is_binary)(&bytes).ok()) {
        if let Some(skin) = data.fullest_skin() {
            _ = writeln!(script, "skeleton:setSkin({})", quote(skin));
        }
        for animation in &data.animations {
            _ = writeln!(script, "skeleton:addAnimation(0, {}, true)", quote(&animation.name));
        }
    }
    script + "skeleton:update(0)\nreturn skeleton"
}

/// The one whose name starts most like the skeleton's, since `hero-pro.json` often goes with `hero.atlas`.
fn atlas_beside(skeleton: &Path) -> String {
    let stem = skeleton.file_stem().unwrap_or_default().to_string_lossy();
    let beside = skeleton.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let names = beside.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let unlikeness = |name: &String| {
        let shared = name.bytes().zip(stem.bytes()).take_while(|(one, other)| one == other).count();
        let words = stem.as_bytes()[..shared].iter().rposition(|byte| !b"-_.".contains(byte));
        (std::cmp::Reverse(words), name.len(), name.clone())
    };
    let best = names.filter(|name| name.to_lowercase().ends_with(".atlas")).min_by_key(unlikeness);
    best.unwrap_or_else(|| format!("{stem}.atlas"))
}
