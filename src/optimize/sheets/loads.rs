//! The calls that load a plist with an image of their choice. All must follow when the plist moves, run or not.

use std::path::{Path, PathBuf};

use batchlab_lang::tr;
use batchlab_patch::{Call, Edit, Script, Value};

use crate::art::Sighting;
use crate::game::{Game, Site};

const LOADERS: [&str; 3] = ["addSpriteFrames", "addSpriteFramesWithFile", "loadSpriteFrames"];
/// They pair frames with an image that the script names.
const PAIRERS: [&str; 6] = [
    "SpriteBatchNode:create",
    "newBatchNode",
    "addArmatureFileInfo",
    "addSpriteFrameFromFile",
    "addSpriteFramesWithFileContent",
    "ParticleBatchNode:create",
];

/// Why the frames of an image must stay on it.
pub fn obstacle(game: &Game, image: &Path, sighting: &Sighting) -> Option<&'static str> {
    let mut plists = sighting.indices.keys().filter(|path| is_plist(path, sighting)).peekable();
    plists.peek()?;
    let may_pair = |site: Site| {
        let Some(first) = site.call.arguments.first().filter(|_| is_pairer(site.call)) else { return false };
        match &first.value {
            // If the game's files are all known, what this one pairs is known too.
            Value::Text(name) if is_export_alone(site) => !game.paths.iter().any(|path| names(name, path)),
            _ if is_export_alone(site) => !game.is_folder,
            Value::Text(name) => names(name, image) || sighting.indices.keys().any(|plist| names(name, plist)),
            _ => !site.script.text(&first.range).ends_with("getTexture()"),
        }
    };
    let is_paired = |plist: &PathBuf| game.paired.iter().any(|name| names(name, plist));
    let has_namesake = |plist: &PathBuf| {
        let name = &sighting.indices[plist];
        loaders(game)
            .any(|site| site.call.literal().is_some_and(|it| names(it, plist)) && site.call.arguments.len() > 1)
            && game.paths.iter().any(|other| other != plist && names(name, other))
    };
    if plists.clone().any(is_paired) || game.sites().any(may_pair) {
        Some(tr!("art-named"))
    } else if game.hides("SpriteFrames") {
        Some(tr!("art-compiled-script"))
    } else {
        plists.any(has_namesake).then_some(tr!("art-namesake"))
    }
}

/// `is_near` tells whether the plist can name its sheet without `..`. The engine would take that for another texture, so
/// the calls must then name the sheet. `None` if no call is known that could.
pub fn edits(
    game: &Game,
    plist: &Path,
    sighting: &Sighting,
    sheet: &str,
    is_near: bool,
) -> Option<Vec<(PathBuf, Edit)>> {
    let edit = |site: Site| {
        let (call, image) = (site.call, site.call.arguments.get(1));
        let edit = match (call.literal(), image) {
            (Some(name), _) if !names(name, plist) => return None,
            (Some(_), Some(image)) => Edit::replace(&image.range, site.script.quote(sheet)),
            (Some(_), None) if !is_near && call.has_brackets => {
                Edit::wrap(&call.arguments[0].range, "", format!(", {}", site.script.quote(sheet)))
            }
            (None, _) if image.is_some() || !is_near && sighting.loaded_by.contains(&site.place()) => {
                Edit::wrap(&call.arguments_range()?, game.helper.call("sheet"), ")")
            }
            _ => return None,
        };
        Some((site.path.to_owned(), edit))
    };
    let edits: Vec<_> = loaders(game).filter(|_| is_plist(plist, sighting)).filter_map(edit).collect();
    (is_near || !edits.is_empty()).then_some(edits)
}

/// Whether a script has a call that would have to follow a plist to its sheet.
pub fn may_pair_frames_with_images(source: Vec<u8>) -> bool {
    let pairs = |call: &Call| is_pairer(call) || LOADERS.contains(&&*call.name) && call.arguments.len() > 1;
    Script::parse(source).is_ok_and(|script| script.calls.iter().any(pairs))
}

/// Whether it loads an armature's file, and leaves it to that to name the sheets.
fn is_export_alone(site: Site) -> bool {
    let count = 1 + usize::from(site.call.name.ends_with("Async"));
    let spreads = |text: &str| text == "..." || text.contains("unpack");
    site.call.name.starts_with("addArmatureFileInfo")
        && site.call.arguments.len() == count
        && !site.call.arguments.iter().any(|argument| spreads(&site.script.text(&argument.range)))
}

fn is_pairer(call: &Call) -> bool {
    PAIRERS.iter().any(|name| call.callee.trim_end_matches("Async").ends_with(name))
}

/// A font and a Spine atlas name their images themselves.
fn is_plist(index: &Path, sighting: &Sighting) -> bool {
    sighting.pages.is_empty() && !index.extension().is_some_and(|end| end.eq_ignore_ascii_case("fnt"))
}

fn loaders(game: &Game) -> impl Iterator<Item = Site<'_>> {
    game.sites().filter(|site| LOADERS.contains(&&*site.call.name))
}

/// Whether a script's name for a file may stand for a path.
fn names(name: &str, path: &Path) -> bool {
    let plain = |text: &str| text.replace("\\\\", "/").replace('\\', "/").to_lowercase();
    plain(&path.to_string_lossy()).ends_with(&format!("/{}", plain(name).trim_start_matches(['.', '/'])))
}
