//! cc.PhysicsBody, and a node's methods for it.

use batchlab_script::prelude::*;

use super::shape::{Mask, Points, circle, edge_box, edge_segment, edges, polygon, solid_box};
use crate::body::{BODY, Body, NAME};
use crate::frame::body_of;
use crate::motion::{Vector, narrow, wide};
use crate::outline::Outline;
use crate::shape::{EDGE_CHAIN, EDGE_POLYGON, Filter, Material, Shape};

classed!(Body: BODY);

/// A shape that is made by itself has zeroes instead.
const DEFAULT: Material = Material { density: 0.1, restitution: 0.5, friction: 0.5 };

pub fn bind(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        getPhysicsBody() => body_of(w, this);
        setPhysicsBody(body: Option<Rc<Body>>) => {
            w.remove_component(this, NAME)?;
            body.map_or(Ok(()), |body| w.add_component(this, body))
        };
    });
    bind!(api, &BODY, |w| {
        create(mass: Option<f32>, moment: Option<f32>) => Body::new(mass, moment);
        createCircle(radius: f32, material: Option<Material>, offset: Option<Vec2>) =>
            with(w, circle(radius, material.unwrap_or(DEFAULT), offset));
        createBox(size: Size, material: Option<Material>, offset: Option<Vec2>) =>
            with(w, solid_box(size, material.unwrap_or(DEFAULT), offset, None));
        createPolygon(points: Points, material: Option<Material>, offset: Option<Vec2>) =>
            with(w, polygon(points, material.unwrap_or(DEFAULT), offset));
        createEdgeSegment(a: Vec2, b: Vec2, material: Option<Material>, border: Option<f32>) =>
            with(w, edge_segment(a, b, material.unwrap_or(DEFAULT), border));
        createEdgeBox(size: Size, material: Option<Material>, border: Option<f32>, offset: Option<Vec2>) =>
            with(w, edge_box(size, material.unwrap_or(DEFAULT), border, offset));
        createEdgePolygon(points: Points, material: Option<Material>, border: Option<f32>) =>
            with(w, edges(&EDGE_POLYGON, points, material.unwrap_or(DEFAULT), border));
        createEdgeChain(points: Points, material: Option<Material>, border: Option<f32>) =>
            with(w, edges(&EDGE_CHAIN, points, material.unwrap_or(DEFAULT), border));
    });
    bind!(api, &BODY, |w, this: Rc<Body>| {
        getNode() => this.node(w);
        getWorld() => this.space();
        removeFromWorld() => this.space().map_or(Ok(()), |space| space.remove_body(w, &this));
        setEnabled(enabled: bool) => set_enabled(w, &this, enabled);
        // Its name before 3.9.
        setEnable(enabled: bool) => set_enabled(w, &this, enabled);
        getJoints() => this.get().joints.values().cloned().collect::<Vec<_>>();
        getTag() => this.get().tag;
        setTag(tag: i32) => this.edit().tag = tag;
    });
    bind_shapes(api);
    bind_motion(api);
    api.missing(&BODY, "getCPBody");
}

fn bind_shapes(api: &mut Api) {
    bind!(api, &BODY, |w, this: Rc<Body>| {
        addShape(shape: Rc<Shape>, addsMass: Option<bool>) =>
            this.add_shape(w, &shape, addsMass != Some(false)).map(|()| shape);
        removeShape(shape: Rc<Shape>, takesMass: Option<bool>) => remove(w, &this, [shape], takesMass);
        removeShape(tag: i32, takesMass: Option<bool>) => remove(w, &this, tagged(&this, tag), takesMass);
        removeAllShapes(takesMass: Option<bool>) => {
            let shapes = this.get().shapes.clone();
            remove(w, &this, shapes, takesMass)
        };
        getShapes() => this.get().shapes.clone();
        getFirstShape() => this.get().shapes.first().cloned();
        getShape(tag: i32) => tagged(&this, tag);
        getCategoryBitmask() => filter(&this).category.cast_signed();
        setCategoryBitmask(mask: Mask) => set_filters(&this, |filter| filter.category = mask.0);
        getCollisionBitmask() => filter(&this).collides_with.cast_signed();
        setCollisionBitmask(mask: Mask) => set_filters(&this, |filter| filter.collides_with = mask.0);
        getContactTestBitmask() => filter(&this).reports.cast_signed();
        setContactTestBitmask(mask: Mask) => set_filters(&this, |filter| filter.reports = mask.0);
        getGroup() => filter(&this).group;
        setGroup(group: i32) => set_filters(&this, |filter| filter.group = group);
        getMass() => this.get().mass.value();
        setMass(mass: f32) => this.edit().set_mass(mass);
        addMass(mass: f32) => this.edit().add_mass(mass);
        getMoment() => this.get().moment.value();
        setMoment(moment: f32) => this.edit().set_moment(moment);
        addMoment(moment: f32) => this.edit().add_moment(moment);
    });
}

