//! A timeline's key as an object that scripts make, read and change.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use batchlab_scene::actions::classes;
use batchlab_scene::{Class, NodeId, Object, REF};

use crate::track::Track;
use batchlab_editor_files::csb::{Key, Property, Setting};

classes!(REF: FRAME "ccs.Frame");
classes!(FRAME: POSITION "ccs.PositionFrame", SCALE "ccs.ScaleFrame", ROTATION "ccs.RotationFrame");
classes!(FRAME: SKEW "ccs.SkewFrame", ANCHOR "ccs.AnchorPointFrame", COLOR "ccs.ColorFrame", EVENT "ccs.EventFrame");
classes!(FRAME: ALPHA "ccs.AlphaFrame", VISIBLE "ccs.VisibleFrame", Z_ORDER "ccs.ZOrderFrame");
classes!(FRAME: TEXTURE "ccs.TextureFrame", BLEND "ccs.BlendFuncFrame", INNER "ccs.InnerActionFrame");
classes!(FRAME: PLAYABLE "ccs.PlayableFrame");
classes!(SKEW: ROTATION_SKEW "ccs.RotationSkewFrame");

pub struct Frame {
    class: &'static Class,
    key: RefCell<Key>,
    pub node: Cell<Option<NodeId>>,
    pub(crate) track: RefCell<Weak<Track>>,
}

impl Object for Frame {
    fn class(&self) -> &'static Class {
        self.class
    }
}

impl Frame {
    pub fn new(class: &'static Class, key: Key) -> Rc<Self> {
        Rc::new(Self { class, key: key.into(), node: Cell::default(), track: RefCell::default() })
    }

    /// Of the class that the engine would read the key as.
    pub fn of(key: &Key, node: Option<NodeId>) -> Rc<Self> {
        let class = match key.setting {
            Setting::Number(Property::Position, _) => &POSITION,
            Setting::Number(Property::Scale, _) => &SCALE,
            Setting::Number(Property::Rotation, _) => &ROTATION_SKEW,
            Setting::Number(Property::Skew, _) => &SKEW,
            Setting::Number(Property::Anchor, _) => &ANCHOR,
            Setting::Number(Property::Color, _) => &COLOR,
            Setting::Number(Property::Opacity, _) => &ALPHA,
            Setting::Visible(_) => &VISIBLE,
            Setting::Z(_) => &Z_ORDER,
            Setting::Image(_) => &TEXTURE,
            Setting::Blend(_) => &BLEND,
            Setting::Event(_) => &EVENT,
            Setting::Inner(_) => &INNER,
            Setting::Playable(_) => &PLAYABLE,
        };
        let frame = Self::new(class, key.clone());
        frame.node.set(node);
        frame
    }

    pub fn key(&self) -> Key {
        self.key.borrow().clone()
    }

    pub fn edit(&self, change: impl FnOnce(&mut Key)) {
        change(&mut self.key.borrow_mut());
        self.track.borrow().upgrade().into_iter().for_each(|track| track.forget_keys());
    }
}
