//! cc.PhysicsShape and its kinds.

use batchlab_scene::Object;
use batchlab_script::convert::ret;
use batchlab_script::prelude::*;

use crate::colliders::place;
use crate::motion::{Vector, narrow, wide};
use crate::outline::{Outline, area, centroid, unit_moment};
use crate::shape::{
    BOX, CIRCLE, EDGE_BOX, EDGE_CHAIN, EDGE_POLYGON, EDGE_SEGMENT, Material, POLYGON, SHAPE, Shape, moment,
};

classed!(Shape: SHAPE);

const MATERIAL: [&str; 3] = ["density", "restitution", "friction"];

arg!(Material, "cc.PhysicsMaterial", |call, index| {
    call.fields(index, MATERIAL).map(|[density, restitution, friction]| Self { density, restitution, friction })
});
ret!(Material, "cc.PhysicsMaterial", |call, Material { density, restitution, friction }| call
    .push_fields(MATERIAL, [density, restitution, friction]));

/// The engine reads a mask as a signed integer. On a desktop, any number that is too large becomes the top bit alone.
pub struct Mask(pub u32);

arg!(Mask, "integer", |call, index| call
    .read(index)
    .map(|mask: u32| Self(if call.read::<f64>(index) > Some(i32::MAX.into()) { 1 << 31 } else { mask })));

/// At least one point.
pub struct Points(Vec<Vector>);

arg!(Points, "cc.Point[]", |call, index| {
    Some(Self(call.read::<Vec<Vec2>>(index).filter(|points| !points.is_empty())?.into_iter().map(wide).collect()))
});

pub fn bind(api: &mut Api) {
    bind_common(api);
    bind!(api, &CIRCLE, |w| {
        create(radius: f32, material: Option<Material>, offset: Option<Vec2>) =>
            circle(radius, material.unwrap_or_default(), offset);
        calculateArea(radius: f32) => disc(radius, None).area() as f32;
        calculateMoment(mass: f32, radius: f32, offset: Option<Vec2>) =>
            moment(mass, disc(radius, offset).unit_moment());
    });
    bind!(api, &CIRCLE, |w, this: Rc<Shape>| { getRadius() => this.state.borrow().outline.radius() as f32; });
    bind!(api, &POLYGON, |w| {
        create(points: Points, material: Option<Material>, offset: Option<Vec2>) =>
            polygon(points, material.unwrap_or_default(), offset);
        calculateArea(points: Points) => area(&points.0) as f32;
        calculateMoment(mass: f32, points: Points, offset: Option<Vec2>) =>
            moment(mass, unit_moment(&shifted(&points.0, offset)));
    });
    bind!(api, &POLYGON, |w, this: Rc<Shape>| { getPoint(index: usize) => corner(&this, index); });
    bind!(api, &BOX, |w| {
        create(size: Size, material: Option<Material>, offset: Option<Vec2>, radius: Option<f32>) =>
            solid_box(size, material.unwrap_or_default(), offset, radius);
    });
    bind!(api, &BOX, |w, this: Rc<Shape>| { getSize() => box_size(&this); });
    bind!(api, &EDGE_SEGMENT, |w| {
        create(a: Vec2, b: Vec2, material: Option<Material>, border: Option<f32>) =>
            edge_segment(a, b, material.unwrap_or_default(), border);
    });
    bind!(api, &EDGE_SEGMENT, |w, this: Rc<Shape>| {
        getPointA() => corner(&this, 0);
        getPointB() => corner(&this, 1);
    });
    bind!(api, &EDGE_BOX, |w| {
        create(size: Size, material: Option<Material>, border: Option<f32>, offset: Option<Vec2>) =>
            edge_box(size, material.unwrap_or_default(), border.or(Some(0.0)), offset);
    });
    for class in [&EDGE_POLYGON, &EDGE_CHAIN] {
        bind!(api, class, |w| {
            create(points: Points, material: Option<Material>, border: Option<f32>) =>
                edges(class, points, material.unwrap_or_default(), border);
        });
    }
    for class in [&POLYGON, &EDGE_POLYGON, &EDGE_CHAIN] {
        bind!(api, class, |w, this: Rc<Shape>| {
            getPoints() => this.state.borrow().outline.points().iter().copied().map(narrow).collect::<Vec<_>>();
            getPointsCount() => this.state.borrow().outline.points().len();
        });
    }
}

