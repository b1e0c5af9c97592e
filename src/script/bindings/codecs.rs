//! The host's functions on bytes, from which `scripts/modules/` builds `zlib`, `pack`, `struct` and the like.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use batchlab_assets::xxtea;
use batchlab_scene::Object;
use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};

use super::host::HOST;
use crate::prelude::*;

static STREAM: Class = Class::new("zlib.stream", &REF);

/// What one call may unpack.
const MAX_INFLATED_BYTES: usize = 256 << 20;

enum Stream {
    Deflate(RefCell<Compress>),
    Inflate(RefCell<Decompress>),
}

classed!(Stream: STREAM);

impl Object for Stream {
    fn class(&self) -> &'static Class {
        &STREAM
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &HOST, plain |call| {
        encodeBase64(bytes: Bytes) => BASE64_STANDARD.encode(bytes.0);
        decodeBase64(text: Bytes) => BASE64_STANDARD.decode(text.0).ok().map(Bytes);
        md5(bytes: Bytes) => Bytes(md5::compute(bytes.0).to_vec());
        encryptXxtea(data: Bytes, key: Bytes) => Bytes(xxtea::encrypt(&data.0, &key.0));
        decryptXxtea(data: Bytes, key: Bytes) => xxtea::decrypt(&data.0, &key.0).map(Bytes);

        // Numbers as bytes, the lowest first. `kind` is "f" for a float, "i" for signed and "u" for unsigned.
        packNumber(number: f64, kind: Text, size: usize) => pack(number, &kind, size);
        unpackNumber(bytes: Bytes, kind: Text) => unpack(&bytes.0, &kind);

        crc32(bytes: Bytes, start: u32) => {
            let mut sum = crc32fast::Hasher::new_with_initial(start);
            sum.update(&bytes.0);
            sum.finalize()
        };
        adler32(bytes: Bytes, start: u32) => {
            let mut sum = adler2::Adler32::from_checksum(start);
            sum.write_slice(&bytes.0);
            sum.checksum()
        };
        newDeflater(level: u32, hasHeader: bool) =>
            Rc::new(Stream::Deflate(Compress::new(Compression::new(level.min(9)), hasHeader).into()));
        newInflater(hasHeader: bool) => Rc::new(Stream::Inflate(Decompress::new(hasHeader).into()));
        // Gives the output, and how much of the input was used if the stream has ended.
        runStream(stream: Rc<Stream>, input: Bytes, flush: Option<Text>) => run(&stream, &input.0, flush.as_deref());
        gzipHeaderLength(bytes: Bytes) => {
            let decoder = flate2::bufread::GzDecoder::new(&bytes.0[..]);
            decoder.header().map(|_| bytes.0.len() - decoder.get_ref().len())
        };
    });
}

fn pack(number: f64, kind: &str, size: usize) -> Bytes {
    Bytes(match (kind, size) {
        ("f", 4) => (number as f32).to_le_bytes().to_vec(),
        ("f", _) => number.to_le_bytes().to_vec(),
        _ => (number as i128).to_le_bytes().into_iter().take(size).collect(),
    })
}

fn unpack(bytes: &[u8], kind: &str) -> f64 {
    let is_negative = kind == "i" && bytes.last().is_some_and(|&top| top >= 0x80);
    let bits = bytes.iter().rev().fold(-i128::from(is_negative), |bits, &byte| bits << 8 | i128::from(byte));
    match (kind, bytes.len()) {
        ("f", 4) => Some(f32::from_bits(bits as u32).into()),
        ("f", _) => Some(f64::from_bits(bits as u64)),
        _ => Some(bits as f64),
    }
    // LuaJIT keeps its other types in the spare bits of a NaN, so a script must not choose them.
    .filter(|number| !number.is_nan())
    .unwrap_or(f64::NAN)
}

fn run(stream: &Stream, input: &[u8], flush: Option<&str>) -> Result<(Bytes, Option<usize>)> {
    let flush = match flush {
        Some("finish") => FlushCompress::Finish,
        Some("full") => FlushCompress::Full,
        Some("sync") => FlushCompress::Sync,
        _ => FlushCompress::None,
    };
    let (mut output, mut used) = (Vec::new(), 0);
    loop {
        output.reserve(1 << 15);
        let (status, taken) = match stream {
            Stream::Deflate(deflater) => {
                let mut deflater = deflater.borrow_mut();
                let before = deflater.total_in();
                (deflater.compress_vec(&input[used..], &mut output, flush).ok(), deflater.total_in() - before)
            }
            Stream::Inflate(inflater) => {
                let mut inflater = inflater.borrow_mut();
                let before = inflater.total_in();
                let status = inflater.decompress_vec(&input[used..], &mut output, FlushDecompress::None);
                (status.ok(), inflater.total_in() - before)
            }
        };
        used += taken as usize;
        let has_ended = status.ok_or_else(|| Error::new("zlib: the data is damaged"))? == Status::StreamEnd;
        if output.len() > MAX_INFLATED_BYTES {
            return Err(Error::new(format!("zlib: the data is over the limit of {} MiB", MAX_INFLATED_BYTES >> 20)));
        }
        if has_ended || (output.len() < output.capacity() && (used == input.len() || taken == 0)) {
            return Ok((Bytes(output), has_ended.then_some(used)));
        }
    }
}
