//! Contacts and their listeners.

use batchlab_scene::events::Listener;
use batchlab_script::prelude::*;

use super::{point, record};
use crate::body::Body;
use crate::contact::{CONTACT, Contact, EVENT_NAME, Phase, Surface};
use crate::listener::{
    Handlers, LISTENER, POST_SOLVE, PRE_SOLVE, Solve, WITH_BODIES, WITH_GROUP, WITH_SHAPES, new_listener,
};
use crate::motion::{narrow, wide};
use crate::shape::Shape;

classed!(Contact: CONTACT, Solve: PRE_SOLVE);

arg!(Phase, "cc.Handler", |call, index| {
    const FIRST: usize = 53;
    let phases = [Self::Begin, Self::PreSolve, Self::PostSolve, Self::Separate];
    phases.get(call.read::<usize>(index)?.checked_sub(FIRST)?).copied()
});

pub fn bind(api: &mut Api) {
    bind_listeners(api);
    bind!(api, &CONTACT, |w, this: Rc<Contact>| {
        getShapeA() => this.colliders[0].shape.clone();
        getShapeB() => this.colliders[1].shape.clone();
        getEventCode() => this.phase.get() as i32 + 1;
        getContactData() => data(&this, 0);
        getPreContactData() => data(&this, 1);
        getEventName() => EVENT_NAME;
        getCurrentTarget() => this.event.as_ref().and_then(|event| event.target.get());
        stopPropagation() => this.event.iter().for_each(|event| event.stopped.set(true));
        isStopped() => this.event.iter().any(|event| event.stopped.get());
    });
    for class in [&PRE_SOLVE, &POST_SOLVE] {
        bind!(api, class, |w, this: Rc<Solve>| {
            getRestitution() => this.contact.surface.get().restitution as f32;
            getFriction() => this.contact.surface.get().friction as f32;
            getSurfaceVelocity() => narrow(this.contact.surface.get().velocity);
        });
    }
    bind!(api, &PRE_SOLVE, |w, this: Rc<Solve>| {
        setRestitution(restitution: f64) => this.contact.surface.update(|old| Surface { restitution, ..old });
        setFriction(friction: f64) =>
            this.contact.surface.update(|old| Surface { friction: friction.max(0.0), ..old });
        setSurfaceVelocity(velocity: Vec2) =>
            this.contact.surface.update(|old| Surface { velocity: wide(velocity), ..old });
        ignore() => this.contact.is_ignored.set(true);
    });
}

fn bind_listeners(api: &mut Api) {
    bind!(api, &LISTENER, |w| { create() => new_listener(&LISTENER, |_, _| true); });
    bind!(api, &WITH_BODIES, |w| {
        create(a: Rc<Body>, b: Rc<Body>) => {
            let (ids, id) = ((Some(a.id), Some(b.id)), |shape: &Shape| shape.body().map(|body| body.id));
            new_listener(&WITH_BODIES, move |first, second| (id(first), id(second)) == ids)
        };
    });
    bind!(api, &WITH_SHAPES, |w| {
        create(a: Rc<Shape>, b: Rc<Shape>) =>
            new_listener(&WITH_SHAPES, move |first, second| (first.id, second.id) == (a.id, b.id));
    });
    bind!(api, &WITH_GROUP, |w| {
        create(group: i32) => new_listener(&WITH_GROUP, move |first, _| first.filter().group == group);
    });
    bind!(api, &LISTENER, |w, this: Rc<Listener>| {
        registerScriptHandler(handler: Callback, phase: Phase) =>
            Handlers::of(&this).by_phase.borrow_mut()[phase as usize] = Some(handler);
        hitTest(a: Rc<Shape>, b: Rc<Shape>) => Handlers::of(&this).concerns(&a, &b);
    });
}

fn data(contact: &Contact, age: usize) -> Value {
    contact.shown.borrow()[age].as_ref().map_or(Value::Nil, |manifold| {
        let points = Value::List(manifold.points.iter().map(|&[on_a, _]| point(on_a)).collect());
        record([("points", points), ("normal", point(manifold.normal)), ("POINT_MAX", 4.into())])
    })
}
