//! Projects geometry that is already in a list, so that all readers see positions in the frame's pixels.

use std::ops::Range;

use batchlab_base::geometry::{Affine2, DMat4, DVec4, Rect, Vec2, Vec4, vec2};
use smallvec::SmallVec;

use crate::{DisplayList, DrawKind, Geometry, Op, Span, Vertex};

/// A vertex before the perspective divide.
#[derive(Clone, Copy, PartialEq)]
struct Corner {
    position: DVec4,
    uv: Vec2,
    color: Vec4,
}

type Polygon = SmallVec<[Corner; 5]>;

impl DisplayList {
    /// Applies a flat transform to what some commands draw.
    pub fn transform(&mut self, commands: Range<usize>, by: &Affine2) {
        for index in commands {
            let Some(geometry) = self.scene_geometry(index) else { continue };
            if let Geometry::Quads(span) = geometry {
                self.quads[span.range()].iter_mut().for_each(|quad| *quad = quad.transformed(by));
                if let Some(place) = self.atlas_at(span) {
                    self.atlas_transforms[place].1 = *by * self.atlas_transforms[place].1;
                }
            }
            let vertices = self.vertex_span(geometry).range();
            self.vertices[vertices].iter_mut().for_each(|it| it.position = by.transform_point2(it.position));
            if let Geometry::Mesh(id) = geometry {
                let bones = self.meshes[id.0 as usize].skin.iter_mut().flat_map(|skin| &mut skin.bones);
                bones.for_each(|bone| *bone = *by * *bone);
            }
        }
    }

    /// Projects what some commands draw, and cuts it at the near and far planes. After the divide by W, `by` gives
    /// pixels, and a depth from -1 to 1.
    pub fn project(&mut self, commands: Range<usize>, by: &DMat4) {
        for index in commands {
            let Some(geometry) = self.scene_geometry(index) else { continue };
            let corner = |vertex: Vertex| Corner {
                position: *by * vertex.position.as_dvec2().extend(0.0).extend(1.0),
                uv: vertex.uv,
                color: vertex.color.map(f32::from).into(),
            };
            let corners: Vec<_> = self.vertices_of(geometry).map(corner).collect();
            if self.loses_a_visible_part(&corners) {
                self.cut_by_depth.push(self.commands[index].owner);
            }
            let projected = self.add_projected(geometry, &corners);
            if let Op::Draw(draw) = &mut self.commands[index].op {
                draw.geometry = projected;
            }
        }
    }

    /// Gives the last vertices a depth, with no perspective.
    pub fn set_last_depths(&mut self, count: usize, depth: f32) {
        self.depths.resize(self.vertices.len() - count, Vec2::ZERO);
        self.depths.resize(self.vertices.len(), vec2(depth, 1.0));
    }

    /// Adds a mesh whose vertices each have a Z, projected as [`Self::project`] does.
    pub fn add_projected_mesh(&mut self, triangles: impl Iterator<Item = (Vertex, f32)>, by: &DMat4) -> Geometry {
        let corner = |(vertex, z): (Vertex, f32)| Corner {
            position: *by * vertex.position.extend(z).extend(1.0).as_dvec4(),
            uv: vertex.uv,
            color: vertex.color.map(f32::from).into(),
        };
        self.add_projected(Geometry::Triangles(Span::default()), &triangles.map(corner).collect::<Vec<_>>())
    }

    #[inline]
    pub fn is_projected(&self, geometry: Geometry) -> bool {
        let vertices = self.vertex_span(geometry);
        vertices.len > 0 && self.depths.get(vertices.start as usize).is_some_and(|depth| depth.y != 0.0)
    }

