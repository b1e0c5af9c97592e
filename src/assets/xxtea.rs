//! XXTEA as the engine uses it: the data is padded to whole words, and one more word holds its length.

use bytemuck::{cast_slice, cast_slice_mut};

/// The longest signature that is looked for before an encrypted script.
const MAX_SIGNATURE: usize = 64;

/// Data that is empty stays so.
pub fn encrypt(data: &[u8], key: &[u8]) -> Vec<u8> {
    if data.is_empty() {
        return Vec::new();
    }
    let mut block = words(data, data.len().div_ceil(4));
    block.push(data.len() as u32);
    xxtea_nostd::encrypt(cast_slice(&words(key, 4)), cast_slice_mut(&mut block));
    cast_slice(&block).to_vec()
}

/// `None` if the key is wrong, or the data is damaged.
pub fn decrypt(data: &[u8], key: &[u8]) -> Option<Vec<u8>> {
    if data.len() < 8 || !data.len().is_multiple_of(4) {
        return None;
    }
    let mut block = words(data, data.len() / 4);
    xxtea_nostd::decrypt(cast_slice(&words(key, 4)), cast_slice_mut(&mut block));
    let length = block.pop()? as usize;
    (length.div_ceil(4) == block.len()).then(|| cast_slice(&block)[..length].to_vec())
}

/// An encrypted script starts with a signature of unknown length. Each length is tried until the rest decrypts.
pub fn decrypt_script(file: &[u8], key: &[u8]) -> Option<Vec<u8>> {
    (file.len() % 4..=MAX_SIGNATURE.min(file.len())).step_by(4).find_map(|start| decrypt(&file[start..], key))
}

/// Cut or padded with zeroes. The cipher reads bytes as words, so they must be aligned as such.
fn words(bytes: &[u8], count: usize) -> Vec<u32> {
    let (mut words, length) = (vec![0; count], bytes.len().min(4 * count));
    cast_slice_mut(&mut words)[..length].copy_from_slice(&bytes[..length]);
    words
}
