//! Writes Cocos Studio 1's binary form of a JSON file. Every value carries its own name, so it has no table of types.

use serde_json::Value;

const ROW: usize = 16;
const OBJECT_TYPE: [u8; 12] = [0; 12];

pub fn encode(root: &Value) -> Vec<u8> {
    let (mut values, mut strings) = (vec![0; ROW], vec![0]);
    write(&mut values, &mut strings, 0, "root", root);
    let data = [&OBJECT_TYPE[..], &values, &strings].concat();
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, &data).unwrap();
    let (packed, start) = (packed.finish().unwrap(), OBJECT_TYPE.len());
    let numbers = [data.len(), packed.len(), 1, start, start, start + values.len()].map(|it| (it as u32).to_le_bytes());
    [format!("{:\0<64}", "CocosStudio").as_bytes(), numbers.as_flattened(), &packed].concat()
}

fn write(values: &mut Vec<u8>, strings: &mut Vec<u8>, at: usize, name: &str, value: &Value) {
    let mut intern = |text: &str| {
        strings.extend(text.bytes().chain([0]));
        strings.len() - text.len() - 1
    };
    let (indexes, parts): ([i16; 2], Vec<_>) = match value {
        Value::Object(fields) => ([0, -1], fields.iter().map(|(key, part)| (key.as_str(), part)).collect()),
        Value::Array(items) => ([-1, -1], items.iter().map(|item| ("item", item)).collect()),
        _ => ([-1, 0], Vec::new()),
    };
    let (count, text, first) = match value {
        Value::Object(_) | Value::Array(_) => (parts.len(), intern(name), values.len()),
        Value::String(text) => (5, intern(text), intern(name)),
        Value::Bool(flag) => (1, intern(if *flag { "1" } else { "0" }), intern(name)),
        _ => (6, intern(&value.to_string()), intern(name)),
    };
    let numbers = [count, text, first].map(|number| (number as u32).to_le_bytes());
    values[at..at + ROW]
        .copy_from_slice(&[indexes.map(i16::to_le_bytes).as_flattened(), numbers.as_flattened()].concat());
    values.resize(values.len() + parts.len() * ROW, 0);
    for (place, (name, part)) in parts.into_iter().enumerate() {
        write(values, strings, first + place * ROW, name, part);
    }
}
