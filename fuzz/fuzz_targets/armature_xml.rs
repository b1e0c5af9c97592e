#![no_main]

mod editors;

use batchlab_editor_files::armature::Export;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| editors::check_armatures(Export::from_xml(bytes)));
