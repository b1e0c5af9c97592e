#![no_main]

mod editors;

use batchlab_editor_files::csb::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| editors::check_tree::<Document>(bytes));
