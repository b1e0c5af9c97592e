//! The languages, and which is in use.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Chinese is Simplified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lang {
    #[default]
    En,
    Zh,
    Ja,
}

static CHOSEN: AtomicUsize = AtomicUsize::new(Lang::En as usize);

thread_local! {
    static SCOPED: Cell<Option<Lang>> = const { Cell::new(None) };
}

impl Lang {
    pub const ALL: [Self; 3] = [Self::En, Self::Zh, Self::Ja];

    /// English, until another is chosen.
    pub fn current() -> Self {
        SCOPED.get().unwrap_or(Self::ALL[CHOSEN.load(Ordering::Relaxed)])
    }

    /// The user's first language, or English if there are no messages in it.
    pub fn of_locale() -> Self {
        sys_locale::get_locale().and_then(|locale| locale.parse().ok()).unwrap_or_default()
    }

    /// Makes it current on every thread.
    pub fn choose(self) {
        CHOSEN.store(self as usize, Ordering::Relaxed);
    }

    /// Makes it current for one piece of work on this thread, such as a file that must be the same for everyone.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = SCOPED.replace(Some(self));
        let result = work();
        SCOPED.set(outer);
        result
    }

    /// As `--lang` takes it.
    pub fn code(self) -> &'static str {
        ["en", "zh", "ja"][self as usize]
    }

    /// In the language itself.
    pub fn name(self) -> &'static str {
        ["English", "简体中文", "日本語"][self as usize]
    }
}

impl Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for Lang {
    type Err = &'static str;

    /// Takes a whole locale too, such as `zh-CN` or `ja_JP.UTF-8`.
    fn from_str(locale: &str) -> Result<Self, Self::Err> {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        Self::ALL.into_iter().find(|lang| lang.code().eq_ignore_ascii_case(code)).ok_or("choose en, zh or ja")
    }
}

/// With the space after it, if it takes one.
pub fn colon() -> &'static str {
    [": ", "：", "："][Lang::current() as usize]
}

pub fn full_stop(text: impl Display) -> String {
    format!("{text}{}", [".", "。", "。"][Lang::current() as usize])
}

/// With the language's own comma.
pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    join(items, [", ", "，", "、"])
}

/// Chinese and Japanese put no space after a sentence.
pub fn sentences(items: impl IntoIterator<Item: Display>) -> String {
    join(items, [" ", "", ""])
}

fn join(items: impl IntoIterator<Item: Display>, separators: [&str; 3]) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separators[Lang::current() as usize])
}
