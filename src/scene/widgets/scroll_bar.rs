//! A scroll bar: two round ends and a body, on two textures. It costs two draw calls even while it has faded out.

use super::prelude::*;
use super::scroll_view::Scroll;
use super::widget::PROTECTED_NODE;
use crate::assets::{Image, Texture};
use crate::geometry::{WHITE, uvec2};
use crate::scene::nodes::sprite::SPRITE;

static SCROLL_BAR: Class = Class::new("ccui.ScrollViewBar", &PROTECTED_NODE).reacting(react);

const IMAGE_WIDTH: u32 = 12;
const COLOR: [u8; 3] = [52, 65, 87];
/// Past the end, the bar shrinks as if the content were longer by this many times the overshoot.
const SQUEEZE: f32 = 20.0;

/// The public fields can be set through [`World::state`].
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

impl World {
    pub fn set_scroll_bars_enabled(&mut self, id: NodeId, enabled: bool) -> Result {
        let was_enabled = std::mem::replace(&mut self.state::<Scroll>(id).has_bars, enabled);
        if was_enabled == enabled { Ok(()) } else { self.renew_scroll_bars(id) }
    }

    pub fn set_scroll_bar_hides(&mut self, bar: NodeId, hides: bool) -> Result {
        let state = self.state::<ScrollBar>(bar);
        state.hides = hides;
        let opacity = if !hides && !state.held && state.seconds_left <= 0.0 { state.opacity } else { 0 };
        self.set_opacity(bar, opacity)
    }

    pub fn scroll_bar_width(&self, bar: NodeId) -> f32 {
        self.tree[self.tree.get::<ScrollBar>(bar).sprites[2]].bounding_box().size.x
    }

    pub fn set_scroll_bar_width(&mut self, bar: NodeId, width: f32) {
        let [upper, lower, body] = self.tree.get::<ScrollBar>(bar).sprites;
        let scale = width / size_of(self, body).x;
        scale_to(self, upper, Vec2::splat(scale));
        scale_to(self, lower, Vec2::splat(-scale));
        scale_to(self, body, self.tree[body].placement.scale().with_x(scale));
    }

    pub(super) fn renew_scroll_bars(&mut self, id: NodeId) -> Result {
        let Scroll { bars, has_bars, direction, .. } = *self.tree.get(id);
        bars.into_iter().flatten().try_for_each(|bar| self.detach(bar, true))?;
        for axis in [1, 0] {
            let bar = (has_bars && direction.mask()[axis] > 0.0).then(|| self.add_scroll_bar(id, axis)).transpose()?;
            self.state::<Scroll>(id).bars[axis] = bar;
        }
        Ok(())
    }

    /// Moves the bars to where the view is scrolled to, and wakes them.
    pub(super) fn show_scroll_bars(&mut self, id: NodeId, overshoot: Vec2) -> Result {
        for (axis, bar) in self.tree.get::<Scroll>(id).bars.into_iter().enumerate() {
            let Some(bar) = bar else { continue };
            self.place_scroll_bar(id, bar, axis, overshoot[axis].abs());
            let state = self.state::<ScrollBar>(bar);
            if let ScrollBar { hides: true, opacity, fade_seconds, .. } = *state {
                state.seconds_left = fade_seconds;
                self.set_opacity(bar, opacity)?;
                animate(self, bar, fade);
            }
        }
        Ok(())
    }

    /// While a finger is down, the bars do not fade.
    pub(super) fn hold_scroll_bars(&mut self, id: NodeId, held: bool) {
        for bar in self.tree.get::<Scroll>(id).bars.into_iter().flatten() {
            let state = self.state::<ScrollBar>(bar);
            state.held = held && state.hides;
            if !held && state.seconds_left > 0.0 {
                state.seconds_left = state.fade_seconds;
                animate(self, bar, fade);
            }
        }
    }

    fn add_scroll_bar(&mut self, id: NodeId, axis: usize) -> Result<NodeId> {
        let pictures = self.cache.of::<Pictures>().0.take().unwrap_or_else(|| {
            let body = Texture::new("(scroll bar)", Image::filled(uvec2(IMAGE_WIDTH, 1), WHITE, true));
            let end = disc(self, "(scroll bar end)", uvec2(IMAGE_WIDTH, IMAGE_WIDTH / 2));
            [end, SpriteFrame::whole(body, self.view.content_scale)]
        });
        let [end, body] = self.cache.of::<Pictures>().0.insert(pictures).clone();
        let bar = self.create_empty(&SCROLL_BAR)?;
        let mut sprites = [bar; 3];
        for (sprite, picture) in sprites.iter_mut().zip([end.clone(), end, body]) {
            *sprite = self.create_sprite(&SPRITE, picture).and_then(|sprite| self.add_part(bar, sprite, 0))?;
            self.tree[*sprite].placement.set_anchor(vec2(0.5, 0.0));
        }
        scale_to(self, sprites[1], vec2(1.0, -1.0));
        let margin = Vec2::splat(20.0);
        let state =
            ScrollBar { opacity: 102, margin, fade_seconds: 0.2, hides: true, held: false, seconds_left: 0.0, sprites };
        self.tree[bar].attach(state);
        self.tree[bar].placement.set_rotation(Vec2::splat(if axis == 0 { 90.0 } else { 0.0 }));
        self.set_color(bar, COLOR)?;
        self.set_opacity(bar, 0)?;
        self.place_scroll_bar(id, bar, axis, 0.0);
        self.add_part(id, bar, 2)
    }

    fn place_scroll_bar(&mut self, id: NodeId, bar: NodeId, axis: usize, overshoot: f32) {
        let ScrollBar { margin, sprites: [upper, _, body], .. } = *self.tree.get(bar);
        let (view, content) = (size_of(self, id), size_of(self, self.container_of(id)));
        let track = view - 2.0 * margin;
        let length = track.abs() * share_of(view, content + overshoot * SQUEEZE);
        let progress = share_of(-self.inner_position(id), content - view + overshoot).clamp(Vec2::ZERO, Vec2::ONE);
        let mut position = margin.with_x(view.x - margin.x);
        position[axis] = (margin + (track - length) * progress)[axis];
        move_to(self, bar, position);
        move_to(self, upper, vec2(0.0, length[axis]));
        scale_to(self, body, self.tree[body].placement.scale().with_y(length[axis] / size_of(self, body).y));
    }
}

/// All that scripts can set but the opacity.
pub(super) fn copy_scroll_bars(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let [originals, copies] = [from, to].map(|view| world.tree.get::<Scroll>(view).bars.into_iter().flatten());
    for (original, copy) in originals.zip(copies) {
        let ScrollBar { margin, fade_seconds, hides, .. } = *world.tree.get(original);
        let [red, green, blue, _] = world.tree[original].color();
        let state = world.state::<ScrollBar>(copy);
        (state.margin, state.fade_seconds) = (margin, fade_seconds);
        world.set_scroll_bar_width(copy, world.scroll_bar_width(original));
        world.set_color(copy, [red, green, blue])?;
        world.set_scroll_bar_hides(copy, hides)?;
    }
    Ok(())
}

fn fade(world: &mut World, bar: NodeId, step: f32) -> Result<bool> {
    let state = world.state::<ScrollBar>(bar);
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
