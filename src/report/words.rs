//! Small pieces of wording.

/// "1 draw call", "2 draw calls".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
