//! Chooses which art shares a sheet. It groups art that is drawn one after the other, and weighs draw calls against
//! texture memory.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};

use batchlab_assets::resolve;
use batchlab_lang::tr;

use super::art_cache::ArtCache;
use super::loads;
use crate::art::Art;
use crate::game::Game;
use crate::play::LEAST_SAVING;
use crate::survey::Survey;

/// A whole sheet stays in memory while any of its art is used. So art may add only this many texels for each draw call
/// that it saves.
const TEXELS_PER_DRAW_CALL: f32 = 256.0 * 512.0;
/// Three quarters of a sheet, since packing leaves gaps.
const MOST_TEXELS: u64 = 2048 * 1536;

/// The art of one sheet.
pub struct Group {
    /// What saves most comes first.
    pub art: Vec<Art>,
    pub folder: PathBuf,
    /// The folder as scripts name it: empty, or with a slash at its end.
    pub prefix: String,
}

/// Returns the groups, and the reason for each piece of art that was left out.
pub fn choose(
    game: &Game,
    survey: &Survey,
    art_cache: &mut ArtCache,
    usable: impl Fn(&Art) -> bool,
) -> (Vec<Group>, BTreeMap<Art, &'static str>) {
    let (mut weights, mut left_out) = (BTreeMap::<&Art, f32>::new(), BTreeMap::new());
    let links = Vec::from_iter(survey.links.iter().filter(|((one, other), _)| usable(one) && usable(other)));
    for &((one, other), &weight) in &links {
        [one, other].into_iter().for_each(|art| *weights.entry(art).or_default() += weight);
    }
    let mut texels = BTreeMap::new();
    for (&art, &weight) in weights.iter().filter(|&(_, &weight)| weight >= LEAST_SAVING as f32) {
        let usage = survey.art.get(art);
        let obstacle = match (art, usage) {
            (Art::Atlas(image), Some(usage)) => usage.obstacle.or_else(|| loads::obstacle(game, image, usage)),
            _ => usage.and_then(|usage| usage.obstacle),
        };
        let size = || art_cache.get(game, survey, art).map(|source| source.texels()).ok_or(tr!("art-whole"));
        let is_worthwhile = |&size: &u64| size <= MOST_TEXELS && size as f32 <= weight * TEXELS_PER_DRAW_CALL;
        match obstacle
            .map_or_else(size, Err)
            .and_then(|size| Some(size).filter(is_worthwhile).ok_or(tr!("art-too-large")))
        {
            Ok(size) => _ = texels.insert(art, size),
            Err(reason) => _ = left_out.insert(art.clone(), reason),
        }
    }

    let mut links = Vec::from_iter(
        links.into_iter().filter(|((one, other), _)| texels.contains_key(one) && texels.contains_key(other)),
    );
    links.sort_by(|one, other| other.1.total_cmp(one.1));
    let mut sets = Vec::<Vec<&Art>>::new();
    for ((one, other), _) in links {
        let [first, second] = [one, other].map(|art| {
            sets.iter().position(|set| set.contains(&art)).unwrap_or_else(|| {
                sets.push(vec![art]);
                sets.len() - 1
            })
        });
        if first != second && sets[first].iter().chain(&sets[second]).map(|art| texels[art]).sum::<u64>() <= MOST_TEXELS
        {
            let moved = std::mem::take(&mut sets[second]);
            sets[first].extend(moved);
        }
    }
    // A single piece of art can be worth a sheet: baked text and filled rectangles then batch with their own kind.
    let has_link = |set: &Vec<&Art>| survey.links.keys().any(|(one, other)| set.contains(&one) && set.contains(&other));
    let (mut sets, mut groups) = (VecDeque::from_iter(sets.into_iter().filter(has_link)), Vec::new());
    while let Some(mut set) = sets.pop_front() {
        set.sort_by(|one, other| weights[other].total_cmp(&weights[one]));
        let homes = set
            .iter()
            .filter_map(|art| survey.art.get(art))
            .flat_map(|usage| &usage.indices)
            .map(|(path, name)| home_beside(path, name));
        let reach = |(folder, _): &(PathBuf, String)| {
            set.iter().filter(|art| reaches(game, survey, art, folder)).map(|art| weights[art]).sum::<f32>()
        };
        let best = Vec::from_iter(homes).into_iter().rev().max_by(|one, other| reach(one).total_cmp(&reach(other)));
        let (folder, prefix) = best.unwrap_or_else(|| (usual_folder(game), String::new()));
        let (near, far): (Vec<_>, Vec<_>) = set.into_iter().partition(|art| reaches(game, survey, art, &folder));
        left_out.extend(far.iter().map(|&art| (art.clone(), tr!("art-elsewhere"))));
        // Art that cannot use this folder may still gain from a sheet in its own, as a skeleton with several pages
        // does.
        sets.extend(Some(far).filter(|far| !near.is_empty() && has_link(far)));
        groups.push(Group { art: near.into_iter().cloned().collect(), folder, prefix });
    }
    (groups, left_out)
}

fn home_beside(path: &Path, name: &str) -> (PathBuf, String) {
    (resolve(path, ".."), name.replace('\\', "/").trim_end_matches(|letter| letter != '/').into())
}

fn usual_folder(game: &Game) -> PathBuf {
    let resources = game.root.join("res");
    if game.is_folder && game.files().folders().contains(&resources) { resources } else { game.root.clone() }
}

/// Whether all of an atlas's plists and fonts can share a sheet in a folder.
fn reaches(game: &Game, survey: &Survey, art: &Art, folder: &Path) -> bool {
    let Some(usage) = survey.art.get(art) else { return true };
    let root_of = |path: &Path| game.files().roots().iter().position(|root| path.starts_with(root));
    usage.indices.keys().all(|index| {
        let is_near = folder.starts_with(resolve(index, ".."));
        root_of(index) == root_of(folder) && loads::edits(game, index, usage, "", is_near).is_some()
    })
}
