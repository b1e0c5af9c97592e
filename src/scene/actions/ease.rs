//! Easing: curves that bend an action's time.

use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use batchlab_base::error::Result;

use super::curve::cubic_bezier;
use super::{Action, Behavior, INTERVAL, Stored, classes};
use crate::{Class, NodeId, World};

classes!(INTERVAL: EASE "cc.ActionEase");
classes!(EASE: RATE "cc.EaseRateAction", ELASTIC "cc.EaseElastic", BEZIER "cc.EaseBezierAction");

/// How far [`Shape::Back`] swings out.
const OVERSHOOT: f32 = 1.70158;
pub const DEFAULT_PERIOD: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Sine,
    Power(u8),
    Exponential,
    Circle,
    Back,
    Bounce,
    /// With its period.
    Elastic(f32),
    /// A power of any exponent, which eases out by its inverse.
    Rate(f32),
    /// The four control values of a cubic. It has no sides.
    Bezier([f32; 4]),
}

/// At which end the shape applies.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    In,
    Out,
    InOut,
}

pub const SIDES: [Side; 3] = [Side::In, Side::Out, Side::InOut];

macro_rules! family {
    ($name:literal, $parent:ident) => {
        [
            Class::new(concat!("cc.Ease", $name, "In"), &$parent),
            Class::new(concat!("cc.Ease", $name, "Out"), &$parent),
            Class::new(concat!("cc.Ease", $name, "InOut"), &$parent),
        ]
    };
}

/// Each shape with a class for each side.
pub static FAMILIES: [(Shape, [Class; 3]); 11] = [
    (Shape::Sine, family!("Sine", EASE)),
    (Shape::Power(2), family!("QuadraticAction", EASE)),
    (Shape::Power(3), family!("CubicAction", EASE)),
    (Shape::Power(4), family!("QuarticAction", EASE)),
    (Shape::Power(5), family!("QuinticAction", EASE)),
    (Shape::Exponential, family!("Exponential", EASE)),
    (Shape::Circle, family!("CircleAction", EASE)),
    (Shape::Elastic(DEFAULT_PERIOD), family!("Elastic", ELASTIC)),
    (Shape::Back, family!("Back", EASE)),
    (Shape::Bounce, family!("Bounce", EASE)),
    (Shape::Rate(1.0), family!("", RATE)),
];

impl Shape {
    /// As Cocos Studio numbers them: -1 is the curve, and from 1 come ten families, each in, out and in-out. `None` is
    /// linear, as 0 is.
    pub fn numbered(number: i32, curve: Option<[f32; 4]>, period: Option<f32>) -> Option<(Self, Side)> {
        if number == -1 {
            return Some((Self::Bezier(curve?), Side::In));
        }
        let place = usize::try_from(number).ok()?.checked_sub(1).filter(|&place| place < 30)?;
        let shape = match FAMILIES[place / 3].0 {
            Self::Elastic(usual) => Self::Elastic(period.unwrap_or(usual)),
            shape => shape,
        };
        Some((shape, SIDES[place % 3]))
    }

    /// Outside 0 to 1, where some shapes have no value, those are straight.
    #[inline(always)]
    pub fn ease(self, side: Side, time: f32) -> f32 {
        let eased = match (self, side) {
            (Self::Sine, Side::InOut) => 0.5 - 0.5 * (PI * time).cos(),
            (Self::Sine, Side::Out) => (time * FRAC_PI_2).sin(),
            (Self::Bounce, Side::Out) => bounce(time),
            (Self::Exponential, Side::In) if time != 0.0 => self.rise(side, time) - 0.001,
            (Self::Rate(rate), Side::Out) => time.powf(rate.recip()),
            (Self::Bezier(_), _) | (_, Side::In) => self.rise(side, time),
            (_, Side::Out) => 1.0 - self.rise(side, 1.0 - time),
            (_, Side::InOut) if time < 0.5 => self.rise(side, time * 2.0) / 2.0,
            (_, Side::InOut) => 1.0 - self.rise(side, 2.0 - time * 2.0) / 2.0,
        };
        if eased.is_finite() { eased } else { time }
    }

    /// The curve that eases in, from which the other sides are mirrored.
    fn rise(self, side: Side, time: f32) -> f32 {
        match self {
            Self::Exponential | Self::Elastic(_) if time == 0.0 || time == 1.0 => time,
            Self::Sine => 1.0 - (time * FRAC_PI_2).cos(),
            Self::Power(power) => time.powi(power.into()),
            Self::Exponential => (10.0 * (time - 1.0)).exp2(),
            Self::Circle => 1.0 - (1.0 - time * time).sqrt(),
            Self::Back => {
                let overshoot = if side == Side::InOut { OVERSHOOT * 1.525 } else { OVERSHOOT };
                time * time * ((overshoot + 1.0) * time - overshoot)
            }
            Self::Bounce => 1.0 - bounce(1.0 - time),
            Self::Elastic(period) => {
                let period = if period == 0.0 { DEFAULT_PERIOD * 1.5 } else { period };
                (10.0 * (time - 1.0)).exp2() * ((time - 1.0) * TAU / period).cos()
            }
            Self::Rate(rate) => time.powf(rate),
            Self::Bezier(controls) => cubic_bezier(controls, time),
        }
    }
}

/// A fall and three bounces, each a quarter as high as the one before.
fn bounce(time: f32) -> f32 {
    let (peak, height) = match time * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    let from_peak = time - peak / 2.75;
    7.5625 * from_peak * from_peak + height
}

impl Action {
    pub fn eased(self, shape: Shape, side: Side) -> Self {
        Self::interval(self.duration(), Ease { inner: [self], shape: Cell::new(shape), side })
    }
}

pub struct Ease {
    inner: [Action; 1],
    pub shape: Cell<Shape>,
    side: Side,
}

impl Behavior for Ease {
    fn class(&self) -> &'static Class {
        let shape = match self.shape.get() {
            Shape::Elastic(_) => Shape::Elastic(DEFAULT_PERIOD),
            Shape::Rate(_) => Shape::Rate(1.0),
            shape => shape,
        };
        FAMILIES.iter().find(|family| family.0 == shape).map_or(&BEZIER, |family| &family.1[self.side as usize])
    }

    fn duplicate(&self, _: f32) -> Action {
        self.inner[0].duplicate().eased(self.shape.get(), self.side)
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        let (shape, side) = match (self.shape.get(), self.side) {
            (Shape::Rate(rate), side) => (Shape::Rate(rate.recip()), side),
            (Shape::Bezier([a, b, c, d]), side) => (Shape::Bezier([d, c, b, a]), side),
            // The engine does not turn these round.
            same @ ((Shape::Power(_) | Shape::Circle, _) | (_, Side::InOut)) => same,
            (shape, Side::In) => (shape, Side::Out),
            (shape, Side::Out) => (shape, Side::In),
        };
        Ok(self.inner[0].reversed()?.eased(shape, side))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.inner[0].start(world, target)
    }

    #[inline]
    fn update(&self, world: &mut World, _: NodeId, time: f32) -> Result {
        self.inner[0].update(world, self.shape.get().ease(self.side, time))
    }

    fn parts(&self) -> &[Action] {
        &self.inner
    }

    fn stored(self) -> Stored {
        Stored::Ease(self)
    }
}
