//! The stable sort behind local and global Z.

/// Below this, comparing beats counting.
const RADIX_FROM: usize = 256;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A key that sorts as the number does.
#[inline]
pub fn int_key(value: i32) -> u32 {
    value.cast_unsigned() ^ (1 << 31)
}

/// A key that sorts as the number does, with both zeros equal.
#[inline]
pub fn float_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 0 { bits | (1 << 31) } else { !bits }
}

/// Sorts stably. Z values lie close together, so a radix sort over just the bits that differ mostly takes one pass.
pub fn by_key<T: Copy>(items: &mut Vec<T>, key: impl Fn(&T) -> u32) {
    if items.len() < RADIX_FROM {
        return items.sort_by_key(key);
    }
    if items.is_sorted_by_key(&key) {
        return;
    }
    let least = items.iter().map(&key).min().unwrap_or(0);
    let mut unsorted_bits = items.iter().fold(0, |bits, item| bits | (key(item) - least));
    let mut sorted = items.clone();
    while unsorted_bits != 0 {
        let shift = unsorted_bits.trailing_zeros();
        let digit = |item: &T| ((key(item) - least) >> shift) as usize % DIGITS;
        let mut places = [0u32; DIGITS];
        items.iter().for_each(|item| places[digit(item)] += 1);
        places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for item in items.iter() {
            let place = &mut places[digit(item)];
            sorted[*place as usize] = *item;
            *place += 1;
        }
        std::mem::swap(items, &mut sorted);
        unsorted_bits &= !((DIGITS as u32 - 1) << shift);
    }
}
