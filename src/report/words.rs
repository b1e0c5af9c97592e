//! Small pieces of wording.

use batchlab_base::source::Line;

/// "1 draw call", "2 draw calls".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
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
        ..1.0 => "under 1%".into(),
        part => format!("{:.0}%", part.min(99.0)),
    }
}

/// The text with its first letter in upper case.
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A `file:line` without the file's folders.
pub fn short_place(line: &Line) -> String {
    line.to_string().split_off(line.file.name.rfind('/').map_or(0, |end| end + 1))
}
