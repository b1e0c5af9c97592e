//! Actions that move a node. They stack: whatever else moves the node meanwhile shifts the rest of the path.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Vec2, Vec3};

use super::curve::{CATMULL_ROM, cardinal_spline, cubic_bezier};
use super::{Action, Behavior, INTERVAL, Stored, classes};
use crate::{Class, NodeId, World};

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

#[derive(Clone)]
pub enum Path {
    /// To this point. So a move to a point of the plane takes Z to zero.
    Line(Vec3),
    Jumps {
        end: Vec2,
        height: f32,
        count: usize,
    },
    /// Two control points, and the end.
    Bezier([Vec2; 3]),
    /// Unlike the other paths, it begins at its first point, wherever the node is. With no tension it is a Catmull-Rom
    /// spline.
    Spline {
        tension: Option<f32>,
        points: Rc<[Vec2]>,
    },
}

impl Path {
    pub fn spline(points: Vec<Vec2>, tension: Option<f32>) -> Result<Self> {
        if points.is_empty() {
            return Err(Error::engine_asserts("a spline needs at least one point"));
        }
        Ok(Self::Spline { points: points.into(), tension })
    }

    /// For [`Aim::By`] and for [`Aim::To`].
    fn classes(&self) -> [&'static Class; 2] {
        match self {
            Self::Line(_) => [&MOVE_BY, &MOVE_TO],
            Self::Jumps { .. } => [&JUMP_BY, &JUMP_TO],
            Self::Bezier(_) => [&BEZIER_BY, &BEZIER_TO],
            Self::Spline { tension: Some(_), .. } => [&SPLINE_BY, &SPLINE_TO],
            Self::Spline { tension: None, .. } => [&CATMULL_ROM_BY, &CATMULL_ROM_TO],
        }
    }

    /// How far from the start it is at `time`, if the start is at `start` among its points.
    #[inline(always)]
    fn offset(&self, start: Vec2, time: f32) -> Vec2 {
        match *self {
            Self::Line(end) => (end.truncate() - start) * time,
            Self::Jumps { end, height, count } => {
                let phase = (time * count as f32).fract();
                (end - start) * time + Vec2::Y * (height * 4.0 * phase * (1.0 - phase))
            }
            Self::Bezier([first, second, end]) => {
                cubic_bezier([Vec2::ZERO, first - start, second - start, end - start], time)
            }
            Self::Spline { ref points, tension } => {
                cardinal_spline(points, tension.unwrap_or(CATMULL_ROM), time * (points.len() - 1) as f32) - start
            }
        }
    }

    /// The way back, if there is one.
    fn back(&self, aim: Aim) -> Option<Self> {
        Some(match *self {
            Self::Spline { ref points, tension } => {
                let shift = if aim == Aim::By { *points.first()? + *points.last()? } else { Vec2::ZERO };
                Self::Spline { points: points.iter().rev().map(|&point| point - shift).collect(), tension }
            }
            _ if aim == Aim::To => return None,
            Self::Line(end) => Self::Line(-end),
            Self::Jumps { end, height, count } => Self::Jumps { end: -end, height, count },
            Self::Bezier([first, second, end]) => Self::Bezier([second - end, first - end, -end]),
        })
    }
}

impl Action {
    pub fn move_by(duration: f32, offset: Vec2) -> Self {
        Self::travel(duration, Aim::By, Path::Line(offset.extend(0.0)))
    }

    pub fn move_to(duration: f32, position: Vec2) -> Self {
        Self::travel(duration, Aim::To, Path::Line(position.extend(0.0)))
    }

    pub fn travel(duration: f32, aim: Aim, path: Path) -> Self {
        let zero = || Cell::new(Vec2::ZERO);
        Self::interval(duration, Travel { path, aim, start: zero(), origin: zero(), previous: zero(), climb: zero() })
    }
}

pub struct Travel {
    path: Path,
    aim: Aim,
    /// Where the node started, in the path's terms. For a spline, where its parent's origin is.
    start: Cell<Vec2>,
    /// Where it started, plus what others have moved it by. For a spline, only the latter.
    origin: Cell<Vec2>,
    previous: Cell<Vec2>,
    /// How far it has to go along Z, and how far it has gone.
    climb: Cell<Vec2>,
}

impl Behavior for Travel {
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
        let start = if self.aim == Aim::To { position } else { Vec2::ZERO };
        let base = if matches!(self.path, Path::Spline { .. }) { position } else { Vec2::ZERO };
        self.start.set(start - base);
        self.origin.set(position - base);
        self.previous.set(position);
        if let Path::Line(end) = self.path {
            let from = if self.aim == Aim::To { world.tree[target].position_3d().z } else { 0.0 };
            self.climb.set(Vec2::X * (end.z - from));
        }
        Ok(())
    }

    #[inline(always)]
    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let position = &mut world.tree[target].placement.position;
        let moved = *position - self.previous.get();
        self.origin.update(|origin| origin + moved);
        // A spline applies the offset only in a step before which something else moved the node.
        let drops_shift = matches!(self.path, Path::Spline { .. }) && moved == Vec2::ZERO;
        *position = if drops_shift { Vec2::ZERO } else { self.origin.get() } + self.path.offset(self.start.get(), time);
        self.previous.set(*position);
        let Vec2 { x: climb, y: climbed } = self.climb.get();
        if climb != 0.0 {
            world.tree[target].spatial_mut().z += climb * time - climbed;
            self.climb.set(Vec2::new(climb, climb * time));
        }
        Ok(())
    }

    fn stored(self) -> Stored {
        Stored::Travel(self)
    }
}
