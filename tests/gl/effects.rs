//! The GL calls behind skinned meshes and render textures.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::{Affine2, Rect, UVec2, Vec2, vec2};
use batchlab_batch::{
    Draw, DrawKind, Frame, Geometry, Mesh, MeshVertex, Op, Renderer, Skin, Span, StateChange, Target, TargetId, Vertex,
};

use crate::frames::{ALL, Builder, GREEN, PLAIN, RED, SIDE, pixel, quad};
use crate::spy::Spy;

#[test]
fn quads_and_bones_fill_one_palette_within_what_gles2_promises() {
    let mut builder = Builder::grid(30);
    let corners = [Vec2::ZERO, vec2(20.0, 0.0), vec2(0.0, 20.0)];
    let (weights, bones) = ([0.5, 0.5, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]);
    let mesh = corners.map(|position| MeshVertex { position, weights, bones, uv: Vec2::ZERO });
    let bones = vec![Affine2::IDENTITY, Affine2::from_translation(vec2(60.0, 60.0))];
    let skin = Skin { mesh: Arc::new(mesh), bones, color: GREEN };
    // The posed vertices are left empty, so only the shader can put the mesh in its place.
    let geometry = Geometry::Mesh(builder.list.add_mesh([Default::default(); 3], 0..3));
    builder.list.meshes[0].skin = Some(skin);
    builder.op(Op::Draw(Draw { kind: DrawKind::SkinnedMesh, material: PLAIN, geometry }));

    let mut spy = Spy::new();
    let (stats, log) = spy.paint(&builder.frame(Renderer::Palette));
    assert_eq!((log.count("glDraw"), stats.slots), (1, 32));
    let vectors = log.calls("glLinkProgram").map(|call| spy.uniform_vectors(call.arguments[0])).max();
    assert!(vectors.is_some_and(|vectors| (96..=128).contains(&vectors)), "{vectors:?}");
    assert_eq!(pixel(&spy.painter.read(), 33, 33), GREEN);
    assert_eq!(spy.paint(&builder.frame(Renderer::Palette)).1.count("glBuffer"), 0);
}

#[test]
fn a_painter_that_sees_every_frame_draws_nothing_twice() {
    let texture = Texture::new("target", Image::filled(UVec2::splat(SIDE), [0; 4], true));
    let mut builder = Builder::new();
    builder.list.targets.push(Target {
        viewport: texture.size,
        texture: texture.clone(),
        has_stencil: false,
        area: ALL,
    });
    builder.op(Op::State(StateChange::PushTarget(TargetId(0))));
    builder.sprite(PLAIN, ALL, RED);
    builder.op(Op::State(StateChange::PopTarget));
    let material = builder.material(&texture);
    builder.sprite(material, ALL, [255; 4]);
    let painting: Frame = builder.frame(Renderer::Stream);

    let mut spy = Spy::new();
    builder.list.history.start();
    for number in 1..4 {
        builder.list.history.now = number;
        assert_eq!(spy.paint(&builder.frame(Renderer::Stream)).1.count("glDraw"), 2);
        assert_eq!(pixel(&spy.painter.read(), 5, 5), RED);
        builder.list.history.record(number, painting.clone());
    }
}

#[test]
fn meshes_are_indexed_as_far_as_16_bits_reach() {
    let mut builder = Builder::new();
    // Each mesh shows only its last four vertices.
    for (count, x) in [(40_000, 0.0), (40_000, 16.0), (65_536, 32.0), (70_000, 48.0)] {
        let mut vertices = vec![Default::default(); count as usize - 4];
        vertices.extend(quad(Rect::new(x, 0.0, 8.0, 8.0), GREEN).vertices());
        builder.mesh(PLAIN, &vertices, Mesh::strip(4).map(|index| index + count - 4));
    }
    let mut spy = Spy::new();
    let (_, log) = spy.paint(&builder.frame(Renderer::Stream));
    assert_eq!((log.count("glDrawElements"), log.count("glDrawArrays")), (3, 1));
    let picture = spy.painter.read();
    assert_eq!([4, 20, 36, 52].map(|x| pixel(&picture, x, 4)), [GREEN; 4]);
}

#[test]
fn a_patched_mesh_uploads_only_its_vertices() {
    let mut builder = Builder::grid(30);
    builder.mesh(PLAIN, &quad(ALL, RED).vertices(), Mesh::strip(4));
    let (mut frame, mut spy) = (builder.frame(Renderer::Stream), Spy::new());
    assert_eq!(spy.paint(&frame).0.draws, 1);
    frame.list.vertices.iter_mut().for_each(|vertex| vertex.color = GREEN);
    frame.note_patched(vec![Span::between(30, 31)]);
    assert_eq!(spy.paint(&frame).0.bytes_uploaded, 4 * size_of::<Vertex>());
    assert_eq!(pixel(&spy.painter.read(), 33, 33), GREEN);
}
