//! Whether two pictures are the same to a player.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_base::geometry::{IVec2, Rect};
use batchlab_batch::{DrawKind, Frame};
use batchlab_gl::PaintOptions;
use batchlab_session::Session;

use crate::workers::LazyCamera;

/// Of 255. Colours are rounded at other steps on a sheet.
const ROUNDING: u8 = 8;
/// A baked letter or a bar's end may fall a pixel aside. There, the mean of the pixels within this reach is compared.
const REACH: i32 = 4;
const MEAN_TOLERANCE: i32 = 40;

pub fn picture(session: &Session, camera: &mut LazyCamera) -> Result<Image> {
    let options = PaintOptions { brightness: session.world.brightness, ..PaintOptions::default() };
    Ok(camera.get()?.capture(session.frame(), &options)?)
}

pub fn changed_pixels(was: &Image, is: &Image, original: &Frame, patched: &Frame) -> usize {
    if was == is || was.size != is.size {
        return if was == is { 0 } else { is.pixels.len() };
    }
    let (size, kept) = (was.size.as_ivec2(), Vec::from_iter(swappable(patched)));
    let swapped = Vec::from_iter(swappable(original).filter(|area| !kept.contains(area)));
    let is_swapped = |at: IVec2| {
        let centre = IVec2::new(at.x, size.y - 1 - at.y).as_vec2() + 0.5;
        swapped.iter().any(|area| {
            Rect { origin: area.origin - REACH as f32, size: area.size + 2.0 * REACH as f32 }.contains(centre)
        })
    };
    let differs_nearby = |at: IVec2| {
        let near = || {
            (-REACH..=REACH)
                .flat_map(|y| (-REACH..=REACH).map(move |x| (at + IVec2::new(x, y)).clamp(IVec2::ZERO, size - 1)))
        };
        (0..3).any(|channel| {
            let gap = |at: IVec2| {
                let index = (at.y * size.x + at.x) as usize;
                i32::from(was.pixels[index][channel]) - i32::from(is.pixels[index][channel])
            };
            near().map(gap).sum::<i32>().abs() > MEAN_TOLERANCE * (2 * REACH + 1).pow(2)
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
    differing.filter(|&at| !is_swapped(at) || differs_nearby(at)).count()
}

/// Where TrueType text and timers are drawn.
fn swappable(frame: &Frame) -> impl Iterator<Item = Rect> {
    let draws = frame.list.commands.iter().filter_map(|command| command.draw());
    let swappable = draws.filter(|draw| matches!(draw.kind, DrawKind::TrueTypeText | DrawKind::ProgressTimer));
    swappable.map(|draw| frame.list.bounds_of(draw.geometry))
}
