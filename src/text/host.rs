//! The fonts installed on this machine. They are listed on first need, and only for what the built-in font lacks.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, ID, Style};
use swash::FontRef;

use crate::Face;
use crate::face::has_outlines;

/// Beginnings of PostScript names: the usual CJK fonts of Linux, macOS and Windows.
const PREFERRED: [&str; 6] = ["NotoSansCJKjp", "HiraginoSans", "PingFang", "YuGothic", "MicrosoftYaHei", "NotoSans"];

static HOST: LazyLock<(Database, Vec<Installed>)> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let rank = PREFERRED.iter().position(|preferred| name.starts_with(preferred)).unwrap_or(PREFERRED.len());
        (face.style != Style::Normal, face.weight.0.abs_diff(400) > 100, rank, face.weight.0.abs_diff(400), name)
    });
    let installed = |face: &FaceInfo| Installed { id: face.id, letters: OnceLock::new(), font: OnceLock::new() };
    let faces = faces.into_iter().map(installed).collect();
    (database, faces)
});

pub struct HostFont {
    /// Its bytes are the whole file, which may be a collection.
    pub face: Face,
    /// Which font of that collection it is.
    pub index: u32,
}

struct Installed {
    id: ID,
    /// Sorted.
    letters: OnceLock<Vec<u32>>,
    font: OnceLock<Option<HostFont>>,
}

/// An installed font that has the character, plain and sans-serif if there is a choice.
pub fn host_font(letter: char) -> Option<&'static HostFont> {
    let (database, faces) = &*HOST;
    faces.iter().filter(|face| face.has(letter, database)).find_map(|face| face.load(database))
}

/// The first of some families, by the beginning of its PostScript name, that has the character. Chinese and Japanese
/// draw the same characters in different forms, so text in one of them asks for its own.
pub fn host_font_among(families: &[&str], is_bold: bool, letter: char) -> Option<&'static HostFont> {
    let (database, faces) = &*HOST;
    let is_of = |face: &Installed, family: &str| {
        let info = database.face(face.id).filter(|info| (info.weight.0 >= 600) == is_bold);
        info.is_some_and(|info| info.post_script_name.starts_with(family))
    };
    let named = families.iter().flat_map(|family| faces.iter().filter(move |face| is_of(face, family)));
    named.filter(|face| face.has(letter, database)).find_map(|face| face.load(database))
}

impl Installed {
    fn has(&self, letter: char, database: &Database) -> bool {
        let list = |bytes: &[u8], index: u32| {
            let mut letters = Vec::new();
            if let Some(font) = FontRef::from_index(bytes, index as usize).filter(|font| has_outlines(*font)) {
                font.charmap().enumerate(|code, glyph| letters.extend((glyph != 0).then_some(code)));
            }
            letters.sort_unstable();
            letters
        };
        let letters = self.letters.get_or_init(|| database.with_face_data(self.id, list).unwrap_or_default());
        letters.binary_search(&letter.into()).is_ok()
    }

    fn load(&self, database: &Database) -> Option<&HostFont> {
        let name = &database.face(self.id)?.post_script_name;
        let load = |bytes: &[u8], index| {
            Some(HostFont { face: Face::new(name, Cow::Owned(bytes.to_vec()), index).ok()?, index })
        };
        self.font.get_or_init(|| database.with_face_data(self.id, load)?).as_ref()
    }
}
