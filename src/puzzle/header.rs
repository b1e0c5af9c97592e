//! The comment at the top of a level: `key: value` lines, each of which may go on in indented ones.

use std::str::FromStr;

use batchlab_base::error::{Error, Result};

/// The version of the format. Users share levels, so every later version must read this one.
const OPENING: &str = "--[[ puzzle, format 1";
const CLOSING: &str = "]]";

pub struct Header {
    file: String,
    /// Those that have not been taken yet.
    fields: Vec<Field>,
}

struct Field {
    line: usize,
    key: String,
    value: String,
}

impl Header {
    /// Also gives the code that follows it.
    pub fn parse<'a>(file: &str, text: &'a str) -> Result<(Self, &'a str)> {
        let (mut header, mut read) = (Self { file: file.into(), fields: Vec::new() }, 0);
        let mut lines = lines_with_ends(text).zip(1..).inspect(|(line, _)| read += line.len());
        match lines.find(|(line, _)| !line.trim().is_empty()) {
            Some((line, _)) if line.trim().eq_ignore_ascii_case(OPENING) => {}
            _ => return Err(Error::new(format!("{file}:1: a level must start with the line `{OPENING}`"))),
        }
        for (line, number) in lines {
            match (line.trim(), header.fields.last_mut()) {
                ("", _) => {}
                (CLOSING, _) => return Ok((header, &text[read..])),
                (more, Some(field)) if line.starts_with([' ', '\t']) => field.value.extend([" ", more]),
                (line, _) => {
                    let (key, value) = line.split_once(':').ok_or_else(|| {
                        Error::new(format!("{file}:{number}: expected `key: value`, an indented line or `{CLOSING}`"))
                    })?;
                    header.fields.push(Field { line: number, key: key.trim().to_lowercase(), value: value.into() });
                }
            }
        }
        Err(Error::new(format!("{file}: the comment at the top has no line `{CLOSING}` to end it")))
    }

    /// Takes the first field with this key.
    pub fn take<T: FromStr<Err: std::fmt::Display>>(&mut self, key: &str) -> Result<Option<T>> {
        let Some(place) = self.fields.iter().position(|field| field.key == key) else { return Ok(None) };
        let Field { line, value, .. } = self.fields.remove(place);
        value.trim().parse().map(Some).map_err(|cause| Error::new(format!("{}:{line}: {key}: {cause}", self.file)))
    }

    pub fn require<T: FromStr<Err: std::fmt::Display>>(&mut self, key: &str) -> Result<T> {
        self.take(key)?.ok_or_else(|| self.error(format!("the level has no `{key}:` line")))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {cause}", self.file))
    }

    pub fn take_all(&mut self, key: &str) -> Vec<String> {
        self.fields.extract_if(.., |field| field.key == key).map(|field| field.value.trim().into()).collect()
    }

    /// Refuses what nothing has taken.
    pub fn finish(self) -> Result {
        let Some(Field { line, key, .. }) = self.fields.first() else { return Ok(()) };
        Err(Error::new(format!("{}:{line}: `{key}` is unknown, repeated, or not for this kind of level", self.file)))
    }
}

/// Lines end in LF, CRLF or CR, as in Lua.
fn lines_with_ends(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = text.find(['\r', '\n']).map(|end| end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        let line;
        (line, text) = text.split_at(end.unwrap_or(text.len()));
        Some(line).filter(|line| !line.is_empty())
    })
}
