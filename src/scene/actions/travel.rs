//! Actions that move a node. They stack: whatever else moves the node meanwhile shifts the rest of the path.

use std::cell::Cell;
use std::rc::Rc;

use super::curve::{CATMULL_ROM, cardinal_spline, cubic_bezier};
use super::{Action, Behavior, INTERVAL, classes};
use crate::error::{Error, Result};
use crate::geometry::Vec2;
use crate::scene::{Class, NodeId, World};

classes!(INTERVAL: MOVE_BY "cc.MoveBy", JUMP_BY "cc.JumpBy", BEZIER_BY "cc.BezierBy", SPLINE_TO "cc.CardinalSplineTo");
classes!(MOVE_BY: MOVE_TO "cc.MoveTo");
classes!(JUMP_BY: JUMP_TO "cc.JumpTo");
classes!(BEZIER_BY: BEZIER_TO "cc.BezierTo");
classes!(SPLINE_TO: SPLINE_BY "cc.CardinalSplineBy", CATMULL_ROM_TO "cc.CatmullRomTo");
classes!(SPLINE_BY: CATMULL_ROM_BY "cc.CatmullRomBy");

/// Whether a path's points are measured from where the node starts, or are in its parent's space.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    By,
    To,
}

pub trait Path: Clone + 'static {
    /// For [`Aim::By`] and for [`Aim::To`].
    fn classes(&self) -> [&'static Class; 2];

    /// How far from the start it is at `time`, if the start is at `start` among its points.
    fn offset(&self, start: Vec2, time: f32) -> Vec2;

    /// The way back, if there is one.
    fn back(&self, aim: Aim) -> Option<Self>;
}

impl Action {
    pub fn move_by(duration: f32, offset: Vec2) -> Self {
        Self::travel(duration, Aim::By, Line(offset))
    }

    pub fn move_to(duration: f32, position: Vec2) -> Self {
        Self::travel(duration, Aim::To, Line(position))
    }

    pub fn travel(duration: f32, aim: Aim, path: impl Path) -> Self {
        let zero = || Cell::new(Vec2::ZERO);
        Self::interval(duration, Travel { path, aim, start: zero(), origin: zero(), previous: zero() })
    }
}

struct Travel<P> {
    path: P,
    aim: Aim,
    /// Where the node started, in the path's terms.
    start: Cell<Vec2>,
    /// Where it started, plus what others have moved it by.
    origin: Cell<Vec2>,
    previous: Cell<Vec2>,
}

impl<P: Path> Behavior for Travel<P> {
    fn class(&self) -> &'static Class {
        self.path.classes()[self.aim as usize]
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::travel(duration, self.aim, self.path.clone())
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        let back = self.path.back(self.aim).ok_or_else(|| Action::irreversible(self.class()))?;
        Ok(Action::travel(duration, self.aim, back))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        let position = world.tree[target].placement.position;
        self.start.set(if self.aim == Aim::To { position } else { Vec2::ZERO });
        self.origin.set(position);
        self.previous.set(position);
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let position = &mut world.tree[target].placement.position;
        self.origin.update(|origin| origin + (*position - self.previous.get()));
        *position = self.origin.get() + self.path.offset(self.start.get(), time);
        self.previous.set(*position);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Line(pub Vec2);

impl Path for Line {
    fn classes(&self) -> [&'static Class; 2] {
        [&MOVE_BY, &MOVE_TO]
    }

    fn offset(&self, start: Vec2, time: f32) -> Vec2 {
        (self.0 - start) * time
    }

    fn back(&self, aim: Aim) -> Option<Self> {
        (aim == Aim::By).then_some(Self(-self.0))
    }
}

#[derive(Clone)]
pub struct Jumps {
    pub end: Vec2,
    pub height: f32,
    pub count: usize,
}

impl Path for Jumps {
    fn classes(&self) -> [&'static Class; 2] {
        [&JUMP_BY, &JUMP_TO]
    }

    fn offset(&self, start: Vec2, time: f32) -> Vec2 {
        let phase = (time * self.count as f32).fract();
        (self.end - start) * time + Vec2::Y * (self.height * 4.0 * phase * (1.0 - phase))
    }

    fn back(&self, aim: Aim) -> Option<Self> {
        (aim == Aim::By).then_some(Self { end: -self.end, ..*self })
    }
}

/// Two control points, and the end.
#[derive(Clone)]
pub struct Bezier(pub [Vec2; 3]);

impl Path for Bezier {
    fn classes(&self) -> [&'static Class; 2] {
        [&BEZIER_BY, &BEZIER_TO]
    }

    fn offset(&self, start: Vec2, time: f32) -> Vec2 {
        let [first, second, end] = self.0.map(|point| point - start);
        cubic_bezier([Vec2::ZERO, first, second, end], time)
    }

    fn back(&self, aim: Aim) -> Option<Self> {
        let [first, second, end] = self.0;
        (aim == Aim::By).then_some(Self([second - end, first - end, -end]))
    }
}

/// Unlike the other paths, it begins at its first point, wherever the node is.
#[derive(Clone)]
pub struct Spline {
    points: Rc<[Vec2]>,
    /// None makes it a Catmull-Rom spline.
    tension: Option<f32>,
}

impl Spline {
    pub fn new(points: Vec<Vec2>, tension: Option<f32>) -> Result<Self> {
        if points.is_empty() {
            return Err(Error::engine_asserts("a spline needs at least one point"));
        }
        Ok(Self { points: points.into(), tension })
    }
}

impl Path for Spline {
    fn classes(&self) -> [&'static Class; 2] {
        if self.tension.is_some() { [&SPLINE_BY, &SPLINE_TO] } else { [&CATMULL_ROM_BY, &CATMULL_ROM_TO] }
    }

    fn offset(&self, start: Vec2, time: f32) -> Vec2 {
        let along = time * (self.points.len() - 1) as f32;
        cardinal_spline(&self.points, self.tension.unwrap_or(CATMULL_ROM), along) - start
    }

    fn back(&self, aim: Aim) -> Option<Self> {
        let shift = if aim == Aim::By { *self.points.first()? + *self.points.last()? } else { Vec2::ZERO };
        Some(Self { points: self.points.iter().rev().map(|&point| point - shift).collect(), ..*self })
    }
}
