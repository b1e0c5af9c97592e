//! A scroll bar: two round ends and a body, on two textures. It costs two draw calls even while it has faded out.

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::{WHITE, uvec2};
use batchlab_scene::Singleton;
use batchlab_scene::sprite::{SPRITE, create_sprite};

use crate::prelude::*;
use crate::scroll_view::{Scroll, inner_position};
use crate::widget::{PROTECTED_NODE, container_of};

static SCROLL_BAR: Class = Class::new("ccui.ScrollViewBar", &PROTECTED_NODE).reacting(react);

const IMAGE_WIDTH: u32 = 12;
const COLOR: [u8; 3] = [52, 65, 87];
/// Past the end, the bar shrinks as if the content were longer by this many times the overshoot.
const SQUEEZE: f32 = 20.0;

/// The public fields can be set through [`state`].
#[derive(Clone, Copy)]
pub struct ScrollBar {
    /// While it shows.
    pub opacity: u8,
    /// From the view's bottom right corner.
    pub margin: Vec2,
    pub fade_seconds: f32,
    hides: bool,
    held: bool,
    seconds_left: f32,
    /// The upper end, the lower end and the body.
    sprites: [NodeId; 3],
}

impl ScrollBar {
    pub fn hides(&self) -> bool {
        self.hides
    }
}

/// The end and the body, which all bars share.
#[derive(Default)]
struct Pictures(Option<[Rc<SpriteFrame>; 2]>);

impl Singleton for Pictures {}

pub fn set_scroll_bars_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    let was_enabled = std::mem::replace(&mut world.tree.state::<Scroll>(id).has_bars, enabled);
    if was_enabled == enabled { Ok(()) } else { renew_scroll_bars(world, id) }
}

pub fn set_scroll_bar_hides(world: &mut World, bar: NodeId, hides: bool) -> Result {
    let state = world.tree.state::<ScrollBar>(bar);
    state.hides = hides;
    let opacity = if !hides && !state.held && state.seconds_left <= 0.0 { state.opacity } else { 0 };
    world.set_opacity(bar, opacity)
}

pub fn scroll_bar_width(world: &World, bar: NodeId) -> f32 {
    world.tree[world.tree.get::<ScrollBar>(bar).sprites[2]].bounding_box().size.x
}

pub fn set_scroll_bar_width(world: &mut World, bar: NodeId, width: f32) {
    let [upper, lower, body] = world.tree.get::<ScrollBar>(bar).sprites;
    let scale = width / size_of(world, body).x;
    scale_to(world, upper, Vec2::splat(scale));
    scale_to(world, lower, Vec2::splat(-scale));
    scale_to(world, body, world.tree[body].placement.scale().with_x(scale));
}

pub(crate) fn renew_scroll_bars(world: &mut World, id: NodeId) -> Result {
    let Scroll { bars, has_bars, direction, .. } = *world.tree.get(id);
    bars.into_iter().flatten().try_for_each(|bar| world.detach(bar, true))?;
    for axis in [1, 0] {
        let bar = (has_bars && direction.mask()[axis] > 0.0).then(|| add_scroll_bar(world, id, axis)).transpose()?;
        world.tree.state::<Scroll>(id).bars[axis] = bar;
    }
    Ok(())
}

/// Moves the bars to where the view is scrolled to, and wakes them.
pub(crate) fn show_scroll_bars(world: &mut World, id: NodeId, overshoot: Vec2) -> Result {
    for (axis, bar) in world.tree.get::<Scroll>(id).bars.into_iter().enumerate() {
        let Some(bar) = bar else { continue };
        place_scroll_bar(world, id, bar, axis, overshoot[axis].abs());
        let state = world.tree.state::<ScrollBar>(bar);
        if let ScrollBar { hides: true, opacity, fade_seconds, .. } = *state {
            state.seconds_left = fade_seconds;
            world.set_opacity(bar, opacity)?;
            animate(world, bar, fade);
        }
    }
    Ok(())
}

/// While a finger is down, the bars do not fade.
pub(crate) fn hold_scroll_bars(world: &mut World, id: NodeId, held: bool) {
    for bar in world.tree.get::<Scroll>(id).bars.into_iter().flatten() {
        let state = world.tree.state::<ScrollBar>(bar);
        state.held = held && state.hides;
        if !held && state.seconds_left > 0.0 {
            state.seconds_left = state.fade_seconds;
            animate(world, bar, fade);
        }
    }
}

