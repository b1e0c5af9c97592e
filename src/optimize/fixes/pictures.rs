//! Makes lines that load a loose picture take it from a sheet.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use batchlab_patch::Edit;

use super::swaps::constructor;
use crate::art::Art;
use crate::fix::{Fix, SHEET};
use crate::game::{Game, Place, Site};
use crate::survey::{MadeNodes, Maker, Survey};

/// Prefixes of the methods that change a node's picture.
const SETTERS: [&str; 2] = ["setTexture", "loadTexture"];

pub fn propose(game: &Game, survey: &Survey, maker: &Maker, place: &Place) -> Option<Fix> {
    let made = &survey.makers[maker];
    // A sprite frame cannot set the blend function, which a picture with straight alpha needs.
    let is_straight = made.art.iter().any(|art| survey.art.get(art).is_some_and(|it| it.is_straight));
    let takes_frame = |site| is_plain_sprite(site) && !is_straight;
    let (helper, sites) = (&game.helper, game.sites_at(place));
    let is_done = |site: &Site| {
        ["sprite", "frame", "addFrame", "pack"].iter().any(|name| site.call.callee.clone() + "(" == helper.call(name))
    };
    if sites.iter().any(is_done) || made.art.iter().all(|art| matches!(art, Art::Atlas(_))) {
        return None;
    }
    let sets_picture = |site: &&Site| {
        let name = &site.call.name;
        name == "addSpriteFrameWithFile"
            || name == "setSpriteFrame" && is_straight
            || name != "setTextureRect" && SETTERS.iter().any(|start| name.starts_with(start))
    };
    let site = match maker.class {
        "" => sites
            .iter()
            .find(sets_picture)
            .copied()
            .or_else(|| constructor(&sites, "cc.Sprite").filter(|site| is_plain_sprite(*site)))?,
        class => constructor(&sites, class)?,
    };
    let (call, file) = (site.call, site.call.arguments.first());
    let edits = match (&call.receiver, file) {
        _ if call.literal().is_some_and(|name| name.starts_with('#')) => return None,
        (_, Some(_)) if takes_frame(site) && call.name == "create" => {
            vec![Edit::replace(&call.callee_range, helper.call("sprite").trim_end_matches('('))]
        }
        (_, Some(file)) if takes_frame(site) => vec![Edit::wrap(&file.range, helper.call("frame"), ")")],
        (Some(receiver), Some(file)) if call.name == "addSpriteFrameWithFile" => {
            // A custom shader may assume that the picture fills its texture.
            (call.has_brackets && !site.script.words.iter().any(|word| word.contains("GLProgram"))).then_some(())?;
            vec![
                Edit::wrap(receiver, helper.call("addFrame"), ""),
                Edit::replace(&(receiver.end..file.range.start), ", "),
            ]
        }
        _ => vec![Edit::wrap(&call.range, helper.call("pack"), ")")],
    };
    let mut fix = Fix::new(&SHEET, Some(place.clone()));
    fix.edits.extend(edits.into_iter().map(|edit| (place.path.clone(), edit)));
    if file.is_some() && call.literal().is_none() {
        fix.spare_art.extend(likely_files(game, site, made).into_iter().map(Art::Picture));
    }
    Some(fix)
}

fn is_plain_sprite(Site { call, .. }: Site) -> bool {
    call.has_brackets
        && matches!((&*call.callee, call.arguments.len()), ("cc.Sprite:create", 1) | ("display.newSprite", 1..=3))
}

/// Guesses which other files a computed file name may load. These are the files whose names differ from a seen one only
/// in digits, and the images that the same function names.
fn likely_files(game: &Game, site: Site, made: &MadeNodes) -> BTreeSet<PathBuf> {
    let pattern = |path: &Path| {
        let name =
            path.file_name().unwrap_or_default().to_string_lossy().replace(|letter: char| letter.is_ascii_digit(), "");
        path.with_file_name(name)
    };
    let seen = made.art.iter().filter_map(|art| if let Art::Picture(path) = art { Some(pattern(path)) } else { None });
    let patterns = BTreeSet::from_iter(seen);
    let folders = BTreeSet::from_iter(patterns.iter().filter_map(|pattern| pattern.parent()));
    let neighbours = folders.into_iter().flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path());

    let function = site.script.functions_around(site.call.range.start).next();
    let literals =
        site.script.strings.iter().filter(|(_, at)| function.is_none_or(|function| function.range.contains(at)));
    let named = literals.filter(|(name, _)| name.ends_with(".png") && !name.ends_with(".9.png"));
    let named = named.filter_map(|(name, _)| game.files().find(name).ok()?);
    let is_loose = |path: &PathBuf| !path.with_extension("plist").exists() && !path.with_extension("fnt").exists();
    neighbours.filter(|path| patterns.contains(&pattern(path))).chain(named).filter(is_loose).collect()
}
