//! cc.PhysicsJoint and its kinds.

use std::cell::RefMut;

use batchlab_script::prelude::*;

use crate::body::Body;
use crate::joint::{
    DISTANCE, FIXED, GEAR, GROOVE, JOINT, Joint, Kind, LIMIT, MOTOR, PIN, RATCHET, ROTARY_LIMIT, ROTARY_SPRING, SPRING,
    Settings, crossed_distance,
};
use crate::motion::{narrow, wide};

classed!(Joint: JOINT);

pub fn bind(api: &mut Api) {
    bind!(api, &JOINT, |w, this: Rc<Joint>| {
        getBodyA() => this.body(0);
        getBodyB() => this.body(1);
        getWorld() => this.state.borrow().space.upgrade();
        removeFormWorld() => leave_world(&this);
        getTag() => this.state.borrow().tag;
        setTag(tag: i32) => this.state.borrow_mut().tag = tag;
        getMaxForce() => this.state.borrow().max_force;
        setMaxForce(force: f32) => this.state.borrow_mut().max_force = force;
        isCollisionEnabled() => this.state.borrow().bodies_collide;
        setCollisionEnable(enabled: bool) => this.state.borrow_mut().bodies_collide = enabled;
        isEnabled() => this.state.borrow().is_enabled;
        setEnable(enabled: bool) => {
            let was_enabled = std::mem::replace(&mut this.state.borrow_mut().is_enabled, enabled);
            if was_enabled && !enabled {
                leave_world(&this);
            }
        };
    });
    bind_constructors(api);
    bind_settings(api);
    for class in
        [&FIXED, &PIN, &LIMIT, &DISTANCE, &SPRING, &GROOVE, &ROTARY_SPRING, &ROTARY_LIMIT, &RATCHET, &GEAR, &MOTOR]
    {
        api.missing(class, "createConstraints");
    }
}

fn bind_constructors(api: &mut Api) {
    let none = Settings::default();
    let anchored = move |first, second| Settings { anchors: [wide(first), wide(second)], ..none };
    for (class, kind) in [(&FIXED, Kind::Fixed), (&PIN, Kind::Pin)] {
        bind!(api, class, |w| {
            construct(a: Rc<Body>, b: Rc<Body>, pivot: Vec2) =>
                Joint::new(kind, &a, &b, Settings { pivot: Some(wide(pivot)), ..none });
        });
    }
    for (class, kind) in [(&PIN, Kind::Pin), (&DISTANCE, Kind::Distance)] {
        bind!(api, class, |w| {
            construct(a: Rc<Body>, b: Rc<Body>, anchorA: Vec2, anchorB: Vec2) =>
                Joint::new(kind, &a, &b, anchored(anchorA, anchorB));
        });
    }
    bind!(api, &LIMIT, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, anchorA: Vec2, anchorB: Vec2, min: Option<f64>, max: Option<f64>) => {
            let settings = anchored(anchorA, anchorB);
            let max = max.unwrap_or_else(|| crossed_distance(a.motion(), b.motion(), settings.anchors));
            Joint::new(Kind::Limit, &a, &b, Settings { min: min.unwrap_or_default(), max, ..settings })
        };
    });
    bind!(api, &SPRING, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, anchorA: Vec2, anchorB: Vec2, stiffness: f64, damping: f64) =>
            Joint::new(Kind::Spring, &a, &b, Settings { stiffness, damping, ..anchored(anchorA, anchorB) });
    });
    bind!(api, &GROOVE, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, from: Vec2, to: Vec2, anchorB: Vec2) =>
            Joint::new(Kind::Groove, &a, &b, Settings { groove_end: wide(to), ..anchored(from, anchorB) });
    });
    bind!(api, &ROTARY_SPRING, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, stiffness: f64, damping: f64) =>
            Joint::new(Kind::RotarySpring, &a, &b, Settings { stiffness, damping, ..none });
    });
    bind!(api, &ROTARY_LIMIT, |w| {
        construct(a: Rc<Body>, b: Rc<Body>) => Joint::new(Kind::RotaryLimit, &a, &b, none);
        construct(a: Rc<Body>, b: Rc<Body>, min: f64, max: f64) =>
            Joint::new(Kind::RotaryLimit, &a, &b, Settings { min, max, ..none });
    });
    bind!(api, &RATCHET, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, phase: f64, ratchet: f64) =>
            Joint::new(Kind::Ratchet, &a, &b, Settings { phase, ratio: ratchet, ..none });
    });
    bind!(api, &GEAR, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, phase: f64, ratio: f64) =>
            Joint::new(Kind::Gear, &a, &b, Settings { phase, ratio, ..none });
    });
    bind!(api, &MOTOR, |w| {
        construct(a: Rc<Body>, b: Rc<Body>, rate: f64) => Joint::new(Kind::Motor, &a, &b, Settings { rate, ..none });
    });
}

