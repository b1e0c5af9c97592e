//! A picture whose name ends in `.9.png` marks the part that stretches, in a border of one pixel.

use batchlab_base::geometry::IVec2;

use crate::prelude::*;

/// The cap insets that the picture's top and left edges mark, in points. They count the border in.
pub fn marked_insets(picture: &SpriteFrame) -> Option<Rect> {
    let region = match picture.region.is_nine_patch {
        true => picture.region.clone(),
        false if picture.texture.name.ends_with(".9.png") => {
            SpriteFrame::whole(picture.texture.clone(), picture.scale).region.clone()
        }
        false => return None,
    };
    let (state, corner, size) = (picture.texture.state(), region.rect.origin.as_ivec2(), region.rect.size.as_ivec2());
    let alpha = |at: IVec2| {
        let at = at.try_into().ok().filter(|at: &batchlab_base::geometry::UVec2| at.cmplt(state.image.size).all())?;
        Some(state.image.pixels[(at.y * state.image.size.x + at.x) as usize][3])
    };
    let mark =
        |start: IVec2, step: IVec2, length: i32| first_run((0..=length).map_while(|at| alpha(start + step * at)));
    let insets = if region.rotated {
        let (across, down) = (mark(corner, IVec2::X, size.y), mark(corner + IVec2::X * (size.y - 1), IVec2::Y, size.x));
        Rect::new(down.y, size.y as f32 - across.y, down.y - down.x, across.y - across.x)
    } else {
        let (across, down) = (mark(corner, IVec2::X, size.x), mark(corner, IVec2::Y, size.y));
        Rect::new(across.x, down.x, across.y - across.x, down.y - down.x)
    };
    (insets != Rect::default()).then(|| insets.scaled(Vec2::splat(picture.scale.recip())))
}

/// The part that is drawn. The engine starts a little further in than the border ends.
pub fn inside_border(picture: Rect) -> Rect {
    Rect { origin: picture.origin + 1.3, size: picture.size - 2.0 }
}

/// Where the first opaque run starts and ends. An end that is not found is zero.
fn first_run(alphas: impl Iterator<Item = u8> + Clone) -> Vec2 {
    let mut start = 0.0;
    for ((before, alpha), place) in alphas.clone().zip(alphas.skip(1)).zip(1..) {
        match alpha {
            _ if alpha == before => {}
            0 => return vec2(start, place as f32),
            _ => start = place as f32,
        }
    }
    vec2(start, 0.0)
}
