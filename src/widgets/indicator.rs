//! A PageView's dots. The engine decodes its built-in picture anew for each, so each costs a draw call until a script
//! gives them a picture to share.

use batchlab_base::geometry::{Rgba, UVec2};
use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite, set_sprite_frame};

use crate::prelude::*;
use crate::widget::PROTECTED_NODE;

static INDICATOR: Class = Class::new("ccui.PageViewIndicator", &PROTECTED_NODE).reacting(react);

const DOT_SIZE: UVec2 = UVec2::splat(32);

/// The public fields can be set through [`edit_later`].
#[derive(Clone)]
pub struct Indicator {
    pub gap: f32,
    pub scale: f32,
    pub color: Rgba,
    pub current_color: Rgba,
    pub picture: Option<Rc<SpriteFrame>>,
    pub(crate) current: Option<usize>,
    pub(crate) vertical: bool,
    dots: Vec<NodeId>,
    /// Drawn last, in place of the current page's dot.
    marker: NodeId,
}

pub(crate) fn create_indicator(world: &mut World) -> Result<NodeId> {
    let id = world.create_empty(&INDICATOR)?;
    let marker = add_dot(world, id, 1)?;
    world.tree[id].attach(Indicator {
        gap: 23.0,
        scale: 1.0,
        color: [255, 255, 255, 76],
        current_color: [100, 100, 255, 255],
        picture: None,
        current: None,
        vertical: false,
        dots: Vec::new(),
        marker,
    });
    tint(world, marker, world.tree.get::<Indicator>(id).current_color).map(|()| id)
}

fn add_dot(world: &mut World, id: NodeId, z: i32) -> Result<NodeId> {
    let dot = create_sprite(world, &SPRITE, disc(world, "(page dot)", DOT_SIZE))?;
    add_part(world, id, dot, z)
}

fn show_dots(world: &mut World, id: NodeId) -> Result {
    let it = world.tree.get::<Indicator>(id).clone();
    let current = it.current.unwrap_or_default();
    for (dot, place) in it.dots.iter().copied().zip(0..).chain([(it.marker, current)]) {
        let is_new = |picture: &&Rc<SpriteFrame>| !Rc::ptr_eq(picture, world.tree.get::<Sprite>(dot).frame());
        if let Some(picture) = it.picture.as_ref().filter(is_new) {
            set_sprite_frame(world, dot, picture.clone())?;
        }
        let size = size_of(world, dot);
        let along = (size + it.gap) * (place as f32 - (it.dots.len() as f32 - 1.0) / 2.0);
        move_to(world, dot, if it.vertical { vec2(size.x / 2.0, -along.y) } else { vec2(along.x, size.y / 2.0) });
        scale_to(world, dot, Vec2::splat(it.scale));
        set_visible(world, dot, if dot == it.marker { !it.dots.is_empty() } else { place != current });
        tint(world, dot, if dot == it.marker { it.current_color } else { it.color })?;
    }
    Ok(())
}

pub(crate) fn set_dot_count(world: &mut World, id: NodeId, count: usize) -> Result {
    let dots = &mut edit_later::<Indicator>(world, id).dots;
    let (spare, missing) = (dots.split_off(count.min(dots.len())), dots.len()..count);
    spare.into_iter().try_for_each(|dot| world.detach(dot, true))?;
    for _ in missing {
        let dot = add_dot(world, id, 0)?;
        tint(world, dot, world.tree.get::<Indicator>(id).color)?;
        world.tree.state::<Indicator>(id).dots.push(dot);
    }
    Ok(())
}

/// Sets only what changes, since that drops what the dot had from its view.
fn tint(world: &mut World, dot: NodeId, [red, green, blue, opacity]: Rgba) -> Result {
    let old = world.tree[dot].color();
    if old[..3] != [red, green, blue] {
        world.set_color(dot, [red, green, blue])?;
    }
    if old[3] == opacity { Ok(()) } else { world.set_opacity(dot, opacity) }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Refresh { show_dots(world, id) } else { Ok(()) }
}
