//! Sprites that stand for single letters. They draw nothing: the label moves and tints its own quads to match them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Label;
use crate::error::Result;
use crate::geometry::Vec2;
use crate::scene::nodes::sprite::SPRITE;
use crate::scene::{NodeId, SpriteFrame, World};

impl Label {
    #[inline]
    pub(super) fn sprite_of(&self, letter: u16) -> Option<NodeId> {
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

impl World {
    /// None for a character that does not show, such as a space, and in a system font.
    pub fn label_letter(&mut self, id: NodeId, index: usize) -> Result<Option<NodeId>> {
        self.refresh(id)?;
        let (label, index) = (self.tree.get::<Label>(id), u16::try_from(index).unwrap_or(u16::MAX));
        let Some((frame, center)) = label.picture_of(index) else { return Ok(None) };
        if let Some(sprite) = label.sprite_of(index) {
            return Ok(Some(sprite));
        }
        let sprite = self.create_sprite(&SPRITE, frame)?;
        let letters = &mut self.tree.edit::<Label>(id).letters;
        letters.insert(letters.partition_point(|&(other, _)| other < index), (index, sprite));
        self.place_letter(id, sprite, center);
        self.add_child(id, sprite, 0).map(|()| Some(sprite))
    }

    pub fn children_but_letters(&self, id: NodeId) -> Vec<NodeId> {
        let letters: FxHashSet<_> = self.tree.get::<Label>(id).letters.iter().map(|&(_, sprite)| sprite).collect();
        self.tree.children(id).filter(|child| !letters.contains(child)).collect()
    }

    /// After a layout, each sprite goes back to its letter, and those past the end of the text are removed.
    pub(super) fn place_letters(&mut self, id: NodeId) -> Result {
        let label = self.tree.get::<Label>(id);
        let length = label.text.chars().count();
        for (index, sprite) in label.letters.clone() {
            if usize::from(index) >= length {
                self.remove_from_parent(sprite, true)?;
            } else if let Some((frame, center)) = self.tree.get::<Label>(id).picture_of(index) {
                self.set_sprite_frame(sprite, frame)?;
                self.place_letter(id, sprite, center);
            }
        }
        Ok(())
    }

    fn place_letter(&mut self, label: NodeId, sprite: NodeId, center: Vec2) {
        let scale = self.tree.get::<Label>(label).format.glyph_scale;
        let placement = &mut self.tree[sprite].placement;
        placement.position = center;
        placement.set_scale(Vec2::splat(scale));
    }
}
