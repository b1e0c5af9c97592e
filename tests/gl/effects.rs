//! The GL calls behind skinned meshes and render textures.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::{Affine2, UVec2, Vec2, vec2};
use batchlab_batch::{
    Draw, DrawKind, Frame, Geometry, MeshVertex, Op, Renderer, Skin, Span, StateChange, Target, TargetId,
};

use crate::frames::{ALL, Builder, GREEN, PLAIN, RED, SIDE, pixel};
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
    builder.list.vertices.resize(3, Default::default());
    builder.list.skins.insert(0, skin);
    let geometry = Geometry::Triangles(Span::between(0, 3));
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
    builder.list.targets.push(Target { texture: texture.clone(), has_stencil: false, area: ALL });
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
