//! The data types of a binary export. Numbers have their high byte first.

use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

use crate::Result;
use crate::read::build::shared;
use crate::read::checked;

pub struct Input<'a> {
    pub rest: &'a [u8],
    /// Since Spine 3.8, names are kept once in a table.
    pub names: Option<Vec<Rc<str>>>,
}

/// A byte that says which optional fields follow.
#[derive(Clone, Copy)]
pub struct Flags(pub u8);

impl Flags {
    pub fn has(self, bit: u8) -> bool {
        self.0 >> bit & 1 == 1
    }
}

impl<'a> Input<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        Ok(self.rest.split_off(..count).ok_or("the file ends too soon")?)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    pub fn flags(&mut self) -> Result<Flags> {
        self.byte().map(Flags)
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.byte()? != 0)
    }

    /// Seven bits to a byte, the lowest first.
    pub fn varint(&mut self) -> Result<u32> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Ok(value)
    }

    /// Its lowest bit is its sign.
    pub fn signed(&mut self) -> Result<i32> {
        self.varint().map(|value| (value >> 1) as i32 ^ -((value & 1) as i32))
    }

    pub fn index(&mut self) -> Result<usize> {
        Ok(self.varint()? as usize)
    }

    pub fn one_of<T: Clone>(&mut self, all: &[T], kind: &str) -> Result<T> {
        Ok(all[checked(self.index()?, all.len(), kind)?].clone())
    }

    pub fn float(&mut self) -> Result<f32> {
        Ok(Some(f32::from_be_bytes(self.array()?)).filter(|it| it.is_finite()).ok_or("a number is not finite")?)
    }

    pub fn float_if(&mut self, is_there: bool, default: f32) -> Result<f32> {
        if is_there { self.float() } else { Ok(default) }
    }

    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        let mut floats = [0.0; N];
        floats.iter_mut().try_for_each(|float| self.float().map(|read| *float = read))?;
        Ok(floats)
    }

    pub fn point(&mut self) -> Result<Vec2> {
        Ok(vec2(self.float()?, self.float()?))
    }

    pub fn color(&mut self) -> Result<Vec4> {
        Ok(Vec4::from_array(self.array()?.map(f32::from)) / 255.0)
    }

    pub fn text(&mut self) -> Result<Option<Rc<str>>> {
        let length = self.index()?.checked_sub(1);
        length.map(|length| Ok(String::from_utf8_lossy(self.bytes(length)?).into())).transpose()
    }

    /// From the table, if there is one.
    pub fn name(&mut self) -> Result<Option<Rc<str>>> {
        if self.names.is_none() {
            return self.text()?.map(|name| shared(&name)).transpose();
        }
        let (index, names) = (self.index()?.checked_sub(1), self.names.as_deref().unwrap_or_default());
        index.map(|index| Ok(names[checked(index, names.len(), "string")?].clone())).transpose()
    }

    /// Every item takes at least a byte, so a false count ends with the file.
    pub fn repeat<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..count).map(|_| item(self)).collect()
    }

    /// Their number comes first.
    pub fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.index()?;
        self.repeat(count, item)
    }
}
