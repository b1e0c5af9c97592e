//! FlatBuffers tables, read without a schema. A field that is absent or damaged gives its default, and the first
//! damage is kept for the end, so that the decoder can be plain lists of fields.

use std::cell::{Cell, OnceCell};

use batchlab_base::geometry::{Rect, Rgba, Vec2};
use planus::errors::ErrorKind;
use planus::{SliceWithStartOffset, TableRead, table_reader};

/// Tables may share their parts, so a small file could expand without end. It may grow by at most this factor.
const MAX_EXPANSION: usize = 16;
/// What an entry of a list counts for, in bytes.
const ENTRY_COST: usize = 64;

pub struct Reader {
    fault: OnceCell<String>,
    allowance: Cell<usize>,
}

impl Reader {
    /// Gives what `decode` makes of the root table, unless the file turns out to be damaged.
    pub fn read<T>(bytes: &[u8], decode: impl FnOnce(Table) -> T) -> Result<T, String> {
        let reader = Self { fault: OnceCell::new(), allowance: Cell::new(bytes.len() * MAX_EXPANSION) };
        let decoded = decode(reader.table_at(SliceWithStartOffset { buffer: bytes, offset_from_start: 0 }));
        reader.fault.into_inner().map_or(Ok(decoded), Err)
    }

    fn fail(&self, cause: impl std::fmt::Display) {
        self.fault.get_or_init(|| format!("this is not a valid .csb file: {cause}"));
    }

    fn check<T>(&self, at: SliceWithStartOffset, read: Result<T, ErrorKind>) -> Option<T> {
        read.inspect_err(|kind| self.fail(format_args!("{kind} at byte {}", at.offset_from_start))).ok()
    }

    fn spend(&self, bytes: usize) -> bool {
        match self.allowance.get().checked_sub(bytes) {
            Some(rest) => self.allowance.set(rest),
            None => self.fail("it unfolds to far more than its own size"),
        }
        self.fault.get().is_none()
    }

    fn table_at<'a>(&'a self, at: SliceWithStartOffset<'a>) -> Table<'a> {
        Table { fields: self.check(at, table_reader::Table::from_buffer(at, 0)), reader: self }
    }

    fn text_at(&self, at: SliceWithStartOffset) -> String {
        let bytes = self.check(at, <&[u8]>::from_buffer(at, 0)).filter(|bytes| self.spend(bytes.len()));
        String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
    }
}

/// The bytes from a field on.
struct Field<'a>(SliceWithStartOffset<'a>);

impl<'a> TableRead<'a> for Field<'a> {
    fn from_buffer(buffer: SliceWithStartOffset<'a>, offset: usize) -> Result<Self, ErrorKind> {
        buffer.advance(offset).map(Self)
    }
}

/// Fields are numbered from 0, in the order of the schema. An absent table has only absent fields.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    fields: Option<table_reader::Table<'a>>,
    reader: &'a Reader,
}

impl<'a> Table<'a> {
    pub fn exists(self) -> bool {
        self.fields.is_some()
    }

    pub fn has(self, field: usize) -> bool {
        self.field(field).is_some()
    }

    pub fn absent(self) -> Self {
        Self { fields: None, ..self }
    }

    pub fn fail(self, cause: impl std::fmt::Display) {
        self.reader.fail(cause);
    }

    pub fn table(self, field: usize) -> Self {
        self.field(field).map_or(self.absent(), |at| self.reader.table_at(at))
    }

    pub fn text(self, field: usize) -> String {
        self.field(field).map(|at| self.reader.text_at(at)).unwrap_or_default()
    }

    pub fn int(self, field: usize, default: i32) -> i32 {
        self.bytes(field).map_or(default, i32::from_le_bytes)
    }

    pub fn byte(self, field: usize, default: u8) -> u8 {
        self.bytes(field).map_or(default, u8::from_le_bytes)
    }

    pub fn flag(self, field: usize, default: bool) -> bool {
        self.byte(field, default.into()) != 0
    }

    pub fn float(self, field: usize, default: f32) -> f32 {
        self.bytes(field).map_or(default, float)
    }

    pub fn pair(self, field: usize) -> Option<Vec2> {
        self.bytes::<8>(field).map(|bytes| pair(&bytes))
    }

    pub fn rect(self, field: usize) -> Rect {
        let rect = |bytes: [u8; 16]| Rect { origin: pair(&bytes), size: pair(&bytes[8..]) };
        self.bytes(field).map(rect).unwrap_or_default()
    }

    pub fn color(self, field: usize) -> Option<Rgba> {
        self.bytes(field).map(|[alpha, red, green, blue]| [red, green, blue, alpha])
    }

    pub fn bytes<const N: usize>(self, field: usize) -> Option<[u8; N]> {
        let at = self.field(field)?;
        self.reader.check(at, at.advance_as_array(0)).map(|bytes| *bytes.as_array())
    }

    pub fn tables(self, field: usize) -> impl Iterator<Item = Self> {
        self.list(field, 4).map(move |at| self.reader.table_at(at))
    }

    pub fn texts(self, field: usize) -> Vec<String> {
        self.list(field, 4).map(|at| self.reader.text_at(at)).collect()
    }

    pub fn pairs(self, field: usize) -> Vec<Vec2> {
        self.list(field, 8).map(|at| pair(at.buffer)).collect()
    }

    fn field(self, field: usize) -> Option<SliceWithStartOffset<'a>> {
        let found = self.fields?.access::<Field>(field, "", "");
        let damaged = |error: &planus::Error| {
            self.fail(format_args!("{} at byte {}", error.error_kind, error.source_location.byte_offset));
        };
        Some(found.inspect_err(damaged).ok()??.0)
    }

    /// Where each entry of a list is. All `stride` bytes of it are there.
    fn list(self, field: usize, stride: usize) -> impl Iterator<Item = SliceWithStartOffset<'a>> {
        let open = |at: SliceWithStartOffset<'a>| {
            let list = at.advance(u32::from_buffer(at, 0)? as usize)?;
            let (count, first) = (u32::from_buffer(list, 0)? as usize, list.advance(4)?);
            first.advance(count.saturating_mul(stride)).map(|_| (first, count))
        };
        let list = self.field(field).and_then(|at| self.reader.check(at, open(at)));
        let entries =
            list.into_iter().flat_map(move |(first, count)| (0..count).map(move |n| first.advance(n * stride)));
        entries.flatten().take_while(move |_| self.reader.spend(ENTRY_COST))
    }
}

/// The editor writes NaN for a share of a parent that has no size.
fn float(bytes: [u8; 4]) -> f32 {
    Some(f32::from_le_bytes(bytes)).filter(|number| number.is_finite()).unwrap_or_default()
}

fn pair(bytes: &[u8]) -> Vec2 {
    let (floats, _) = bytes.as_chunks();
    Vec2::new(float(floats[0]), float(floats[1]))
}
