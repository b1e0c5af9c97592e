#![no_main]

use batchlab_spine::Atlas;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(atlas) = Atlas::read(bytes) else { return };
    for region in &atlas.regions {
        assert!(region.page < atlas.pages.len() && atlas.region(&region.name).is_some());
        region.image_to_page();
    }
    let moved = atlas.on_one_page(bytes, "sheet.png", [64, 64], &vec![Default::default(); atlas.regions.len()]);
    let moved = Atlas::read(&moved).expect("what was written can be read");
    assert_eq!((moved.pages.len(), moved.regions.len()), (1, atlas.regions.len()));
});