fn add_scroll_bar(world: &mut World, id: NodeId, axis: usize) -> Result<NodeId> {
    let pictures = world.singletons.get::<Pictures>().0.take().unwrap_or_else(|| {
        let body = Texture::new("(scroll bar)", Image::filled(uvec2(IMAGE_WIDTH, 1), WHITE, true));
        let end = disc(world, "(scroll bar end)", uvec2(IMAGE_WIDTH, IMAGE_WIDTH / 2));
        [end, SpriteFrame::whole(body, world.view.content_scale)]
    });
    let [end, body] = world.singletons.get::<Pictures>().0.insert(pictures).clone();
    let bar = world.create_empty(&SCROLL_BAR)?;
    let mut sprites = [bar; 3];
    for (sprite, picture) in sprites.iter_mut().zip([end.clone(), end, body]) {
        *sprite = create_sprite(world, &SPRITE, picture).and_then(|sprite| add_part(world, bar, sprite, 0))?;
        world.tree[*sprite].placement.set_anchor(vec2(0.5, 0.0));
    }
    scale_to(world, sprites[1], vec2(1.0, -1.0));
    let margin = Vec2::splat(20.0);
    let state =
        ScrollBar { opacity: 102, margin, fade_seconds: 0.2, hides: true, held: false, seconds_left: 0.0, sprites };
    world.tree[bar].attach(state);
    world.tree[bar].placement.set_rotation(Vec2::splat(if axis == 0 { 90.0 } else { 0.0 }));
    world.set_color(bar, COLOR)?;
    world.set_opacity(bar, 0)?;
    place_scroll_bar(world, id, bar, axis, 0.0);
    add_part(world, id, bar, 2)
}

fn place_scroll_bar(world: &mut World, id: NodeId, bar: NodeId, axis: usize, overshoot: f32) {
    let ScrollBar { margin, sprites: [upper, _, body], .. } = *world.tree.get(bar);
    let (view, content) = (size_of(world, id), size_of(world, container_of(world, id)));
    let track = view - 2.0 * margin;
    let length = track.abs() * share_of(view, content + overshoot * SQUEEZE);
    let progress = share_of(-inner_position(world, id), content - view + overshoot).clamp(Vec2::ZERO, Vec2::ONE);
    let mut position = margin.with_x(view.x - margin.x);
    position[axis] = (margin + (track - length) * progress)[axis];
    move_to(world, bar, position);
    move_to(world, upper, vec2(0.0, length[axis]));
    scale_to(world, body, world.tree[body].placement.scale().with_y(length[axis] / size_of(world, body).y));
}

/// All that scripts can set but the opacity.
pub(crate) fn copy_scroll_bars(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let [originals, copies] = [from, to].map(|view| world.tree.get::<Scroll>(view).bars.into_iter().flatten());
    for (original, copy) in originals.zip(copies) {
        let ScrollBar { margin, fade_seconds, hides, .. } = *world.tree.get(original);
        let [red, green, blue, _] = world.tree[original].color();
        let state = world.tree.state::<ScrollBar>(copy);
        (state.margin, state.fade_seconds) = (margin, fade_seconds);
        set_scroll_bar_width(world, copy, scroll_bar_width(world, original));
        world.set_color(copy, [red, green, blue])?;
        set_scroll_bar_hides(world, copy, hides)?;
    }
    Ok(())
}

fn fade(world: &mut World, bar: NodeId, step: f32) -> Result<bool> {
    let state = world.tree.state::<ScrollBar>(bar);
    if !state.hides || state.held || state.seconds_left <= 0.0 {
        return Ok(false);
    }
    state.seconds_left = (state.seconds_left - step).max(0.0);
    let opacity = f32::from(state.opacity) * (state.seconds_left / state.fade_seconds).min(1.0);
    world.set_opacity(bar, opacity as u8).map(|()| true)
}

fn react(world: &mut World, bar: NodeId, notice: Notice) -> Result {
    if notice == Notice::Entered {
        animate(world, bar, fade);
    }
    Ok(())
}
