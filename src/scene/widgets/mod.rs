//! Menus, ccui widgets and scroll views. Each is a plain node that arranges sprites, labels and clips, so it batches
//! as those do.
//!
//! A widget's size is up to date at once. Its parts follow on [`super::Notice::Refresh`], just before the visit.

pub mod arrange;
pub mod background;
pub mod button;
pub mod check_box;
pub mod clone;
pub mod component;
pub mod control_button;
pub mod edit_box;
pub mod extension_scroll;
pub mod image_view;
pub mod indicator;
pub mod layout;
pub mod list_view;
pub mod loading_bar;
pub mod menu;
pub mod menu_item;
mod nine_patch;
pub mod page_view;
mod parts;
pub mod radio;
mod rich_markup;
pub mod rich_text;
pub mod scale9;
pub mod scroll_bar;
mod scroll_motion;
pub mod scroll_view;
mod sizing;
pub mod skin;
pub mod slider;
pub mod table_view;
pub mod text;
pub mod text_field;
mod touch;
pub mod typing;
pub mod widget;

/// What every file here needs.
mod prelude {
    pub use std::rc::Rc;

    pub(super) use super::parts::*;
    pub(super) use super::widget::Kind;
    pub use super::widget::{Look, WIDGET, Widget};
    pub use crate::error::{Error, Result};
    pub use crate::geometry::{Rect, Vec2, vec2};
    pub use crate::scene::events::{Phase, Touch};
    pub use crate::scene::{Callback, Class, NODE, NodeId, Notice, SpriteFrame, Value, World};
}
