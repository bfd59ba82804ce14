// 64-bit integers, as their low and high words.
alias wide = vec2<u32>;

fn wide_add(a: wide, b: wide) -> wide {
    let low = a.x + b.x;
    return wide(low, a.y + b.y + u32(low < a.x));
}

fn wide_subtract(a: wide, b: wide) -> wide {
    return wide(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn wide_multiply(a: wide, b: wide) -> wide {
    let x = wide(a.x & 0xffffu, a.x >> 16u);
    let y = wide(b.x & 0xffffu, b.x >> 16u);
    let first = x.y * y.x + ((x.x * y.x) >> 16u);
    let second = x.x * y.y + (first & 0xffffu);
    return wide(a.x * b.x, x.y * y.y + (first >> 16u) + (second >> 16u) + a.x * b.y + a.y * b.x);
}

fn wide_is_negative(a: wide, is_signed: bool) -> bool {
    return is_signed && (a.y >> 31u) == 1u;
}

fn wide_negate_if(a: wide, condition: bool) -> wide {
    return select(a, wide_subtract(wide(), a), condition);
}

fn wide_less(a: wide, b: wide, is_signed: bool) -> bool {
    let flip = u32(is_signed) << 31u;
    return ((a.y ^ flip) < (b.y ^ flip)) || (a.y == b.y && (a.x < b.x));
}

fn wide_shift_left(a: wide, count: u32) -> wide {
    let n = count & 31u;
    return select(wide(a.x << n, (a.y << n) | ((a.x >> 1u) >> (31u - n))), wide(0u, a.x << n), (count & 32u) != 0u);
}

fn wide_shift_right(a: wide, count: u32, is_signed: bool) -> wide {
    let n = count & 31u;
    let fill = 0u - u32(wide_is_negative(a, is_signed));
    let high = (a.y >> n) | ((fill << 1u) << (31u - n));
    return select(wide((a.x >> n) | ((a.y << 1u) << (31u - n)), high), wide(high, fill), (count & 32u) != 0u);
}

// The quotient, then the remainder.
fn wide_divide(a: wide, b: wide, is_signed: bool) -> vec4<u32> {
    let divisor = wide_negate_if(b, wide_is_negative(b, is_signed));
    var quotient = wide_negate_if(a, wide_is_negative(a, is_signed));
    var rest = wide();
    for (var i = 0; i < 64; i++) {
        let overflows = (rest.y >> 31u) == 1u;
        rest = wide_shift_left(rest, 1u) | wide(quotient.y >> 31u, 0u);
        quotient = wide_shift_left(quotient, 1u);
        if (overflows || !wide_less(rest, divisor, false)) {
            rest = wide_subtract(rest, divisor);
            quotient.x |= 1u;
        }
    }
    let signs_differ = wide_is_negative(a ^ b, is_signed);
    return vec4<u32>(wide_negate_if(quotient, signs_differ), wide_negate_if(rest, wide_is_negative(a, is_signed)));
}

fn wide_from_int(a: i32) -> wide {
    return vec2<u32>(vec2<i32>(a, a >> 31u));
}

fn wide_from_float(a: f32) -> wide {
    let high = floor(abs(a) / 4294967296f);
    return wide_negate_if(wide(u32(abs(a) - high * 4294967296f), u32(high)), a < 0f);
}

// Bits that do not fit in one word leave a trace in its lowest, so that it rounds as the whole would.
fn wide_to_float(a: wide, is_signed: bool) -> f32 {
    let size = wide_negate_if(a, wide_is_negative(a, is_signed));
    let excess = 32u - countLeadingZeros(size.y);
    let top = wide_shift_right(size, excess, false);
    let rounded = f32(top.x | u32(any(wide_shift_left(top, excess) != size)));
    return ldexp(select(rounded, -rounded, wide_is_negative(a, is_signed)), i32(excess));
}

