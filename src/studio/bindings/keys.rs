//! ccs.Timeline and its frames, from which a layout that was published as Lua builds its animation.

use std::cell::{Cell, RefCell};

use batchlab_batch::Blend;
use batchlab_scene::Object;
use batchlab_scene::actions::classes;
use batchlab_script::prelude::*;
use glam::Vec3;

use crate::csb::{InnerPlay, Key, Property, Resource, Setting};
use crate::timeline::{EVENT_FRAME, FRAME};
use crate::track::{SCRIPTED_TRACK, ScriptedTrack};

classes!(FRAME: POSITION "ccs.PositionFrame", SCALE "ccs.ScaleFrame", ROTATION "ccs.RotationFrame");
classes!(FRAME: ROTATION_SKEW "ccs.RotationSkewFrame", ANCHOR "ccs.AnchorPointFrame", COLOR "ccs.ColorFrame");
classes!(FRAME: ALPHA "ccs.AlphaFrame", VISIBLE "ccs.VisibleFrame", Z_ORDER "ccs.ZOrderFrame");
classes!(FRAME: TEXTURE "ccs.TextureFrame", BLEND "ccs.BlendFuncFrame", INNER "ccs.InnerActionFrame");

const SINGLE_FRAME: i32 = 2;

/// A key that a script is filling in.
struct Draft {
    class: &'static Class,
    key: RefCell<Key>,
    is_added: Cell<bool>,
}

impl Object for Draft {
    fn class(&self) -> &'static Class {
        self.class
    }
}

classed!(Draft: FRAME, ScriptedTrack: SCRIPTED_TRACK);

impl Draft {
    fn new(class: &'static Class, setting: Setting) -> Rc<Self> {
        let key = Key { frame: 0, tweens: true, easing: 0, easing_points: Vec::new(), setting };
        Rc::new(Self { class, key: key.into(), is_added: false.into() })
    }

    fn edit(&self, change: impl FnOnce(&mut Key)) -> Result {
        if self.is_added.get() {
            return Err(Error::new("batchlab reads a frame as it is added to a timeline, so it cannot change later"));
        }
        change(&mut self.key.borrow_mut());
        Ok(())
    }

    fn set(&self, setting: Setting) -> Result {
        self.edit(|key| key.setting = setting)
    }

    /// Sets the value's numbers from this one on.
    fn numbers(&self, first: usize, numbers: &[f32]) -> Result {
        self.edit(|key| {
            if let Setting::Number(_, value) = &mut key.setting {
                (first..).zip(numbers).for_each(|(place, &number)| value[place] = number);
            }
        })
    }

    fn inner(&self, change: impl FnOnce(&mut InnerPlay)) -> Result {
        self.edit(|key| {
            if let Setting::Inner(play) = &mut key.setting {
                change(play);
            }
        })
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &SCRIPTED_TRACK, |w| { create() => Rc::new(ScriptedTrack::default()); });
    bind!(api, &SCRIPTED_TRACK, |w, this: Rc<ScriptedTrack>| {
        addFrame(frame: Rc<Draft>) => { frame.is_added.set(true); this.add(frame.key.borrow().clone()) };
        setNode(node: NodeId) => this.cursor.node.set(Some(node));
        getNode() => this.cursor.node.get();
    });
    api.missing(&SCRIPTED_TRACK, "new clone getFrames insertFrame removeFrame setActionTag getActionTag gotoFrame");
    bind!(api, &FRAME, |w, this: Rc<Draft>| {
        setFrameIndex(frame: i32) => this.edit(|key| key.frame = frame.max(0));
        getFrameIndex() => this.key.borrow().frame;
        setTween(tweens: bool) => this.edit(|key| key.tweens = tweens);
        setTweenType(easing: i32) => this.edit(|key| key.easing = easing);
        setEasingParams(numbers: Vec<f32>) =>
            this.edit(|key| key.easing_points = numbers.chunks_exact(2).map(Vec2::from_slice).collect());
    });

