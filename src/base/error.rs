//! The one error type: what went wrong and, once known, where in the script.

use std::fmt;

use crate::source::Line;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Clone, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub message: String,
    /// The script's lines, from the one at fault outwards.
    pub trace: Vec<Line>,
    /// Likely causes and cures.
    pub notes: Vec<String>,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), trace: Vec::new(), notes: Vec::new() }))
    }

    /// A misuse that the real engine does not survive.
    pub fn engine_asserts(message: impl fmt::Display) -> Self {
        Self::new(format_args!("{message} (cocos2d-x asserts or crashes here)"))
    }

    pub fn with_note(mut self, note: impl fmt::Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    /// Drops the framework's lines before the game's own, for places that show only one line.
    pub fn start_at_own_line(&mut self) {
        let own = self.trace.iter().position(|line| !line.file.is_framework());
        self.trace.drain(..own.unwrap_or_default());
    }

    /// Gives the error a place, unless it has one.
    pub fn at(mut self, trace: impl FnOnce() -> Vec<Line>) -> Self {
        if self.trace.is_empty() {
            self.trace = trace();
        }
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.trace.first() {
            write!(f, "{line}: ")?;
        }
        f.write_str(&self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
