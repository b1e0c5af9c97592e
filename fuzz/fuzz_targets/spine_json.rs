#![no_main]

mod spine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = batchlab_spine::SkeletonData::from_json(bytes).map(spine::play));
