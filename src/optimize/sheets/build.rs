//! Packs each group's art, and makes the files of its sheet.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::{Image, resolve};
use batchlab_base::geometry::{IVec2, Rect, UVec2, Vec2};
use batchlab_base::path::relative_path;
use batchlab_patch::{Change, Edit};
use batchlab_report::advice;
use etagere::{AtlasAllocator, size2};

use super::art_cache::{ArtCache, ArtImages, BORDER, IndexFile, Part};
use super::choose::Group;
use super::encode::Format;
use super::index::{font_text, new_plist};
use super::loads;
use crate::art::Art;
use crate::fix::Fix;
use crate::game::Game;
use crate::survey::Survey;

/// The largest texture side that every phone can load.
const MAX_SIDE: i32 = 2048;
/// Limits on art that no given play drew: the texels of one piece, and of all such pieces on a sheet.
const MOST_SPARE_TEXELS: (u64, u64) = (320 * 320, 1024 * 512);

#[derive(Default)]
pub struct Sheets {
    pub pages: Vec<Page>,
    /// What changes when an atlas moves.
    pub moves: BTreeMap<Art, Move>,
}

pub struct Page {
    /// The image's name, as scripts load it.
    pub name: String,
    pub art: BTreeSet<Art>,
    pub summary: advice::Sheet,
    /// The files to write. The first is the image.
    pub files: Vec<Change>,
    image: Image,
    format: Format,
}

#[derive(Default)]
pub struct Move {
    pub files: Vec<Change>,
    pub edits: Vec<(PathBuf, Edit)>,
}

/// Art with the top left of each of its parts.
type Placed = Vec<(Art, Arc<ArtImages>, Vec<IVec2>)>;

impl Sheets {
    /// Builds the sheets, with only the art that `fixes` need.
    pub fn build(game: &Game, survey: &Survey, art_cache: &mut ArtCache, groups: &[Group], fixes: &[Fix]) -> Self {
        let (mut sheets, mut number) = (Self::default(), 0);
        let needed = BTreeSet::from_iter(fixes.iter().flat_map(|fix| &fix.art));
        let mut taken =
            BTreeSet::from_iter(groups.iter().flat_map(|group| &group.art).filter(|art| needed.contains(art)));
        for group in groups {
            let mut read = |art: &Art| Some((art.clone(), art_cache.get(game, survey, art)?));
            let mut art = Vec::from_iter(group.art.iter().filter(|art| needed.contains(art)).filter_map(&mut read));
            let users = fixes.iter().filter(|fix| fix.art.first().is_some_and(|art| group.art.contains(art)));
            let mut room = MOST_SPARE_TEXELS.1;
            for spare in users.flat_map(|fix| &fix.spare_art) {
                let fits = |(_, source): &(Art, Arc<ArtImages>)| source.texels() <= room.min(MOST_SPARE_TEXELS.0);
                if let Some(found) = (!taken.contains(spare)).then(|| read(spare)).flatten().filter(fits) {
                    room -= found.1.texels();
                    taken.insert(spare);
                    art.push(found);
                }
            }
            let Some((size, placed)) = (1..=art.len()).rev().find_map(|kept| pack(&art[..kept])) else { continue };
            let is_free = |stem: &String| {
                !game.paths.iter().any(|path| path.file_prefix().is_some_and(|it| it == &**stem))
                    && ["png", "pvr.ccz", "plist"]
                        .iter()
                        .all(|end| !group.folder.join(format!("{stem}.{end}")).exists())
            };
            let stem = std::iter::repeat_with(|| {
                number += 1;
                format!("{}-{number}", game.helper.name)
            })
            .find(is_free);
            sheets.add_page(game, survey, group, &stem.expect("some name is free"), size, placed);
        }
        sheets
    }

    /// Encodes the images again with better compression, which is too slow to do during the search.
    pub fn compress(&mut self) {
        self.pages.iter_mut().for_each(|page| page.files[0].new = page.format.encode(&page.image, true).into());
    }

