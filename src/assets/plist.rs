//! Property lists, read as loosely as the engine reads them: any value converts to the type asked for.

use std::io::Cursor;

pub use ::plist::{Dictionary, Value};
use batchlab_base::geometry::{Rect, Vec2, vec2};

use crate::xml::{Element, Node};
use crate::{atof, atoi, xml};

pub fn parse(bytes: &[u8]) -> Result<Value, String> {
    let invalid = |cause: &str| format!("this is not a valid property list: {cause}");
    if bytes.starts_with(b"bplist") {
        return Value::from_reader(Cursor::new(bytes)).map_err(|error| invalid(&error.to_string()));
    }
    xml::parse(bytes, |root| root.descendants().find_map(value).ok_or_else(|| invalid("it has no <dict> or <array>")))
}

/// `None` for what the engine skips, such as `<data>` and `<date>`.
fn value(element: Node) -> Option<Value> {
    Some(match element.name() {
        "dict" => {
            let (mut fields, mut key) = (Dictionary::new(), String::new());
            for child in element.children() {
                if child.has_tag_name("key") {
                    key = child.content();
                } else if let Some(value) = value(child) {
                    fields.insert(key.clone(), value);
                }
            }
            fields.into()
        }
        "array" => Value::Array(element.children().filter_map(value).collect()),
        "string" => element.content().into(),
        "integer" => atoi(&element.content()).into(),
        "real" => atof(&element.content()).into(),
        "true" => true.into(),
        "false" => false.into(),
        _ => return None,
    })
}

/// Writes a JSON value as an XML property list.
pub fn from_json(json: &str) -> Result<Vec<u8>, String> {
    let (value, mut xml): (Value, _) = (serde_json::from_str(json).map_err(|error| error.to_string())?, Vec::new());
    value.to_writer_xml(&mut xml).map(|()| xml).map_err(|error| error.to_string())
}

/// Typed look-ups in a dictionary. A key that is absent gives zero, and so does text that is no number.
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
        match self.0.get(key) {
            Some(Value::String(_)) => !["0", "false"].contains(&self.text(key)),
            _ => self.number(key) != 0.0,
        }
    }

    pub fn number(self, key: &str) -> f32 {
        match self.0.get(key) {
            Some(Value::Real(real)) => *real as f32,
            Some(Value::Integer(integer)) => integer.as_signed().unwrap_or(i64::MAX) as f32,
            Some(Value::Boolean(flag)) => f32::from(*flag),
            _ => atof(self.text(key)) as f32,
        }
    }

    /// Reads `{1,2}`. Text of another shape is zero.
    pub fn point(self, key: &str) -> Vec2 {
        pair(self.text(key)).map_or(Vec2::ZERO, |(point, _)| point)
    }

    /// Reads `{{1,2},{3,4}}`. Text of another shape is zero.
    pub fn rect(self, key: &str) -> Rect {
        let rect = |text: &str| {
            let (origin, rest) = pair(text.split_once('{')?.1)?;
            let (size, rest) = pair(rest.split_once(',')?.1)?;
            rest.contains('}').then_some(Rect { origin, size })
        };
        rect(self.text(key)).unwrap_or_default()
    }

    /// Reads whole numbers between spaces.
    pub fn numbers(self, key: &str) -> Vec<f32> {
        self.text(key).split_whitespace().map(|word| atoi(word) as f32).collect()
    }
}

/// The first two numbers in braces, and what follows them.
fn pair(text: &str) -> Option<(Vec2, &str)> {
    let (inside, rest) = text.split_once('{')?.1.split_once('}')?;
    let (x, y) = inside.split_once(',').filter(|(x, y)| !x.is_empty() && !y.is_empty() && !y.contains(','))?;
    (!inside.contains('{')).then(|| (vec2(atof(x) as f32, atof(y) as f32), rest))
}
