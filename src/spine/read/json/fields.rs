//! Typed fields of a JSON object. One that is absent has its default, and one of another type is an error.

use glam::{Vec2, Vec4, vec2};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::Result;

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a Value);

impl<'a> Fields<'a> {
    pub fn has(self, key: &str) -> bool {
        !self.0[key].is_null()
    }

    pub fn get(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    /// The first of some keys that it has, since versions spell them differently.
    pub fn spelling<'k>(self, keys: &[&'k str]) -> &'k str {
        keys.iter().find(|key| self.has(key)).unwrap_or(&keys[0])
    }

    fn typed<T>(self, key: &str, kind: &str, convert: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>> {
        let value = Some(&self.0[key]).filter(|value| !value.is_null());
        value.map(|value| convert(value).ok_or_else(|| format!("`{key}` should be {kind}"))).transpose()
    }

    pub fn number(self, key: &str, default: f32) -> Result<f32> {
        Ok(self.typed(key, "a number", number)?.unwrap_or(default))
    }

    pub fn pair(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(vec2(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn integer(self, key: &str, default: i32) -> Result<i32> {
        Ok(self.typed(key, "a number", Value::as_f64)?.map_or(default, |number| number as i32))
    }

    pub fn count(self, key: &str, default: usize) -> Result<usize> {
        Ok(self.typed(key, "a whole number that is not negative", |it| whole(number(it)?))?.unwrap_or(default))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool> {
        let convert = |value: &Value| value.as_bool().or(number(value).map(|number| number != 0.0));
        Ok(self.typed(key, "true or false", convert)?.unwrap_or(default))
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        self.typed(key, "a string", Value::as_str)
    }

    pub fn name(self, key: &str) -> Result<&'a str> {
        self.text(key)?.ok_or_else(|| format!("`{key}` is missing"))
    }

    /// The place of a word in a list, whose first is the default.
    pub fn choice<const N: usize>(self, key: &str, words: [&str; N]) -> Result<usize> {
        let Some(text) = self.text(key)? else { return Ok(0) };
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(text));
        place.ok_or_else(|| format!("`{key}` is \"{text:.40}\", which is none of {}", words.join(", ")))
    }

    pub fn one_of<T: Copy, const N: usize>(self, key: &str, all: [(T, &str); N]) -> Result<T> {
        Ok(all[self.choice(key, all.map(|it| it.1))?].0)
    }

    pub fn color(self, key: &str, default: Vec4) -> Result<Vec4> {
        let convert = |value: &Value| {
            let text = value.as_str()?;
            let rgba = match (u32::from_str_radix(text, 16).ok()?, text.len()) {
                (rgb, 6) => rgb << 8 | 0xff,
                (rgba, 8) => rgba,
                _ => return None,
            };
            Some(Vec4::from_array(rgba.to_be_bytes().map(f32::from)) / 255.0)
        };
        Ok(self.typed(key, "a colour of 6 or 8 hexadecimal digits", convert)?.unwrap_or(default))
    }

    pub fn numbers(self, key: &str) -> Result<Vec<f32>> {
        Ok(self.typed(key, "a list of numbers", |it| it.as_array()?.iter().map(number).collect())?.unwrap_or_default())
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>> {
        match self.0 {
            Value::Null | Value::Array(_) => Ok(self.0.as_array().into_iter().flatten().map(Self)),
            other => Err(format!("there should be a list in place of {:.40}", other.to_string())),
        }
    }

    /// Tools that pass a file through Lua or PHP write an empty object as an empty list.
    pub fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        if !(self.0.is_null() || self.0.is_object() || self.0.as_array().is_some_and(Vec::is_empty)) {
            return Err(format!("there should be an object in place of {:.40}", self.0.to_string()));
        }
        Ok(self.0.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value))))
    }
}

fn number(value: &Value) -> Option<f32> {
    Some(value.as_f64()? as f32).filter(|number| number.is_finite())
}

pub fn whole(number: f32) -> Option<usize> {
    (number.fract() == 0.0 && (0.0..1e9).contains(&number)).then_some(number as usize)
}

/// The things of one kind, by name.
pub struct Names<'a, T = usize> {
    kind: &'static str,
    known: FxHashMap<&'a str, T>,
}

impl<'a, T: Clone> Names<'a, T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, known: FxHashMap::default() }
    }

    pub fn add(&mut self, name: &'a str, value: T) {
        self.known.entry(name).or_insert(value);
    }

    pub fn find(&self, name: &str) -> Result<T> {
        self.known.get(name).cloned().ok_or_else(|| format!("there is no {} \"{name:.60}\"", self.kind))
    }

    pub fn find_all(&self, list: Fields) -> Result<Vec<T>> {
        list.items()?.map(|name| self.find(name.0.as_str().unwrap_or_default())).collect()
    }
}
