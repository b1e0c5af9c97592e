//! Slider: a bar, the filled part of it, and a ball.

use batchlab_lang::tr;
use batchlab_scene::sprite::blank_frame;

use crate::prelude::*;
use crate::skin::{Skin, add_bar_skin, copy_skin, fill_with_layer, skin_layer};
use crate::touch::{covers, press_widget, set_touch_enabled};
use crate::widget::{create_widget_of, emit, set_widget_look, widget, widget_renderer};

pub static SLIDER: Class = Class::new("ccui.Slider", &WIDGET).reacting(react);

#[derive(Clone, Copy)]
pub struct Slider {
    percent: i32,
    pub max_percent: i32,
    /// How much the ball grows while pressed, if it has no picture for that.
    pub zoom: f32,
    /// The plain node that holds the ball's sprites.
    holder: NodeId,
    /// For each [`Look`].
    balls: [NodeId; 3],
    has_picture: [bool; 3],
}

impl Slider {
    pub fn percent(&self) -> i32 {
        self.percent
    }

    pub fn ball(&self, look: Look) -> NodeId {
        self.balls[look as usize]
    }
}

enum Event {
    Changed,
    Down,
    Up,
    Cancelled,
}

struct SliderKind;

impl Kind for SliderKind {
    fn create(&self, world: &mut World) -> Result<NodeId> {
        create_slider(world)
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        copy_skin(world, from, to)?;
        let (original, copy) = (*world.tree.get::<Slider>(from), world.tree.state::<Slider>(to));
        // The percentage is set while the maximum is still the usual one.
        copy.percent = original.percent.min(copy.max_percent);
        (copy.max_percent, copy.has_picture) = (original.max_percent, original.has_picture);
        for (from, to) in original.balls.into_iter().zip(copy.balls) {
            show_picture(world, to, frame_for_copy(world, from))?;
        }
        recolor_parts(world, to)
    }

    fn show(&self, world: &mut World, id: NodeId, look: Look) -> Result {
        let slider = *world.tree.get::<Slider>(id);
        let shown = if slider.has_picture[look as usize] { look } else { Look::Normal };
        slider.balls.into_iter().for_each(|ball| set_visible(world, ball, ball == slider.ball(shown)));
        set_gray(world, slider.balls[0], look == Look::Disabled && shown != look);
        let growth = if look == Look::Pressed && shown != look { slider.zoom } else { 0.0 };
        scale_to(world, slider.balls[0], Vec2::ONE + growth);
        Ok(())
    }

    fn is_hit(&self, world: &World, id: NodeId, point: Vec2) -> bool {
        covers(world, world.tree.get::<Slider>(id).balls[0], point) || covers(world, widget_renderer(world, id), point)
    }

    /// A drag stays with the slider, so the list around it does not scroll.
    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = phase == Phase::Moved || press_widget(world, id, phase, touch)?;
        if taken && matches!(phase, Phase::Began | Phase::Moved) {
            let share = share_of(world.point_on(id, touch.location.get()).unwrap_or_default(), size_of(world, id)).x;
            set_slider_percent(world, id, (share * world.tree.get::<Slider>(id).max_percent as f32) as i32)?;
        }
        match phase {
            Phase::Began if taken => emit(world, id, Event::Down as i32)?,
            Phase::Ended => emit(world, id, Event::Up as i32)?,
            Phase::Cancelled => emit(world, id, Event::Cancelled as i32)?,
            _ => {}
        }
        Ok(taken)
    }
}

/// The bar is layer 0 of its skin, and the fill layer 1.
pub fn create_slider(world: &mut World) -> Result<NodeId> {
    let (id, holder) = (create_widget_of(world, &SLIDER, &SliderKind)?, world.create_empty(&NODE)?);
    let balls = [blank_sprite(world)?, blank_sprite(world)?, blank_sprite(world)?];
    balls.into_iter().try_for_each(|ball| world.add_inner_child(holder, ball, 0))?;
    let slider = Slider { percent: 0, max_percent: 100, zoom: 0.1, holder, balls, has_picture: [false; 3] };
    world.tree[id].attach(slider);
    add_bar_skin(world, id, 2, -2)?;
    add_part(world, id, holder, -1)?;
    set_widget_look(world, id, Look::Normal)?;
    set_touch_enabled(world, id, true).map(|()| id)
}

pub fn load_slider_ball(world: &mut World, id: NodeId, look: Look, picture: Option<Rc<SpriteFrame>>) -> Result {
    world.tree.state::<Slider>(id).has_picture[look as usize] = picture.is_some();
    let picture = picture.unwrap_or_else(|| blank_frame(world));
    show_picture(world, world.tree.get::<Slider>(id).ball(look), picture)?;
    recolor_parts(world, id)
}

/// The listener hears of it, whoever made the change.
pub fn set_slider_percent(world: &mut World, id: NodeId, percent: i32) -> Result {
    let slider = edit_later::<Slider>(world, id);
    let percent = percent.min(slider.max_percent).max(0);
    if std::mem::replace(&mut slider.percent, percent) == percent {
        return Ok(());
    }
    emit(world, id, Event::Changed as i32)
}

fn fit_slider(world: &mut World, id: NodeId) -> Result {
    let (Slider { percent, max_percent, holder, .. }, size) = (*world.tree.get(id), size_of(world, id));
    let (share, bar) = (percent as f32 / max_percent.max(1) as f32, skin_layer(world, id, 0).sprite);
    let bar_size = if world.tree.get::<Skin>(id).sliced { size } else { skin_layer(world, id, 0).size() };
    world.set_size(bar, bar_size)?;
    scale_to(world, bar, stretch(bar_size, size));
    center(world, id, bar);
    move_to(world, holder, size * vec2(share, 0.5));
    // The engine scales a blank fill to the bar's natural size, by infinity, and so culls it. Otherwise it is
    // drawn.
    let fill = skin_layer(world, id, 1);
    set_visible(world, fill.sprite, fill.picture.is_some() || !widget(world, id).ignores_size);
    fill_with_layer(world, id, 1, size, share, false)
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => fit_slider(world, id)?,
        Notice::GlobalZChanged if world.tree[id].global_z() > 0.0 => world.remark(id, tr!("slider-ball-stays")),
        _ => {}
    }
    Ok(())
}
