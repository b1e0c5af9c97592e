//! One crate's messages.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::sync::{Mutex, OnceLock, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use crate::Lang;

/// A language's files are parsed when its first message is asked for.
pub struct Catalog {
    files: [&'static [&'static str]; 3],
    bundles: [OnceLock<FluentBundle<FluentResource>>; 3],
}

/// A reference to a message. It is translated when it is shown, into the language that is current then.
#[derive(Clone, Copy)]
pub struct Message {
    catalog: &'static Catalog,
    /// `id` or `id.attribute`.
    path: &'static str,
    attribute: Option<&'static str>,
}

impl Catalog {
    /// In the order of [`Lang::ALL`].
    pub const fn new(files: [&'static [&'static str]; 3]) -> Self {
        Self { files, bundles: [const { OnceLock::new() }; 3] }
    }

    /// For a path that is put together at run time. Its message takes no arguments.
    pub fn find(&'static self, path: &str) -> Option<&'static str> {
        self.format(path, None, None).map(keep)
    }

    fn format(
        &'static self,
        path: &str,
        attribute: Option<&str>,
        values: Option<&FluentArgs>,
    ) -> Option<Cow<'static, str>> {
        let bundle = self.bundle(Lang::current());
        let pattern = match attribute.map(|attribute| (path, attribute)).or(path.split_once('.')) {
            Some((id, attribute)) => bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => bundle.get_message(path)?.value()?,
        };
        Some(bundle.format_pattern(pattern, values, &mut Vec::new()))
    }

    fn bundle(&self, lang: Lang) -> &FluentBundle<FluentResource> {
        self.bundles[lang as usize].get_or_init(|| {
            let locale: LanguageIdentifier = lang.code().parse().expect("a language's code is a locale");
            let mut bundle = FluentBundle::new_concurrent(vec![locale]);
            // Fluent's isolation marks are for right-to-left text. Here they would get copied along with a path or a
            // name.
            bundle.set_use_isolating(false);
            for &file in self.files[lang as usize] {
                bundle.add_resource_overriding(FluentResource::try_new(file.into()).unwrap_or_else(|(rest, _)| rest));
            }
            bundle
        })
    }
}

impl Message {
    pub const fn new(catalog: &'static Catalog, path: &'static str) -> Self {
        Self { catalog, path, attribute: None }
    }

    pub const fn attribute(self, name: &'static str) -> Self {
        Self { attribute: Some(name), ..self }
    }

    pub fn text(self) -> &'static str {
        self.catalog.format(self.path, self.attribute, None).map_or(self.path, keep)
    }

    /// Each value comes out exactly as it displays. A whole number can also choose a plural.
    pub fn format(self, values: &[(&str, &dyn Display)]) -> String {
        let arguments = FluentArgs::from_iter(values.iter().map(|&(name, value)| {
            let text = value.to_string();
            let number = text.parse::<u32>().ok().filter(|number| number.to_string() == text);
            (name, number.map_or_else(|| text.into(), FluentValue::from))
        }));
        self.catalog.format(self.path, self.attribute, Some(&arguments)).unwrap_or(self.path.into()).into_owned()
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.text())
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.path)
    }
}

/// Fluent allocates a multi-line message anew each time. This interns it, so that it is leaked only once.
fn keep(text: Cow<'static, str>) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => {
            let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
            let text = kept.get(&*text).copied().unwrap_or_else(|| text.leak());
            kept.insert(text);
            text
        }
    }
}
