//! How a game's files tell which engine it was written for. Paths start at the project's folder.

#[derive(Debug)]
pub enum Clue {
    /// The file is there.
    File(&'static str),
    Text {
        file: &'static str,
        with: &'static str,
        without: &'static str,
    },
    /// A version follows a word, up to the next quotation mark. It may be any engine's.
    Version {
        file: &'static str,
        after: &'static str,
    },
}
