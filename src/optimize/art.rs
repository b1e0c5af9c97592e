//! What can go on a sheet.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::Rgba;

use crate::game::Place;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Art {
    /// An image file that is drawn whole.
    Picture(PathBuf),
    /// An image file that plists or bitmap fonts cut up, or a Spine atlas.
    Atlas(PathBuf),
    /// The white of a sprite with no picture, and of a filled rectangle.
    Blank,
    Text(Style),
}

/// What one baked font can stand for. Lengths are in tenths of a pixel.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Style {
    /// As the script names it. A system font has none.
    pub file: Option<String>,
    pub size: u32,
    pub color: Rgba,
    pub outline: Option<(u32, Rgba)>,
}

/// What the plays showed of one piece of art.
#[derive(Clone, Default)]
pub struct Sighting {
    pub texture: Option<Arc<Texture>>,
    /// A Spine atlas has these in place of one texture.
    pub pages: Vec<Arc<Texture>>,
    /// An atlas's plists and fonts, each with the name that the script gave.
    pub indices: BTreeMap<PathBuf, String>,
    pub loaded_by: BTreeSet<Place>,
    pub letters: BTreeSet<char>,
    /// Whether a picture is to blend by `SRC_ALPHA` like its neighbours, as Cocos Studio's sprites do.
    pub is_straight: bool,
    /// Why it must keep its own texture.
    pub obstacle: Option<&'static str>,
}

impl Style {
    /// The end of its font's file name. `bake` in the helper module makes the same.
    pub fn name(&self) -> String {
        let mut name = String::new();
        for byte in self.file.as_deref().unwrap_or("system").bytes() {
            match byte {
                _ if byte.is_ascii_alphanumeric() => name.push(byte.into()),
                0x80.. => _ = write!(name, "{byte:02x}"),
                _ => name.push('_'),
            }
        }
        for (tenths, color) in [(self.size, self.color)].into_iter().chain(self.outline) {
            _ = write!(name, "-{}.{}-{:08x}", tenths / 10, tenths % 10, u32::from_be_bytes(color));
        }
        name
    }
}
