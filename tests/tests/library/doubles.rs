//! The functions that GPUs lack for `double` must agree with Rust's.

use slang_tests::Random;
use std::f64::consts::PI;
use std::fmt::Write;

/// Of the result's size. It allows some eight units in the last place.
const TOLERANCE: f64 = 2e-15;
const SAMPLES: usize = 96;

const EDGES: [f64; 16] = [
    0.0,
    1.0,
    -1.0,
    0.5,
    -3.0,
    8.0,
    PI,
    PI / 2.0,
    1e-300,
    1e300,
    1e22,
    710.0,
    -700.0,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

type Reference = fn(f64, f64) -> f64;

const FUNCTIONS: [(&str, Reference); 26] = [
    ("sin(x)", |x, _| x.sin()),
    ("cos(x)", |x, _| x.cos()),
    ("tan(x)", |x, _| x.tan()),
    ("asin(x)", |x, _| x.asin()),
    ("acos(x)", |x, _| x.acos()),
    ("atan(x)", |x, _| x.atan()),
    ("atan2(x, y)", f64::atan2),
    ("sinh(x)", |x, _| x.sinh()),
    ("cosh(x)", |x, _| x.cosh()),
    ("tanh(x)", |x, _| x.tanh()),
    ("asinh(0.25l * x)", |x, _| (0.25 * x).asinh()),
    ("acosh(0.25l * x)", |x, _| (0.25 * x).acosh()),
    ("atanh(abs(x))", |x, _| x.abs().atanh()),
    ("exp(x)", |x, _| x.exp()),
    ("exp2(x)", |x, _| x.exp2()),
    ("exp10(y)", |_, y| 10f64.powf(y)),
    ("log(x)", |x, _| x.ln()),
    ("log2(x)", |x, _| x.log2()),
    ("log10(x)", |x, _| x.log10()),
    ("pow(abs(x), y)", |x, y| x.abs().powf(y)),
    ("pow(x, 3.0l)", |x, _| x.powf(3.0)),
    ("sqrt(abs(x))", |x, _| x.abs().sqrt()),
    ("rsqrt(abs(y))", |_, y| y.abs().sqrt().recip()),
    ("frexp(y, exponent) * exp2(double(exponent))", |_, y| y),
    ("double(isinf(x)) + 2 * double(isnan(x))", |x, _| f64::from(x.is_infinite()) + 2.0 * f64::from(x.is_nan())),
    ("sin(double2(y, x)).y", |x, _| x.sin()),
];

/// Of either sign, and up to `2^range` or down to its inverse.
fn number(random: &mut Random, range: usize) -> f64 {
    let fraction = random.below(1 << 53) as f64 / (1u64 << 52) as f64 - 1.0;
    fraction * 2f64.powi(random.below(2 * range + 1) as i32 - range as i32)
}

#[test]
fn doubles_keep_their_precision() {
    let mut random = Random(1);
    let mut inputs = String::new();
    let mut cases = String::new();
    for (index, (call, reference)) in FUNCTIONS.iter().enumerate() {
        writeln!(cases, "case {index}: found = {call}; break;").unwrap();
        for sample in 0..SAMPLES {
            let range = [1, 3, 8, 900][sample % 4];
            let x = EDGES.get(sample).copied().unwrap_or_else(|| number(&mut random, range));
            let y = number(&mut random, 6);
            write!(inputs, " {x:e} {y:e} {:e}", reference(x, y)).unwrap();
        }
    }
    let header =
        format!("//@ targets spirv glsl hlsl\n//@ groups {} 1 1\n//@ input inputs: f64{inputs}", FUNCTIONS.len());
    let source = format!(
        "StructuredBuffer<double> inputs;
        [shader(\"compute\")] [numthreads({SAMPLES}, 1, 1)]
        void main(uint id : SV_DispatchThreadID, uint function : SV_GroupID)
        {{
            let x = inputs[3 * id];
            let y = inputs[3 * id + 1];
            let wanted = inputs[3 * id + 2];
            int exponent;
            double found = 0;
            switch (function) {{ {cases} }}
            let error = abs(found - wanted) / max(abs(wanted), 1e-290l) / {TOLERANCE:e}l;
            errors[id] = found == wanted || isnan(found) && isnan(wanted) || error <= 1 ? 0 : float(error);
        }}"
    );
    super::expect_no_errors(&header, &source, FUNCTIONS.len() * SAMPLES, &FUNCTIONS.map(|function| function.0));
}
