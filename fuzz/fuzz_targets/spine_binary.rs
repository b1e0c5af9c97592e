#![no_main]

mod spine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = batchlab_spine::SkeletonData::from_binary(bytes).map(spine::play));
