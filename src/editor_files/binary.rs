//! Cocos Studio 1's binary form: a header, and then, perhaps compressed, four tables. They hold the types of object,
//! their attributes, the values and the strings, and refer to each other by offsets.

use batchlab_assets::unpack::inflate;
use serde_json::{Map, Value};

const MAX_BYTES: usize = 64 << 20;
const MAX_DEPTH: usize = 128;
/// Values may share their parts, so a small file could expand without end. It may grow by at most this factor.
const MAX_EXPANSION: usize = 8;

/// The header is two texts of 32 bytes, and then six numbers.
const HEADER_NUMBERS: usize = 64;
const HEADER: usize = HEADER_NUMBERS + 6 * 4;
/// The sizes of the tables' rows.
const TYPE: usize = 12;
const ATTRIBUTE: usize = 8;
const VALUE: usize = 16;

/// Of the codes for what a value is. An attribute stores its code as a letter, from `N` on.
const NULL: u8 = 0;
const OBJECT: u8 = 3;
const LIST: u8 = 4;

pub fn decode(bytes: &[u8]) -> Result<Value, String> {
    read(bytes).map_err(|cause| format!("this is not a valid .csb file of Cocos Studio 1: {cause}"))
}

fn read(bytes: &[u8]) -> Result<Value, String> {
    let (header, rest) = bytes.split_at_checked(HEADER).ok_or("it is cut short")?;
    let [size, packed_size, _, attributes, values, strings] =
        std::array::from_fn(|place| word(header, HEADER_NUMBERS + place * 4));
    if size > MAX_BYTES {
        return Err(format!("it unpacks to more than the limit of {MAX_BYTES} bytes"));
    }
    let stored = rest.get(..if packed_size > 0 { packed_size } else { size }).ok_or("it is cut short")?;
    let data = if packed_size > 0 { &inflate(stored, size)? } else { stored };
    let mut tables = Tables { data, attributes, values, strings, allowance: data.len() * MAX_EXPANSION };
    match tables.value(0, 0)?.1 {
        root @ Value::Object(_) => Ok(root),
        _ => Err("it does not start with an object".into()),
    }
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(std::array::from_fn(|place| bytes[at + place])) as usize
}

struct Tables<'a> {
    data: &'a [u8],
    /// Where each starts. The types come first.
    attributes: usize,
    values: usize,
    strings: usize,
    allowance: usize,
}

impl<'a> Tables<'a> {
    fn row(&mut self, at: usize, size: usize) -> Result<&'a [u8], String> {
        self.allowance = self.allowance.checked_sub(size).ok_or("it unfolds to far more than its own size")?;
        self.data.get(at..at + size).ok_or_else(|| format!("it refers to byte {at}, which is past its end"))
    }

    fn text(&mut self, offset: usize) -> Result<String, String> {
        let at = self.strings + offset;
        let length = self.data.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == 0));
        let bytes = self.row(at, length.ok_or_else(|| format!("the string at byte {at} has no end"))?)?;
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }

    /// Gives its name too.
    fn value(&mut self, offset: usize, depth: usize) -> Result<(String, Value), String> {
        if depth > MAX_DEPTH {
            return Err(format!("its values are nested more than {MAX_DEPTH} deep"));
        }
        let row = self.row(self.values + offset, VALUE)?;
        let index = |at: usize| usize::try_from(i16::from_le_bytes([row[at], row[at + 1]])).ok();
        let (count, text, first) = (row[4], self.text(word(row, 8))?, word(row, 12));
        let (name, code) = match (index(0), index(2)) {
            (Some(owner), Some(place)) => {
                let attributes = self.attributes + word(self.row(owner * TYPE, TYPE)?, 8);
                let attribute = self.row(attributes + place * ATTRIBUTE, ATTRIBUTE)?;
                (self.text(word(attribute, 4))?, attribute[0].wrapping_sub(b'N'))
            }
            (Some(own), None) if text.is_empty() => {
                let name = word(self.row(own * TYPE, TYPE)?, 4);
                (self.text(name)?, OBJECT)
            }
            (Some(_), None) => (text.clone(), OBJECT),
            (None, None) => (text.clone(), LIST),
            // With no parts, it has room for its own name and code.
            (None, Some(_)) => return Ok((self.text(first)?, scalar(count, text))),
        };
        let parts = (0..usize::from(count)).map(|place| self.value(first + place * VALUE, depth + 1));
        let value = match code {
            OBJECT => parts.collect::<Result<Map<_, _>, _>>()?.into(),
            LIST => parts.map(|part| Ok(part?.1)).collect::<Result<_, String>>()?,
            _ => scalar(code, text),
        };
        Ok((name, value))
    }
}

fn scalar(code: u8, text: String) -> Value {
    if code == NULL || text == "null" { Value::Null } else { text.into() }
}
