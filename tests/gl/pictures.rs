//! What the pixels come to.

use batchlab_assets::{Filter, Image, Sampling, Texture, Wrap};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2, WHITE, vec2};
use batchlab_batch::{
    Blend, DrawKind, Frame, Geometry, Material, Op, Options, Program, Quad, Renderer, StateChange, Vertex,
};
use batchlab_gl::{PaintOptions, View, batch_color, clip_color, overdraw_color};
use fastrand::Rng;

use crate::frames::{ALL, BLACK, Builder, GREEN, PLAIN, RED, RENDERERS, pixel, quad, solid};

const LEFT: Rect = Rect::new(0.0, 0.0, 32.0, 64.0);
const BOTTOM: Rect = Rect::new(0.0, 0.0, 64.0, 32.0);

/// The picture, which both renderers must agree on.
fn picture(builder: &Builder, options: PaintOptions) -> Image {
    let mut camera = crate::camera();
    let [stream, palette] = RENDERERS.map(|renderer| camera.capture(&builder.frame(renderer), &options).unwrap());
    assert!(stream == palette);
    stream
}

/// The bottom left, bottom right, top left and top right.
fn quarters(builder: &Builder, options: PaintOptions) -> [Rgba; 4] {
    let image = picture(builder, options);
    [(8, 8), (56, 8), (8, 56), (56, 56)].map(|(x, y)| pixel(&image, x, y))
}

fn in_view(view: View) -> PaintOptions {
    PaintOptions { view, ..PaintOptions::default() }
}

/// The left half, less its bottom.
fn nested_clips() -> Builder {
    let mut builder = Builder::new();
    let shape = |area| move |builder: &mut Builder| builder.sprite(PLAIN, area, WHITE);
    builder.clip(false, shape(LEFT), |builder| {
        builder.sprite(PLAIN, ALL, WHITE);
        builder.clip(true, shape(BOTTOM), |builder| builder.sprite(PLAIN, ALL, GREEN));
    });
    builder
}

#[test]
fn both_renderers_give_the_same_picture() {
    let mut camera = crate::camera();
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let builder = Builder::random(&mut rng);
        let palette_size = rng.choice([1, 5, 32]).unwrap();
        let palette = Frame::new(
            builder.list.clone(),
            Options { renderer: Renderer::Palette, palette_size, ..Options::default() },
        );
        let [stream, palette] = [builder.frame(Renderer::Stream), palette]
            .map(|frame| camera.capture(&frame, &PaintOptions::default()).unwrap());
        assert!(stream.pixels.iter().any(|&pixel| pixel != BLACK) && stream.pixels.iter().all(|pixel| pixel[3] == 255));
        assert!(stream == palette, "seed {seed}");
    }
}

#[test]
fn an_image_comes_back_the_right_way_up() {
    let pixels = (0..64 * 64).map(|index| [(index % 64) as u8, (index / 64) as u8, 7, 255]).collect();
    let (mut builder, image) = (Builder::new(), Image { size: UVec2::splat(64), pixels, premultiplied: true });
    let material = builder.material(&Texture::new("ramp", image.clone()));
    builder.sprite(material, ALL, WHITE);
    assert!(picture(&builder, PaintOptions::default()) == image);
}

#[test]
fn pictures_are_opaque_whatever_alpha_was_drawn() {
    for (blend, clear_alpha) in [(Blend::PREMULTIPLIED, 1.0), (Blend::PREMULTIPLIED, 0.0), (Blend::STRAIGHT, 1.0)] {
        let mut builder = Builder::grid(256);
        builder.list.clear_color[3] = clear_alpha;
        builder.list.quads.iter_mut().zip(0..=255).for_each(|(quad, alpha)| quad.color = [alpha; 4]);
        builder.sprite(Material::untextured(blend), LEFT, [99; 4]);
        assert!(picture(&builder, PaintOptions::default()).pixels.iter().all(|pixel| pixel[3] == 255), "{blend}");
    }
}

#[test]
fn clips_nest_and_invert() {
    assert_eq!(quarters(&nested_clips(), PaintOptions::default()), [WHITE, BLACK, GREEN, BLACK]);
}

#[test]
fn an_alpha_tested_stencil_lets_through_only_solid_texels() {
    let mut builder = Builder::new();
    let [solid, faint] =
        [WHITE, [99; 4]].map(|color| Material { program: Program::AlphaTest, ..builder.material(&solid(color)) });
    let shape = |builder: &mut Builder| {
        builder.sprite(solid, LEFT, WHITE);
        builder.sprite(faint, BOTTOM, WHITE);
    };
    builder.clip(false, shape, |builder| builder.sprite(PLAIN, ALL, RED));
    assert_eq!(quarters(&builder, PaintOptions::default()), [RED, BLACK, RED, BLACK]);
}

#[test]
fn a_scissor_cuts_until_it_is_lifted() {
    let mut builder = Builder::new();
    builder.op(Op::State(StateChange::Scissor(Some(BOTTOM))));
    builder.sprite(PLAIN, ALL, RED);
    builder.op(Op::State(StateChange::Scissor(None)));
    builder.sprite(PLAIN, LEFT, GREEN);
    assert_eq!(quarters(&builder, PaintOptions::default()), [GREEN, RED, GREEN, BLACK]);
}

