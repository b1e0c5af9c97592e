//! ccs.Timeline and its frames, from which a layout that was published as Lua builds its animation.

use batchlab_batch::Blend;
use batchlab_scene::Object;
use batchlab_script::prelude::*;
use glam::Vec3;

use crate::frame::*;
use crate::track::{TRACK, Track};
use batchlab_editor_files::csb::{InnerPlay, Key, Property, Resource, Setting};

classed!(Frame: FRAME, Track: TRACK);

/// `accessors!(api, &CLASS, Variant, set get type)` binds a frame's one value, which its setting holds as it is.
macro_rules! accessors {
    ($api:ident, $class:expr, $variant:ident, $set:ident $get:ident $type:ty) => {
        bind!($api, $class, |w, this: Rc<Frame>| {
            $set(value: $type) => this.edit(|key| key.setting = Setting::$variant(value));
            $get() => if let Setting::$variant(value) = this.key().setting { Some(value) } else { None };
        });
    };
}

impl Frame {
    /// Sets the value's numbers from this one on.
    fn set_numbers(&self, first: usize, numbers: &[f32]) {
        self.edit(|key| {
            if let Setting::Number(_, value) = &mut key.setting {
                (first..).zip(numbers).for_each(|(place, &number)| value[place] = number);
            }
        });
    }

    fn numbers(&self) -> Vec3 {
        if let Setting::Number(_, value) = self.key().setting { value } else { Vec3::ZERO }
    }

    fn inner(&self) -> InnerPlay {
        if let Setting::Inner(play) = self.key().setting { play } else { InnerPlay::default() }
    }

    fn set_inner(&self, play: InnerPlay) {
        self.edit(|key| key.setting = Setting::Inner(play));
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &TRACK, |w| { create() => Rc::new(Track::default()); });
    bind!(api, &TRACK, |w, this: Rc<Track>| {
        addFrame(frame: Rc<Frame>) => this.insert(frame, usize::MAX);
        insertFrame(frame: Rc<Frame>, index: usize) => this.insert(frame, index);
        removeFrame(frame: Rc<Frame>) => this.remove(&frame);
        getFrames() => this.frames();
        setNode(node: NodeId) => this.cursor.node.set(Some(node));
        getNode() => this.cursor.live_node(w);
        setActionTag(tag: i32) => this.action_tag.set(Some(tag));
        getActionTag() => this.action_tag.get().unwrap_or_default();
        clone() => this.duplicate();
    });
    api.missing(&TRACK, "new gotoFrame stepToFrame getActionTimeline setActionTimeline");

    bind!(api, &FRAME, |w, this: Rc<Frame>| {
        setFrameIndex(frame: i32) => this.edit(|key| key.frame = frame.max(0));
        getFrameIndex() => this.key().frame;
        setTween(tweens: bool) => this.edit(|key| key.tweens = tweens);
        isTween() => this.key().tweens;
        setTweenType(easing: i32) => this.edit(|key| key.easing = easing);
        getTweenType() => this.key().easing;
        setEasingParams(numbers: Vec<f32>) =>
            this.edit(|key| key.easing_points = numbers.chunks_exact(2).map(Vec2::from_slice).collect());
        getEasingParams() => Vec::from_iter(this.key().easing_points.iter().flat_map(Vec2::to_array));
        isEnterWhenPassed() => this.class().is(&EVENT);
        getTimeline() => this.track.borrow().upgrade();
        getNode() => {
            let node = this.track.borrow().upgrade().map_or(this.node.get(), |track| track.cursor.node.get());
            node.filter(|&node| w.tree.is_alive(node))
        };
        clone() => Frame::new(this.class(), this.key());
    });
    api.missing(&FRAME, "create new setNode setTimeline apply");

    let number = |property, value| Setting::Number(property, Vec3::splat(value));
    let blanks = [
        (&POSITION, number(Property::Position, 0.0)),
        (&SCALE, number(Property::Scale, 1.0)),
        (&ROTATION, number(Property::Rotation, 0.0)),
        (&ROTATION_SKEW, number(Property::Rotation, 0.0)),
        (&SKEW, number(Property::Skew, 0.0)),
        (&ANCHOR, number(Property::Anchor, 0.5)),
        (&COLOR, number(Property::Color, 255.0)),
        (&ALPHA, number(Property::Opacity, 255.0)),
        (&VISIBLE, Setting::Visible(true)),
        (&Z_ORDER, Setting::Z(0)),
        (&TEXTURE, image(String::new())),
        (&BLEND, Setting::Blend(Blend::normal(false))),
        (&EVENT, Setting::Event(String::new())),
        (&INNER, Setting::Inner(InnerPlay::default())),
        (&PLAYABLE, Setting::Playable(String::new())),
    ];
    for (class, setting) in blanks {
        let blank = Key { frame: 0, tweens: true, easing: 0, easing_points: Vec::new(), setting };
        bind!(api, class, |w| { create() => Frame::new(class, blank.clone()); });
    }
    bind_numbers(api);
    bind_others(api);
}

