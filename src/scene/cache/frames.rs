//! The sprite frame cache.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Sheet, Texture};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::SpriteFrame;

#[derive(Default)]
pub struct Frames {
    /// Each with the sheet that brought it.
    by_name: FxHashMap<String, (Rc<SpriteFrame>, Rc<str>)>,
    aliases: FxHashMap<String, String>,
    /// The sheets that have lost no frame, by their names as scripts spelled them.
    whole_sheets: FxHashSet<Rc<str>>,
}

impl Frames {
    pub fn get(&self, name: &str) -> Option<Rc<SpriteFrame>> {
        self.by_name.get(name).or_else(|| self.by_name.get(self.aliases.get(name)?)).map(|entry| entry.0.clone())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Rc<SpriteFrame>)> {
        self.by_name.iter().map(|(name, (frame, _))| (name, frame))
    }

    /// The sheets that have a frame on a texture, by their names as scripts spelled them.
    pub fn sheets_on(&self, texture: &Texture) -> BTreeSet<Rc<str>> {
        let entries =
            self.by_name.values().filter(|(frame, sheet)| frame.texture.id == texture.id && !sheet.is_empty());
        entries.map(|(_, sheet)| sheet.clone()).collect()
    }

    /// The frames that a sheet brought.
    pub fn of_sheet(&self, name: &str) -> Vec<Rc<SpriteFrame>> {
        self.by_name.values().filter(|(_, sheet)| **sheet == *name).map(|(frame, _)| frame.clone()).collect()
    }

    pub fn has_sheet(&self, name: &str) -> bool {
        self.whole_sheets.contains(name)
    }

    pub fn add(&mut self, name: &str, frame: Rc<SpriteFrame>) {
        self.by_name.insert(name.to_owned(), (frame, Rc::default()));
    }

    /// A name that is taken keeps its frame.
    pub fn add_sheet(&mut self, name: &str, sheet: Sheet, texture: &Arc<Texture>, scale: f32) {
        let name = Rc::<str>::from(name);
        self.aliases.extend(sheet.aliases);
        for (frame, region) in sheet.frames {
            let new = || (SpriteFrame::new(texture.clone(), region, scale), name.clone());
            self.by_name.entry(frame).or_insert_with(new);
        }
        self.whole_sheets.insert(name);
    }

    pub fn remove(&mut self, name: &str) {
        if let Some((_, sheet)) = self.by_name.remove(name) {
            self.whole_sheets.remove(&sheet);
        }
    }

    pub fn remove_where(&mut self, remove: impl Fn(&Rc<SpriteFrame>) -> bool) {
        for (_, (_, sheet)) in self.by_name.extract_if(|_, (frame, _)| remove(frame)) {
            self.whole_sheets.remove(&sheet);
        }
    }

    /// Removes the frames of these names, whichever sheet brought them.
    pub fn remove_sheet(&mut self, name: &str, sheet: &Sheet) {
        sheet.frames.iter().for_each(|(frame, _)| self.remove(frame));
        self.whole_sheets.remove(name);
    }
}