    let number = |property, value| Setting::Number(property, Vec3::splat(value));
    let blanks = [
        (&POSITION, number(Property::Position, 0.0)),
        (&SCALE, number(Property::Scale, 1.0)),
        (&ROTATION, number(Property::Rotation, 0.0)),
        (&ROTATION_SKEW, number(Property::Rotation, 0.0)),
        (&ANCHOR, number(Property::Anchor, 0.5)),
        (&COLOR, number(Property::Color, 255.0)),
        (&ALPHA, number(Property::Opacity, 255.0)),
        (&VISIBLE, Setting::Visible(true)),
        (&Z_ORDER, Setting::Z(0)),
        (&TEXTURE, image(String::new())),
        (&BLEND, Setting::Blend(Blend::normal(false))),
        (&EVENT_FRAME, Setting::Event(String::new())),
        (&INNER, Setting::Inner(InnerPlay::Clip { name: String::new(), loops: true })),
    ];
    for (class, blank) in blanks {
        bind!(api, class, |w| { create() => Draft::new(class, blank.clone()); });
    }
    bind_values(api);
}

fn bind_values(api: &mut Api) {
    bind!(api, &POSITION, |w, this: Rc<Draft>| {
        setPosition(position: Vec2) => this.numbers(0, &position.to_array());
        setX(x: f32) => this.numbers(0, &[x]);
        setY(y: f32) => this.numbers(1, &[y]);
    });
    bind!(api, &SCALE, |w, this: Rc<Draft>| {
        setScale(scale: f32) => this.numbers(0, &[scale; 2]);
        setScaleX(x: f32) => this.numbers(0, &[x]);
        setScaleY(y: f32) => this.numbers(1, &[y]);
    });
    bind!(api, &ROTATION_SKEW, |w, this: Rc<Draft>| {
        setSkewX(degrees: f32) => this.numbers(0, &[degrees]);
        setSkewY(degrees: f32) => this.numbers(1, &[degrees]);
    });
    bind!(api, &ROTATION, |w, this: Rc<Draft>| { setRotation(degrees: f32) => this.numbers(0, &[degrees; 2]); });
    bind!(api, &ANCHOR, |w, this: Rc<Draft>| { setAnchorPoint(anchor: Vec2) => this.numbers(0, &anchor.to_array()); });
    bind!(api, &COLOR, |w, this: Rc<Draft>| { setColor(color: Rgb) => this.numbers(0, &color.map(f32::from)); });
    bind!(api, &ALPHA, |w, this: Rc<Draft>| { setAlpha(alpha: u8) => this.numbers(0, &[alpha.into(); 3]); });
    bind!(api, &VISIBLE, |w, this: Rc<Draft>| { setVisible(visible: bool) => this.set(Setting::Visible(visible)); });
    bind!(api, &Z_ORDER, |w, this: Rc<Draft>| { setZOrder(z: i32) => this.set(Setting::Z(z)); });
    bind!(api, &TEXTURE, |w, this: Rc<Draft>| { setTextureName(name: String) => this.set(image(name)); });
    bind!(api, &BLEND, |w, this: Rc<Draft>| { setBlendFunc(blend: Blend) => this.set(Setting::Blend(blend)); });
    bind!(api, &EVENT_FRAME, |w, this: Rc<Draft>| { setEvent(event: String) => this.set(Setting::Event(event)); });
    bind!(api, &INNER, |w, this: Rc<Draft>| {
        setInnerActionType(kind: i32) => this.inner(|play| match play {
            _ if kind == SINGLE_FRAME => *play = InnerPlay::Still(0),
            InnerPlay::Clip { loops, .. } => *loops = kind == 0,
            InnerPlay::Still(_) => *play = InnerPlay::Clip { name: String::new(), loops: kind == 0 },
        });
        setSingleFrameIndex(index: i32) => this.inner(|play| if let InnerPlay::Still(frame) = play { *frame = index });
        setAnimationName(clip: String) =>
            this.inner(|play| if let InnerPlay::Clip { name, .. } = play { *name = clip });
        setEnterWithName(named: bool) => ();
    });
    api.missing(&INNER, "setStartFrameIndex setEndFrameIndex");
}

fn image(name: String) -> Setting {
    Setting::Image(Resource { name, sheet: None })
}