#[test]
fn materials_blend_and_shade_as_the_engines_do() {
    let cases = [
        (Blend::PREMULTIPLIED, Program::Textured, [204, 255, 0, 255]),
        (Blend::STRAIGHT, Program::Textured, [204, 51, 0, 255]),
        (Blend::ADDITIVE, Program::Textured, [255, 51, 0, 255]),
        (Blend::OPAQUE, Program::Textured, GREEN),
        (Blend::OPAQUE, Program::Gray, [182, 182, 182, 255]),
        (Blend::PREMULTIPLIED, Program::Stroke, [204, 51, 0, 255]),
    ];
    for (blend, program, expected) in cases {
        let mut builder = Builder::new();
        builder.sprite(PLAIN, ALL, RED);
        builder.sprite(Material { blend, program, ..PLAIN }, ALL, [0, 255, 0, 51]);
        assert_eq!(quarters(&builder, PaintOptions::default())[0], expected, "{blend} {program:?}");
    }
}

#[test]
fn dots_are_round_points_square_and_lines_two_pixels_wide_by_default() {
    let covered = |program, join, vertices: &[Vertex]| {
        let mut builder = Builder::new();
        builder.primitives(DrawKind::Shapes, Material { program, ..PLAIN }, join, vertices);
        picture(&builder, PaintOptions::default()).pixels.iter().filter(|&&pixel| pixel == RED).count()
    };
    let dot = Quad::upright(ALL, Rect::new(-1.0, -1.0, 2.0, 2.0), RED);
    let area = covered(Program::Shape, Geometry::Triangles as fn(_) -> _, &dot.triangles());
    assert!((area as f32 - std::f32::consts::PI * 32.0 * 32.0).abs() < 20.0, "{area}");
    let at = |x| Vertex { position: vec2(x, 20.0), uv: vec2(6.0, 0.0), color: RED };
    assert_eq!(covered(Program::Stroke, Geometry::Points, &[at(10.0)]), 6 * 6);
    let line = [at(10.0), at(40.0)];
    assert_eq!(covered(Program::Stroke, Geometry::Lines, &line), 30 * 6);
    assert_eq!(covered(Program::Stroke, Geometry::Lines, &line.map(|end| Vertex { uv: Vec2::ZERO, ..end })), 30 * 2);
}

#[test]
fn only_sides_that_are_powers_of_two_repeat() {
    for (width, expected) in [(2, RED), (3, GREEN)] {
        let mut image = Image::filled(UVec2::new(width, 1), GREEN, true);
        image.pixels[0] = RED;
        let (mut builder, texture, mut camera) = (Builder::new(), Texture::new("stripes", image), crate::camera());
        let material = builder.material(&texture);
        builder.quads(DrawKind::Sprite, material, [Quad { uv_end: Vec2::new(2.0, 0.0), ..quad(ALL, WHITE) }]);
        let frame = builder.frame(Renderer::Stream);
        let mut second_tile = || pixel(&camera.capture(&frame, &PaintOptions::default()).unwrap(), 36, 0);
        assert_eq!(second_tile(), GREEN);
        texture.state().sampling =
            Sampling { minify: Filter::Mipmap, magnify: Filter::Nearest, wrap: [Wrap::Repeat; 2] };
        assert_eq!(second_tile(), expected);
    }
}

#[test]
fn brightness_fades_straight_and_premultiplied_colours_alike() {
    let mut builder = Builder::new();
    builder.list.clear_color = [0.0, 0.8, 0.0, 1.0];
    builder.sprite(PLAIN, Rect::new(0.0, 0.0, 32.0, 32.0), RED);
    builder.sprite(Material::untextured(Blend::STRAIGHT), Rect::new(32.0, 0.0, 32.0, 32.0), RED);
    let faded = |brightness| quarters(&builder, PaintOptions { brightness, ..PaintOptions::default() });
    assert_eq!(faded([0.2, 0.25, 1.0, 1.0])[..3], [[51, 0, 0, 255], [51, 0, 0, 255], [0, 51, 0, 255]]);
    assert_eq!(faded([1.0, 0.0, 1.0, 0.4])[..2], [[102, 0, 0, 255]; 2]);
}

#[test]
fn views_and_steps_show_each_draw() {
    let mut builder = Builder::new();
    builder.sprite(PLAIN, LEFT, WHITE);
    builder.sprite(Material::untextured(Blend::STRAIGHT), BOTTOM, WHITE);
    assert_eq!(quarters(&builder, in_view(View::Batches))[..3], [1, 1, 0].map(batch_color));
    assert_eq!(quarters(&builder, in_view(View::Overdraw)), [2, 1, 1, 0].map(overdraw_color));
    let step = |draws| quarters(&builder, PaintOptions { draw_limit: Some(draws), ..PaintOptions::default() });
    assert_eq!([0, 1, 9].map(step), [[BLACK; 4], [WHITE, BLACK, WHITE, BLACK], [WHITE, WHITE, WHITE, BLACK]]);
}

#[test]
fn the_stencil_view_shows_an_opening_before_anything_is_drawn_in_it() {
    let step = |draw_limit| quarters(&nested_clips(), PaintOptions { draw_limit, ..in_view(View::Stencil) });
    let [background, ..] = step(Some(0));
    assert_eq!(step(Some(2)).map(|color| color != background), [true, false, true, false]);
    let done = step(None);
    assert_eq!((done[0], done[1]), (clip_color(1), background));
    assert!(done[2][0] > done[2][2], "the inner clip is orange: {:?}", done[2]);
}

#[test]
fn views_have_names() {
    assert!(View::ALL.iter().all(|view| view.to_string().parse() == Ok(*view)));
    assert!("heat".parse::<View>().unwrap_err().contains("overdraw"));
}

#[test]
fn a_thread_can_use_several_cameras_in_turn() {
    let mut cameras = vec![crate::camera(), crate::camera(), crate::camera()];
    let frame = nested_clips().frame(Renderer::Stream);
    while !cameras.is_empty() {
        for camera in &mut cameras {
            assert_eq!(pixel(&camera.capture(&frame, &PaintOptions::default()).unwrap(), 8, 56), GREEN);
        }
        cameras.remove(0);
    }
}
