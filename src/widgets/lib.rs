//! Menus, ccui widgets and scroll views. Each is a plain node that arranges sprites, labels and clips, so it batches
//! as those do.
//!
//! A widget's size is up to date at once. Its parts follow on [`batchlab_scene::Notice::Refresh`], just before the visit.

pub mod action_tween;
pub mod arrange;
pub mod background;
mod bindings;
pub mod button;
pub mod check_box;
pub mod clone;
pub mod colour_picker;
pub mod component;
pub mod control;
pub mod control_button;
pub mod control_potentiometer;
pub mod control_slider;
pub mod control_stepper;
pub mod control_switch;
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
pub mod parts;
pub mod radio;
mod rich_markup;
pub mod rich_text;
pub mod scale9;
pub mod scroll_bar;
mod scroll_motion;
pub mod scroll_view;
pub mod sizing;
pub mod skin;
pub mod slider;
pub mod tab_control;
pub mod table_view;
pub mod text;
pub mod text_field;
pub mod touch;
pub mod typing;
pub mod widget;

pub use bindings::bind;

batchlab_lang::messages!("remarks");

/// What every file here needs.
mod prelude {
    pub use std::rc::Rc;

    pub use batchlab_base::error::{Error, Result};
    pub use batchlab_base::geometry::{Rect, Vec2, vec2};
    pub use batchlab_scene::events::{Phase, Touch};
    pub use batchlab_scene::{Callback, Class, NODE, NodeId, Notice, SpriteFrame, Value, World};

    pub use super::parts::*;
    pub(crate) use super::widget::Kind;
    pub use super::widget::{Look, WIDGET, Widget};
}
