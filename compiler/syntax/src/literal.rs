//! Decodes the text of number, string and character tokens.

use slang_base::Code;
use slang_base::lists::*;

use crate::ast::{ExprKind, FloatSuffix, IntSuffix};
use crate::codes;

/// A diagnostic's code and message.
pub type Problem = (Code, String);

/// Gives an `Int` or a `Float`.
pub fn number(text: &str) -> Result<ExprKind, Problem> {
    let (radix, mut rest) = match text.as_bytes() {
        [b'0', b'x' | b'X', rest @ ..] => (16, rest),
        [b'0', b'b' | b'B', rest @ ..] => (2, rest),
        all @ [b'0', b'0'..=b'9', ..] => (8, all),
        all => (10, all),
    };
    let (mut value, mut worst_digit) = (0_u128, 0);
    while let [first, tail @ ..] = rest {
        let digit = match *first {
            b'0'..=b'9' => *first - b'0',
            b'a'..=b'f' | b'A'..=b'F' if radix == 16 => (*first | 0x20) - b'a' + 10,
            b'.' | b'e' | b'E' | b'p' | b'P' | b'#' => return float(text, radix == 16),
            b'_' => {
                rest = tail;
                continue;
            }
            _ => break,
        };
        if digit > worst_digit {
            worst_digit = digit;
        }
        if value >> 64 == 0 {
            value = value * radix + digit as u128;
        }
        rest = tail;
    }
    let suffix = if rest.is_empty() {
        IntSuffix::None
    } else {
        match rest.to_ascii_lowercase().as_slice() {
            _ if text.contains("Ll") || text.contains("lL") => {
                return Err((codes::INVALID_SUFFIX, format!("`{text}` has an invalid suffix")));
            }
            // A `long` has 32 bits, as in HLSL.
            b"l" => IntSuffix::None,
            b"u" | b"ul" | b"lu" => IntSuffix::U,
            b"ll" => IntSuffix::I64,
            b"ull" | b"llu" => IntSuffix::U64,
            b"z" => IntSuffix::IntPtr,
            b"uz" | b"zu" => IntSuffix::UIntPtr,
            b"f" | b"h" | b"lf" | b"hf" if radix == 10 => {
                let (digits, suffix) = text.split_at(text.len() - rest.len());
                let message = format!("`{text}` needs a point to be a float; write `{digits}.0{suffix}`");
                return Err((codes::INVALID_SUFFIX, message));
            }
            _ => return Err((codes::INVALID_SUFFIX, format!("`{text}` has an invalid suffix"))),
        }
    };
    if worst_digit as u128 >= radix {
        return Err((codes::INVALID_DIGIT, format!("`{text}` has a digit that base {radix} lacks")));
    }
    if value >> 64 != 0 {
        return Err((codes::INTEGER_TOO_LARGE, format!("`{text}` does not fit in 64 bits")));
    }
    Ok(ExprKind::Int { value: value as u64, suffix, decimal: radix == 10 })
}

fn float(text: &str, is_hex: bool) -> Result<ExprKind, Problem> {
    let mut digits = text.as_bytes();
    let (value, suffix) = if let Some(at) = infinity_mark(digits) {
        (Some(f64::INFINITY), &digits[at + 4..])
    } else {
        while let [rest @ .., b'a'..=b'z' | b'A'..=b'Z'] = digits {
            digits = rest;
        }
        let number = &text[..digits.len()];
        let value = if is_hex { hex_float(&number[2..]) } else { number.parse().ok() };
        (value.or_else(|| number.replace('_', "").parse().ok()), &text.as_bytes()[digits.len()..])
    };
    let suffix = match suffix {
        [] => FloatSuffix::None,
        [b'f' | b'F'] => FloatSuffix::Float,
        [b'h' | b'H'] | [b'h' | b'H', b'f' | b'F'] | [b'f' | b'F', b'h' | b'H'] => FloatSuffix::Half,
        [b'l' | b'L'] | [b'l' | b'L', b'f' | b'F'] | [b'f' | b'F', b'l' | b'L'] => FloatSuffix::Double,
        _ => return Err((codes::INVALID_SUFFIX, format!("`{text}` has an invalid suffix"))),
    };
    let value = value.ok_or_else(|| (codes::INVALID_DIGIT, format!("`{text}` is not a number")))?;
    // Rounding first to a double and then to a float can land on the wrong side of a tie.
    let single = text[..digits.len()].parse::<f32>().ok().filter(|_| suffix == FloatSuffix::Float && value.is_finite());
    Ok(ExprKind::Float { value: single.map_or(value, f64::from), suffix })
}

