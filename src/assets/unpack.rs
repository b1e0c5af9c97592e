//! The wrappers that data comes in: gzip, zlib, CCZ and base 64.

use std::borrow::Cow;
use std::io::Read;

use ::base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};

/// Room for the largest image, at four bytes a pixel, and a header.
pub const MAX_UNPACKED_BYTES: usize = 257 << 20;

const GZIP: &[u8] = b"\x1F\x8B";

/// The contents of a `.ccz` or `.gz` file. Any other file is its own contents.
pub fn file(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    match bytes {
        [b'C', b'C', b'Z', b'p', ..] => Err("the file is encrypted; export it without content protection".into()),
        [b'C', b'C', b'Z', b'!', rest @ ..] => match rest.split_at_checked(12) {
            Some(([0, 0, ..], packed)) => inflate(packed, MAX_UNPACKED_BYTES).map(Cow::Owned),
            Some(_) => Err("this CCZ file is not compressed with zlib, which is all that the engine reads".into()),
            None => Err("the file is cut short".into()),
        },
        _ if bytes.starts_with(GZIP) => inflate(bytes, MAX_UNPACKED_BYTES).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(bytes)),
    }
}

/// Decompresses gzip or zlib data, to at most `limit` bytes.
pub fn inflate(packed: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let decoder: Box<dyn Read> =
        if packed.starts_with(GZIP) { Box::new(GzDecoder::new(packed)) } else { Box::new(ZlibDecoder::new(packed)) };
    let mut bytes = Vec::new();
    match decoder.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Ok(count) if count > limit => Err(format!("the data unpacks to more than the limit of {limit} bytes")),
        Ok(_) => Ok(bytes),
        Err(error) => Err(format!("the compressed data is damaged or cut short: {error}")),
    }
}

/// Editors wrap and indent it.
pub fn base64(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.split_whitespace().collect();
    let decoded = ::base64::prelude::BASE64_STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
    decoded.map_err(|error| format!("this is not base 64: {error}"))
}
