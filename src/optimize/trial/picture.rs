//! Whether two pictures are the same to a player.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_base::geometry::{IVec2, Rect};
use batchlab_batch::{Blend, Draw, DrawKind, Frame};
use batchlab_gl::PaintOptions;
use batchlab_session::Session;

use crate::workers::LazyCamera;

/// How far a channel may differ, of 255. Colours are rounded a little differently on a sheet.
const ROUNDING: u8 = 8;
/// Where a tolerance below applies, the mean of the pixels within this distance is compared.
const REACH: i32 = 4;
/// For baked letters and the ends of bars, which may be off by a pixel.
const SWAPPED_TOLERANCE: i32 = 40;
/// For pictures with straight alpha, whose edges filter a little differently.
const STRAIGHT_TOLERANCE: i32 = ROUNDING as i32;

pub fn picture(session: &Session, camera: &mut LazyCamera) -> Result<Image> {
    let options = PaintOptions { brightness: session.world.brightness, ..PaintOptions::default() };
    Ok(camera.get()?.capture(session.frame(), &options)?)
}

pub fn changed_pixels(was: &Image, is: &Image, original: &Frame, patched: &Frame) -> usize {
    if was == is || was.size != is.size {
        return if was == is { 0 } else { is.pixels.len() };
    }
    let (size, kept) = (was.size.as_ivec2(), Vec::from_iter(areas(patched, is_swappable)));
    let swapped =
        areas(original, is_swappable).filter(|area| !kept.contains(area)).map(|area| (area, SWAPPED_TOLERANCE));
    let is_straight = |draw: &Draw| {
        draw.material.blend == Blend::STRAIGHT
            && patched.list.textures.get(&draw.material.texture).is_some_and(|it| it.name.ends_with(".pvr.ccz"))
    };
    let lenient = Vec::from_iter(swapped.chain(areas(patched, is_straight).map(|area| (area, STRAIGHT_TOLERANCE))));
    let tolerance = |at: IVec2| {
        let centre = IVec2::new(at.x, size.y - 1 - at.y).as_vec2() + 0.5;
        let holds = |area: &Rect| {
            Rect { origin: area.origin - REACH as f32, size: area.size + 2.0 * REACH as f32 }.contains(centre)
        };
        lenient.iter().find(|(area, _)| holds(area)).map(|&(_, tolerance)| tolerance)
    };
    let differs_nearby = |at: IVec2, tolerance: i32| {
        let near = || {
            (-REACH..=REACH)
                .flat_map(|y| (-REACH..=REACH).map(move |x| (at + IVec2::new(x, y)).clamp(IVec2::ZERO, size - 1)))
        };
        (0..3).any(|channel| {
            let gap = |at: IVec2| {
                let index = (at.y * size.x + at.x) as usize;
                i32::from(was.pixels[index][channel]) - i32::from(is.pixels[index][channel])
            };
            near().map(gap).sum::<i32>().abs() > tolerance * (2 * REACH + 1).pow(2)
        })
    };
    let rows = was
        .pixels
        .chunks(size.x as usize)
        .zip(is.pixels.chunks(size.x as usize))
        .zip(0..)
        .filter(|((was, is), _)| was != is);
    let differing = rows.flat_map(|((was, is), y)| {
        let differs = move |&x: &usize| {
            was[x] != is[x] && (0..3).any(|channel| was[x][channel].abs_diff(is[x][channel]) > ROUNDING)
        };
        (0..was.len()).filter(differs).map(move |x| IVec2::new(x as i32, y))
    });
    differing.filter(|&at| tolerance(at).is_none_or(|tolerance| differs_nearby(at, tolerance))).count()
}

fn is_swappable(draw: &Draw) -> bool {
    matches!(draw.kind, DrawKind::TrueTypeText | DrawKind::ProgressTimer)
}

fn areas(frame: &Frame, is_wanted: impl Fn(&Draw) -> bool) -> impl Iterator<Item = Rect> {
    let draws = frame.list.commands.iter().filter_map(|command| command.draw());
    draws.filter(move |draw| is_wanted(draw)).map(|draw| frame.list.bounds_of(draw.geometry))
}