    /// The depth and the W of each of [`Self::vertices_of`].
    pub fn depths_of(&self, geometry: Geometry) -> impl Iterator<Item = Vec2> + '_ {
        // Projected vertices are in the order in which they are drawn.
        let own = if self.is_projected(geometry) { &self.depths[self.vertex_span(geometry).range()] } else { &[] };
        own.iter().copied().chain(std::iter::repeat(vec2(self.flat_depth, 1.0)))
    }

    /// A clip's quad covers the frame wherever the camera looks.
    fn scene_geometry(&self, command: usize) -> Option<Geometry> {
        self.commands[command].draw().filter(|draw| draw.kind != DrawKind::StencilClear).map(|draw| draw.geometry)
    }

    fn add_projected(&mut self, like: Geometry, corners: &[Corner]) -> Geometry {
        let sides = match like {
            Geometry::Points(_) => 1,
            Geometry::Lines(_) => 2,
            _ => 3,
        };
        let start = self.vertices.len();
        self.depths.resize(start, Vec2::ZERO);
        for primitive in corners.chunks_exact(sides) {
            let kept = clip(&clip(primitive, |at| at.w + at.z), |at| at.w - at.z);
            match &kept[..] {
                [] => {}
                [first, .., last] if sides == 2 => {
                    self.push_corners(&[*first, kept.iter().copied().find(|it| it != first).unwrap_or(*last)])
                }
                [first, rest @ ..] if sides == 3 => {
                    rest.windows(2).for_each(|edge| self.push_corners(&[*first, edge[0], edge[1]]))
                }
                [first, ..] => self.push_corners(&vec![*first; sides]),
            }
        }
        // What is cut away whole still costs its draw call.
        if self.vertices.len() == start {
            let position = DVec4::new(-1e4, -1e4, 0.0, 1.0);
            self.push_corners(&vec![Corner { position, uv: Vec2::ZERO, color: Vec4::ZERO }; sides]);
        }
        let span = Span::between(start, self.vertices.len());
        let dark = if let Geometry::Mesh(id) = like { self.mesh(id).dark } else { [0; 4] };
        let buffer_vertices = match like {
            Geometry::Quads(quads) => quads.len * 4,
            Geometry::Mesh(id) => self.mesh(id).buffer_vertices,
            Geometry::Triangles(_) => return Geometry::Triangles(span),
            Geometry::Lines(_) => return Geometry::Lines(span),
            Geometry::Points(_) => return Geometry::Points(span),
        };
        let id = self.add_mesh([], 0..span.len);
        let mesh = &mut self.meshes[id.0 as usize];
        (mesh.vertices, mesh.buffer_vertices, mesh.dark) = (span, buffer_vertices, dark);
        Geometry::Mesh(id)
    }

    fn push_corners(&mut self, corners: &[Corner]) {
        for &Corner { position, uv, color } in corners {
            let divided = (position / position.w).as_vec4();
            let color = color.round().to_array().map(|channel| channel as u8);
            self.vertices.push(Vertex { position: vec2(divided.x, divided.y), uv, color });
            self.depths.push(vec2(divided.z, position.w as f32));
        }
    }

    /// Whether the near or the far plane cuts away something in front of the camera that lies over the frame.
    fn loses_a_visible_part(&self, corners: &[Corner]) -> bool {
        let is_cut = |triangle: &&[Corner]| triangle.iter().any(|it| it.position.z.abs() > it.position.w);
        corners.chunks(3).filter(is_cut).any(|triangle| {
            let ahead = clip(triangle, |at| at.w - 1e-3);
            [clip(&ahead, |at| at.z - at.w), clip(&ahead, |at| -at.z - at.w)].iter().any(|lost| {
                let points = lost.iter().map(|it| (it.position / it.position.w).truncate().truncate().as_vec2());
                Rect::around(points).intersection(self.area()).size.min_element() >= 1.0
            })
        })
    }
}

/// The part of a convex polygon where `distance` is not negative.
fn clip(polygon: &[Corner], distance: impl Fn(DVec4) -> f64) -> Polygon {
    let mut kept = Polygon::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (near, far) = (distance(from.position), distance(to.position));
        if near >= 0.0 {
            kept.push(*from);
        }
        if near * far < 0.0 {
            let share = near / (near - far);
            kept.push(Corner {
                position: from.position.lerp(to.position, share),
                uv: from.uv.lerp(to.uv, share as f32),
                color: from.color.lerp(to.color, share as f32),
            });
        }
    }
    kept
}
