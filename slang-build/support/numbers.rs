/// The bits of the nearest 16-bit float, ties to even.
pub fn to_half(value: f32) -> u16 {
    let (sign, magnitude) = ((value.to_bits() >> 16) as u16 & 0x8000, value.to_bits() & 0x7fff_ffff);
    sign | match magnitude {
        0x7f80_0001.. => 0x7e00,
        0x4780_0000.. => 0x7c00,
        0x3880_0000.. => ((magnitude - 0x3800_0000 + 0xfff + (magnitude >> 13 & 1)) >> 13) as u16,
        // Adding a half leaves the bits of a subnormal at the bottom of the float, rounded by the hardware.
        _ => (f32::from_bits(magnitude) + 0.5).to_bits() as u16,
    }
}

/// The value of a 16-bit float.
pub fn from_half(bits: u16) -> f32 {
    let shifted = u32::from(bits & 0x7fff) << 13;
    let magnitude = match bits & 0x7c00 {
        0x7c00 => f32::from_bits(shifted | 0x7f80_0000),
        _ => f32::from_bits(shifted) * f32::from_bits(0x7780_0000),
    };
    if bits & 0x8000 == 0 { magnitude } else { -magnitude }
}

/// `value * scale`, clamped to `±scale` and ready to be truncated to the nearest integer.
#[doc(hidden)]
pub fn quantize(value: f32, scale: f32) -> f32 {
    value.clamp(-1.0, 1.0) * scale + if value < 0.0 { -0.5 } else { 0.5 }
}

/// Swaps rows and columns.
#[doc(hidden)]
pub fn transpose<T: Copy, const A: usize, const B: usize>(matrix: [[T; A]; B]) -> [[T; B]; A] {
    core::array::from_fn(|outer| matrix.map(|vector| vector[outer]))
}

/// Drops elements from the end, or adds zeros.
#[doc(hidden)]
pub fn resize<T: Copy + Default, const FROM: usize, const TO: usize>(vector: [T; FROM]) -> [T; TO] {
    core::array::from_fn(|index| vector.get(index).copied().unwrap_or_default())
}
