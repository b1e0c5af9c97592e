//! Finds the calls that load a plist and also name its image. When the plist moves to a sheet, every such call must be
//! edited, even one that never ran.

use std::path::{Path, PathBuf};

use batchlab_lang::tr;
use batchlab_patch::{Call, Edit, Script, Value};

use crate::art::ArtUsage;
use crate::game::{Game, Site};

const LOADERS: [&str; 3] = ["addSpriteFrames", "addSpriteFramesWithFile", "loadSpriteFrames"];
/// Other calls that use frames together with an image that the script names. These cannot be edited.
const PAIRERS: [&str; 6] = [
    "SpriteBatchNode:create",
    "newBatchNode",
    "addArmatureFileInfo",
    "addSpriteFrameFromFile",
    "addSpriteFramesWithFileContent",
    "ParticleBatchNode:create",
];

/// Why this image's frames cannot move to a sheet.
pub fn obstacle(game: &Game, image: &Path, usage: &ArtUsage) -> Option<&'static str> {
    let mut plists = usage.indices.keys().filter(|path| is_plist(path, usage)).peekable();
    plists.peek()?;
    let may_pair = |site: Site| {
        let Some(first) = site.call.arguments.first().filter(|_| is_pairer(site.call)) else { return false };
        match &first.value {
            // An export names its own sheets. If the file is one of the game's, `game.paired` already lists them.
            Value::Text(name) if is_export_alone(site) => !game.paths.iter().any(|path| may_name(name, path)),
            _ if is_export_alone(site) => !game.is_folder,
            Value::Text(name) => may_name(name, image) || usage.indices.keys().any(|plist| may_name(name, plist)),
            _ => !site.script.text(&first.range).ends_with("getTexture()"),
        }
    };
    let is_paired = |plist: &PathBuf| game.paired.iter().any(|name| may_name(name, plist));
    let has_namesake = |plist: &PathBuf| {
        let name = &usage.indices[plist];
        loaders(game)
            .any(|site| site.call.literal().is_some_and(|it| may_name(it, plist)) && site.call.arguments.len() > 1)
            && game.paths.iter().any(|other| other != plist && may_name(name, other))
    };
    if plists.clone().any(is_paired) || game.sites().any(may_pair) {
        Some(tr!("art-named"))
    } else if game.unparsed_contains("SpriteFrames") {
        Some(tr!("art-compiled-script"))
    } else {
        plists.any(has_namesake).then_some(tr!("art-namesake"))
    }
}

/// The edits that make a plist's loading calls use the sheet.
///
/// `is_near` means that the plist can name the sheet without `..`. The engine treats a path with `..` as another
/// texture, so otherwise the calls must name the sheet. Returns `None` if that is needed and no such call is known.
pub fn edits(game: &Game, plist: &Path, usage: &ArtUsage, sheet: &str, is_near: bool) -> Option<Vec<(PathBuf, Edit)>> {
    let edit = |site: Site| {
        let (call, image) = (site.call, site.call.arguments.get(1));
        let edit = match (call.literal(), image) {
            (Some(name), _) if !may_name(name, plist) => return None,
            (Some(_), Some(image)) => Edit::replace(&image.range, site.script.quote(sheet)),
            (Some(_), None) if !is_near && call.has_brackets => {
                Edit::wrap(&call.arguments[0].range, "", format!(", {}", site.script.quote(sheet)))
            }
            (None, _) if image.is_some() || !is_near && usage.loaded_by.contains(&site.place()) => {
                Edit::wrap(&call.arguments_range()?, game.helper.call("sheet"), ")")
            }
            _ => return None,
        };
        Some((site.path.to_owned(), edit))
    };
    let edits: Vec<_> = loaders(game).filter(|_| is_plist(plist, usage)).filter_map(edit).collect();
    (is_near || !edits.is_empty()).then_some(edits)
}

/// Whether a script has a call that names a plist's image, and would break if that plist moved.
pub fn may_pair_frames_with_images(source: Vec<u8>) -> bool {
    let pairs = |call: &Call| is_pairer(call) || LOADERS.contains(&&*call.name) && call.arguments.len() > 1;
    Script::parse(source).is_ok_and(|script| script.calls.iter().any(pairs))
}

/// Whether the call passes only an armature's export file, which names its own sheets.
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
fn is_plist(index: &Path, usage: &ArtUsage) -> bool {
    usage.pages.is_empty() && !index.extension().is_some_and(|end| end.eq_ignore_ascii_case("fnt"))
}

fn loaders(game: &Game) -> impl Iterator<Item = Site<'_>> {
    game.sites().filter(|site| LOADERS.contains(&&*site.call.name))
}

/// Whether a file name in a script may refer to `path`.
fn may_name(name: &str, path: &Path) -> bool {
    let plain = |text: &str| text.replace("\\\\", "/").replace('\\', "/").to_lowercase();
    plain(&path.to_string_lossy()).ends_with(&format!("/{}", plain(name).trim_start_matches(['.', '/'])))
}
