//! Reads a script's plain tables into Rust types.

use batchlab_base::error::{Error, Result};
use batchlab_scene::{Callback, Value, World};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

/// More than any table of options has. It also ends the walk through a table that holds itself.
const MAX_ENTRIES: usize = 200;

/// Holds Lua's `next`, as it was before any script ran.
#[derive(Clone)]
pub struct Reader(pub(super) Callback);

impl Reader {
    /// `nil` reads as an empty table.
    pub fn read<T: DeserializeOwned>(&self, world: &mut World, table: Table) -> Result<T> {
        let entries = self.entries(world, &table.0, &mut 0)?;
        let fields = entries.into_iter().map(|(key, value)| (key.as_str().map_or(key.to_string(), Into::into), value));
        serde_json::from_value(Json::Object(fields.collect()))
            .map_err(|error| Error::new(format!("these options cannot be used: {error}")))
    }

    fn entries(&self, world: &mut World, table: &Value, seen: &mut usize) -> Result<Vec<(Json, Json)>> {
        let (mut entries, mut key) = (Vec::new(), Value::Nil);
        while table.is_true() {
            let [next, value] = self.0.call(world, &[table.clone(), key])?;
            *seen += 1;
            match next {
                Value::Nil => break,
                _ if *seen > MAX_ENTRIES => return Err(Error::new("this table is too large to be options")),
                _ => entries.push((self.json(world, &next, seen)?, self.json(world, &value, seen)?)),
            }
            key = next;
        }
        Ok(entries)
    }

    /// An inner table is a list.
    fn json(&self, world: &mut World, value: &Value, seen: &mut usize) -> Result<Json> {
        Ok(match *value {
            Value::Bool(flag) => flag.into(),
            Value::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            Value::Number(number) => number.into(),
            Value::Text(ref text) => (**text).into(),
            Value::Opaque(_) => self.entries(world, value, seen)?.into_iter().map(|(_, element)| element).collect(),
            _ => return Err(Error::new("options hold only numbers, strings, booleans and lists")),
        })
    }
}

/// A parameter that is a table, or absent.
pub struct Table(Value);

crate::convert::arg!(Table, "table?", |call, index| {
    (call.stack.is_nil(index) || call.stack.kind(index) == crate::raw::Kind::Table).then(|| Self(call.value(index)))
});