fn bind_settings(api: &mut Api) {
    /// Binds a getter and a setter on each class, for a field of [`Settings`].
    macro_rules! setting {
        ([$($class:ident),*] $get:ident $set:ident: $type:ty, |$own:ident| $field:expr, $read:expr, $write:expr) => {
            for class in [$(&$class),*] {
                bind!(api, class, |w, this: Rc<Joint>| {
                    $get() => { let $own = this.settings(); $read($field) };
                    $set(value: $type) => { let mut $own = edit(&this); $field = $write(value) };
                });
            }
        };
    }
    let (single, rest) = (|value: f64| value as f32, |value: Option<f64>| value.unwrap_or_default() as f32);
    let set_rest = |value: f32| Some(value.into());
    setting!([LIMIT, SPRING] getAnchr1 setAnchr1: Vec2, |own| own.anchors[0], narrow, wide);
    setting!([LIMIT, SPRING, GROOVE] getAnchr2 setAnchr2: Vec2, |own| own.anchors[1], narrow, wide);
    setting!([GROOVE] getGrooveA setGrooveA: Vec2, |own| own.anchors[0], narrow, wide);
    setting!([GROOVE] getGrooveB setGrooveB: Vec2, |own| own.groove_end, narrow, wide);
    setting!([LIMIT, ROTARY_LIMIT] getMin setMin: f32, |own| own.min, single, f64::from);
    setting!([LIMIT, ROTARY_LIMIT] getMax setMax: f32, |own| own.max, single, f64::from);
    setting!([SPRING, ROTARY_SPRING] getStiffness setStiffness: f32, |own| own.stiffness, single, f64::from);
    setting!([SPRING, ROTARY_SPRING] getDamping setDamping: f32, |own| own.damping, single, f64::from);
    setting!([RATCHET, GEAR] getPhase setPhase: f32, |own| own.phase, single, f64::from);
    setting!([RATCHET] getRatchet setRatchet: f32, |own| own.ratio, single, f64::from);
    setting!([GEAR] getRatio setRatio: f32, |own| own.ratio, single, f64::from);
    setting!([MOTOR] getRate setRate: f32, |own| own.rate, single, f64::from);
    setting!([DISTANCE] getDistance setDistance: f32, |own| own.rest, rest, set_rest);
    setting!([SPRING] getRestLength setRestLength: f32, |own| own.rest, rest, set_rest);
    setting!([ROTARY_SPRING] getRestAngle setRestAngle: f32, |own| own.rest, rest, set_rest);
    setting!([RATCHET] getAngle setAngle: f32, |own| own.rest, rest, set_rest);
}

fn edit(joint: &Joint) -> RefMut<'_, Settings> {
    RefMut::map(joint.state.borrow_mut(), |state| &mut state.settings)
}

fn leave_world(joint: &Joint) {
    let space = joint.state.borrow().space.upgrade();
    space.inspect(|space| space.remove_joint(joint));
}
