//! Writes files whole or not at all, so that a full disk or Ctrl-C never leaves half of one.
//!
//! A file whose place the user chose is written as an [`Output`], which replaces nothing but an earlier one like it.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use batchlab_base::error::{Error, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use tempfile::NamedTempFile;

use crate::Image;

/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 4096;

/// What an output holds.
#[derive(Clone, Copy)]
pub enum Kind {
    Png,
    JUnit,
    Recording,
    Snapshot,
    Html,
    Markdown,
    /// These three are an audit's.
    Audit,
    AuditScript,
    Replay,
}

impl Kind {
    /// How a report in Markdown starts, and the line that follows a page's doctype.
    pub const REPORT_MARK: &str = "<!-- batchlab report -->";
    /// How an audit's regression script starts.
    pub const AUDIT_MARK: &str = "-- Written by `batchlab audit`, which replaces this file while it has this line.";

    fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::JUnit => "a JUnit report",
            Self::Recording => "recorded input",
            Self::Snapshot => "a snapshot of batches",
            Self::Html => "an HTML report of batchlab's",
            Self::Markdown => "a Markdown report of batchlab's",
            Self::Audit => "an audit's JSON",
            Self::AuditScript => "a regression script as an audit wrote it",
            Self::Replay => "an audit's replay",
        }
    }

    fn matches(self, head: &[u8]) -> bool {
        let text = encoding_rs::UTF_8.decode(head).0;
        match self {
            Self::Png => head.starts_with(b"\x89PNG"),
            Self::JUnit => text.trim_start().starts_with('<') && text.contains("<testsuite"),
            Self::Recording => text.trim_start().starts_with('{') && text.contains("\"inputs\""),
            Self::Html => text.lines().nth(1) == Some(Self::REPORT_MARK),
            Self::Markdown => text.starts_with(Self::REPORT_MARK),
            Self::Audit => text.contains("\"game\":") && text.contains("\"screens\":"),
            Self::AuditScript => text.starts_with(Self::AUDIT_MARK),
            Self::Replay => Self::Recording.matches(head) && text.contains("\"frame\":"),
            // A merge conflict may have put a line above it.
            Self::Snapshot => text.lines().any(|line| line.starts_with("# batchlab batches")),
        }
    }
}

/// A place that a command may write to.
pub struct Output(PathBuf);

impl Output {
    /// Refuses a file of another kind.
    pub fn new(path: &Path, kind: Kind) -> Result<Self> {
        let mut head = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
            read.map_err(|error| cannot_write(path, error))?;
        }
        if head.is_empty() || kind.matches(&head) {
            return Ok(Self(path.into()));
        }
        Err(cannot_write(path, format_args!("it would replace a file that is not {}", kind.name()))
            .with_note("choose another name, or delete that file first"))
    }

    /// Refuses a file that the command has read, under any name.
    pub fn apart_from(self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let Ok(real) = dunce::canonicalize(&self.0) else { return Ok(self) };
        if real.is_file() && inputs.into_iter().flat_map(dunce::canonicalize).any(|input| input == real) {
            return Err(cannot_write(&self.0, "it is an input of this command").with_note("choose another name"));
        }
        Ok(self)
    }

    pub fn write(&self, contents: &[u8]) -> Result {
        bytes(&self.0, contents)
    }

    pub fn write_png(&self, image: &Image) -> Result {
        let mut encoded = Vec::new();
        PngEncoder::new(&mut encoded)
            .write_image(image.pixels.as_flattened(), image.size.x, image.size.y, ExtendedColorType::Rgba8)
            .map_err(Error::new)?;
        self.write(&encoded)
    }
}

/// Replaces whatever is there, so it is for files that are known to be batchlab's own.
pub fn bytes(path: &Path, bytes: &[u8]) -> Result {
    let replace = || -> io::Result<()> {
        // A device or a pipe is written to, and a link is written through.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        Ok(write_beside(&path, bytes)?.persist(&path).map(drop)?)
    };
    replace().map_err(|error| cannot_write(path, error))
}

/// Writes a file unless there is one. Gives whether it did.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    let create = || -> io::Result<bool> {
        match write_beside(&std::path::absolute(path)?, bytes)?.persist_noclobber(path) {
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            persisted => Ok(persisted.map(|_| true)?),
        }
    };
    create().map_err(|error| cannot_write(path, error))
}

/// Keeps what a file holds as `NAME.LABEL-1.EXTENSION`, or under the next number that is free.
pub fn set_aside(path: &Path, label: &str, bytes: &[u8]) -> Result<PathBuf> {
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    for number in 1u64.. {
        let copy = path.with_extension(format!("{label}-{number}{extension}"));
        if !copy.exists() && create(&copy, bytes)? {
            return Ok(copy);
        }
    }
    unreachable!("some number is free")
}

/// Makes the folder if need be.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all().map(|()| file)
}

fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}
