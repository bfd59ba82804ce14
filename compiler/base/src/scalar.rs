//! The built-in numeric types, which the checker and the IR share.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub const ALL: [Scalar; 12] = {
        use Scalar::*;
        [Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, F32, F64]
    };

    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F16 | Scalar::F32 | Scalar::F64)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Scalar::U8 | Scalar::U16 | Scalar::U32 | Scalar::U64)
    }

    pub fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// The width in a buffer, where `bool` takes 32.
    pub fn bits(self) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 8,
            Scalar::I16 | Scalar::U16 | Scalar::F16 => 16,
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => 32,
            Scalar::I64 | Scalar::U64 | Scalar::F64 => 64,
        }
    }

    /// The unsigned integer of the same width.
    pub fn unsigned(self) -> Scalar {
        match self.bits() {
            8 => Scalar::U8,
            16 => Scalar::U16,
            32 => Scalar::U32,
            _ => Scalar::U64,
        }
    }

    /// `float`, `int` or `uint`, whatever the width.
    pub fn family(self) -> &'static str {
        match self {
            _ if self.is_float() => "float",
            _ if self.is_signed() => "int",
            _ => "uint",
        }
    }

    /// The name in Slang source.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 12] = [
            "bool", "int8_t", "int16_t", "int", "int64_t", "uint8_t", "uint16_t", "uint", "uint64_t", "half", "float",
            "double",
        ];
        NAMES[self as usize]
    }

    /// `value` as this integer type holds it, sign- or zero-extended.
    pub fn wrap(self, value: i64) -> i64 {
        match self {
            Scalar::Bool => i64::from(value != 0),
            Scalar::I8 => i64::from(value as i8),
            Scalar::I16 => i64::from(value as i16),
            Scalar::I32 => i64::from(value as i32),
            Scalar::U8 => i64::from(value as u8),
            Scalar::U16 => i64::from(value as u16),
            Scalar::U32 => i64::from(value as u32),
            _ => value,
        }
    }
}

/// A float with no arithmetic. Outside a cooperative matrix it is the integer that holds its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NarrowFloat {
    BFloat16,
    E4M3,
    E5M2,
}

impl NarrowFloat {
    pub fn storage(self) -> Scalar {
        if self == NarrowFloat::BFloat16 { Scalar::U16 } else { Scalar::U8 }
    }

    /// The name in Slang source.
    pub fn name(self) -> &'static str {
        ["BFloat16", "FloatE4M3", "FloatE5M2"][self as usize]
    }
}
