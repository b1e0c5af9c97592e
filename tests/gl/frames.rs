//! Builds display lists.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2, WHITE, vec2};
use batchlab_batch::{
    Blend, BlendFactor, Command, DisplayList, Draw, DrawKind, Frame, Geometry, Material, Op, Options, Owner, Program,
    Quad, Renderer, Span, StateChange, Vertex,
};
use fastrand::Rng;

pub const SIDE: u32 = 64;
pub const RENDERERS: [Renderer; 2] = [Renderer::Stream, Renderer::Palette];
pub const PLAIN: Material = Material::untextured(Blend::PREMULTIPLIED);
pub const ALL: Rect = Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32);
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];

pub fn quad(area: Rect, color: Rgba) -> Quad {
    Quad::upright(area, Rect::of_size(Vec2::ONE), color)
}

/// Measured from the bottom left, as frames are.
pub fn pixel(image: &Image, x: u32, y: u32) -> Rgba {
    image.pixels[((image.size.y - 1 - y) * image.size.x + x) as usize]
}

pub fn solid(color: Rgba) -> Arc<Texture> {
    Texture::new("solid", Image::filled(UVec2::splat(2), color, true))
}

#[derive(Clone)]
pub struct Builder {
    pub list: DisplayList,
}

impl Builder {
    pub fn new() -> Self {
        let (size, clear_color) = (UVec2::splat(SIDE), [0.0, 0.0, 0.0, 1.0]);
        Self { list: DisplayList { size, clear_color, alpha_threshold: 0.5, ..DisplayList::default() } }
    }

    /// So many small sprites of one material, none on top of another.
    pub fn grid(count: u32) -> Self {
        let mut builder = Self::new();
        for index in 0..count {
            builder.sprite(PLAIN, Rect::new((index % 16 * 4) as f32, (index / 16 * 4) as f32, 3.0, 3.0), WHITE);
        }
        builder
    }

    pub fn frame(&self, renderer: Renderer) -> Frame {
        Frame::new(self.list.clone(), Options { renderer, ..Options::default() })
    }

    pub fn material(&mut self, texture: &Arc<Texture>) -> Material {
        self.list.textures.insert(texture.id, texture.clone());
        Material::new(texture.id, Blend::PREMULTIPLIED)
    }

    pub fn op(&mut self, op: Op) {
        self.list.push(Command { owner: Owner(self.list.commands.len() as u32), global_z: 0.0, op });
    }

    pub fn quads(&mut self, kind: DrawKind, material: Material, quads: impl IntoIterator<Item = Quad>) {
        let start = self.list.quads.len();
        self.list.quads.extend(quads);
        self.op(Op::Draw(Draw {
            kind,
            material,
            geometry: Geometry::Quads(Span::between(start, self.list.quads.len())),
        }));
    }

    pub fn sprite(&mut self, material: Material, area: Rect, color: Rgba) {
        self.quads(DrawKind::Sprite, material, [quad(area, color)]);
    }

    pub fn mesh(&mut self, material: Material, vertices: &[Vertex], indices: impl IntoIterator<Item = u32>) {
        let geometry = Geometry::Mesh(self.list.add_mesh(vertices.iter().copied(), indices));
        self.op(Op::Draw(Draw { kind: DrawKind::Sprite, material, geometry }));
    }

    pub fn primitives(&mut self, kind: DrawKind, material: Material, join: fn(Span) -> Geometry, vertices: &[Vertex]) {
        let start = self.list.vertices.len();
        self.list.vertices.extend(vertices);
        self.op(Op::Draw(Draw { kind, material, geometry: join(Span::between(start, self.list.vertices.len())) }));
    }