    fn add_page(&mut self, game: &Game, survey: &Survey, group: &Group, stem: &str, size: UVec2, placed: Placed) {
        let is_straight = |art: &Art| survey.art.get(art).is_some_and(|usage| usage.is_straight);
        let format = if placed.iter().any(|(art, ..)| is_straight(art)) { Format::Pvr } else { Format::Png };
        let file = format!("{stem}.{}", format.extension());
        let name = format!("{}{file}", group.prefix);
        let change = |path: &Path, old, new: Arc<[u8]>| change(game, path, old, new);
        let mut image = Image::filled(size, [0; 4], false);
        let (mut fonts, mut pictures, mut members) = (Vec::new(), Vec::new(), Vec::new());
        for (art, source, corners) in &placed {
            source.parts.iter().zip(corners).for_each(|(part, &corner)| copy(part, &mut image, corner));
            let shifts: Vec<Vec2> =
                source.parts.iter().zip(corners).map(|(part, &to)| (to - part.corner).as_vec2()).collect();
            let whole = || Rect { origin: shifts[0], size: source.parts[0].size.as_vec2() };
            match (art, &source.font) {
                (Art::Picture(path), _) => {
                    members.push(game.name_of(path));
                    pictures.push((game.name_of(path), whole(), is_straight(art)));
                }
                (Art::Text(style), Some(font)) => {
                    let path = group.folder.join(format!("{stem}-{}.fnt", style.name()));
                    members.push(game.name_of(&path));
                    fonts.push(change(&path, None, font_text(font, &shifts, &file, size).into()));
                }
                (Art::Blank, _) => pictures.push(("blank".into(), whole(), false)),
                _ => {}
            }
            for IndexFile { path, bytes: old, index, parts } in &source.indices {
                let (moved, sheet_path) = (
                    self.moves.entry(art.clone()).or_default(),
                    relative_path(&resolve(path, ".."), &group.folder.join(&file)),
                );
                let shifts = Vec::from_iter(parts.iter().map(|&part| shifts[part]));
                members.push(game.name_of(path));
                moved.files.push(change(
                    path,
                    Some(old.clone()),
                    with_line_endings_of(old, index.moved(&shifts, &sheet_path, size)).into(),
                ));
                let edits = loads::edits(game, path, &survey.art[art], &name, !sheet_path.starts_with(".."));
                moved.edits.extend(edits.into_iter().flatten());
            }
        }
        members.sort();
        let mut files = vec![change(&group.folder.join(&file), None, format.encode(&image, false).into())];
        let plist = new_plist(pictures.into_iter(), &file, size);
        files
            .extend([change(&group.folder.join(format!("{stem}.plist")), None, plist.into())].into_iter().chain(fonts));
        let summary = advice::Sheet { name: files[0].name.clone(), width: size.x, height: size.y, members };
        self.pages.push(Page {
            name,
            art: placed.into_iter().map(|(art, ..)| art).collect(),
            summary,
            files,
            image,
            format,
        });
    }
}

/// The art that batchlab ships cannot change, so a file of the same name in the scene's folder takes its place.
fn change(game: &Game, path: &Path, old: Option<Arc<[u8]>>, new: Arc<[u8]>) -> Change {
    let (name, is_own) = (game.name_of(path), game.files().roots().iter().any(|root| path.starts_with(root)));
    Change { path: if is_own { path.into() } else { game.root.join(&name) }, name, old: old.filter(|_| is_own), new }
}

fn with_line_endings_of(old: &[u8], new: Vec<u8>) -> Vec<u8> {
    let has_crlf = old.split(|&byte| byte == b'\n').next().is_some_and(|first| first.ends_with(b"\r"));
    if has_crlf { Vec::from_iter(new.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]) } else { new }
}

/// Packs the art into the smallest image that holds it all.
fn pack(art: &[(Art, Arc<ArtImages>)]) -> Option<(UVec2, Placed)> {
    let sizes = Vec::from_iter(art.iter().flat_map(|(_, source)| &source.parts).map(|part| part.size + 2 * BORDER));
    let mut order = Vec::from_iter(0..sizes.len());
    order.sort_by_key(|&part| std::cmp::Reverse((sizes[part].y, sizes[part].x)));
    let pack_within = |width: i32| {
        let (mut shelves, mut corners) = (AtlasAllocator::new(size2(width, MAX_SIDE)), vec![IVec2::ZERO; sizes.len()]);
        for &part in &order {
            corners[part] = IVec2::from(shelves.allocate(sizes[part].to_array().into())?.rectangle.min.to_array());
        }
        let size = corners.iter().zip(&sizes).map(|(corner, size)| corner + size).fold(IVec2::ONE, IVec2::max);
        Some((size.as_uvec2().map(|side| side.next_multiple_of(4)), corners))
    };
    // Of two sizes with about the same area, this prefers the squarer.
    let cost = |(size, _): &(UVec2, _)| size.element_product() + 96 * size.max_element();
    let (size, corners) = (1..=16).map(|step| step * MAX_SIDE / 16).filter_map(pack_within).min_by_key(cost)?;
    let mut corners = corners.into_iter().map(|corner| corner + BORDER);
    let place = |(art, source): &(Art, Arc<ArtImages>)| {
        (art.clone(), source.clone(), corners.by_ref().take(source.parts.len()).collect())
    };
    Some((size, art.iter().map(place).collect()))
}

fn copy(Part { image: source, corner: from, size }: &Part, page: &mut Image, to: IVec2) {
    if source.pixels.is_empty() {
        return;
    }
    let (last, width) = (source.size.as_ivec2() - 1, page.size.x as i32);
    for y in -BORDER..size.y + BORDER {
        let row = &source.pixels[((from.y + y).clamp(0, last.y) * (last.x + 1)) as usize..];
        for x in -BORDER..size.x + BORDER {
            page.pixels[((to.y + y) * width + to.x + x) as usize] = row[(from.x + x).clamp(0, last.x) as usize];
        }
    }
}
