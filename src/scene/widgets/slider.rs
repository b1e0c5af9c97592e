//! Slider: a bar, the filled part of it, and a ball.

use super::prelude::*;
use super::skin::{Skin, add_bar_skin};

pub static SLIDER: Class = Class::new("ccui.Slider", &WIDGET).reacting(react);

const BALL_STAYS: &str = "a Slider passes its global Z to its bars but not to its ball, so they cover the ball";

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
        world.create_slider()
    }

    fn copy(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        world.copy_skin(from, to)?;
        let (original, copy) = (*world.tree.get::<Slider>(from), world.state::<Slider>(to));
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
        world.covers(world.tree.get::<Slider>(id).balls[0], point) || world.covers(world.widget_renderer(id), point)
    }

    /// A drag stays with the slider, so the list around it does not scroll.
    fn touch(&self, world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
        let taken = phase == Phase::Moved || world.press_widget(id, phase, touch)?;
        if taken && matches!(phase, Phase::Began | Phase::Moved) {
            let share = share_of(world.tree.to_node_space(id, touch.location.get()), size_of(world, id)).x;
            world.set_slider_percent(id, (share * world.tree.get::<Slider>(id).max_percent as f32) as i32)?;
        }
        match phase {
            Phase::Began if taken => world.emit(id, Event::Down as i32)?,
            Phase::Ended => world.emit(id, Event::Up as i32)?,
            Phase::Cancelled => world.emit(id, Event::Cancelled as i32)?,
            _ => {}
        }
        Ok(taken)
    }
}

impl World {
    /// The bar is layer 0 of its skin, and the fill layer 1.
    pub fn create_slider(&mut self) -> Result<NodeId> {
        let (id, holder) = (self.create_widget_of(&SLIDER, &SliderKind)?, self.create_empty(&NODE)?);
        let balls = [blank_sprite(self)?, blank_sprite(self)?, blank_sprite(self)?];
        balls.into_iter().try_for_each(|ball| self.add_inner_child(holder, ball, 0))?;
        let slider = Slider { percent: 0, max_percent: 100, zoom: 0.1, holder, balls, has_picture: [false; 3] };
        self.tree.quietly(id).attach(slider);
        add_bar_skin(self, id, 2, -2)?;
        self.add_part(id, holder, -1)?;
        self.set_widget_look(id, Look::Normal)?;
        self.set_touch_enabled(id, true).map(|()| id)
    }

    pub fn load_slider_ball(&mut self, id: NodeId, look: Look, picture: Option<Rc<SpriteFrame>>) -> Result {
        self.state::<Slider>(id).has_picture[look as usize] = picture.is_some();
        let picture = picture.unwrap_or_else(|| self.blank_frame());
        show_picture(self, self.tree.get::<Slider>(id).ball(look), picture)?;
        recolor_parts(self, id)
    }

    /// The listener hears of it, whoever made the change.
    pub fn set_slider_percent(&mut self, id: NodeId, percent: i32) -> Result {
        let slider = self.edit_later::<Slider>(id);
        let percent = percent.min(slider.max_percent).max(0);
        if std::mem::replace(&mut slider.percent, percent) == percent {
            return Ok(());
        }
        self.emit(id, Event::Changed as i32)
    }

    fn fit_slider(&mut self, id: NodeId) -> Result {
        let (Slider { percent, max_percent, holder, .. }, size) = (*self.tree.get(id), size_of(self, id));
        let (share, bar) = (percent as f32 / max_percent.max(1) as f32, self.skin_layer(id, 0).sprite);
        let bar_size = if self.tree.get::<Skin>(id).sliced { size } else { self.skin_layer(id, 0).size() };
        self.set_size(bar, bar_size)?;
        scale_to(self, bar, stretch(bar_size, size));
        center(self, id, bar);
        move_to(self, holder, size * vec2(share, 0.5));
        // The engine scales a blank fill to the bar's natural size, by infinity, and so culls it. Otherwise it is
        // drawn.
        let fill = self.skin_layer(id, 1);
        set_visible(self, fill.sprite, fill.picture.is_some() || !self.widget(id).ignores_size);
        self.fill_with_layer(id, 1, size, share, false)
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Refresh => world.fit_slider(id)?,
        Notice::GlobalZChanged if world.tree[id].global_z() > 0.0 => world.remark(id, BALL_STAYS),
        _ => {}
    }
    Ok(())
}
