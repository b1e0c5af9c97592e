//! What reaches the driver.

use std::ffi::c_char;

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::{Rect, UVec2, WHITE};
use batchlab_batch::{DrawKind, Frame, Options, Renderer, Span};
use batchlab_gl::{GlError, Headless, PaintOptions, Painter};
use fastrand::Rng;
use glow::HasContext;

use crate::frames::{ALL, Builder, GREEN, PLAIN, RED, RENDERERS, pixel, quad, solid};
use crate::spy::{Log, Spy};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Mesa's EGL can be told to offer no more than GLES 2.0")]
fn a_batch_is_one_draw_call_within_what_gles2_promises() {
    let mut spy = Spy::new();
    let gl = spy.headless.gl();
    assert_eq!((gl.version().is_embedded, gl.version().major), (true, 2));
    let (mut indexed, mut most_vectors) = (0, 0);
    for (seed, renderer) in (0..20).zip(RENDERERS.into_iter().cycle()) {
        let frame = Builder::random(&mut Rng::with_seed(seed)).frame(renderer);
        let (stats, log) = spy.paint(&frame);
        assert_eq!((log.count("glDraw"), stats.draws), (frame.batches.len(), frame.batches.len()), "seed {seed}");
        assert!(log.calls("glDrawElements").all(|call| call.arguments[2] == glow::UNSIGNED_SHORT as usize));
        assert_eq!(log.count("VertexArray"), 0);
        indexed += log.count("glDrawElements");
        most_vectors =
            log.calls("glLinkProgram").map(|call| spy.uniform_vectors(call.arguments[0])).fold(most_vectors, i32::max);
    }
    assert!(indexed > 0);
    assert!((96..=128).contains(&most_vectors), "{most_vectors} uniform vectors");
}

#[test]
fn a_hundred_moving_quads_are_four_palette_draws_and_no_upload() {
    let mut spy = Spy::new();
    let mut frame = Builder::grid(100).frame(Renderer::Palette);
    spy.paint(&frame);
    for step in 1..5 {
        frame.list.quads.iter_mut().for_each(|quad| quad.origin.y += 4.0);
        if step % 2 == 0 {
            frame.rebatch()
        } else {
            frame.note_patched(vec![Span::between(0, 100)])
        }
        let (stats, log) = spy.paint(&frame);
        assert_eq!((log.count("glDraw"), log.count("glBuffer")), (4, 0));
        assert_eq!((stats.slots, stats.holes, stats.bytes_uploaded), (100, 0, 100 * 48));
        assert_eq!(pixel(&spy.painter.read(), 1, 4 * step + 25), WHITE);
    }
}

#[test]
fn the_stream_uploads_only_what_has_changed() {
    let mut spy = Spy::new();
    let mut frame = Builder::grid(100).frame(Renderer::Stream);
    let mut uploaded = |frame: &Frame| {
        let (stats, log) = spy.paint(frame);
        assert_eq!(log.calls("glBufferSubData").map(|call| call.arguments[2]).sum::<usize>(), stats.bytes_uploaded);
        stats.bytes_uploaded
    };
    assert_eq!(uploaded(&frame), 100 * 80);
    assert_eq!(uploaded(&frame), 0);
    frame.note_patched(vec![Span::between(70, 71), Span::between(3, 5)]);
    assert_eq!(uploaded(&frame), 3 * 80);
    // The painter never sees the first of these two, so it cannot know what changed in it.
    frame.note_patched(vec![Span::between(0, 1)]);
    frame.note_patched(vec![Span::between(1, 2)]);
    assert_eq!(uploaded(&frame), 100 * 80);
}

#[test]
fn draws_share_attribute_pointers_for_as_far_as_indices_reach() {
    let (mut spy, mut builder) = (Spy::new(), Builder::new());
    let materials = [RED, GREEN].map(|color| builder.material(&solid(color)));
    for index in 0..200 {
        let area = Rect::new((index / 8) as f32, (index % 8) as f32, 1.0, 1.0);
        let unseen = std::iter::repeat_n(quad(Rect::default(), WHITE), 99);
        builder.quads(DrawKind::BitmapText, materials[index % 2], unseen.chain([quad(area, WHITE)]));
    }
    let (_, log) = spy.paint(&builder.frame(Renderer::Stream));
    assert_eq!((log.count("glDrawElements"), log.count("glVertexAttribPointer")), (200, 2 * 3));
    let image = spy.painter.read();
    assert!((0..200).all(|index| pixel(&image, index / 8, index % 8) == [RED, GREEN][index as usize % 2]));
}

#[test]
fn a_batch_past_the_reach_of_indices_is_still_one_draw() {
    for (count, call) in [(16_384, "glDrawElements"), (16_385, "glDrawArrays")] {
        let (mut spy, mut builder) = (Spy::new(), Builder::new());
        let unseen = std::iter::repeat_n(quad(Rect::default(), WHITE), count - 1);
        builder.quads(DrawKind::SpriteBatch, PLAIN, unseen.chain([quad(ALL, RED)]));
        let (_, log) = spy.paint(&builder.frame(Renderer::Stream));
        assert_eq!((log.count("glDraw"), log.count(call)), (1, 1));
        assert!(spy.painter.read().pixels.iter().all(|&pixel| pixel == RED));
    }
}

