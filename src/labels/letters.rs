//! Sprites that stand for single letters. They draw nothing: the label moves and tints its own quads to match them.

use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_scene::sprite::{SPRITE, create_sprite, set_sprite_frame};
use batchlab_scene::{NodeId, SpriteFrame, World};
use rustc_hash::FxHashSet;

use crate::Label;

impl Label {
    #[inline]
    pub(crate) fn sprite_of(&self, letter: u16) -> Option<NodeId> {
        self.letters.binary_search_by_key(&letter, |&(index, _)| index).ok().map(|place| self.letters[place].1)
    }

    /// The picture of a letter that shows, and its centre.
    fn picture_of(&self, index: u16) -> Option<(Rc<SpriteFrame>, Vec2)> {
        let letter =
            self.layout.letters[self.layout.letters.binary_search_by_key(&index, |letter| letter.index).ok()?];
        let (page, scale) =
            (self.glyphs.as_ref()?.pages()[usize::from(letter.page)].clone(), self.format.content_scale);
        let rect = letter.uv.scaled(page.size.as_vec2() / scale);
        Some((SpriteFrame::part(page, rect, false, scale), letter.area.center()))
    }
}

/// None for a character that does not show, such as a space, and in a system font.
pub fn label_letter(world: &mut World, id: NodeId, index: usize) -> Result<Option<NodeId>> {
    world.refresh(id)?;
    let (label, index) = (world.tree.get::<Label>(id), u16::try_from(index).unwrap_or(u16::MAX));
    let Some((frame, center)) = label.picture_of(index) else { return Ok(None) };
    if let Some(sprite) = label.sprite_of(index) {
        return Ok(Some(sprite));
    }
    let sprite = create_sprite(world, &SPRITE, frame)?;
    let letters = &mut world.tree.edit::<Label>(id).letters;
    letters.insert(letters.partition_point(|&(other, _)| other < index), (index, sprite));
    place_letter(world, id, sprite, center);
    world.add_child(id, sprite, 0).map(|()| Some(sprite))
}

pub fn children_but_letters(world: &World, id: NodeId) -> Vec<NodeId> {
    let letters: FxHashSet<_> = world.tree.get::<Label>(id).letters.iter().map(|&(_, sprite)| sprite).collect();
    world.tree.children(id).filter(|child| !letters.contains(child)).collect()
}

/// After a layout, each sprite goes back to its letter, and those past the end of the text are removed.
pub(crate) fn place_letters(world: &mut World, id: NodeId) -> Result {
    let label = world.tree.get::<Label>(id);
    let length = label.text.chars().count();
    for (index, sprite) in label.letters.clone() {
        if usize::from(index) >= length {
            world.remove_from_parent(sprite, true)?;
        } else if let Some((frame, center)) = world.tree.get::<Label>(id).picture_of(index) {
            set_sprite_frame(world, sprite, frame)?;
            place_letter(world, id, sprite, center);
        }
    }
    Ok(())
}

fn place_letter(world: &mut World, label: NodeId, sprite: NodeId, center: Vec2) {
    let scale = world.tree.get::<Label>(label).format.glyph_scale;
    let placement = &mut world.tree[sprite].placement;
    placement.position = center;
    placement.set_scale(Vec2::splat(scale));
}
