//! The flags that write a report to share.

use std::path::{Path, PathBuf};

use batchlab_assets::save::{Kind, Output};
use batchlab_base::error::{Error, Result};
use batchlab_gl::{Camera, GlError};

use crate::output;

#[derive(clap::Args)]
pub struct ShareFlags {
    /// Also write the report as one HTML file that works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write the report as Markdown that fits a pull request comment
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

impl ShareFlags {
    /// To be called before any long work, so that a file that may not be replaced is refused at once.
    pub fn check(&self) -> Result {
        match (&self.html, &self.markdown) {
            (Some(html), Some(markdown)) if std::path::absolute(html).ok() == std::path::absolute(markdown).ok() => {
                Err(Error::new(format!("--html and --markdown both name {}", html.display())))
            }
            _ => self.outputs(&[]).map(drop),
        }
    }

    /// Makes and writes those that were asked for. `inputs` are the files that the command has read.
    pub fn write(
        &self,
        inputs: &[&Path],
        html: impl FnOnce() -> Result<String>,
        markdown: impl FnOnce() -> String,
    ) -> Result {
        let [page, comment] = self.outputs(inputs)?;
        page.map_or(Ok(()), |file| file.write(html()?.as_bytes()))?;
        comment.map_or(Ok(()), |file| file.write(markdown().as_bytes()))
    }

    fn outputs(&self, inputs: &[&Path]) -> Result<[Option<Output>; 2]> {
        let output = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| Output::new(path, kind)?.apart_from(inputs)).transpose()
        };
        Ok([output(&self.html, Kind::Html)?, output(&self.markdown, Kind::Markdown)?])
    }
}

/// `None` where there is no GL, after a warning that says what is then lacking.
pub fn camera(lack: &str) -> Result<Option<Camera>> {
    match Camera::new() {
        Ok(camera) => Ok(Some(camera)),
        Err(error @ GlError::NoContext(_)) => {
            output::warn(format!("{lack}: {error}\n"));
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}