fn bind_numbers(api: &mut Api) {
    bind!(api, &POSITION, |w, this: Rc<Frame>| {
        setPosition(position: Vec2) => this.set_numbers(0, &position.to_array());
        getPosition() => this.numbers().truncate();
        setX(x: f32) => this.set_numbers(0, &[x]);
        getX() => this.numbers().x;
        setY(y: f32) => this.set_numbers(1, &[y]);
        getY() => this.numbers().y;
    });
    bind!(api, &SCALE, |w, this: Rc<Frame>| {
        setScale(scale: f32) => this.set_numbers(0, &[scale; 2]);
        setScaleX(x: f32) => this.set_numbers(0, &[x]);
        getScaleX() => this.numbers().x;
        setScaleY(y: f32) => this.set_numbers(1, &[y]);
        getScaleY() => this.numbers().y;
    });
    bind!(api, &SKEW, |w, this: Rc<Frame>| {
        setSkewX(degrees: f32) => this.set_numbers(0, &[degrees]);
        getSkewX() => this.numbers().x;
        setSkewY(degrees: f32) => this.set_numbers(1, &[degrees]);
        getSkewY() => this.numbers().y;
    });
    bind!(api, &ROTATION, |w, this: Rc<Frame>| {
        setRotation(degrees: f32) => this.set_numbers(0, &[degrees; 2]);
        getRotation() => this.numbers().x;
    });
    bind!(api, &ANCHOR, |w, this: Rc<Frame>| {
        setAnchorPoint(anchor: Vec2) => this.set_numbers(0, &anchor.to_array());
        getAnchorPoint() => this.numbers().truncate();
    });
    bind!(api, &COLOR, |w, this: Rc<Frame>| {
        setColor(color: Rgb) => this.set_numbers(0, &color.map(f32::from));
        getColor() => this.numbers().to_array().map(|channel| channel as u8);
    });
    bind!(api, &ALPHA, |w, this: Rc<Frame>| {
        setAlpha(alpha: u8) => this.set_numbers(0, &[alpha.into(); 3]);
        getAlpha() => this.numbers().x;
    });
}

fn bind_others(api: &mut Api) {
    accessors!(api, &VISIBLE, Visible, setVisible isVisible bool);
    accessors!(api, &Z_ORDER, Z, setZOrder getZOrder i32);
    accessors!(api, &BLEND, Blend, setBlendFunc getBlendFunc Blend);
    accessors!(api, &EVENT, Event, setEvent getEvent String);
    accessors!(api, &PLAYABLE, Playable, setPlayableAct getPlayableAct String);
    bind!(api, &TEXTURE, |w, this: Rc<Frame>| {
        setTextureName(name: String) => this.edit(|key| key.setting = image(name));
        getTextureName() => if let Setting::Image(image) = this.key().setting { Some(image.name) } else { None };
    });
    bind!(api, &INNER, |w, this: Rc<Frame>| {
        setInnerActionType(mode: i32) => this.set_inner(InnerPlay { mode, ..this.inner() });
        getInnerActionType() => this.inner().mode;
        setSingleFrameIndex(still: i32) => this.set_inner(InnerPlay { still, ..this.inner() });
        getSingleFrameIndex() => this.inner().still;
        setStartFrameIndex(start: i32) => this.set_inner(InnerPlay { start, ..this.inner() });
        getStartFrameIndex() => this.inner().start;
        setEndFrameIndex(last: i32) => this.set_inner(InnerPlay { end: last, ..this.inner() });
        getEndFrameIndex() => this.inner().end;
        setAnimationName(clip: String) => this.set_inner(InnerPlay { clip, ..this.inner() });
        setEnterWithName(named: bool) => this.set_inner(InnerPlay { is_named: named, ..this.inner() });
    });
}

fn image(name: String) -> Setting {
    Setting::Image(Resource { name, sheet: None })
}
