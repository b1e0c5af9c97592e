//! Textures as GPUs take them: PVR versions 2 and 3, and PKM. Only the largest mipmap is read.

use super::Image;
use crate::geometry::{Rgba, UVec2, uvec2};

const CUT_SHORT: &str = "the image is cut short";
const PVR_HEADER: usize = 52;

#[derive(Clone, Copy)]
enum Format {
    /// So many bytes to a pixel.
    Plain(usize, fn(&[u8]) -> Rgba),
    /// So many bits to a pixel.
    Pvrtc(u32),
    Etc1,
}

/// Each format that the engine reads, with its number in version 2, and its numbers in version 3.
const FORMATS: [(Option<u8>, &[u64], Format); 12] = [
    (Some(0x10), &[channels(b"rgba\x04\x04\x04\x04")], Format::Plain(2, |p| unpack(p, [4, 4, 4, 4]))),
    (Some(0x11), &[channels(b"rgba\x05\x05\x05\x01")], Format::Plain(2, |p| unpack(p, [5, 5, 5, 1]))),
    (Some(0x12), &[channels(b"rgba\x08\x08\x08\x08")], Format::Plain(4, |p| [p[0], p[1], p[2], p[3]])),
    (Some(0x13), &[channels(b"rgb\0\x05\x06\x05\0")], Format::Plain(2, |p| unpack(p, [5, 6, 5, 0]))),
    (Some(0x15), &[channels(b"rgb\0\x08\x08\x08\0")], Format::Plain(3, |p| [p[0], p[1], p[2], 255])),
    (Some(0x16), &[channels(b"l\0\0\0\x08\0\0\0")], Format::Plain(1, |p| [p[0], p[0], p[0], 255])),
    (Some(0x17), &[channels(b"la\0\0\x08\x08\0\0")], Format::Plain(2, |p| [p[0], p[0], p[0], p[1]])),
    (Some(0x18), &[0, 1], Format::Pvrtc(2)),
    (Some(0x19), &[2, 3], Format::Pvrtc(4)),
    (Some(0x1A), &[channels(b"bgra\x08\x08\x08\x08")], Format::Plain(4, |p| [p[2], p[1], p[0], p[3]])),
    (Some(0x1B), &[channels(b"a\0\0\0\x08\0\0\0")], Format::Plain(1, |p| [0, 0, 0, p[0]])),
    (None, &[6], Format::Etc1),
];

/// Version 3 spells a plain format: four channels, then the bits of each.
const fn channels(spelling: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*spelling)
}

/// `None` if it is none of these files. Version 2 does not say whether it is `premultiplied`.
pub fn decode(bytes: &[u8], premultiplied: bool) -> Option<Result<Image, String>> {
    if bytes.starts_with(b"PKM ") {
        Some(pkm(bytes))
    } else if bytes.starts_with(b"PVR\x03") {
        Some(version_3(bytes))
    } else {
        bytes.starts_with(&[PVR_HEADER as u8, 0, 0, 0]).then(|| version_2(bytes, premultiplied))
    }
}

fn version_2(bytes: &[u8], premultiplied: bool) -> Result<Image, String> {
    let ([_, height, width, _, flags, .., tag, _], data) = header(bytes)?;
    if tag.to_le_bytes() != *b"PVR!" {
        return Err("this PVR file is older than version 2, or damaged".into());
    }
    let known = FORMATS.iter().find(|format| format.0 == Some(flags as u8));
    known.ok_or_else(|| unknown((flags as u8).into()))?.2.decode(uvec2(width, height), data, premultiplied)
}

fn version_3(bytes: &[u8]) -> Result<Image, String> {
    let ([_, flags, low, high, _, _, height, width, .., metadata], rest) = header(bytes)?;
    let (code, data) = (u64::from(high) << 32 | u64::from(low), rest.get(metadata as usize..).ok_or(CUT_SHORT)?);
    let known = FORMATS.iter().find(|format| format.1.contains(&code));
    known.ok_or_else(|| unknown(code))?.2.decode(uvec2(width, height), data, flags & 2 != 0)
}

fn pkm(bytes: &[u8]) -> Result<Image, String> {
    let (header, data) = bytes.split_at_checked(16).ok_or(CUT_SHORT)?;
    let number = |at: usize| u32::from(u16::from_be_bytes([header[at], header[at + 1]]));
    if number(6) != 0 {
        return Err("this PKM file is not ETC1, which is all that the engine reads".into());
    }
    Format::Etc1.decode(uvec2(number(12), number(14)), data, false)
}

fn header(bytes: &[u8]) -> Result<([u32; PVR_HEADER / 4], &[u8]), String> {
    let (header, data) = bytes.split_at_checked(PVR_HEADER).ok_or(CUT_SHORT)?;
    Ok((std::array::from_fn(|word| u32::from_le_bytes(header.as_chunks().0[word])), data))
}

fn unknown(code: u64) -> String {
    format!("the engine does not read the PVR pixel format {code:#x}; export it as RGBA8888, RGBA4444 or PVRTC")
}

impl Format {
    fn decode(self, size: UVec2, data: &[u8], premultiplied: bool) -> Result<Image, String> {
        Image::check_size(size)?;
        let pixels = match self {
            Self::Plain(width, read) => {
                let data = data.get(..size.element_product() as usize * width).ok_or(CUT_SHORT)?;
                data.chunks_exact(width).map(read).collect()
            }
            Self::Etc1 => {
                from_blocks(size, size.map(|side| side.next_multiple_of(4)), 4, data, texture2ddecoder::decode_etc1)?
            }
            Self::Pvrtc(_) if !(size.x.is_power_of_two() && size.y.is_power_of_two()) => {
                return Err(format!(
                    "the image is {}x{}, but PVRTC needs sides that are powers of two",
                    size.x, size.y
                ));
            }
            // PVRTC stores at least two blocks a side.
            Self::Pvrtc(2) => from_blocks(size, size.max(uvec2(16, 8)), 2, data, texture2ddecoder::decode_pvrtc_2bpp)?,
            Self::Pvrtc(bits) => {
                from_blocks(size, size.max(uvec2(8, 8)), bits, data, texture2ddecoder::decode_pvrtc_4bpp)?
            }
        };
        Ok(Image { size, pixels, premultiplied })
    }
}

type BlockDecoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

/// Decodes a picture of `stored` pixels with so many bits each, and keeps `size` of it.
fn from_blocks(size: UVec2, stored: UVec2, bits: u32, data: &[u8], decoder: BlockDecoder) -> Result<Vec<Rgba>, String> {
    let count = stored.element_product() as usize;
    let (data, mut decoded) = (data.get(..count * bits as usize / 8).ok_or(CUT_SHORT)?, vec![0; count]);
    decoder(data, stored.x as usize, stored.y as usize, &mut decoded)?;
    let rows = decoded.chunks_exact(stored.x as usize).take(size.y as usize);
    let kept = rows.flat_map(|row| &row[..size.x as usize]).map(|pixel| pixel.to_le_bytes());
    Ok(kept.map(|[blue, green, red, alpha]| [red, green, blue, alpha]).collect())
}

/// Widens channels of so many bits, the highest first, out of two bytes. One of no bits is full.
fn unpack(bytes: &[u8], widths: [u32; 4]) -> Rgba {
    let (packed, mut shift) = (u32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 16);
    widths.map(|width| {
        shift -= width;
        let most = (1 << width) - 1;
        (((packed >> shift) & most) * 255 + most / 2).checked_div(most).unwrap_or(255) as u8
    })
}