fn bind_motion(api: &mut Api) {
    bind!(api, &BODY, |w, this: Rc<Body>| {
        getPosition() => this.get().position();
        getRotation() => this.edit().rotation();
        getPositionOffset() => this.get().position_offset;
        setPositionOffset(offset: Vec2) => this.edit().set_position_offset(offset);
        getRotationOffset() => this.get().rotation_offset;
        setRotationOffset(degrees: f32) => this.edit().set_rotation_offset(degrees);
        local2World(point: Vec2) => narrow(this.motion().to_world(wide(point)));
        world2Local(point: Vec2) => narrow(this.motion().to_local(wide(point)));

        getVelocity() => narrow(this.motion().velocity);
        setVelocity(velocity: Vec2) => this.edit().motion.velocity = wide(velocity);
        getVelocityAtWorldPoint(point: Vec2) => narrow(this.motion().velocity_at(wide(point)));
        getVelocityAtLocalPoint(point: Vec2) => narrow(this.motion().velocity_at(this.motion().to_world(wide(point))));
        getAngularVelocity() => this.motion().spin as f32;
        setAngularVelocity(radians: f32) => this.edit().motion.spin = radians.into();
        getVelocityLimit() => this.get().speed_limit;
        setVelocityLimit(limit: f32) => this.edit().speed_limit = limit;
        getAngularVelocityLimit() => this.get().spin_limit;
        setAngularVelocityLimit(limit: f32) => this.edit().spin_limit = limit;
        getLinearDamping() => this.get().linear_damping;
        setLinearDamping(damping: f32) => this.edit().linear_damping = damping;
        getAngularDamping() => this.get().angular_damping;
        setAngularDamping(damping: f32) => this.edit().angular_damping = damping;

        applyForce(force: Vec2, offset: Option<Vec2>) =>
            this.edit().apply_force(wide(force), wide(offset.unwrap_or_default()));
        applyImpulse(impulse: Vec2, offset: Option<Vec2>) =>
            this.edit().apply_impulse(wide(impulse), wide(offset.unwrap_or_default()));
        applyTorque(torque: f32) => this.edit().torque = torque.into();
        resetForces() => this.edit().force = Vector::ZERO;

        isDynamic() => this.get().is_dynamic;
        setDynamic(dynamic: bool) => this.edit().set_dynamic(dynamic);
        isRotationEnabled() => this.get().rotates;
        setRotationEnable(enabled: bool) => this.edit().set_rotates(enabled);
        isGravityEnabled() => this.get().falls;
        setGravityEnable(enabled: bool) => this.edit().falls = enabled;
        isResting() => this.get().is_resting;
        setResting(resting: bool) => this.edit().is_resting = resting;
    });
}

/// A body of edges is not dynamic.
fn with(w: &mut World, shape: Rc<Shape>) -> Result<Rc<Body>> {
    let body = Body::new(None, None);
    body.edit().set_dynamic(!matches!(shape.state.borrow().outline, Outline::Edges { .. }));
    body.add_shape(w, &shape, true).map(|()| body)
}

fn set_enabled(w: &mut World, body: &Rc<Body>, enabled: bool) -> Result {
    body.component.enabled.set(enabled);
    body.space().map_or(Ok(()), |space| space.reconsider(w, body))
}

fn remove(w: &mut World, body: &Body, shapes: impl IntoIterator<Item = Rc<Shape>>, weighs: Option<bool>) -> Result {
    shapes.into_iter().try_for_each(|shape| body.remove_shape(w, &shape, weighs != Some(false)))
}

fn tagged(body: &Body, tag: i32) -> Option<Rc<Shape>> {
    body.get().shapes.iter().find(|shape| shape.state.borrow().tag == tag).cloned()
}

fn filter(body: &Body) -> Filter {
    body.get().shapes.first().map(|shape| shape.filter()).unwrap_or_default()
}

fn set_filters(body: &Body, set: impl Fn(&mut Filter)) {
    body.get().shapes.iter().for_each(|shape| set(&mut shape.state.borrow_mut().filter));
}
