#![no_main]

mod spine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(data) = batchlab_spine::SkeletonData::from_binary(bytes) {
        spine::play(data);
    }
});
