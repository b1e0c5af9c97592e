//! What a scene says about itself.

use std::path::Path;

use batchlab_assets::{BUILT_IN_SCRIPTS, Files};

/// The comment that a scene starts with.
#[derive(Default)]
pub struct Description {
    pub title: String,
    pub text: String,
    /// What to change in the file, from a line that starts with "Try:".
    pub suggestion: Option<String>,
}

impl Description {
    pub fn of(scene: &Path) -> Self {
        Self::translated(scene).unwrap_or_else(|| Self::read(scene))
    }

    /// The gallery's scenes have their English in their comments, and the other languages in messages.
    fn translated(scene: &Path) -> Option<Self> {
        let name = scene.strip_prefix(BUILT_IN_SCRIPTS).ok()?.file_stem()?.to_str()?;
        let part = |part| crate::MESSAGES.find(&format!("gallery-{name}.{part}")).map(String::from);
        Some(Self { title: part("title")?, text: part("text")?, suggestion: part("try") })
    }

    fn read(scene: &Path) -> Self {
        let bytes = Files::default().peek(scene).unwrap_or_default();
        let code = encoding_rs::UTF_8.decode(&bytes).0;
        let mut lines = code.lines().map_while(|line| line.strip_prefix("-- ")).take(8);
        let title = lines.next().unwrap_or_default().to_owned();
        let (suggestions, text): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("Try:"));
        Self { title, text: text.join(" "), suggestion: suggestions.first().map(ToString::to_string) }
    }
}
