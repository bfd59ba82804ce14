//! The hash of a [`Map`](crate::Map)'s keys, which are nearly all a few small numbers.
//!
//! A library's hasher is several calls for each number when unoptimised, and was half the cost of a look-up.

use std::hash::{Hash, Hasher};

/// An odd number whose bits have no pattern: the fraction of the golden ratio.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

struct Product(u64);

#[inline(always)]
pub(crate) fn hash_of<Q: Hash + ?Sized>(key: &Q) -> u32 {
    let mut product = Product(0);
    key.hash(&mut product);
    product.finish() as u32
}

macro_rules! write_as_u64 {
    ($($method:ident($number:ty))*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            self.write_u64(number as u64);
        }
    )*};
}

impl Hasher for Product {
    /// Each step folds the high half down, since a product's low bits know nothing of the factors' high ones.
    #[inline(always)]
    fn write_u64(&mut self, number: u64) {
        let product = (self.0 ^ number).wrapping_mul(SPREAD);
        self.0 = product ^ (product >> 32);
    }

    write_as_u64! { write_u8(u8) write_u32(u32) write_usize(usize) write_isize(isize) write_i64(i64) }

    fn write(&mut self, mut bytes: &[u8]) {
        while let &[a, b, c, d, ref rest @ ..] = bytes {
            self.write_u32(u32::from_le_bytes([a, b, c, d]));
            bytes = rest;
        }
        while let &[byte, ref rest @ ..] = bytes {
            self.write_u8(byte);
            bytes = rest;
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(SPREAD) >> 32
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::hash_of;

    #[test]
    fn regular_keys_spread_over_the_buckets() {
        let keys: [fn(u64) -> u32; 5] = [
            |index| hash_of(&(index as u32)),
            |index| hash_of(&(index << 20)),
            |index| hash_of(&(index as f64).to_bits()),
            |index| hash_of(&(index as u32 / 64, index as u32 % 64)),
            |index| hash_of(format!("name{index}").as_str()),
        ];
        for key in keys {
            let buckets: HashSet<u32> = (0..4096).map(|index| key(index) % 4096).collect();
            // Chance would fill 2,589.
            assert!(buckets.len() > 2400, "{}", buckets.len());
        }
    }
}
