#![no_main]

mod editors;

use batchlab_editor_files::{scene, ui};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    editors::check_tree::<ui::Layout>(bytes);
    editors::check_tree::<scene::Scene>(bytes);
});
