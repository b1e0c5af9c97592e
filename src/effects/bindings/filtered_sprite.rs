//! quick-cocos2d-x's sprites with filters. `scripts/modules/quick_filters.lua` has the filters, and what applies them.

use batchlab_scene::sprite::SPRITE;
use batchlab_script::bindings::sprite::bind_constructors;
use batchlab_script::prelude::*;

static FILTERED: Class = Class::new("cc.FilteredSprite", &SPRITE);
static WITH_ONE: Class = Class::new("cc.FilteredSpriteWithOne", &FILTERED);
static WITH_MANY: Class = Class::new("cc.FilteredSpriteWithMulti", &FILTERED);

struct WithOne;
struct WithMany;

classed!(WithOne: WITH_ONE, WithMany: WITH_MANY);

pub fn bind(api: &mut Api) {
    bind_constructors::<WithOne>(api);
    bind_constructors::<WithMany>(api);
}
