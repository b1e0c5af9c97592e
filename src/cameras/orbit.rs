//! Actions that turn a node as if an eye went round it. No camera takes part.

use std::cell::Cell;

use batchlab_base::geometry::{Mat3, Mat4, Vec3};
use batchlab_scene::actions::{Action, Behavior, INTERVAL, classes};
use batchlab_script::bindings::actions::behavior;
use batchlab_script::prelude::*;

classes!(INTERVAL: ACTION_CAMERA "cc.ActionCamera");
classes!(ACTION_CAMERA: ORBIT "cc.OrbitCamera");

#[derive(Clone)]
struct Orbit {
    /// The radius, and the degrees from Z and about it: where they start, and how much they change.
    path: [Vec3; 2],
    /// The eye, what it looks at, and what is up.
    view: Cell<[Vec3; 3]>,
}

/// Turns a node by `sweep` degrees from `start`, about an axis that lies `bearing` degrees from Y.
pub fn turn(duration: f32, start: f32, sweep: f32, bearing: f32) -> Action {
    orbit(duration, [Vec3::new(1.0, start, bearing), Vec3::Y * sweep])
}

fn orbit(duration: f32, path: [Vec3; 2]) -> Action {
    Action::interval(duration, Orbit { path, view: Cell::new([Vec3::Z * f32::EPSILON, Vec3::ZERO, Vec3::Y]) })
}

impl Orbit {
    /// Sets one part of the view, and shows the target as the eye would see it.
    fn set(&self, world: &mut World, target: Option<NodeId>, part: usize, value: Vec3) {
        let mut view = self.view.get();
        view[part] = value;
        self.view.set(view);
        let ([eye, center, up], Some(target)) = (view, target) else { return };
        let backward = (eye - center).normalize_or_zero();
        let right = up.cross(backward).normalize_or_zero();
        let turn = Mat4::from_mat3(Mat3::from_cols(right, backward.cross(right), backward).transpose());
        let node = &mut world.tree[target];
        let anchor = node.placement.anchor_in_points().extend(0.0);
        node.spatial_mut().additional =
            Some(Mat4::from_translation(anchor) * turn * Mat4::from_translation(-anchor - eye));
    }
}

impl Behavior for Orbit {
    fn class(&self) -> &'static Class {
        &ORBIT
    }

    fn duplicate(&self, duration: f32) -> Action {
        orbit(duration, self.path)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration).backwards())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let [radius, zenith, azimuth] = (self.path[0] + self.path[1] * time).to_array();
        let (off_axis, along) = zenith.to_radians().sin_cos();
        let direction = (Vec2::from_angle(azimuth.to_radians()) * off_axis).extend(along);
        // The eye is next to no distance away, so that the node turns and does not move.
        self.set(world, Some(target), 0, self.view.get()[1] + direction * radius * f32::EPSILON);
        Ok(())
    }
}

pub(crate) fn bind(api: &mut Api) {
    bind!(api, &ORBIT, |w| {
        create(duration: f32, radius: f32, deltaRadius: f32, angleZ: f32, deltaZ: f32, angleX: f32, deltaX: f32) =>
            orbit(duration, [Vec3::new(radius, angleZ, angleX), Vec3::new(deltaRadius, deltaZ, deltaX)]);
    });
    api.missing(&ORBIT, "new sphericalRadius");
    bind!(api, &ACTION_CAMERA, |w, this: Action| {
        setEye(eye: Vec3) => set(w, &this, 0, eye);
        setEye(x: f32, y: f32, z: f32) => set(w, &this, 0, Vec3::new(x, y, z));
        setCenter(center: Vec3) => set(w, &this, 1, center);
        setUp(up: Vec3) => set(w, &this, 2, up);
        getEye() => behavior::<Orbit>(&this).view.get()[0];
        getCenter() => behavior::<Orbit>(&this).view.get()[1];
        getUp() => behavior::<Orbit>(&this).view.get()[2];
    });
    bind!(api, &ACTION_CAMERA, |w| {
        new() => orbit(0.0, [Vec3::X, Vec3::ZERO]);
    });
}

fn set(w: &mut World, action: &Action, part: usize, value: Vec3) {
    behavior::<Orbit>(action).set(w, action.target(w), part, value);
}
