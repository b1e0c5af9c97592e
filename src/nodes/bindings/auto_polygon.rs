//! cc.AutoPolygon and cc.PolygonInfo, and the sprites that show one.

use batchlab_assets::Region;
use batchlab_scene::sprite::{SPRITE, Sprite, create_sprite, set_sprite_frame};
use batchlab_scene::{Object, SpriteFrame};
use batchlab_script::prelude::*;

use crate::auto_polygon::{outline_area, trace_image};

static AUTO_POLYGON: Class = Class::namespace("cc.AutoPolygon");
static POLYGON_INFO: Class = Class::namespace("cc.PolygonInfo");

struct Polygon {
    file: String,
    frame: Rc<SpriteFrame>,
}

impl Object for Polygon {
    fn class(&self) -> &'static Class {
        &POLYGON_INFO
    }
}

classed!(Polygon: POLYGON_INFO);

pub fn bind(api: &mut Api) {
    bind!(api, &AUTO_POLYGON, |w| {
        generatePolygon(file: String, rect: Option<Rect>, epsilon: Option<f32>, threshold: Option<f32>) => {
            let (tolerance, threshold) = (epsilon.unwrap_or(2.0), threshold.unwrap_or(0.05));
            Rc::new(Polygon { frame: trace_image(w, &file, rect.unwrap_or_default(), tolerance, threshold)?, file })
        };
    });
    api.missing(&AUTO_POLYGON, "new");
    bind!(api, &POLYGON_INFO, |w, this: Rc<Polygon>| {
        getFilename() => this.file.clone();
        getRect() => this.frame.region.rect;
        getArea() => outline_area(&this.frame);
        getVertCount() => this.frame.region.outline.as_ref().map_or(0, |outline| outline.vertices.len());
        getTrianglesCount() => this.frame.region.outline.as_ref().map_or(0, |outline| outline.indices.len() / 3);
    });
    api.missing(&POLYGON_INFO, "new setFilename setRect setQuad setQuads setTriangles");
    bind!(api, &SPRITE, |w| {
        create(polygon: Rc<Polygon>) => create_sprite(w, &SPRITE, polygon.frame.clone()).map(Is::<Sprite>::new);
    });
    bind!(api, &SPRITE, |w, this: NodeId| {
        initWithPolygon(polygon: Rc<Polygon>) => set_sprite_frame(w, this, polygon.frame.clone()).map(|()| true);
        // The sprite keeps its texture and its size.
        setPolygonInfo(polygon: Rc<Polygon>) => {
            let old = w.tree.get::<Sprite>(this).frame();
            let region = Region { outline: polygon.frame.region.outline.clone(), anchor: None, ..old.region.clone() };
            set_sprite_frame(w, this, SpriteFrame::new(old.texture.clone(), region, old.scale))
        };
    });
}
