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
    /// An image file that is divided into frames or letters by plists or bitmap fonts; or a Spine atlas.
    Atlas(PathBuf),
    /// Plain white pixels, which an empty sprite or a filled rectangle is drawn with.
    Blank,
    Text(Style),
}

/// The look of a label's text. Each style is baked into one bitmap font. Lengths are in tenths of a pixel.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Style {
    /// The font file, as the script names it. `None` for a system font.
    pub file: Option<String>,
    pub size: u32,
    pub color: Rgba,
    pub outline: Option<(u32, Rgba)>,
}

/// How the plays used one piece of art.
#[derive(Clone, Default)]
pub struct ArtUsage {
    pub texture: Option<Arc<Texture>>,
    /// A Spine atlas has these in place of one texture.
    pub pages: Vec<Arc<Texture>>,
    /// The plists and fonts that point into this image, each with the name that the script loaded it by.
    pub indices: BTreeMap<PathBuf, String>,
    pub loaded_by: BTreeSet<Place>,
    pub letters: BTreeSet<char>,
    /// Whether to store the picture without premultiplied alpha, so that it batches with neighbours that blend by
    /// `SRC_ALPHA`.
    pub is_straight: bool,
    /// Why it must keep its own texture.
    pub obstacle: Option<&'static str>,
}

impl Style {
    /// The suffix of the baked font's file name. `bake` in the helper module must compute the same one.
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
