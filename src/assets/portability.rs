//! Files that batchlab reads and the engine, on some platform, does not or not whole.

use std::path::Path;

use batchlab_base::source::StackId;

#[derive(Clone, Debug)]
pub struct UnportableFile {
    pub name: String,
    /// The rest of a sentence that starts with its name.
    pub cause: &'static str,
    /// Of the call that first asked for it.
    pub stack: StackId,
}

pub(crate) const MISCASED: &str = "has another letter case on disk, so Android and iOS do not find it";

/// What the engine would stumble over in a file's contents.
pub(crate) fn fault_in(path: &Path, bytes: &[u8]) -> Option<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_utf_16 = matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start();
    let last_line = text.rsplit(|&byte| byte == b'\n').next();
    Some(match &*extension {
        "plist" if bytes.starts_with(b"bplist") => "is a binary plist, which the engine reads only on iOS and macOS",
        "lua" | "fnt" if is_utf_16 => "is in UTF-16, which the engine does not read",
        "fnt" if bytes.starts_with(b"BMF") => return None,
        "fnt" if text.starts_with(b"<") => "is an XML font, and the engine reads only the text and binary forms",
        "fnt" if !text.contains(&b'\n') => "ends its lines with CR alone, so the engine reads none of them",
        "fnt" if last_line.is_some_and(|line| line.starts_with(b"char ") || line.starts_with(b"kerning ")) => {
            "has no line end after its last entry, which the engine therefore skips"
        }
        _ => return None,
    })
}
