//! Images as GPUs take them: PVR versions 2 and 3, PKM, DDS and KTX. Only the largest mipmap is read.

use batchlab_base::geometry::{Rgba, UVec2, uvec2};
use texture2ddecoder as blocks;

use crate::PixelFormat::*;
use crate::{Decoded, Image, ImageError, PixelFormat, pixel_format};

const CUT_SHORT: &str = "the image is cut short";

/// Each format that the engine reads from PVR, with its numbers in version 2 and in version 3.
const PVR_FORMATS: [(Option<u8>, u64, PixelFormat); 14] = [
    (Some(0x10), channels(b"rgba\x04\x04\x04\x04"), Rgba4444),
    (Some(0x11), channels(b"rgba\x05\x05\x05\x01"), Rgb5A1),
    (Some(0x12), channels(b"rgba\x08\x08\x08\x08"), Rgba8888),
    (Some(0x13), channels(b"rgb\0\x05\x06\x05\0"), Rgb565),
    (Some(0x15), channels(b"rgb\0\x08\x08\x08\0"), Rgb888),
    (Some(0x16), channels(b"l\0\0\0\x08\0\0\0"), I8),
    (Some(0x17), channels(b"la\0\0\x08\x08\0\0"), Ai88),
    (Some(0x1A), channels(b"bgra\x08\x08\x08\x08"), Bgra8888),
    (Some(0x1B), channels(b"a\0\0\0\x08\0\0\0"), A8),
    (None, 0, Pvrtc2),
    (Some(0x18), 1, Pvrtc2A),
    (None, 2, Pvrtc4),
    (Some(0x19), 3, Pvrtc4A),
    (None, 6, Etc),
];

/// Version 3 spells a plain format: four channels, then the bits of each.
const fn channels(spelling: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*spelling)
}

/// `None` if it is none of these files. PVR version 2 does not say whether it is `premultiplied`.
pub fn decode(bytes: &[u8], premultiplied: bool) -> Option<Result<Decoded, ImageError>> {
    Some(match bytes {
        [b'P', b'K', b'M', b' ', ..] => pkm(bytes),
        [b'P', b'V', b'R', 3, ..] => pvr_3(bytes),
        [52, 0, 0, 0, ..] => pvr_2(bytes, premultiplied),
        [b'D', b'D', b'S', ..] => dds(bytes),
        [_, b'K', b'T', b'X', ..] => ktx(bytes),
        _ => return None,
    })
}

fn pvr_2(bytes: &[u8], premultiplied: bool) -> Result<Decoded, ImageError> {
    let ([_, height, width, mipmaps, flags, .., tag, _], data) = header::<13>(bytes)?;
    if tag.to_le_bytes() != *b"PVR!" {
        return Err("this PVR file is older than version 2, or damaged".into());
    }
    let known = PVR_FORMATS.iter().find(|format| format.0 == Some(flags as u8));
    let format = known.ok_or_else(|| unknown_pvr((flags as u8).into()))?.2;
    let image = Image { premultiplied, ..unpack(format, uvec2(width, height), data)? };
    Ok(Decoded { has_mipmaps: mipmaps > 0, ..Decoded::new(image, format) })
}

fn pvr_3(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let ([_, flags, low, high, _, _, height, width, .., mipmaps, metadata], rest) = header::<13>(bytes)?;
    let (code, data) = (u64::from(high) << 32 | u64::from(low), rest.get(metadata as usize..).ok_or(CUT_SHORT)?);
    let format = PVR_FORMATS.iter().find(|format| format.1 == code).ok_or_else(|| unknown_pvr(code))?.2;
    let image = Image { premultiplied: flags & 2 != 0, ..unpack(format, uvec2(width, height), data)? };
    Ok(Decoded { has_mipmaps: mipmaps > 1, ..Decoded::new(image, format) })
}

