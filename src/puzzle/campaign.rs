//! The built-in levels, their chapters and their translations.

use std::ops::Range;
use std::path::PathBuf;

use batchlab_assets::{BUILT_IN_SCRIPTS, built_in_scripts};
use batchlab_lang::{Catalog, Message, message};

use crate::Level;

/// A level's English is in its own file, as for any level.
static TRANSLATIONS: Catalog =
    Catalog::new([&[], &[include_str!("translations/zh.ftl")], &[include_str!("translations/ja.ftl")]]);

pub struct Chapter {
    pub title: Message,
    /// What its levels teach, in a sentence or two.
    pub rule: Message,
    /// Places in [`Level::built_in`].
    pub levels: Range<usize>,
}

impl Chapter {
    pub fn all() -> Vec<Self> {
        let chapters = [
            (4, message!("chapter-order"), message!("chapter-order.rule")),
            (5, message!("chapter-layers"), message!("chapter-layers.rule")),
            (3, message!("chapter-queues"), message!("chapter-queues.rule")),
            (4, message!("chapter-clips"), message!("chapter-clips.rule")),
            (4, message!("chapter-script"), message!("chapter-script.rule")),
            (5, message!("chapter-screens"), message!("chapter-screens.rule")),
            (3, message!("chapter-hidden"), message!("chapter-hidden.rule")),
            (5, message!("chapter-beyond"), message!("chapter-beyond.rule")),
        ];
        let mut end = 0;
        let chapter = |(length, title, rule)| {
            end += length;
            Self { title, rule, levels: end - length..end }
        };
        chapters.map(chapter).into()
    }
}

impl Level {
    /// The campaign, in order.
    pub fn built_in() -> Vec<Self> {
        let read = |path: PathBuf| Self::read(&path).expect("the tests read every built-in level");
        built_in_scripts("puzzles").into_iter().map(read).collect()
    }

    pub fn is_built_in(&self) -> bool {
        self.path.starts_with(BUILT_IN_SCRIPTS)
    }

    /// A part of its text in the current language, or else as its file has it.
    pub(crate) fn translated<'a>(&self, part: &str, own: &'a str) -> &'a str {
        self.is_built_in().then(|| TRANSLATIONS.find(&format!("{}.{part}", self.id))).flatten().unwrap_or(own)
    }
}
