//! Two pictures of one frame, with a slider between them.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_lang::tr;
use batchlab_report::compare::Difference;
use maud::{Markup, html};

use crate::Picture;
use crate::parts::tabs;

/// If they differ, a second tab marks where.
pub fn compare(before: &Image, after: &Image) -> Result<Markup> {
    let shape = format!("--ratio:{}/{}", after.size.x, after.size.y);
    let slider = html! {
        div.well { p.row.tags { span { (tr!("wipe-before")) } span { (tr!("wipe-after")) } } div.picture.wipe style=(shape) {
            (Picture::exact(after)?.img(tr!("picture-after")))
            (Picture::exact(before)?.img(tr!("picture-before")))
            input type="range" min="0" max="100" value="50" aria-label=(tr!("wipe"));
            span.handle {}
        } }
    };
    let mut views = vec![(html! { (tr!("before-and-after")) }, slider)];
    if before.size == after.size && before.pixels != after.pixels {
        let marked = Picture::exact(&Difference::marked(before, after, 0))?;
        let picture = html! { div.well { div.picture style=(shape) { (marked.img(tr!("picture-difference"))) } } };
        views.push((html! { (tr!("difference")) }, picture));
    }
    Ok(tabs(tr!("pictures"), "switch", views))
}
