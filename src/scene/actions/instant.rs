//! Actions that take no time.

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Vec2;

use super::{Action, Behavior, INSTANT, classes};
use crate::sprite::Sprite;
use crate::{Callback, Class, NodeId, Value, World};

classes!(INSTANT: SHOW "cc.Show", HIDE "cc.Hide", TOGGLE "cc.ToggleVisibility", REMOVE_SELF "cc.RemoveSelf");
classes!(INSTANT: PLACE "cc.Place", FLIP_X "cc.FlipX", FLIP_Y "cc.FlipY", CALL "cc.CallFunc");

#[derive(Clone)]
pub enum Instant {
    Nothing,
    SetVisible(bool),
    ToggleVisible,
    RemoveSelf {
        cleanup: bool,
    },
    Place(Vec2),
    Flip {
        axis: usize,
        flipped: bool,
    },
    /// The callback gets the target.
    Call(Callback),
}

impl Action {
    pub fn nothing() -> Self {
        Self::untimed(Instant::Nothing)
    }

    pub fn remove_self(cleanup: bool) -> Self {
        Self::untimed(Instant::RemoveSelf { cleanup })
    }

    /// Calls a function with the target.
    pub fn call(function: impl Fn(&mut World, NodeId) -> Result + 'static) -> Self {
        let callback = Callback::new(move |world, arguments| match arguments {
            [Value::Node(target), ..] => function(world, *target).map(|()| Default::default()),
            _ => Ok(Default::default()),
        });
        Self::untimed(Instant::Call(callback))
    }
}

impl Behavior for Instant {
    fn class(&self) -> &'static Class {
        match self {
            Self::Nothing => &INSTANT,
            Self::SetVisible(true) => &SHOW,
            Self::SetVisible(false) => &HIDE,
            Self::ToggleVisible => &TOGGLE,
            Self::RemoveSelf { .. } => &REMOVE_SELF,
            Self::Place(_) => &PLACE,
            Self::Flip { axis, .. } => [&FLIP_X, &FLIP_Y][*axis],
            Self::Call(..) => &CALL,
        }
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn duplicate(&self, _: f32) -> Action {
        Action::untimed(self.clone())
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(Action::untimed(match *self {
            Self::SetVisible(visible) => Self::SetVisible(!visible),
            Self::Flip { axis, flipped } => Self::Flip { axis, flipped: !flipped },
            _ => self.clone(),
        }))
    }

    fn update(&self, world: &mut World, target: NodeId, _: f32) -> Result {
        match self {
            Self::Nothing => {}
            Self::SetVisible(visible) => world.tree[target].visible = *visible,
            Self::ToggleVisible => world.tree[target].visible ^= true,
            Self::RemoveSelf { cleanup } => world.remove_from_parent(target, *cleanup)?,
            Self::Place(position) => world.tree[target].placement.position = *position,
            Self::Flip { axis, flipped } => sprite(world, target, self.class())?.flipped[*axis] = *flipped,
            Self::Call(callback) => callback.run(world, &[Value::Node(target)])?,
        }
        Ok(())
    }
}

/// The target of an action that the engine takes for a sprite without looking.
pub(super) fn sprite<'a>(world: &'a mut World, target: NodeId, action: &Class) -> Result<&'a mut Sprite> {
    let found = world.tree[target].class.name;
    let misuse = || Error::engine_asserts(format!("a {} needs a cc.Sprite, but runs on a {found}", action.name));
    world.tree[target].part_mut().ok_or_else(misuse)
}
