//! What batchlab says, in English, Chinese and Japanese.
//!
//! A crate keeps its Fluent files in `messages/AREA.LANG.ftl`, lists its areas with [`messages!`], and asks for a
//! message with [`tr!`]. The tests of this crate hold every crate's files and calls to each other.

mod catalog;
mod language;

pub use catalog::{Catalog, Message};
pub use language::{Lang, colon, full_stop, list, sentences};

/// Declares `crate::MESSAGES`, from the files of these areas.
#[macro_export]
macro_rules! messages {
    ($($area:literal),+ $(,)?) => {
        static MESSAGES: $crate::Catalog = $crate::Catalog::new([
            &[$(include_str!(concat!("messages/", $area, ".en.ftl"))),+],
            &[$(include_str!(concat!("messages/", $area, ".zh.ftl"))),+],
            &[$(include_str!(concat!("messages/", $area, ".ja.ftl"))),+],
        ]);
    };
}

/// A [`Message`] of the calling crate, for a table that is made before the language is known.
///
/// Those whose ids start with one word must have the same attributes, for [`Message::attribute`].
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each crate has its own messages")]
macro_rules! message {
    ($id:literal) => {
        $crate::Message::new(&crate::MESSAGES, $id)
    };
}

/// A message of the calling crate, in the current language.
///
/// `tr!("id")` and `tr!("id.attribute")` are a `&'static str`. `tr!("id", count, name = node.name)` is a `String`, and
/// takes whatever has `Display`.
#[macro_export]
macro_rules! tr {
    ($id:literal) => {
        $crate::message!($id).text()
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::message!($id).format(&[$((stringify!($name), &$crate::tr!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => {
        $name
    };
    (@value $name:ident $value:expr) => {
        $value
    };
}
