//! Fails a budget or a test that would pass only because art is missing, or nothing is drawn.

use batchlab_assets::MissingFile;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, UVec2, Vec2};
use batchlab_lang::tr;
use batchlab_report::missing_file;

use batchlab_session::Span;

/// How many files a failure names.
const MOST_NAMED: usize = 5;

/// The missing files that the user has allowed.
#[derive(Default)]
pub struct Coverage {
    /// Names of files, or of folders if they end in a slash.
    pub allow_missing: Vec<String>,
}

impl Coverage {
    /// Fails if a picture, a font or anything else that was to be drawn is missing.
    pub fn check_art<'a>(&self, missing: impl IntoIterator<Item = &'a MissingFile>) -> Result {
        // An empty name is how a widget is told to have no picture.
        let is_needed = |file: &&MissingFile| !file.is_data && !file.name.is_empty() && !self.allows(&file.name);
        let missing: Vec<_> = missing.into_iter().filter(is_needed).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let error = Error::new(tr!("lacks-art", count = missing.len()));
        let error = missing.into_iter().take(MOST_NAMED).map(missing_file).fold(error, Error::with_note);
        Err(error.with_note(tr!("allow-missing")))
    }

    /// Fails if nothing was drawn on any frame, unless that is what is expected.
    pub fn check_span(&self, span: &Span, may_be_empty: bool) -> Result {
        if span.peak == 0 && !may_be_empty {
            return Err(nothing_drawn(&name_frames(span.first, span.last)));
        }
        Ok(())
    }

    /// A sheet asks for its image by its whole path, so any folders may come before the name.
    fn allows(&self, name: &str) -> bool {
        let rooted = |name: &str| format!("/{}", name.replace('\\', "/").trim_start_matches('/'));
        let name = rooted(name);
        let mut allowed = self.allow_missing.iter().filter(|allowed| !allowed.is_empty()).map(|name| rooted(name));
        allowed.any(|allowed| if allowed.ends_with('/') { name.contains(&allowed) } else { name.ends_with(&allowed) })
    }
}

/// A tap outside the frame is an error, since it cannot reach anything.
pub fn check_in_frame([x, y]: [f32; 2], size: UVec2) -> Result {
    if Rect::of_size(size.as_vec2()).contains(Vec2::new(x, y)) {
        return Ok(());
    }
    Err(Error::new(format!("the touch at {x}, {y} is outside the frame of {}x{}", size.x, size.y)))
}

pub fn nothing_drawn(when: &str) -> Error {
    Error::new(format!("nothing is drawn on {when}, so there is nothing to check"))
        .with_note("the scene may need more frames or some input; if it should be empty, give it a budget of 0")
}

fn name_frames(first: u32, last: u32) -> String {
    if first == last { format!("frame {first}") } else { format!("frames {first}-{last}") }
}
