//! Which font a label has, and its size.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;
use batchlab_batch::Blend;
use batchlab_scene::{NodeId, Singleton, World};
use batchlab_text::{CharMap, Edge, Font, Fonts, check_font_size};

use crate::{Effect, Label, edit_layout, format_label};

#[derive(Default)]
pub struct FontCache(pub Fonts);

impl Singleton for FontCache {
    fn purge(world: &mut World) -> Result {
        purge_fonts(world)
    }

    fn textures(&self) -> Vec<batchlab_assets::TextureId> {
        self.0.textures().collect()
    }
}

/// Sizes are in points.
#[derive(Clone)]
pub enum LabelFont {
    /// Every name gives the built-in font, but for that of a font file that the scene has.
    System {
        name: Rc<str>,
        size: f32,
    },
    TrueType(TrueType),
    /// A size of zero is the font's own. The font's image begins `image_offset` pixels into its texture.
    Bitmap {
        file: Rc<str>,
        size: f32,
        image_offset: Vec2,
    },
    CharMap {
        map: CharMap,
        texture: Arc<Texture>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrueType {
    pub file: Rc<str>,
    pub size: f32,
    pub outline: f32,
    /// What a glow needs. An outline turns it off.
    pub distance_field: bool,
    /// Letters to put on the pages at once, if the font is new.
    pub preloaded: Rc<str>,
}

impl Default for LabelFont {
    fn default() -> Self {
        Self::system(Self::DEFAULT_NAME, Self::DEFAULT_SIZE)
    }
}

impl LabelFont {
    pub const DEFAULT_NAME: &str = "Helvetica";
    pub const DEFAULT_SIZE: f32 = 12.0;

    pub fn system(name: &str, size: f32) -> Self {
        Self::System { name: name.into(), size }
    }

    pub fn true_type(file: &str, size: f32) -> Self {
        Self::TrueType(TrueType { file: file.into(), size, ..TrueType::default() })
    }

    pub fn bitmap(file: &str) -> Self {
        Self::Bitmap { file: file.into(), size: 0.0, image_offset: Vec2::ZERO }
    }

    pub fn size(&self) -> f32 {
        match self {
            Self::System { size, .. } | Self::Bitmap { size, .. } | Self::TrueType(TrueType { size, .. }) => *size,
            Self::CharMap { map, .. } => map.cell().y,
        }
    }

    /// Its file, or a system font's name. A character map has neither.
    pub fn name(&self) -> &str {
        match self {
            Self::System { name, .. } | Self::Bitmap { file: name, .. } => name,
            Self::TrueType(config) => &config.file,
            Self::CharMap { .. } => "",
        }
    }

    /// A character map stays as it is.
    pub fn with_size(mut self, points: f32) -> Self {
        if let Self::System { size, .. } | Self::Bitmap { size, .. } | Self::TrueType(TrueType { size, .. }) = &mut self
        {
            *size = points;
        }
        self
    }

    /// Whether its glyphs are cut from an image, and so take no text colour and no outline.
    pub fn is_image(&self) -> bool {
        matches!(self, Self::Bitmap { .. } | Self::CharMap { .. })
    }
}

/// The labels that have a TrueType font.
#[derive(Default)]
struct TrueTypeLabels(BTreeSet<NodeId>);

impl Singleton for TrueTypeLabels {}

/// To be called before a label changes its font, and when it is released.
pub(crate) fn leave_font(world: &mut World, id: NodeId) {
    if matches!(world.tree.get::<Label>(id).font, LabelFont::TrueType(_)) {
        world.singletons.get::<TrueTypeLabels>().0.remove(&id);
    }
}

/// Empties the font cache. The TrueType labels that exist move to new pages, which later labels do not share.
pub fn purge_fonts(world: &mut World) -> Result {
    world.singletons.get::<FontCache>().0.purge();
    for id in std::mem::take(&mut world.singletons.get::<TrueTypeLabels>().0) {
        let label = world.tree.get::<Label>(id);
        let (font, line_height) = (label.font.clone(), label.format.line_height);
        set_label_font(world, id, font)?;
        format_label(world, id, |format| format.line_height = line_height);
    }
    world.singletons.get::<FontCache>().0.purge();
    Ok(())
}

/// A TrueType font if the scene has a file of this name, and else a system font.
pub fn font_named(world: &mut World, name: &str, size: f32) -> Result<LabelFont> {
    Ok(if world.files.find(name)?.is_some() { LabelFont::true_type(name, size) } else { LabelFont::system(name, size) })
}

/// Reads a character map's property list. None if it or its image is missing.
pub fn load_char_map(world: &mut World, file: &str) -> Result<Option<(CharMap, Arc<Texture>)>> {
    let Some(path) = world.find_file(file)? else { return Ok(None) };
    let (map, image) = world.files.load(&path, CharMap::parse)?;
    Ok(world.texture(&path.with_file_name(image).to_string_lossy())?.map(|texture| (map, texture)))
}

/// False if the font's file is missing. The label then loses its text and all its settings, as in the engine.
pub fn set_label_font(world: &mut World, id: NodeId, font: LabelFont) -> Result<bool> {
    let full_size = Some(font.size()).filter(|&size| size > 0.0);
    let found = switch_font(world, id, font)?;
    if found {
        world.tree.edit::<Label>(id).full_size = full_size;
    } else {
        world.remove_all_children(id, true)?;
        leave_font(world, id);
        *edit_layout(world, id) = Label::default();
    }
    Ok(found)
}

pub fn set_label_font_size(world: &mut World, id: NodeId, size: f32) -> Result {
    set_label_font(world, id, world.tree.get::<Label>(id).font.clone().with_size(size)).map(drop)
}

/// Steps the font down until the text fits. It stays that small for later texts, as in the engine.
pub(crate) fn shrink(world: &mut World, id: NodeId) -> Result {
    loop {
        let label = world.tree.get::<Label>(id);
        let Some(glyphs) = label.glyphs.as_ref().filter(|_| !matches!(label.font, LabelFont::CharMap { .. })) else {
            return Ok(());
        };
        let smaller = glyphs.size_that_fits(&label.text, &label.format, label.font.size()).map_err(Error::new)?;
        let Some(font) = smaller.map(|size| label.font.clone().with_size(size)) else { return Ok(()) };
        if !switch_font(world, id, font)? {
            return Ok(());
        }
    }
}

pub(crate) fn unshrink(world: &mut World, id: NodeId) -> Result {
    let label = world.tree.get::<Label>(id);
    match label.full_size {
        Some(size) if size > label.font.size() => set_label_font_size(world, id, size),
        _ => Ok(()),
    }
}

fn switch_font(world: &mut World, id: NodeId, mut font: LabelFont) -> Result<bool> {
    let scale = world.view.content_scale;
    let glyphs = match &font {
        LabelFont::System { size, .. } => check_font_size(size * scale).map(|()| None).map_err(Error::new)?,
        _ => load_glyphs(world, &font)?,
    };
    if glyphs.is_none() && !matches!(font, LabelFont::System { .. }) {
        return Ok(false);
    }
    leave_font(world, id);
    if matches!(font, LabelFont::TrueType(_)) {
        world.singletons.get::<TrueTypeLabels>().0.insert(id);
    }
    let label = edit_layout(world, id);
    (label.format.content_scale, label.format.glyph_scale) = (scale, 1.0);
    if let Some(glyphs) = &glyphs {
        if let LabelFont::Bitmap { size, .. } = &mut font {
            if *size > 0.0 {
                label.format.glyph_scale = *size * scale / glyphs.size();
            } else {
                *size = glyphs.size() / scale;
            }
        }
        let is_new = !label.glyphs.as_ref().is_some_and(|old| Rc::ptr_eq(old, glyphs));
        if is_new {
            (label.format.line_height, label.font_is_new) = (glyphs.line_height(), true);
        }
        if is_new || !font.is_image() {
            label.program = None;
        }
        let outlined = matches!(glyphs.edge(), Edge::Outline(_));
        (label.effects.edge, label.system_text) = (if outlined { Effect::Outline } else { Effect::Normal }, None);
    } else if label.glyphs.is_some() {
        label.blend = Blend::PREMULTIPLIED;
    }
    (label.font, label.glyphs) = (font, glyphs);
    Ok(true)
}

/// None if a file is missing, and for a system font.
fn load_glyphs(world: &mut World, font: &LabelFont) -> Result<Option<Rc<Font>>> {
    let scale = world.view.content_scale;
    match font {
        LabelFont::System { .. } => Ok(None),
        LabelFont::CharMap { map, texture } => Ok(Some(world.singletons.get::<FontCache>().0.char_map(*map, texture))),
        LabelFont::Bitmap { file, size, image_offset } => {
            check_font_size(size * scale).map_err(Error::new)?;
            let Some(path) = world.find_file(file)? else { return Ok(None) };
            let fnt = world.singletons.get::<FontCache>().0.fnt(&mut world.files, &path)?;
            if let Some(known) = world.singletons.get::<FontCache>().0.known_bitmap(&fnt, *image_offset) {
                return Ok(Some(known));
            }
            let texture = world.texture(&path.with_file_name(&fnt.image).to_string_lossy())?;
            Ok(texture.map(|texture| world.singletons.get::<FontCache>().0.bitmap(&fnt, &texture, *image_offset)))
        }
        LabelFont::TrueType(config) => {
            let Some(path) = world.find_file(&config.file)? else { return Ok(None) };
            let edge = match config {
                TrueType { outline, .. } if *outline > 0.0 => Edge::Outline(outline * scale),
                TrueType { distance_field: true, .. } if world.engine.profile().outlines_distance_fields => Edge::Field,
                TrueType { distance_field: true, .. } => Edge::Glow,
                _ => Edge::Plain,
            };
            let fonts = &mut world.singletons.get::<FontCache>().0;
            let face = fonts.face(&mut world.files, &path)?;
            let glyphs = fonts.true_type(&face, config.size * scale, edge).map_err(Error::new)?;
            if glyphs.pages().is_empty() {
                glyphs.prepare(&config.preloaded).map_err(Error::new)?;
            }
            Ok(Some(glyphs))
        }
    }
}
