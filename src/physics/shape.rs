//! One of a body's shapes: its outline, its material, and what it collides with.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use batchlab_scene::{Class, Object, REF};

use crate::body::Body;
use crate::motion::Vector;
use crate::next_id;
use crate::outline::{Outline, Piece};

pub static SHAPE: Class = Class::new("cc.PhysicsShape", &REF);
pub static CIRCLE: Class = Class::new("cc.PhysicsShapeCircle", &SHAPE);
pub static POLYGON: Class = Class::new("cc.PhysicsShapePolygon", &SHAPE);
pub static BOX: Class = Class::new("cc.PhysicsShapeBox", &POLYGON);
pub static EDGE_SEGMENT: Class = Class::new("cc.PhysicsShapeEdgeSegment", &SHAPE);
pub static EDGE_POLYGON: Class = Class::new("cc.PhysicsShapeEdgePolygon", &SHAPE);
pub static EDGE_BOX: Class = Class::new("cc.PhysicsShapeEdgeBox", &EDGE_POLYGON);
pub static EDGE_CHAIN: Class = Class::new("cc.PhysicsShapeEdgeChain", &SHAPE);

/// The engine's infinite mass, moment or limit.
pub const INFINITE: f32 = f32::MAX;

/// Where two shapes touch, their restitutions multiply, and so do their frictions.
#[derive(Clone, Copy, Default)]
pub struct Material {
    pub density: f32,
    pub restitution: f32,
    pub friction: f32,
}

#[derive(Clone, Copy)]
pub struct Filter {
    pub category: u32,
    pub collides_with: u32,
    pub reports: u32,
    /// Shapes of one positive group always collide. Those of one negative group never do, and no listener is called.
    pub group: i32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { category: u32::MAX, collides_with: u32::MAX, reports: 0, group: 0 }
    }
}

impl Filter {
    pub fn meets(self, other: Self) -> bool {
        self.group >= 0 || self.group != other.group
    }

    pub fn collides(self, other: Self) -> bool {
        (self.group > 0 && self.group == other.group)
            || (self.category & other.collides_with != 0 && other.category & self.collides_with != 0)
    }

    pub fn is_reported(self, other: Self) -> bool {
        self.category & other.reports != 0 && other.category & self.reports != 0
    }
}

pub struct Shape {
    pub id: u64,
    class: &'static Class,
    unscaled: Outline,
    pub state: RefCell<ShapeState>,
}

pub struct ShapeState {
    pub body: Weak<Body>,
    pub outline: Outline,
    pub pieces: Vec<Piece>,
    pub material: Material,
    pub mass: f32,
    pub moment: f32,
    pub filter: Filter,
    pub is_sensor: bool,
    pub tag: i32,
}

impl ShapeState {
    pub fn area(&self) -> f32 {
        self.outline.area() as f32
    }

    pub fn default_moment(&self) -> f32 {
        match self.outline {
            Outline::Edges { .. } => 0.0,
            _ => moment(self.mass, self.outline.unit_moment()),
        }
    }

    fn weigh(&mut self) {
        let density = self.material.density;
        self.mass = if density == INFINITE { INFINITE } else { density * self.area() };
        self.moment = self.default_moment();
    }
}

pub fn moment(mass: f32, unit_moment: f64) -> f32 {
    if mass == INFINITE { INFINITE } else { (f64::from(mass) * unit_moment) as f32 }
}

impl Shape {
    pub fn new(class: &'static Class, outline: Outline, material: Material) -> Rc<Self> {
        let mut state = ShapeState {
            body: Weak::new(),
            pieces: outline.pieces(),
            outline: outline.clone(),
            material,
            mass: INFINITE,
            moment: INFINITE,
            filter: Filter::default(),
            is_sensor: false,
            tag: 0,
        };
        if !matches!(outline, Outline::Edges { .. }) {
            state.weigh();
        }
        Rc::new(Self { id: next_id(), class, unscaled: outline, state: RefCell::new(state) })
    }

    pub fn body(&self) -> Option<Rc<Body>> {
        self.state.borrow().body.upgrade()
    }

    pub fn filter(&self) -> Filter {
        self.state.borrow().filter
    }

    pub fn set_scale(&self, scale: Vector) {
        let Some(outline) = self.unscaled.scaled(scale) else { return };
        let mut state = self.state.borrow_mut();
        (state.pieces, state.outline) = (outline.pieces(), outline);
        state.weigh();
    }

    pub fn set_mass(&self, mass: f32) {
        if mass >= 0.0 {
            let old = std::mem::replace(&mut self.state.borrow_mut().mass, mass);
            self.body().inspect(|body| [-old, mass].into_iter().for_each(|part| body.edit().add_mass(part)));
        }
    }

    pub fn set_moment(&self, moment: f32) {
        if moment >= 0.0 {
            let old = std::mem::replace(&mut self.state.borrow_mut().moment, moment);
            self.body().inspect(|body| [-old, moment].into_iter().for_each(|part| body.edit().add_moment(part)));
        }
    }

    /// As in the engine, the moment stays as it was.
    pub fn set_density(&self, density: f32) {
        if density < 0.0 {
            return;
        }
        self.state.borrow_mut().material.density = density;
        let area = self.state.borrow().area();
        if density == INFINITE {
            self.set_mass(INFINITE);
        } else if area > 0.0 {
            self.set_mass(density * area);
        }
    }

    pub fn set_material(&self, material: Material) {
        self.set_density(material.density);
        let own = &mut self.state.borrow_mut().material;
        *own = Material { density: own.density, ..material };
    }
}

impl Object for Shape {
    fn class(&self) -> &'static Class {
        self.class
    }
}
