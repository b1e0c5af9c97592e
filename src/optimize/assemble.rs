//! Turns a set of fixes into the files of a patch.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use batchlab_patch::{Change, Edit, Patch, apply};

use crate::fix::Fix;
use crate::game::Game;
use crate::sheets::Sheets;

pub fn assemble<'a>(game: &Game, sheets: &Sheets, fixes: impl IntoIterator<Item = &'a Fix>) -> Patch {
    let (fixes, helper) = (Vec::from_iter(fixes), &game.helper);
    let (mut changes, mut functions) = (Vec::new(), BTreeSet::new());
    for (path, mut edits) in edits_by_file(sheets, &fixes) {
        let (script, called) =
            (&game.scripts[path], Vec::from_iter(edits.iter().flat_map(|edit| helper.calls_in(edit.text()))));
        let require = script.require(&helper.name);
        edits.extend((!called.is_empty() && !script.words.contains(&helper.name)).then_some(&require));
        let (name, old) = (game.name_of(path), Some(script.bytes.as_slice().into()));
        changes.push(Change { path: path.into(), name, old, new: apply(script, edits).into() });
        functions.extend(called.into_iter().map(String::from));
    }
    let is_used = |page: &&crate::sheets::Page| fixes.iter().any(|fix| !fix.art.is_disjoint(&page.art));
    let pages = Vec::from_iter(sheets.pages.iter().filter(is_used));
    if !functions.is_empty() {
        let earlier = game.sites().flat_map(|site| helper.calls_in(&site.call.callee));
        let all = functions.iter().map(String::as_str).chain(earlier);
        let ending = game.scripts.get(&game.entry).map_or("\n", |script| script.line_ending());
        let new = helper.text(all.collect(), pages.iter().map(|page| page.name.clone()), ending).into();
        changes.push(Change {
            path: helper.path.clone(),
            name: game.name_of(&helper.path),
            old: helper.old.clone(),
            new,
        });
    }
    // Only the helper reads a sheet's own plist and fonts.
    let files = if functions.is_empty() { 1 } else { usize::MAX };
    changes.extend(pages.iter().flat_map(|page| page.files.iter().take(files)).cloned());
    changes.extend(fixes.iter().filter_map(|fix| sheets.moves.get(fix.atlas()?)).flat_map(|moved| moved.files.clone()));
    Patch { changes }
}

pub fn edits_by_file<'a>(sheets: &'a Sheets, fixes: &[&'a Fix]) -> BTreeMap<&'a Path, Vec<&'a Edit>> {
    let of_moves = fixes.iter().filter_map(|fix| sheets.moves.get(fix.atlas()?)).flat_map(|moved| &moved.edits);
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (path, edit) in fixes.iter().flat_map(|fix| &fix.edits).chain(of_moves) {
        by_file.entry(PathBuf::as_path(path)).or_default().push(edit);
    }
    by_file
}
