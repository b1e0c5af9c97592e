//! A painter that keeps what it can from frame to frame draws what one that keeps nothing does.

use batchlab_batch::{Frame, Geometry, Owner, Renderer, Span};
use batchlab_gl::{Camera, PaintOptions, Stats};
use fastrand::Rng;

use crate::frames::{Builder, RENDERERS, random_quad, random_vertex};

/// Paints the frame, and checks it against the same list, batched anew and streamed by another camera.
fn check(frame: &Frame, camera: &mut Camera, fresh: &mut Camera) -> Stats {
    let options = PaintOptions::default();
    let expected = fresh.capture(&Builder { list: frame.list.clone() }.frame(Renderer::Stream), &options).unwrap();
    let painter = camera.painter().unwrap();
    let stats = painter.paint(frame, &options).unwrap();
    assert!(painter.read() == expected);
    stats
}

fn patch(frame: &mut Frame, rng: &mut Rng) {
    let count = frame.list.commands.len();
    let span = |_| {
        let start = rng.usize(..count);
        Span::between(start, count.min(start + rng.usize(..4)))
    };
    let spans = [(); 3].map(span);
    for draw in spans.iter().flat_map(|span| &frame.list.commands[span.range()]).filter_map(|command| command.draw()) {
        match draw.geometry {
            Geometry::Quads(span) => frame.list.quads[span.range()].fill_with(|| random_quad(rng)),
            other => {
                let span = frame.list.vertex_span(other);
                frame.list.vertices[span.range()].fill_with(|| random_vertex(rng));
            }
        }
    }
    frame.note_patched(spans.to_vec());
}

#[test]
fn edited_frames_equal_fresh_ones() {
    let (mut camera, mut fresh, mut holes) = (crate::camera(), crate::camera(), 0);
    for (seed, renderer) in (0..24).zip(RENDERERS.into_iter().cycle()) {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let mut frame = Builder::random(&mut rng).frame(renderer);
        for _ in 0..12 {
            holes += check(&frame, &mut camera, &mut fresh).holes;
            let index = rng.usize(..frame.list.commands.len());
            match rng.u32(..6) {
                0 | 1 if frame.list.commands[index].draw().is_some() && frame.list.commands.len() > 1 => {
                    frame.list.commands.remove(index);
                    frame.rebatch();
                }
                2 => (0..2).for_each(|_| patch(&mut frame, &mut rng)),
                _ => patch(&mut frame, &mut rng),
            }
        }
    }
    assert!(holes > 0);
}

#[test]
fn a_freed_slot_is_a_hole_until_it_is_taken_or_compacted() {
    let (mut camera, mut fresh) = (crate::camera(), crate::camera());
    let mut slots_of = |owners: &[u32]| {
        let mut builder = Builder::grid(12);
        builder.list.commands = owners.iter().map(|&owner| builder.list.commands[owner as usize]).collect();
        let stats = check(&builder.frame(Renderer::Palette), &mut camera, &mut fresh);
        let slots = camera.painter().unwrap().slots(0);
        assert_eq!((stats.draws, stats.slots, stats.holes), (1, slots.len(), slots.len() - owners.len()));
        slots.iter().map(|slot| slot.map_or("_".into(), |Owner(owner)| owner.to_string())).collect::<String>()
    };
    assert_eq!(slots_of(&[0, 1, 2, 3, 4, 5, 6, 7]), "01234567");
    assert_eq!(slots_of(&[0, 2, 3, 5, 6, 7]), "0_23_567");
    assert_eq!(slots_of(&[0, 9, 2, 3, 5, 6, 7, 8]), "0923_5678");
    assert_eq!(slots_of(&[0, 3, 7, 8]), "0378");
    assert_eq!(slots_of(&[8, 0, 3, 7]), "8037");
}
