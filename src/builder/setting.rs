//! The properties that a sequence can change: how each is set, and the action that glides to it.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::{Vec2, channel};
use batchlab_editor_files::ccbi::Value;
use batchlab_scene::actions::ease::{SIDES, Shape, Side};
use batchlab_scene::actions::tween::Change;
use batchlab_scene::actions::{Action, Behavior, INTERVAL};
use batchlab_scene::cache::sheets::{SheetImage, load_sheet};
use batchlab_scene::sprite::{Sprite, set_sprite_frame};
use batchlab_scene::{Class, NodeId, SpriteFrame, World};

use crate::measure::Measure;

/// A position and a scale come with their units, since they are measured anew each time that they are used.
#[derive(Clone)]
pub enum Setting {
    Position(Vec2, u32),
    Scale(Vec2, u32),
    Skew(Vec2),
    /// With whether it is that of each axis.
    Rotation(f32, [bool; 2]),
    Opacity(u8),
    Color([u8; 3]),
    Visible(bool),
    Picture(Rc<SpriteFrame>),
}

/// `None` for no name, and for a missing file. `folder` is put before the names of files.
pub fn picture(world: &mut World, folder: &str, sheet: &str, name: &str) -> Result<Option<Rc<SpriteFrame>>> {
    match (sheet, name) {
        (_, "") => Ok(None),
        ("", _) => world.image(&format!("{folder}{name}")),
        _ => load_sheet(world, &format!("{folder}{sheet}"), SheetImage::Own).map(|()| world.cache.frames.get(name)),
    }
}

impl Setting {
    /// `None` for any other property. `unit` is for a key's position or scale, which has none of its own.
    pub fn of(world: &mut World, folder: &str, property: &str, value: &Value, unit: u32) -> Result<Option<Self>> {
        Ok(Some(match (property, value) {
            ("position", &Value::Position(position, unit)) => Self::Position(position, unit),
            ("position", &Value::Pair(position)) => Self::Position(position, unit),
            ("scale", &Value::Scale(scale, unit)) => Self::Scale(scale, unit),
            ("scale", &Value::Pair(scale)) => Self::Scale(scale, unit),
            ("scale", &Value::Number(scale)) => Self::Scale(Vec2::splat(scale), 0),
            ("skew", &Value::Pair(degrees)) => Self::Skew(degrees),
            ("rotation", &Value::Number(degrees)) => Self::Rotation(degrees, [true; 2]),
            ("rotationX", &Value::Number(degrees)) => Self::Rotation(degrees, [true, false]),
            ("rotationY", &Value::Number(degrees)) => Self::Rotation(degrees, [false, true]),
            ("opacity", &Value::Integer(opacity)) => Self::Opacity(channel(opacity)),
            ("color", &Value::Color(color)) => Self::Color(color),
            ("visible", &Value::Flag(visible)) => Self::Visible(visible),
            ("displayFrame", Value::Picture { sheet, name }) => {
                return Ok(picture(world, folder, sheet, name)?.map(Self::Picture));
            }
            _ => return Ok(None),
        }))
    }

    pub fn unit(&self) -> u32 {
        if let Self::Position(_, unit) | Self::Scale(_, unit) = *self { unit } else { 0 }
    }

    pub fn apply(&self, world: &mut World, id: NodeId, measure: Measure) -> Result {
        let node = &mut world.tree[id];
        match *self {
            Self::Position(position, unit) => node.placement.position = measure.position(position, unit),
            Self::Scale(scale, unit) => node.placement.set_scale(scale * measure.factor(unit)),
            Self::Skew(degrees) => node.placement.set_skew(degrees),
            Self::Rotation(degrees, axes) => turn(world, id, degrees, axes),
            Self::Opacity(opacity) => world.set_opacity(id, opacity)?,
            Self::Color(color) => world.set_color(id, color)?,
            Self::Visible(visible) => node.visible = visible,
            Self::Picture(ref frame) if node.part::<Sprite>().is_some() => set_sprite_frame(world, id, frame.clone())?,
            Self::Picture(_) => {}
        }
        Ok(())
    }

    /// What cannot glide is set at the end, whatever the easing.
    pub fn reached_in(&self, seconds: f32, easing: Easing, measure: Measure) -> Action {
        let action = match *self {
            Self::Position(position, unit) => Action::move_to(seconds, measure.position(position, unit)),
            Self::Scale(scale, unit) => Action::scale_to(seconds, scale * measure.factor(unit)),
            Self::Skew(degrees) => Action::change(seconds, Change::SkewTo(degrees)),
            Self::Rotation(to, axes) => Action::interval(seconds, Turn { from: Cell::default(), to, axes }),
            Self::Opacity(opacity) => Action::fade_to(seconds, opacity),
            Self::Color(color) => Action::change(seconds, Change::TintTo(color)),
            Self::Visible(_) | Self::Picture(_) => {
                let setting = self.clone();
                return Action::delay(seconds).then(Action::call(move |world, id| setting.apply(world, id, measure)));
            }
        };
        easing.into_iter().fold(action, |action, (shape, side)| action.eased(shape, side))
    }
}

/// `None` is linear.
pub type Easing = Option<(Shape, Side)>;

pub fn easing(number: u32, value: f32) -> Easing {
    // In the engine an instant key has the next one's value from the start.
    if number == 0 {
        return Some((Shape::Bezier([1.0; 4]), Side::In));
    }
    let place = number.checked_sub(2)? as usize;
    Some((*[Shape::Rate(value), Shape::Elastic(value), Shape::Bounce, Shape::Back].get(place / 3)?, SIDES[place % 3]))
}

fn turn(world: &mut World, id: NodeId, degrees: f32, axes: [bool; 2]) {
    let placement = &mut world.tree[id].placement;
    placement.set_rotation(Vec2::select(axes.into(), Vec2::splat(degrees), placement.rotation()));
}

/// Unlike cc.RotateTo, it goes the whole way round, and may leave an axis alone.
#[derive(Clone)]
struct Turn {
    from: Cell<f32>,
    to: f32,
    axes: [bool; 2],
}

impl Behavior for Turn {
    fn class(&self) -> &'static Class {
        &INTERVAL
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::interval(duration, self.clone())
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.from.set(world.tree[target].placement.rotation()[usize::from(!self.axes[0])]);
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        turn(world, target, self.from.get() + (self.to - self.from.get()) * time, self.axes);
        Ok(())
    }
}
