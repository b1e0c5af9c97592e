//! Property lists, read as loosely as the engine reads them: any value converts to the type asked for.

use std::io::Cursor;

pub use ::plist::{Dictionary, Value};

use crate::geometry::{Rect, Vec2, vec2};

pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    let invalid = |cause: &str| format!("this is not a valid property list: {cause}");
    if bytes.starts_with(b"bplist") {
        return Value::from_reader(Cursor::new(bytes)).map_err(|error| invalid(&error.to_string()));
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let xml = text.trim_start();
    Value::from_reader_xml(xml.as_bytes()).map_err(|error| {
        // The library tells the place only in its message.
        let message = error.to_string();
        let Some((cause, offset)) = message.rsplit_once(" (offset ") else { return invalid(&message) };
        let end = text.len() - xml.len() + offset.trim_end_matches(')').parse().unwrap_or(0);
        format!("line {}: {}", 1 + text.bytes().take(end).filter(|&byte| byte == b'\n').count(), invalid(cause))
    })
}

/// Writes a JSON value as an XML property list.
pub fn from_json(json: &str) -> Result<Vec<u8>, String> {
    let (value, mut xml): (Value, _) = (serde_json::from_str(json).map_err(|error| error.to_string())?, Vec::new());
    value.to_writer_xml(&mut xml).map(|()| xml).map_err(|error| error.to_string())
}

/// Typed look-ups in a dictionary. A key that is absent gives zero, and text that is no number an error.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Dictionary);

impl<'a> Fields<'a> {
    pub fn of(value: &'a Value) -> Result<Self, String> {
        value.as_dictionary().map(Self).ok_or_else(|| "a <dict> was expected".into())
    }

    pub fn has(self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn dictionary(self, key: &str) -> Option<Self> {
        self.0.get(key)?.as_dictionary().map(Self)
    }

    pub fn list(self, key: &str) -> &'a [Value] {
        self.0.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn text(self, key: &str) -> &'a str {
        self.0.get(key).and_then(Value::as_string).unwrap_or_default().trim()
    }

    pub fn flag(self, key: &str) -> bool {
        self.number(key).map_or_else(|_| !self.text(key).eq_ignore_ascii_case("false"), |number| number != 0.0)
    }

    pub fn number(self, key: &str) -> Result<f32, String> {
        match self.0.get(key) {
            Some(Value::Real(real)) => Ok(*real as f32),
            Some(Value::Integer(integer)) => Ok(integer.as_signed().unwrap_or(i64::MAX) as f32),
            Some(Value::Boolean(flag)) => Ok(f32::from(*flag)),
            _ => self.tuple(key).map(|[number]| number),
        }
    }

    /// Reads `{1,2}`.
    pub fn point(self, key: &str) -> Result<Vec2, String> {
        self.tuple(key).map(|[x, y]| vec2(x, y))
    }

    /// Reads `{{1,2},{3,4}}`.
    pub fn rect(self, key: &str) -> Result<Rect, String> {
        self.tuple(key).map(|[x, y, width, height]| Rect::new(x, y, width, height))
    }

    /// Reads numbers between braces, commas and spaces.
    pub fn numbers(self, key: &str) -> Result<Vec<f32>, String> {
        let words =
            self.text(key).split(|c: char| "{},".contains(c) || c.is_whitespace()).filter(|word| !word.is_empty());
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        words.map(|word| number(word).ok_or_else(|| format!("{key} holds \"{word}\", which is not a number"))).collect()
    }

    fn tuple<const N: usize>(self, key: &str) -> Result<[f32; N], String> {
        let numbers = self.numbers(key)?;
        if numbers.is_empty() {
            return Ok([0.0; N]);
        }
        numbers.try_into().map_err(|_| format!("{key} is \"{}\", where {N} numbers were expected", self.text(key)))
    }
}
