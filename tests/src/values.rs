//! Lists of typed numbers such as `f32 1 2.5 u32 7 0*4`, packed with no padding.

use crate::Outcome;

#[derive(Clone, Copy, Debug)]
enum Value {
    Integer {
        bytes: usize,
        value: i128,
    },
    Float {
        bytes: usize,
        value: f64,
    },
    /// `_`: zero on the way in, anything on the way out.
    Any {
        bytes: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Values(Vec<Value>);

impl Value {
    fn size(self) -> usize {
        let (Self::Integer { bytes, .. } | Self::Float { bytes, .. } | Self::Any { bytes }) = self;
        bytes
    }
}

impl Values {
    pub fn parse(text: &str) -> Outcome<Self> {
        let (mut values, mut ty) = (Vec::new(), None);
        for word in text.split_whitespace() {
            if let ("i" | "u" | "f", Ok(bits @ (8 | 16 | 32 | 64))) = (&word[..1], word[1..].parse::<usize>()) {
                ty = Some((word.starts_with('f'), bits / 8));
                continue;
            }
            let (is_float, bytes) = ty.ok_or("values start with a type, such as `i32`")?;
            let (number, count) = word.split_once('*').unwrap_or((word, "1"));
            let integer = || {
                number.strip_prefix("0x").map_or_else(|| number.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok())
            };
            let value = match number {
                "_" => Some(Value::Any { bytes }),
                _ if is_float && bytes >= 4 => number.parse().ok().map(|value| Value::Float { bytes, value }),
                _ => integer().filter(|_| !is_float).map(|value| Value::Integer { bytes, value }),
            };
            let (value, count) = value.zip(count.parse().ok()).ok_or(format!("cannot read the value `{word}`"))?;
            values.extend(std::iter::repeat_n(value, count));
        }
        Ok(Self(values))
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|value| value.size()).sum()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |&value: &Value| match value {
            Value::Integer { bytes, value } => value.to_le_bytes()[..bytes].to_vec(),
            Value::Float { bytes: 4, value } => (value as f32).to_le_bytes().to_vec(),
            Value::Float { value, .. } => value.to_le_bytes().to_vec(),
            Value::Any { bytes } => vec![0; bytes],
        };
        self.0.iter().flat_map(bytes).collect()
    }

    /// Floats may differ by one part in a thousand, as library functions do between devices.
    pub fn compare(&self, mut actual: &[u8]) -> Outcome {
        let mut wrong = Vec::new();
        for (index, &expected) in self.0.iter().enumerate() {
            let (found, rest) = actual.split_at_checked(expected.size()).ok_or("the buffer is too short")?;
            actual = rest;
            let bits = found.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            match expected {
                Value::Integer { bytes, value } if value.to_le_bytes()[..bytes] != *found => {
                    let unused = 64 - 8 * bytes;
                    wrong.push(format!("[{index}] is {} ({bits:#x}), not {value}", (bits << unused) as i64 >> unused));
                }
                Value::Float { bytes, value } => {
                    let found = if bytes == 4 { f64::from(f32::from_bits(bits as u32)) } else { f64::from_bits(bits) };
                    let is_near = value.is_finite() && (found - value).abs() <= 1e-3 * value.abs().max(0.1);
                    if !(is_near || found == value || (found.is_nan() && value.is_nan())) {
                        wrong.push(format!("[{index}] is {found}, not {value}"));
                    }
                }
                _ => {}
            }
        }
        if wrong.is_empty() { Ok(()) } else { Err(wrong.join("; ")) }
    }
}
