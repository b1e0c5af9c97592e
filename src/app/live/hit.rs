//! Which nodes show at a point of the frame.

use batchlab_base::geometry::{Mat2, Vec2};
use batchlab_batch::{Draw, DrawKind, Frame, Geometry, Owner, Stencil};

/// Fainter texels let a click through.
const LEAST_ALPHA: u8 = 24;

/// The topmost first. Clips count, and so do the transparent parts of a sprite.
pub fn nodes_at(frame: &Frame, point: Vec2) -> Vec<Owner> {
    let (mut found, mut stencil) = (Vec::new(), 0u8);
    let on_screen = frame.batches.iter().filter(|batch| batch.state.target.is_none());
    for batch in on_screen.filter(|batch| batch.state.scissor.is_none_or(|area| area.contains(point))) {
        let covering =
            frame.members(batch).filter(|command| command.draw().is_some_and(|draw| covers(frame, draw, point)));
        for command in covering {
            match batch.state.stencil {
                Stencil::Write { mask, set } => stencil = if set { stencil | mask } else { stencil & !mask },
                Stencil::Test { mask } if stencil & mask != mask => {}
                _ => found.push(command.owner),
            }
        }
    }
    found.dedup();
    found.reverse();
    found
}

fn covers(frame: &Frame, draw: &Draw, point: Vec2) -> bool {
    // How far along each of two axes the point lies. Axes that span no area give NaN, which is inside nothing.
    let along = |origin: Vec2, across: Vec2, up: Vec2| {
        let (axes, offset) = (Mat2::from_cols(across, up), point - origin);
        Vec2::new(offset.perp_dot(up), across.perp_dot(offset)) / axes.determinant()
    };
    match draw.geometry {
        Geometry::Quads(span) => frame.list.quads[span.range()].iter().any(|quad| {
            let at = along(quad.origin, quad.across, quad.up);
            let inside = (at.cmpge(Vec2::ZERO) & at.cmple(Vec2::ONE)).all();
            let shows =
                || quad.color[3] > 0 && is_solid(frame, draw, quad.uv_start + at * (quad.uv_end - quad.uv_start));
            inside && (draw.kind == DrawKind::StencilClear || shows())
        }),
        other => frame.list.triangles_of(other).any(|corners| {
            let origin = corners[0].position;
            let at = along(origin, corners[1].position - origin, corners[2].position - origin);
            at.cmpge(Vec2::ZERO).all() && at.element_sum() <= 1.0
        }),
    }
}

/// Text counts as solid, since the gaps in letters are hard to miss.
fn is_solid(frame: &Frame, draw: &Draw, uv: Vec2) -> bool {
    let texture = frame.list.textures.get(&draw.material.texture);
    texture.filter(|_| matches!(draw.kind, DrawKind::Sprite | DrawKind::SpriteBatch)).is_none_or(|texture| {
        let image = &texture.state().image;
        let texel = (uv.fract_gl() * image.size.as_vec2()).as_uvec2();
        image.pixels.get((texel.y * image.size.x + texel.x) as usize).is_none_or(|texel| texel[3] >= LEAST_ALPHA)
    })
}