    pub fn clip(&mut self, inverted: bool, shape: impl FnOnce(&mut Self), content: impl FnOnce(&mut Self)) {
        self.op(Op::OpenGroup);
        self.op(Op::State(StateChange::PushStencil { inverted }));
        self.quads(DrawKind::StencilClear, PLAIN, [quad(ALL, WHITE)]);
        self.op(Op::State(StateChange::WriteStencil));
        shape(self);
        self.op(Op::State(StateChange::TestStencil));
        content(self);
        self.op(Op::State(StateChange::PopStencil));
        self.op(Op::CloseGroup);
    }

    /// Sprites, text, meshes, shapes, clips and scissors, with global Z.
    pub fn random(rng: &mut Rng) -> Self {
        let mut builder = Self::new();
        let noise = |_| {
            let pixels = (0..35).map(|_| random_color(rng)).collect();
            builder.material(&Texture::new("noise", Image { size: UVec2::new(7, 5), pixels, premultiplied: false }))
        };
        let textured = [(); 2].map(noise);
        builder.add_random(rng, &textured, 0);
        builder
    }

    fn add_random(&mut self, rng: &mut Rng, textured: &[Material], depth: u32) {
        let behind = Blend { source: BlendFactor::OneMinusDstAlpha, destination: BlendFactor::DstAlpha };
        let blends = [Blend::PREMULTIPLIED, Blend::STRAIGHT, Blend::STRAIGHT, Blend::ADDITIVE, Blend::OPAQUE, behind];
        let mut material = textured[0];
        for _ in 0..rng.u32(4..if depth == 0 { 60 } else { 8 }) {
            if rng.u32(..4) == 0 {
                material = *rng.choice(textured).unwrap();
                material.blend = rng.choice(blends).unwrap();
                material.program = rng.choice([Program::Textured, Program::AlphaTest, Program::Gray]).unwrap();
            }
            let vertices = [(); 6].map(|()| random_vertex(rng));
            let shape = |program| Material { program, ..PLAIN };
            match rng.u32(..24) {
                0 if depth < 3 => {
                    let hole = random_quad(rng);
                    let shape = |builder: &mut Self| builder.quads(DrawKind::Sprite, material, [hole]);
                    self.clip(rng.bool(), shape, |builder| builder.add_random(rng, textured, depth + 1));
                }
                1 => {
                    let area = Rect { origin: random_point(rng).round(), size: Vec2::splat(30.0) };
                    self.op(Op::State(StateChange::Scissor(rng.bool().then_some(area))));
                }
                2 => self.primitives(DrawKind::Sprite, material, Geometry::Triangles, &vertices[..3]),
                3 => self.primitives(DrawKind::Shapes, shape(Program::Shape), Geometry::Triangles, &vertices),
                4 => self.primitives(DrawKind::Shapes, shape(Program::Stroke), Geometry::Lines, &vertices),
                5 | 6 => self.quads(DrawKind::BitmapText, material, (0..rng.u32(..45)).map(|_| random_quad(rng))),
                7 | 8 => self.mesh(material, &vertices, (0..9).map(|_| rng.u32(..6))),
                _ => {
                    self.quads(DrawKind::Sprite, material, [random_quad(rng)]);
                    self.list.commands.last_mut().unwrap().global_z =
                        rng.choice([-1.0, 0.0, 0.0, 0.0, 0.0, 2.0]).unwrap();
                }
            }
        }
    }
}

fn random_point(rng: &mut Rng) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * (SIDE + 10) as f32 - 10.0
}

fn random_color(rng: &mut Rng) -> Rgba {
    rng.u32(..).to_le_bytes()
}

pub fn random_vertex(rng: &mut Rng) -> Vertex {
    Vertex { position: random_point(rng), uv: vec2(rng.f32(), rng.f32()), color: random_color(rng) }
}

pub fn random_quad(rng: &mut Rng) -> Quad {
    let [across, up] = [(); 2].map(|()| (random_point(rng) - ALL.center()) * 0.7);
    let [start, end] = [(); 2].map(|()| random_vertex(rng));
    Quad { origin: start.position, across, up, uv_start: start.uv, uv_end: end.uv, color: start.color }
}
