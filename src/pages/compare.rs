//! Two pictures of one frame, with a slider between them.

use batchlab_assets::Image;
use batchlab_base::error::Result;
use batchlab_report::compare::Difference;
use maud::{Markup, html};

use crate::Picture;
use crate::parts::tabs;

/// If they differ, a second tab marks where.
pub fn compare(before: &Image, after: &Image) -> Result<Markup> {
    let shape = format!("--ratio:{}/{}", after.size.x, after.size.y);
    let slider = html! {
        div.well { p.row.tags { span { "‹ Before" } span { "After ›" } } div.picture.wipe style=(shape) {
            (Picture::exact(after)?.img("The frame after the change"))
            (Picture::exact(before)?.img("The frame before the change"))
            input type="range" min="0" max="100" value="50" aria-label="How much of the picture shows before the change";
            span.handle {}
        } }
    };
    let mut views = vec![(html! { "Before and after" }, slider)];
    if before.size == after.size && before.pixels != after.pixels {
        let marked = Picture::exact(&Difference::marked(before, after, 0))?;
        let picture =
            html! { div.well { div.picture style=(shape) { (marked.img("The pixels that changed, in magenta")) } } };
        views.push((html! { "Difference" }, picture));
    }
    Ok(tabs("Pictures", "switch", views))
}
