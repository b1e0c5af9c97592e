//! Files that batchlab can read, but that the engine fails to read, wholly or in part, on some platform.

use std::path::Path;

use batchlab_base::source::StackId;

#[derive(Clone, Debug)]
pub struct UnportableFile {
    pub name: String,
    pub cause: Unportable,
    /// Of the call that first asked for it.
    pub stack: StackId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unportable {
    LetterCase,
    BinaryPlist,
    Utf16,
    XmlFont,
    CarriageReturns,
    NoLastLineEnd,
}

/// What the engine would stumble over in a file's contents.
pub(crate) fn fault_in(path: &Path, bytes: &[u8]) -> Option<Unportable> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_utf_16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    let last_line = text.rsplit(|&byte| byte == b'\n').next();
    Some(match &*extension {
        "plist" if bytes.starts_with(b"bplist") => Unportable::BinaryPlist,
        "lua" | "fnt" if is_utf_16 => Unportable::Utf16,
        "fnt" if bytes.starts_with(b"BMF") => return None,
        "fnt" if text.starts_with(b"<") => Unportable::XmlFont,
        "fnt" if !text.contains(&b'\n') => Unportable::CarriageReturns,
        "fnt" if last_line.is_some_and(|line| line.starts_with(b"char ") || line.starts_with(b"kerning ")) => {
            Unportable::NoLastLineEnd
        }
        _ => return None,
    })
}
