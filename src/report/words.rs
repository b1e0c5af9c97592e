//! Small pieces of wording.

use std::borrow::Cow;
use std::fmt::Display;

use batchlab_base::source::Line;
use batchlab_lang::{Lang, tr};
use batchlab_snapshot::Span;
use unicode_width::UnicodeWidthStr;

pub fn draw_calls(count: impl Display) -> String {
    tr!("draw-calls", count)
}

pub fn nodes(count: usize) -> String {
    tr!("nodes", count)
}

pub fn frame(frame: u32) -> String {
    tr!("frame", frame)
}

/// "peak 89 on frame 412, mean 41.5".
pub fn span_summary(span: &Span) -> String {
    tr!("span-summary", peak = span.peak, frame = span.peak_frame, mean = format!("{:.1}", span.mean))
}

/// "and 3 more".
pub fn more(count: usize) -> String {
    tr!("more", count)
}

/// The suffix for an approximate count, or an empty string.
pub fn approximate(is_approximate: bool) -> &'static str {
    if is_approximate { tr!("approximate") } else { "" }
}

/// Its width in a terminal, where a Chinese or Japanese letter takes two columns.
pub fn columns(text: &str) -> usize {
    text.width()
}

/// With spaces after it, to fill so many columns.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// "1 node", "2 nodes", for an error, which is in English.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A texture's name for use in a sentence. One without a file has an English name in JSON and snapshots, which this
/// translates.
pub fn texture_label(name: &str) -> Cow<'_, str> {
    let font = name.rsplit_once(' ').filter(|(_, size)| size.parse::<f32>().is_ok());
    let font = font.and_then(|(rest, size)| Some((rest.strip_suffix(" at size")?, size)));
    match name {
        _ if let Some(text) = name.strip_prefix("the system-font text ") => tr!("texture-of-text", text).into(),
        _ if let Some((font, size)) = font => tr!("texture-of-font", font, size).into(),
        "(no texture)" => tr!("texture-blank").into(),
        "(render texture)" => tr!("texture-rendered").into(),
        "(grid)" => tr!("texture-grid").into(),
        "(scroll bar)" => tr!("texture-scroll-bar").into(),
        "(scroll bar end)" => tr!("texture-scroll-bar-end").into(),
        _ => name.into(),
    }
}

/// "512 B", "36.5 KiB", "4.0 MiB".
pub fn bytes(number: u64) -> String {
    match number {
        ..1024 => format!("{number} B"),
        1024..0x10_0000 => format!("{:.1} KiB", number as f64 / 1024.0),
        _ => format!("{:.1} MiB", number as f64 / 1024.0 / 1024.0),
    }
}

/// "63%". Only none is 0%, and only all is 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        whole @ (..=0.0 | 100.0..) => format!("{whole:.0}%"),
        ..1.0 => tr!("under-one-percent").into(),
        part => format!("{:.0}%", part.min(99.0)),
    }
}

/// With its first letter in upper case. In Chinese and Japanese a Latin letter there starts a name, which stays as it is.
pub fn sentence(text: &str) -> String {
    if Lang::current() != Lang::En {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A `file:line` without the file's folders.
pub fn short_place(line: &Line) -> String {
    line.to_string().split_off(line.file.name.rfind('/').map_or(0, |end| end + 1))
}
