//! Text as Lua source.

use std::fmt::Write;

/// A Lua 5.1 string literal that holds exactly this text, on one line.
pub fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => literal.extend(['\\', letter]),
            _ if letter.is_ascii_control() => _ = write!(literal, "\\{:03}", u32::from(letter)),
            _ => literal.push(letter),
        }
    }
    literal + "\""
}