fn bind_common(api: &mut Api) {
    bind!(api, &SHAPE, |w| {
        getPolygonCenter(points: Points) => narrow(centroid(&points.0));
        getPolyonCenter(points: Points) => narrow(centroid(&points.0));
        recenterPoints(points: Points, center: Option<Vec2>) => {
            let shift = center.unwrap_or_default() - narrow(centroid(&points.0));
            points.0.iter().map(|&point| narrow(point) + shift).collect::<Vec<_>>()
        };
    });
    bind!(api, &SHAPE, |w, this: Rc<Shape>| {
        getBody() => this.body();
        getType() => type_number(&this);
        getTag() => this.state.borrow().tag;
        setTag(tag: i32) => this.state.borrow_mut().tag = tag;
        getArea() => this.state.borrow().area();
        getMass() => this.state.borrow().mass;
        setMass(mass: f32) => this.set_mass(mass);
        getMoment() => this.state.borrow().moment;
        setMoment(moment: f32) => this.set_moment(moment);
        calculateDefaultMoment() => this.state.borrow().default_moment();
        getMaterial() => this.state.borrow().material;
        setMaterial(material: Material) => this.set_material(material);
        getDensity() => this.state.borrow().material.density;
        setDensity(density: f32) => this.set_density(density);
        getRestitution() => this.state.borrow().material.restitution;
        setRestitution(restitution: f32) => this.state.borrow_mut().material.restitution = restitution;
        getFriction() => this.state.borrow().material.friction;
        setFriction(friction: f32) => this.state.borrow_mut().material.friction = friction;
        isSensor() => this.state.borrow().is_sensor;
        setSensor(sensor: bool) => this.state.borrow_mut().is_sensor = sensor;
        getCategoryBitmask() => this.filter().category.cast_signed();
        setCategoryBitmask(mask: Mask) => this.state.borrow_mut().filter.category = mask.0;
        getCollisionBitmask() => this.filter().collides_with.cast_signed();
        setCollisionBitmask(mask: Mask) => this.state.borrow_mut().filter.collides_with = mask.0;
        getContactTestBitmask() => this.filter().reports.cast_signed();
        setContactTestBitmask(mask: Mask) => this.state.borrow_mut().filter.reports = mask.0;
        getGroup() => this.filter().group;
        setGroup(group: i32) => this.state.borrow_mut().filter.group = group;
        getCenter() => narrow(this.state.borrow().outline.center());
        getOffset() => offset(&this);
        containsPoint(point: Vec2) => this.body().is_some_and(|body| {
            place(&this, &body).iter().any(|collider| collider.distance_to(wide(point)) < 0.0)
        });
    });
}

pub fn circle(radius: f32, material: Material, offset: Option<Vec2>) -> Rc<Shape> {
    Shape::new(&CIRCLE, disc(radius, offset), material)
}

pub fn polygon(points: Points, material: Material, offset: Option<Vec2>) -> Rc<Shape> {
    Shape::new(&POLYGON, Outline::polygon(shifted(&points.0, offset), 0.0), material)
}

pub fn solid_box(size: Size, material: Material, offset: Option<Vec2>, radius: Option<f32>) -> Rc<Shape> {
    Shape::new(&BOX, Outline::polygon(corners(size, offset), radius.unwrap_or_default().into()), material)
}

pub fn edge_segment(a: Vec2, b: Vec2, material: Material, border: Option<f32>) -> Rc<Shape> {
    edges(&EDGE_SEGMENT, Points(vec![wide(a), wide(b)]), material, border)
}

pub fn edge_box(size: Size, material: Material, border: Option<f32>, offset: Option<Vec2>) -> Rc<Shape> {
    edges(&EDGE_BOX, Points(corners(size, offset)), material, border)
}

pub fn edges(class: &'static Class, points: Points, material: Material, border: Option<f32>) -> Rc<Shape> {
    let (closed, radius) = (class.is(&EDGE_POLYGON), border.unwrap_or(1.0).into());
    Shape::new(class, Outline::Edges { points: points.0, closed, radius }, material)
}

fn disc(radius: f32, offset: Option<Vec2>) -> Outline {
    Outline::Circle { center: wide(offset.unwrap_or_default()), radius: radius.into() }
}

fn corners(size: Size, offset: Option<Vec2>) -> Vec<Vector> {
    shifted(&[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| wide(size.0 * vec2(x, y))), offset)
}

fn shifted(points: &[Vector], offset: Option<Vec2>) -> Vec<Vector> {
    points.iter().map(|point| point + wide(offset.unwrap_or_default())).collect()
}

fn corner(shape: &Shape, index: usize) -> Result<Vec2> {
    let point = shape.state.borrow().outline.points().get(index).copied();
    point.map(narrow).ok_or_else(|| Error::engine_asserts(format!("this shape has no point {index}")))
}

/// The engine gives the height as the width, and the width as the height.
fn box_size(shape: &Shape) -> Size {
    let state = shape.state.borrow();
    let points = state.outline.points();
    let diagonal = narrow(points[points.len() / 2] - points[0]);
    Size(vec2(diagonal.y, diagonal.x))
}

fn offset(shape: &Shape) -> Vec2 {
    let has_one = [&CIRCLE, &BOX, &EDGE_BOX].into_iter().any(|class| shape.class().is(class));
    if has_one { narrow(shape.state.borrow().outline.center()) } else { Vec2::ZERO }
}

fn type_number(shape: &Shape) -> usize {
    let numbered = [&CIRCLE, &BOX, &POLYGON, &EDGE_SEGMENT, &EDGE_BOX, &EDGE_POLYGON, &EDGE_CHAIN];
    numbered.into_iter().position(|class| shape.class().is(class)).map_or(0, |place| place + 1)
}
