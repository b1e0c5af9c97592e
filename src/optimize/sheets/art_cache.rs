//! The texels of each piece of art, read when they are first asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_base::geometry::{IVec2, Rect, UVec2, WHITE};
use batchlab_spine::Atlas;
use batchlab_text::Fnt;

use super::bake::bake;
use super::encode::straightened;
use super::index::Index;
use crate::art::{Art, ArtUsage, Style};
use crate::game::Game;
use crate::survey::Survey;

/// How many surrounding texels are copied with each part, so that filtering samples the same colours as before. At an
/// image's edge, the last texel is repeated.
pub const BORDER: i32 = 2;
/// The files in which a game keeps text, beside its scripts.
const DATA: [&str; 8] = ["json", "txt", "csv", "xml", "plist", "csb", "exportjson", "tmx"];
const MOST_DATA_BYTES: u64 = 8 << 20;

/// A rectangle of an image that is copied to a sheet in one piece.
#[derive(Clone)]
pub struct Part {
    pub image: Arc<Image>,
    pub corner: IVec2,
    pub size: IVec2,
}

#[derive(Default)]
pub struct ArtImages {
    pub parts: Vec<Part>,
    pub indices: Vec<IndexFile>,
    /// A baked font has a part for each letter.
    pub font: Option<Fnt>,
}

pub struct IndexFile {
    pub path: PathBuf,
    /// The file's original content.
    pub bytes: Arc<[u8]>,
    pub index: Index,
    /// The part that each of its areas lies in.
    pub parts: Vec<usize>,
}

#[derive(Default)]
pub struct ArtCache {
    read_already: BTreeMap<Art, Option<Arc<ArtImages>>>,
    letters_of_game: Option<BTreeSet<char>>,
}

impl ArtImages {
    /// The area that it takes on a sheet, with the borders.
    pub fn texels(&self) -> u64 {
        self.parts.iter().map(|part| (part.size + 2 * BORDER).as_u64vec2().element_product()).sum()
    }
}

impl Part {
    fn whole(image: impl Into<Arc<Image>>) -> Self {
        let image = image.into();
        Self { corner: IVec2::ZERO, size: image.size.as_ivec2(), image }
    }
}

impl ArtCache {
    /// `None` if it cannot go on a sheet.
    pub fn get(&mut self, game: &Game, survey: &Survey, art: &Art) -> Option<Arc<ArtImages>> {
        if !self.read_already.contains_key(art) {
            let source = self.read(game, survey, art).map(Arc::new);
            self.read_already.insert(art.clone(), source);
        }
        self.read_already[art].clone()
    }

    fn read(&mut self, game: &Game, survey: &Survey, art: &Art) -> Option<ArtImages> {
        let usage = survey.art.get(art).cloned().unwrap_or_default();
        let seen = || usage.texture.as_ref().map(|texture| texture.state().image.clone());
        let parts = match art {
            _ if usage.obstacle.is_some() => return None,
            Art::Blank => vec![Part::whole(Image::filled(UVec2::splat(2), WHITE, true))],
            Art::Picture(_) if usage.is_straight => vec![Part::whole(straightened(&*seen()?))],
            Art::Picture(path) => vec![Part::whole(seen().or_else(|| read_image(game, path).map(Arc::new))?)],
            Art::Atlas(_) => return read_atlas(game, &usage),
            Art::Text(style) => {
                let baked = bake(game, style, &self.letters(game, survey, style, &usage))?;
                let parts = baked.images.into_iter().map(Part::whole).collect();
                return Some(ArtImages { parts, font: Some(baked.fnt), ..ArtImages::default() });
            }
        };
        Some(ArtImages { parts, ..ArtImages::default() })
    }

    /// The letters to bake: those that were seen, ASCII, and those in the scripts that make the labels. If more than
    /// ASCII was seen, also every letter in the game's scripts and data.
    fn letters(&mut self, game: &Game, survey: &Survey, style: &Style, usage: &ArtUsage) -> Vec<char> {
        let art = Art::Text(style.clone());
        let makers = survey.makers.iter().filter(|(_, made)| made.art.contains(&art));
        let paths =
            BTreeSet::from_iter(makers.flat_map(|(maker, _)| game.own_frames(&maker.stack).take(2)).map(|it| &it.path));
        let nearby = paths.into_iter().flat_map(|path| &game.scripts[path].strings).flat_map(|(text, _)| text.chars());
        let is_wide = !usage.letters.iter().all(char::is_ascii);
        let all = is_wide.then(|| &*self.letters_of_game.get_or_insert_with(|| letters_of(game)));
        let letters =
            usage.letters.iter().copied().chain(' '..='~').chain(nearby).chain(all.into_iter().flatten().copied());
        let mut known = BTreeSet::from([char::REPLACEMENT_CHARACTER]);
        letters.filter(|&letter| !letter.is_control() && known.insert(letter)).collect()
    }
}

fn letters_of(game: &Game) -> BTreeSet<char> {
    let literals = game.scripts.values().flat_map(|script| &script.strings).flat_map(|(text, _)| text.chars());
    let mut letters: BTreeSet<char> = literals.collect();
    let is_data = |path: &&PathBuf| {
        path.extension().is_some_and(|end| DATA.iter().any(|known| end.eq_ignore_ascii_case(known)))
            && path.metadata().is_ok_and(|file| file.len() <= MOST_DATA_BYTES)
    };
    for bytes in game.paths.iter().filter(is_data).filter_map(|path| game.files().peek(path).ok()) {
        // In a binary file, numbers often decode as two-byte UTF-8 letters, but hardly ever as longer ones.
        let least = if bytes.contains(&0) { 3 } else { 1 };
        letters.extend(String::from_utf8_lossy(&bytes).chars().filter(|letter| letter.len_utf8() >= least));
    }
    letters
}

/// Reads an image that no play has loaded.
fn read_image(game: &Game, path: &Path) -> Option<Image> {
    let image = Image::decode(&game.files().peek(path).ok()?).ok()?;
    (image.premultiplied || image.pixels.iter().all(|pixel| pixel[3] == u8::MAX)).then_some(image)
}

fn read_atlas(game: &Game, usage: &ArtUsage) -> Option<ArtImages> {
    let (mut source, mut numbers) = (ArtImages::default(), BTreeMap::new());
    let images = Vec::from_iter(usage.texture.iter().chain(&usage.pages).map(|it| it.state().image.clone()));
    for path in usage.indices.keys() {
        let bytes: Arc<[u8]> = game.files().peek(path).ok()?.into();
        let index = match usage.pages.is_empty() {
            true => Index::parse(path, &bytes)?,
            false => Index::Spine(Atlas::read(&bytes).ok()?, bytes.to_vec()),
        };
        let mut parts = Vec::new();
        for (number, area) in index.areas().into_iter().enumerate() {
            let page = index.page_of(number);
            let image = images.get(page)?;
            let whole = Rect::of_size(image.size.as_vec2());
            (area.size.min_element() >= 0.0 && whole.contains(area.origin) && area.size.cmple(whole.size).all())
                .then_some(())?;
            let corner = area.origin.floor().as_ivec2();
            let size = area.max().ceil().as_ivec2() - corner;
            parts.push(*numbers.entry((page, corner.to_array(), size.to_array())).or_insert_with(|| {
                source.parts.push(Part { image: image.clone(), corner, size });
                source.parts.len() - 1
            }));
        }
        source.indices.push(IndexFile { path: path.clone(), bytes, index, parts });
    }
    Some(source)
}
