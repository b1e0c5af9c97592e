//! A script that is open for editing. Saving changes only the bytes that the user edited, and keeps a copy of any
//! version that another program saved.

use std::path::{Path, PathBuf};

use batchlab_assets::{BUILT_IN_SCRIPTS, Files, save};
use batchlab_base::error::{Error, Result};
use batchlab_lang::{Message, message, tr};

const MOST_BYTES: usize = 1 << 20;
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Buffer {
    pub path: PathBuf,
    /// With no byte-order mark, and with "\n" if the file has "\r\n" throughout.
    pub text: String,
    /// Why it cannot be edited.
    pub read_only: Option<Message>,
    /// The file and its text, as it was last read or saved.
    saved: (Vec<u8>, String),
    has_mark: bool,
    has_crlf: bool,
}

impl Buffer {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = Files::default().peek(path)?;
        if bytes.len() > MOST_BYTES || bytes.starts_with(b"\x1b") {
            return Err(Error::new(tr!("file-cannot-be-shown")));
        }
        let decoded = encoding_rs::UTF_8.decode(&bytes).0;
        let has_crlf = decoded.contains("\r\n") && decoded.matches("\r\n").count() == decoded.matches('\n').count();
        let text = if has_crlf { decoded.replace("\r\n", "\n") } else { decoded.into() };
        let read_only = match path.metadata() {
            _ if path.starts_with(BUILT_IN_SCRIPTS) => Some(message!("file-built-in")),
            _ if str::from_utf8(&bytes).is_err() => Some(message!("file-not-utf-8")),
            Ok(file) if file.permissions().readonly() => Some(message!("file-read-only")),
            _ => None,
        };
        let has_mark = bytes.starts_with(BYTE_ORDER_MARK.as_bytes());
        Ok(Self { path: path.into(), saved: (bytes.to_vec(), text.clone()), text, read_only, has_mark, has_crlf })
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.saved.1
    }

    /// How many lines the edits have added.
    pub fn lines_added(&self) -> i64 {
        let [before, after] = [&self.saved.1, &self.text].map(|text| text.matches('\n').count() as i64);
        after - before
    }

    /// Reads the file again, and drops any edits.
    pub fn revert(&mut self) -> Result {
        let read = Self::open(&self.path)?;
        self.text.clone_from(&self.saved.1);
        *self = read;
        Ok(())
    }

    /// If another program has saved the file meanwhile, gives the place where that version is kept.
    pub fn save(&mut self) -> Result<Option<PathBuf>> {
        let theirs = std::fs::read(&self.path).ok().filter(|bytes| *bytes != self.saved.0);
        let kept = theirs.map(|bytes| save::set_aside(&self.path, "theirs", &bytes)).transpose()?;
        let (bytes, before) = (self.bytes(), self.path.metadata());
        save::bytes(&self.path, &bytes)?;
        self.saved = (bytes, self.text.clone());
        // The text is saved either way.
        _ = before.and_then(|before| std::fs::set_permissions(&self.path, before.permissions()));
        Ok(kept)
    }

    fn bytes(&self) -> Vec<u8> {
        let text =
            if self.has_crlf { self.text.replace("\r\n", "\n").replace('\n', "\r\n") } else { self.text.clone() };
        [if self.has_mark { BYTE_ORDER_MARK } else { "" }, &text].concat().into()
    }
}

impl Drop for Buffer {
    /// Keeps unsaved edits in a file, when the window closes or goes to another scene.
    fn drop(&mut self) {
        if self.is_edited() {
            match save::set_aside(&self.path, "unsaved", &self.bytes()) {
                Ok(path) => eprintln!("{}", tr!("unsaved-kept", path = path.display())),
                Err(error) => eprintln!("{}\n{}", tr!("unsaved-lost", error), self.text),
            }
        }
    }
}