/// Where `#INF` starts.
fn infinity_mark(text: &[u8]) -> Option<usize> {
    if text.len() < 5 { None } else { text.iter().position(|&byte| byte == b'#') }
}

fn hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut exponent = exponent.parse::<i64>().ok()?.clamp(-9999, 9999) - 4 * fraction.len() as i64;
    let mut mantissa = 0_u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if mantissa >> 120 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // A digit too small to keep can still decide a tie in rounding.
            mantissa |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    // In two steps, as 2^exponent alone may be out of range when the product is not.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    Some(mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}

/// The value of a character token, which an escape may take beyond Unicode.
pub fn character(text: &str) -> Option<u32> {
    let inner = &text[1..text.len() - 1];
    match inner.strip_prefix('\\') {
        Some(escape) => unescape(escape).filter(|&(_, length)| length == escape.len())?.0,
        None => inner.parse::<char>().ok().map(u32::from),
    }
}

/// The value of a string token.
pub fn unquote(text: &str) -> Result<String, Problem> {
    if let Some((delimiter, rest)) = text.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
        return Ok(rest[..rest.len().saturating_sub(delimiter.len() + 2)].to_owned());
    }
    let inner = &text[1..text.len() - 1];
    if !inner.as_bytes().contains(&b'\\') {
        return Ok(inner.to_owned());
    }
    let mut value = String::with_capacity(inner.len());
    let mut rest = inner;
    while let Some((plain, escape)) = rest.split_once('\\') {
        value.push_str(plain);
        let (code, length) = unescape(escape).ok_or((codes::INVALID_ESCAPE, "invalid escape sequence".into()))?;
        value.extend(code.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)));
        rest = &escape[length..];
    }
    Ok(value + rest)
}

/// What the escape at the start of `text` stands for, and its length without the backslash.
fn unescape(text: &str) -> Option<(Option<u32>, usize)> {
    let code = |from: usize, most: usize, radix: u32| {
        let length = text[from..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        Some((Some(u32::from_str_radix(&text[from..from + length], radix).ok()?), from + length))
    };
    let simple = match text.as_bytes() {
        [b'\r', b'\n', ..] => return Some((None, 2)),
        [b'\r' | b'\n', ..] => return Some((None, 1)),
        [b'0'..=b'7', ..] => return code(0, 3, 8),
        [b'x' | b'u', b'{', ..] => {
            return code(2, 64, 16)
                .filter(|&(_, end)| text[end..].starts_with('}'))
                .map(|(found, end)| (found, end + 1));
        }
        [b'x' | b'U', ..] => return code(1, 8, 16),
        [b'u', ..] => return code(1, 4, 16).filter(|&(_, end)| end == 5),
        [b'n', ..] => '\n',
        [b'r', ..] => '\r',
        [b't', ..] => '\t',
        [b'a', ..] => '\x07',
        [b'b', ..] => '\x08',
        [b'f', ..] => '\x0c',
        [b'v', ..] => '\x0b',
        [own @ (b'\\' | b'\'' | b'"' | b'?'), ..] => char::from(*own),
        _ => return None,
    };
    Some((Some(simple.into()), simple.len_utf8()))
}

/// The string literal whose value is `text`.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
