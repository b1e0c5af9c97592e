//! Cocos Studio 1 exports one tree of named values, as JSON or in a binary form. Armatures, layouts and scenes are
//! all read from that tree.

use batchlab_assets::atof;
use batchlab_base::geometry::Vec2;
use serde_json::Value;

use crate::binary;

#[derive(Clone, Default)]
pub struct Record(Value);

impl Record {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if is_binary(bytes) {
            return binary::decode(bytes).map(Self);
        }
        let text = encoding_rs::UTF_8.decode(bytes).0;
        match serde_json::from_str(text.trim_end_matches('\0')) {
            Ok(value @ Value::Object(_)) => Ok(Self(value)),
            Ok(_) => Err("line 1: a Cocos Studio file is a JSON object, and this is another kind of value".into()),
            Err(error) => Err(format!("line {}: this is not valid JSON: {error}", error.line())),
        }
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields(&self.0)
    }
}

/// Whether this is Studio 1's binary form. It shares the ending `.csb` with Studio 2's, and nothing else.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Coco")
}

/// One value of a record. What is absent or null reads as the default. The binary form has every value as text.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Value);

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    /// A null counts.
    pub fn has(self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    pub fn is_object(self) -> bool {
        self.0.is_object()
    }

    pub fn to_record(self) -> Record {
        Record(self.0.clone())
    }

    pub fn to_json(self) -> String {
        self.0.to_string()
    }

    pub fn as_number(self) -> Option<f64> {
        let number = match self.0 {
            Value::Number(number) => number.as_f64()?,
            Value::Bool(flag) => f64::from(*flag),
            Value::String(text) if !text.is_empty() => atof(text),
            _ => return None,
        };
        (number as f32).is_finite().then_some(number)
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.0.as_str()
    }

    pub fn float(self, key: &str, default: f32) -> f32 {
        self.get(key).as_number().map_or(default, |number| number as f32)
    }

    pub fn int(self, key: &str, default: i32) -> i32 {
        self.get(key).as_number().map_or(default, |number| number as i32)
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        self.get(key).as_number().map_or(default, |number| number != 0.0)
    }

    pub fn pair(self, keys: [&str; 2], default: f32) -> Vec2 {
        keys.map(|key| self.float(key, default)).into()
    }

    pub fn text(self, key: &str) -> &'a str {
        self.text_or(key, "")
    }

    pub fn text_or(self, key: &str, default: &'a str) -> &'a str {
        self.get(key).as_text().unwrap_or(default)
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Self)
    }

    pub fn texts(self, key: &str) -> Vec<String> {
        self.list(key).filter_map(Self::as_text).map(Into::into).collect()
    }

    /// The first `N` numbers of a list, with zero for those that it lacks. `None` if it has none.
    pub fn floats<const N: usize>(self, key: &str) -> Option<[f32; N]> {
        let mut numbers = self.list(key).map(|item| item.as_number().unwrap_or_default() as f32).peekable();
        numbers.peek()?;
        Some(std::array::from_fn(|_| numbers.next().unwrap_or_default()))
    }
}
