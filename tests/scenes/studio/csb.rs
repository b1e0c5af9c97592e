//! Writes small `.csb` files. Fields are numbered as in Cocos Studio's schema.

#[derive(Clone)]
pub enum Field {
    Bytes(Vec<u8>),
    Text(String),
    Table(Fields),
    List(Vec<Field>),
}

pub type Fields = Vec<(usize, Field)>;

pub fn int(number: i32) -> Field {
    Field::Bytes(number.to_le_bytes().into())
}

pub fn floats(numbers: &[f32]) -> Field {
    Field::Bytes(numbers.iter().flat_map(|number| number.to_le_bytes()).collect())
}

pub fn text(text: &str) -> Field {
    Field::Text(text.into())
}

pub fn table(fields: impl Into<Fields>) -> Field {
    Field::Table(fields.into())
}

/// A file, as a resource.
pub fn file(name: &str) -> Field {
    table([(0, text(name))])
}

/// A node, 100 by 40 at (100, 100) unless `common` says otherwise.
pub fn node(class: &str, name: &str, common: &[(usize, Field)], own: &[(usize, Field)], children: &[Field]) -> Field {
    let usual = [(0, text(name)), (7, floats(&[100.0, 100.0])), (11, floats(&[100.0, 40.0]))];
    let common = table([&usual, common].concat());
    let options = if class == "Node" { common } else { table([&[(0, common)], own].concat()) };
    table([(0, text(class)), (1, Field::List(children.into())), (2, table([(0, options)]))])
}

/// A property's keys, each a frame and the fields of its value. `slot` is the field for that type of value.
pub fn track(action_tag: i32, property: &str, slot: usize, keys: &[(i32, Fields)]) -> Field {
    let key = |(frame, value): &(i32, Fields)| table([(slot, table([&[(0, int(*frame))], &value[..]].concat()))]);
    table([(0, text(property)), (1, int(action_tag)), (2, Field::List(keys.iter().map(key).collect()))])
}

/// Its timeline lasts 20 frames, and has the clip "late" from 10 to 20.
pub fn document(children: &[Field], tracks: &[Field]) -> Vec<u8> {
    let root = node("Node", "Layer", &[(7, floats(&[0.0, 0.0]))], &[], children);
    let action = table([(0, int(20)), (1, floats(&[1.0])), (2, Field::List(tracks.into()))]);
    let clips = Field::List(vec![table([(0, text("late")), (1, int(10)), (2, int(20))])]);
    written(&table([(3, root), (4, action), (5, clips)]))
}

pub fn written(root: &Field) -> Vec<u8> {
    let mut bytes = vec![0; 4];
    write(&mut bytes, 0, root);
    bytes
}

/// Appends a value, and points the offset at `from` to it.
fn write(out: &mut Vec<u8>, from: usize, value: &Field) {
    let (mut start, mut pointers) = (out.len(), Vec::new());
    let mut put = |out: &mut Vec<u8>, field: &Field| match field {
        Field::Bytes(bytes) => out.extend(bytes),
        _ => {
            pointers.push((out.len(), field.clone()));
            out.extend([0; 4]);
        }
    };
    match value {
        Field::Bytes(_) => unreachable!("bytes are written in place"),
        Field::Text(text) => out.extend([&(text.len() as u32).to_le_bytes(), text.as_bytes(), &[0]].concat()),
        Field::List(entries) => {
            out.extend((entries.len() as u32).to_le_bytes());
            entries.iter().for_each(|entry| put(out, entry));
        }
        Field::Table(fields) => {
            let (vtable, size) = (start, 6 + 2 * fields.iter().map(|field| field.0).max().unwrap_or(0));
            out.extend((size as u16).to_le_bytes());
            start += size;
            out.resize(start, 0);
            out.extend((size as u32).to_le_bytes());
            for (number, field) in fields {
                let offset = (out.len() - start) as u16;
                out[vtable + 4 + 2 * number..][..2].copy_from_slice(&offset.to_le_bytes());
                put(out, field);
            }
        }
    }
    out[from..from + 4].copy_from_slice(&((start - from) as u32).to_le_bytes());
    pointers.iter().for_each(|(at, field)| write(out, *at, field));
}
