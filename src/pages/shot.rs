//! What a page needs of a frame besides its report: pictures, and where each node is in them.

use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_gl::{Camera, PaintOptions, View};
use batchlab_report::cost::{self, Outlines};
use batchlab_snapshot::Snapshot;

use crate::Picture;

const MOST_TEXTURES: usize = 100;
const THUMBNAIL_SIDE: u32 = 96;
const COMPACT_SIDE: u32 = 1280;

pub struct Shot {
    /// Empty without GL.
    pub(crate) views: Vec<(View, Picture)>,
    /// For the first of the report's textures.
    pub(crate) thumbnails: Vec<Option<Picture>>,
    pub(crate) outlines: Arc<Outlines>,
}

impl Shot {
    /// With exact pictures of the frame, its batches and its overdraw, if there is a camera.
    pub fn take(snapshot: &Snapshot, camera: Option<&mut Camera>) -> Result<Self> {
        let mut views = Vec::new();
        if let Some(camera) = camera {
            for view in [View::Normal, View::Batches, View::Overdraw] {
                let options = PaintOptions { view, brightness: snapshot.brightness, draw_limit: None };
                views.push((view, Picture::exact(&camera.capture(&snapshot.frame, &options)?)?));
            }
        }
        let thumbnail = |(id, _)| {
            let texture = snapshot.textures[&id].texture.upgrade()?;
            let image = &texture.state().image;
            Some(Picture::thumbnail(image, THUMBNAIL_SIDE))
        };
        let thumbnails = cost::textures(snapshot).into_iter().take(MOST_TEXTURES).map(thumbnail);
        let thumbnails = thumbnails.map(Option::transpose).collect::<Result<_>>()?;
        Ok(Self { views, thumbnails, outlines: Arc::new(Outlines::of(snapshot)) })
    }

    /// For a page of many frames: with a lossy copy of the frame's picture, and no other.
    pub(crate) fn compact(outlines: Arc<Outlines>, picture: Option<&Image>) -> Result<Self> {
        let picture = picture.map(|image| Picture::compact(image, COMPACT_SIDE)).transpose()?;
        let views = picture.into_iter().map(|picture| (View::Normal, picture)).collect();
        Ok(Self { views, thumbnails: Vec::new(), outlines })
    }
}