#[test]
fn textures_upload_once_and_again_when_painted_on() {
    let (mut spy, mut builder, texture) = (Spy::new(), Builder::new(), solid(RED));
    let material = builder.material(&texture);
    builder.sprite(material, ALL, WHITE);
    let frame = builder.frame(Renderer::Stream);
    spy.paint(&frame);
    assert_eq!(spy.paint(&frame).1.count("glTexImage2D"), 0);
    texture.paint(|image| image.pixels.fill(GREEN));
    assert_eq!(spy.paint(&frame).1.count("glTexImage2D"), 1);
    assert_eq!(pixel(&spy.painter.read(), 9, 9), GREEN);
}

#[test]
fn textures_are_freed_with_their_originals_or_the_painter() {
    let mut spy = Spy::new();
    let alive = |log: Log| log.count("glGenTextures") as isize - log.count("glDeleteTextures") as isize;
    let (mut textures, mut counts) = (0, Vec::new());
    for _ in 0..500 {
        let mut builder = Builder::new();
        let material = builder.material(&solid(RED));
        builder.sprite(material, Rect::new(0.0, 0.0, 1.0, 1.0), WHITE);
        textures += alive(spy.paint(&builder.frame(Renderer::Stream)).1);
        counts.push((textures, spy.painter.object_count()));
    }
    assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
    drop(spy.painter);
    assert_eq!(textures + alive(Log::take()), 0);
}

#[test]
fn what_the_driver_cannot_hold_is_a_clear_error() {
    let mut camera = crate::camera();
    let mut error = |frame| camera.capture(&frame, &PaintOptions::default()).unwrap_err();

    let options = Options { renderer: Renderer::Palette, palette_size: 1_000_000, ..Options::default() };
    let GlError::PaletteSize { limit, .. } = error(Frame::new(Builder::grid(3).list, options)) else { panic!() };

    let mut builder = Builder::new();
    builder.material(&Texture::new("wide.png", Image::filled(UVec2::new(70_000, 1), RED, true)));
    assert!(error(builder.frame(Renderer::Stream)).to_string().starts_with("the texture \"wide.png\" is 70000x1;"));

    for size in [UVec2::ZERO, UVec2::new(70_000, 1)] {
        let mut builder = Builder::new();
        builder.list.size = size;
        assert!(matches!(error(builder.frame(Renderer::Stream)), GlError::FrameSize { .. }));
    }

    // The limit that the error names does work, in a painter that has failed before.
    let mut builder = Builder::new();
    let unseen = std::iter::repeat_n(quad(Rect::default(), WHITE), limit as usize - 1);
    builder.quads(DrawKind::SpriteBatch, PLAIN, unseen.chain([quad(ALL, RED)]));
    let frame = Frame::new(builder.list, Options { palette_size: limit, ..options });
    assert_eq!(pixel(&camera.capture(&frame, &PaintOptions::default()).unwrap(), 1, 1), RED);
}

#[test]
fn a_context_can_be_shared_with_egui() {
    let mut spy = Spy::new();
    let gl = spy.headless.gl();
    let frame = Builder::random(&mut Rng::with_seed(3)).frame(Renderer::Palette);
    spy.paint(&frame);
    let alone = spy.painter.read();

    let mut egui = egui_glow::Painter::new(gl.clone(), "", None, false).unwrap();
    let mut painter = Painter::new(gl.clone()).unwrap();
    for _ in 0..2 {
        egui.paint_primitives([8, 8], 1.0, &[]);
        // SAFETY: the context is current.
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 0, 1, 1);
        }
        painter.paint(&frame, &PaintOptions::default()).unwrap();
        assert!(painter.read() == alone);
        // SAFETY: the context is current.
        unsafe { assert!(!gl.is_enabled(glow::STENCIL_TEST) && gl.get_parameter_i32(glow::FRAMEBUFFER_BINDING) == 0) };
    }
    egui.destroy();
}

#[test]
fn a_context_that_is_too_old_is_refused_with_its_version() {
    extern "system" fn describe(name: u32) -> *const c_char {
        match name {
            glow::VERSION => c"1.1.0".as_ptr(),
            glow::RENDERER => c"GDI Generic".as_ptr(),
            _ => c"".as_ptr(),
        }
    }
    crate::require_gles2();
    let old = Headless::with_loader(|name, real| match name.to_bytes() {
        b"glGetString" => describe as *const _,
        b"glGetIntegerv" | b"glGetError" => real,
        _ => std::ptr::null(),
    });
    let message = old.err().unwrap().to_string();
    assert!(message.starts_with("GDI Generic offers OpenGL 1.1.0, and drawing needs 2.1"), "{message}");
}
