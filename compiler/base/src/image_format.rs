//! The formats that a storage texture may declare.

/// How the bits of a channel are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Float,
    /// A fraction from 0 to 1.
    Unorm,
    /// A fraction from -1 to 1.
    Snorm,
    Sint,
    Uint,
}

macro_rules! image_formats {
    ($($variant:ident $glsl:literal $wgsl:literal $encoding:ident,)*) => {
        /// The variants are named as in wgpu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ImageFormat {
            $($variant,)*
        }

        /// In the order of the variants.
        const FORMATS: &[(ImageFormat, &str, &str, Encoding)] =
            &[$((ImageFormat::$variant, $glsl, $wgsl, Encoding::$encoding),)*];
    };
}

image_formats! {
    Rgba32Float "rgba32f" "rgba32float" Float,
    Rgba16Float "rgba16f" "rgba16float" Float,
    Rg32Float "rg32f" "rg32float" Float,
    Rg16Float "rg16f" "rg16float" Float,
    Rg11b10Ufloat "r11f_g11f_b10f" "rg11b10ufloat" Float,
    R32Float "r32f" "r32float" Float,
    R16Float "r16f" "r16float" Float,
    Rgba16Unorm "rgba16" "rgba16unorm" Unorm,
    Rgb10a2Unorm "rgb10_a2" "rgb10a2unorm" Unorm,
    Rgba8Unorm "rgba8" "rgba8unorm" Unorm,
    Bgra8Unorm "bgra8" "bgra8unorm" Unorm,
    Rg16Unorm "rg16" "rg16unorm" Unorm,
    Rg8Unorm "rg8" "rg8unorm" Unorm,
    R16Unorm "r16" "r16unorm" Unorm,
    R8Unorm "r8" "r8unorm" Unorm,
    Rgba16Snorm "rgba16_snorm" "rgba16snorm" Snorm,
    Rgba8Snorm "rgba8_snorm" "rgba8snorm" Snorm,
    Rg16Snorm "rg16_snorm" "rg16snorm" Snorm,
    Rg8Snorm "rg8_snorm" "rg8snorm" Snorm,
    R16Snorm "r16_snorm" "r16snorm" Snorm,
    R8Snorm "r8_snorm" "r8snorm" Snorm,
    Rgba32Sint "rgba32i" "rgba32sint" Sint,
    Rgba16Sint "rgba16i" "rgba16sint" Sint,
    Rgba8Sint "rgba8i" "rgba8sint" Sint,
    Rg32Sint "rg32i" "rg32sint" Sint,
    Rg16Sint "rg16i" "rg16sint" Sint,
    Rg8Sint "rg8i" "rg8sint" Sint,
    R64Sint "r64i" "r64sint" Sint,
    R32Sint "r32i" "r32sint" Sint,
    R16Sint "r16i" "r16sint" Sint,
    R8Sint "r8i" "r8sint" Sint,
    Rgba32Uint "rgba32ui" "rgba32uint" Uint,
    Rgba16Uint "rgba16ui" "rgba16uint" Uint,
    Rgb10a2Uint "rgb10_a2ui" "rgb10a2uint" Uint,
    Rgba8Uint "rgba8ui" "rgba8uint" Uint,
    Rg32Uint "rg32ui" "rg32uint" Uint,
    Rg16Uint "rg16ui" "rg16uint" Uint,
    Rg8Uint "rg8ui" "rg8uint" Uint,
    R64Uint "r64ui" "r64uint" Uint,
    R32Uint "r32ui" "r32uint" Uint,
    R16Uint "r16ui" "r16uint" Uint,
    R8Uint "r8ui" "r8uint" Uint,
}

impl ImageFormat {
    /// By GLSL's name, as `[format]` takes it: in either case, and with or without its underscores.
    pub fn from_name(name: &str) -> Option<ImageFormat> {
        let letters = |name: &str| name.to_ascii_lowercase().replace('_', "");
        match letters(name).as_str() {
            "r11g11b10f" => Some(ImageFormat::Rg11b10Ufloat),
            wanted => FORMATS.iter().find(|row| letters(row.1) == wanted).map(|row| row.0),
        }
    }

    /// The format that holds a texel of `count` elements exactly. Three elements take the room of four.
    pub fn of_texel(element: crate::Scalar, count: u32) -> Option<ImageFormat> {
        use crate::Scalar::*;
        use ImageFormat::*;
        let [one, two, four] = match element {
            F16 => [R16Float, Rg16Float, Rgba16Float],
            F32 => [R32Float, Rg32Float, Rgba32Float],
            I8 => [R8Sint, Rg8Sint, Rgba8Sint],
            I16 => [R16Sint, Rg16Sint, Rgba16Sint],
            I32 => [R32Sint, Rg32Sint, Rgba32Sint],
            U8 => [R8Uint, Rg8Uint, Rgba8Uint],
            U16 => [R16Uint, Rg16Uint, Rgba16Uint],
            U32 | Bool => [R32Uint, Rg32Uint, Rgba32Uint],
            I64 => return (count == 1).then_some(R64Sint),
            U64 => return (count == 1).then_some(R64Uint),
            F64 => return None,
        };
        Some(match count {
            1 => one,
            2 => two,
            _ => four,
        })
    }

    pub fn glsl_name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    pub fn wgsl_name(self) -> &'static str {
        FORMATS[self as usize].2
    }

    pub fn encoding(self) -> Encoding {
        FORMATS[self as usize].3
    }
}

#[cfg(test)]
mod tests {
    use super::ImageFormat;

    #[test]
    fn names_are_read_as_shaders_write_them() {
        let read = ["RGBA8_SNORM", "rgb10a2ui", "r11g11b10f", "r32", "unknown"].map(ImageFormat::from_name);
        let known = [ImageFormat::Rgba8Snorm, ImageFormat::Rgb10a2Uint, ImageFormat::Rg11b10Ufloat].map(Some);
        assert_eq!(read[..3], known);
        assert_eq!(read[3..], [None, None]);
    }
}
