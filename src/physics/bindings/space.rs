//! cc.PhysicsWorld, and a scene's methods for it.

use batchlab_scene::SCENE;
use batchlab_script::prelude::*;

use super::{point, record};
use crate::body::Body;
use crate::colliders::{Collider, Colliders, Hit};
use crate::debug_draw::set_mask;
use crate::frame::{add_space, step_scene, update};
use crate::joint::Joint;
use crate::listener::is_yes;
use crate::motion::{Vector, wide};
use crate::shape::Shape;
use crate::space::{SPACE, Space};
use crate::step::step;

struct Scene;

classed!(Space: SPACE, Scene: SCENE);

pub fn bind(api: &mut Api) {
    bind!(api, &SCENE, |w| {
        createWithPhysics() => w.create_scene(&SCENE).inspect(|&scene| add_space(w, scene)).map(Is::<Scene>::new);
    });
    bind!(api, &SCENE, |w, this: NodeId| {
        initWithPhysics() => {
            add_space(w, this);
            true
        };
        getPhysicsWorld() => Space::of(w, this);
        stepPhysicsAndNavigation(seconds: f32) => step_scene(w, this, seconds).map(drop);
    });
    bind!(api, &SPACE, |w, this: Rc<Space>| {
        getScene() => Is::<Scene>::new(this.scene);
        getAllBodies() => this.bodies();
        getBody(tag: i32) => tagged(&this, tag);
        removeBody(body: Rc<Body>) => this.remove_body(w, &body);
        removeBody(tag: i32) => tagged(&this, tag).map_or(Ok(()), |body| this.remove_body(w, &body));
        removeAllBodies() => this.bodies().iter().try_for_each(|body| this.remove_body(w, body));
        addJoint(joint: Rc<Joint>) => add_joint(&this, &joint);
        removeJoint(joint: Rc<Joint>, destroy: Option<bool>) => this.remove_joint(&joint);
        removeAllJoints(destroy: Option<bool>) => {
            let joints = this.get().joints.clone();
            joints.values().for_each(|joint| this.remove_joint(joint))
        };

        getShapes(point: Vec2) => shapes(this.get().colliders.at(wide(point)));
        getShape(point: Vec2) => deepest(&this, wide(point));
        queryPoint(found: Callback, point: Vec2) =>
            query(w, &this, &found, |colliders| described(colliders.at(wide(point))));
        queryRect(found: Callback, rect: Rect) => query(w, &this, &found, |colliders| {
            described(colliders.within(wide(rect.origin), wide(rect.origin + rect.size)))
        });
        rayCast(found: Callback, from: Vec2, to: Vec2) =>
            query(w, &this, &found, |colliders| ray_hits(colliders, wide(from), wide(to)));
    });
    bind_settings(api);
}

fn bind_settings(api: &mut Api) {
    bind!(api, &SPACE, |w, this: Rc<Space>| {
        getGravity() => this.get().gravity;
        setGravity(gravity: Vec2) => this.edit().gravity = gravity;
        getSpeed() => this.get().speed;
        setSpeed(speed: f32) => if speed >= 0.0 { this.edit().speed = speed };
        getUpdateRate() => this.get().update_rate;
        setUpdateRate(frames: i32) => if frames > 0 { this.edit().update_rate = frames };
        getFixedUpdateRate() => this.get().fixed_rate;
        setFixedUpdateRate(perSecond: i32) => if perSecond > 0 { this.edit().fixed_rate = perSecond };
        getSubsteps() => this.get().substeps;
        setSubsteps(steps: i32) => {
            let mut state = this.edit();
            state.substeps = if steps > 0 { steps } else { state.substeps };
            state.update_rate = if steps > 1 { 1 } else { state.update_rate };
        };
        isAutoStep() => this.get().steps_itself;
        setAutoStep(automatic: bool) => this.edit().steps_itself = automatic;
        step(seconds: f32) => {
            let steps_itself = this.get().steps_itself;
            if steps_itself { Ok(()) } else { update(w, &this, seconds, step) }
        };
        setPreUpdateCallback(callback: Option<Callback>) => this.edit().before_update = callback;
        setPostUpdateCallback(callback: Option<Callback>) => this.edit().after_update = callback;
        getDebugDrawMask() => this.get().debug_mask;
        setDebugDrawMask(mask: i32) => set_mask(w, &this, mask);
    });
}

fn tagged(space: &Space, tag: i32) -> Option<Rc<Body>> {
    space.get().members.values().find(|body| body.get().tag == tag).cloned()
}

fn add_joint(space: &Rc<Space>, joint: &Rc<Joint>) -> Result {
    if joint.state.borrow().space.strong_count() > 0 {
        return Err(Error::engine_asserts("this joint is in a world already"));
    }
    space.add_joint(joint);
    Ok(())
}

fn shapes(colliders: Vec<Rc<Collider>>) -> Vec<Rc<Shape>> {
    colliders.iter().map(|collider| collider.shape.clone()).collect()
}

/// As in the engine, this one query leaves sensors out.
fn deepest(space: &Space, point: Vector) -> Option<Rc<Shape>> {
    let solid = space.get().colliders.at(point).into_iter().filter(|found| !found.shape.state.borrow().is_sensor);
    solid.min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point))).map(|found| found.shape.clone())
}

fn described(colliders: Vec<Rc<Collider>>) -> Vec<Value> {
    shapes(colliders).into_iter().map(|shape| Value::Object(shape)).collect()
}

fn ray_hits(colliders: &Colliders, from: Vector, to: Vector) -> Vec<Value> {
    let describe = |Hit { collider, fraction, normal }| {
        record([
            ("shape", Value::Object(collider.shape.clone())),
            ("start", point(from)),
            ("ended", point(to)),
            // For a ray that starts inside a shape, the engine gives its end.
            ("contact", point(if fraction == 0.0 { to } else { from.lerp(to, fraction) })),
            ("normal", point(normal)),
            ("fraction", (fraction as f32).into()),
        ])
    };
    colliders.along(from, to).into_iter().map(describe).collect()
}

/// Hands over what was found for as long as the callback says yes.
fn query(w: &mut World, space: &Rc<Space>, found: &Callback, find: impl FnOnce(&Colliders) -> Vec<Value>) -> Result {
    space.update_bodies(w)?;
    let results = find(&space.get().colliders);
    space.locked(|| {
        for result in results {
            if !is_yes(&found.call(w, &[Value::Object(space.clone()), result])?[0]) {
                break;
            }
        }
        Ok(())
    })
}