fn unknown_pvr(code: u64) -> ImageError {
    ImageError::Unsupported(format!(
        "the engine does not read the PVR pixel format {code:#x}; export it as RGBA8888, RGBA4444 or PVRTC"
    ))
}

fn pkm(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let (header, data) = bytes.split_at_checked(16).ok_or(CUT_SHORT)?;
    let number = |at: usize| u32::from(u16::from_be_bytes([header[at], header[at + 1]]));
    if number(6) != 0 {
        return Err(ImageError::Unsupported("this PKM file is not ETC1, which is all that the engine reads".into()));
    }
    Ok(Decoded { is_pkm: true, ..Decoded::new(unpack(Etc, uvec2(number(12), number(14)), data)?, Etc) })
}

fn dds(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let (header @ [_, _, _, height, width, ..], data) = header::<32>(bytes)?;
    let format = match &header[21].to_le_bytes() {
        b"DXT1" => Dxt1,
        b"DXT3" => Dxt3,
        b"DXT5" => Dxt5,
        _ => return Err("this DDS file is not DXT1, DXT3 or DXT5, which is all that the engine reads".into()),
    };
    Ok(Decoded::new(unpack(format, uvec2(width, height), data)?, format))
}

fn ktx(bytes: &[u8]) -> Result<Decoded, ImageError> {
    let ([.., internal_format, _, width, height, _, _, _, _, metadata], rest) = header::<16>(bytes)?;
    // Each mipmap starts with its length.
    let (size, data) = (uvec2(width, height), rest.get(metadata as usize + 4..).ok_or(CUT_SHORT)?);
    let format = match internal_format {
        0x8C92 => AtcRgb,
        0x8C93 => AtcExplicitAlpha,
        0x87EE => AtcInterpolatedAlpha,
        // The engine takes every KTX file for ATITC, and leaves the texture of any other empty.
        _ => return Ok(Image::check_size(size).map(|()| Decoded::new(Image::filled(size, [0; 4], false), Rgba8888))?),
    };
    // Where the GPU lacks ATITC, as most do, the engine's own decoder swaps red and blue.
    let mut image = unpack(format, size, data)?;
    image.pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    Ok(Decoded::new(image, Rgba8888))
}

/// The first words of a file, and the rest.
fn header<const WORDS: usize>(bytes: &[u8]) -> Result<([u32; WORDS], &[u8]), String> {
    let (header, data) = bytes.split_at_checked(WORDS * 4).ok_or(CUT_SHORT)?;
    Ok((std::array::from_fn(|word| u32::from_le_bytes(header.as_chunks().0[word])), data))
}

fn unpack(format: PixelFormat, size: UVec2, data: &[u8]) -> Result<Image, String> {
    Image::check_size(size)?;
    let plain = |width: usize, read: fn(&[u8]) -> Rgba| {
        let data = data.get(..size.element_product() as usize * width).ok_or(CUT_SHORT)?;
        Ok(data.chunks_exact(width).map(read).collect())
    };
    let in_4x4 =
        |bits, decoder: BlockDecoder| from_blocks(size, size.map(|side| side.next_multiple_of(4)), bits, data, decoder);
    let pixels = match format {
        Auto | Rgba8888 => plain(4, |p| [p[0], p[1], p[2], p[3]]),
        Bgra8888 => plain(4, |p| [p[2], p[1], p[0], p[3]]),
        Rgb888 => plain(3, |p| [p[0], p[1], p[2], 255]),
        Rgba4444 => plain(2, |p| split(p, [4, 4, 4, 4])),
        Rgb5A1 => plain(2, |p| split(p, [5, 5, 5, 1])),
        Rgb565 => plain(2, |p| split(p, [5, 6, 5, 0])),
        Ai88 => plain(2, |p| [p[0], p[0], p[0], p[1]]),
        I8 => plain(1, |p| [p[0], p[0], p[0], 255]),
        A8 => plain(1, |p| [0, 0, 0, p[0]]),
        Etc => in_4x4(4, blocks::decode_etc1),
        Dxt1 => in_4x4(4, blocks::decode_bc1a),
        Dxt3 => in_4x4(8, |data, x, y, pixels| blocks::decode_bc2(&in_four_colors(data), x, y, pixels)),
        Dxt5 => in_4x4(8, |data, x, y, pixels| blocks::decode_bc3(&in_four_colors(data), x, y, pixels)),
        AtcRgb => in_4x4(4, blocks::decode_atc_rgb4),
        AtcExplicitAlpha => in_4x4(8, decode_atc_explicit_alpha),
        AtcInterpolatedAlpha => in_4x4(8, blocks::decode_atc_rgba8),
        _ if !(size.x.is_power_of_two() && size.y.is_power_of_two()) => {
            Err(format!("the image is {}x{}, but PVRTC needs sides that are powers of two", size.x, size.y))
        }
        // PVRTC stores at least two blocks a side.
        Pvrtc2 | Pvrtc2A => from_blocks(size, size.max(uvec2(16, 8)), 2, data, blocks::decode_pvrtc_2bpp),
        Pvrtc4 | Pvrtc4A => from_blocks(size, size.max(uvec2(8, 8)), 4, data, blocks::decode_pvrtc_4bpp),
    };
    Ok(Image { size, pixels: pixels?, premultiplied: false })
}

type BlockDecoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

/// DXT3 and DXT5 blocks have four colours in either order of their two ends, but the library needs the greater first.
fn in_four_colors(data: &[u8]) -> Vec<u8> {
    let mut data = data.to_vec();
    for [.., low_0, high_0, low_1, high_1, a, b, c, d] in data.as_chunks_mut::<16>().0 {
        let order = (*high_0, *low_0).cmp(&(*high_1, *low_1));
        if order.is_le() {
            std::mem::swap(low_0, low_1);
            std::mem::swap(high_0, high_1);
            [a, b, c, d].into_iter().for_each(|indices| *indices = if order.is_eq() { 0 } else { *indices ^ 0x55 });
        }
    }
    data
}

/// Each block is DXT3's alpha, and then ATC's colour.
fn decode_atc_explicit_alpha(data: &[u8], width: usize, height: usize, pixels: &mut [u32]) -> Result<(), &'static str> {
    let colors: Vec<u8> = data.chunks_exact(16).flat_map(|block| &block[8..]).copied().collect();
    let mut alphas = vec![0; pixels.len()];
    blocks::decode_bc2(data, width, height, &mut alphas)?;
    blocks::decode_atc_rgb4(&colors, width, height, pixels)?;
    pixels.iter_mut().zip(alphas).for_each(|(pixel, alpha)| *pixel = *pixel & 0xFF_FFFF | alpha & 0xFF00_0000);
    Ok(())
}

/// Decodes a picture of `stored` pixels with so many bits each, and keeps `size` of it.
fn from_blocks(size: UVec2, stored: UVec2, bits: u32, data: &[u8], decoder: BlockDecoder) -> Result<Vec<Rgba>, String> {
    let count = stored.element_product() as usize;
    let (data, mut decoded) = (data.get(..count * bits as usize / 8).ok_or(CUT_SHORT)?, vec![0; count]);
    decoder(data, stored.x as usize, stored.y as usize, &mut decoded)?;
    let rows = decoded.chunks_exact(stored.x as usize).take(size.y as usize);
    let kept = rows.flat_map(|row| &row[..size.x as usize]).map(|pixel| pixel.to_le_bytes());
    Ok(kept.map(|[blue, green, red, alpha]| [red, green, blue, alpha]).collect())
}

/// Splits two bytes into channels of so many bits, the highest first.
fn split(bytes: &[u8], widths: [u32; 4]) -> Rgba {
    let (packed, mut shift) = (u32::from(u16::from_le_bytes([bytes[0], bytes[1]])), 16);
    widths.map(|width| {
        shift -= width;
        pixel_format::widen(packed >> shift, width)
    })
}
