//! Vectors of one element, and matrices of one row or column, which most targets have no type for.

use super::declarations::declarations;
use std::fmt::Write;

/// Each call, and the scalar that its elements must add up to.
const WHOLE_VALUE_CALLS: [(&str, &str); 24] = [
    ("dot(V(x), V(y))", "x * y"),
    ("dot(vector<int, 1>(int(9 * y)), vector<int, 1>(2))", "12"),
    ("length(V(-x))", "x"),
    ("distance(V(x), V(y))", "y - x"),
    ("normalize(V(-x))", "-1"),
    ("reflect(V(x), V(y))", "reflect(x, y)"),
    ("refract(V(x), V(y), z)", "refract(x, y, z)"),
    ("faceforward(V(x), V(y), V(z))", "-x"),
    ("float(all(V(x))) + float(any(float1x2(0, x))) + float(all(float2x1(0, x)))", "2"),
    ("select(V(x) > 0, V(y), V(z))", "y"),
    ("select(float1x2(x, -x) > 0, float1x2(y), float1x2(z))", "y + z"),
    ("determinant(float1x1(x))", "x"),
    ("transpose(float1x2(x, y))", "x + y"),
    ("transpose(float2x1(x, y))", "x + y"),
    ("transpose(float1x1(x))", "x"),
    ("mul(V(x), V(y))", "x * y"),
    ("mul(V(x), float1x2(y, z))", "x * (y + z)"),
    ("mul(float2x1(y, z), V(x))", "x * (y + z)"),
    ("mul(float2(x, y), float2x1(y, z))", "x * y + y * z"),
    ("mul(float1x2(x, y), float2(y, z))", "x * y + y * z"),
    ("mul(float1x2(x, y), float2x1(y, z))", "x * y + y * z"),
    ("mul(float2x1(x, y), float1x2(y, z))", "(x + y) * (y + z)"),
    ("mul(float1x1(x), V(y)) + mul(V(y), float1x1(z))", "x * y + y * z"),
    ("mul(float1x1(x), float1x1(y))", "x * y"),
];

const PRELUDE: &str = "
StructuredBuffer<float> point;
typealias V = vector<float, 1>;

float total<let N : int>(vector<float, N> a) { return dot(a, vector<float, N>(1)); }
float total(float a) { return a; }
float total<let R : int, let C : int>(matrix<float, R, C> a) { return total(a[0]) + (R > 1 ? total(a[R - 1]) : 0); }
";

#[test]
fn the_smallest_shapes_give_what_scalars_do() {
    let mut pairs: Vec<(String, String)> = WHOLE_VALUE_CALLS.map(|(call, sum)| (call.into(), sum.into())).into();
    for function in declarations() {
        // The others need a fragment shader, integers, or another domain.
        if function.is_plain_elementwise() && function.is_differentiable() && function.name != "acosh" {
            let calls = ["V", "float1x1", "float1x2", "float2x1"].map(|shape| {
                let [x, z, y] = ["x", "z", "y"].map(|name| format!("{shape}({name})"));
                format!("total({})", function.call([&x, &z, &y]))
            });
            pairs.push((calls.join(" + "), format!("6 * {}", function.call(["x", "z", "y"]))));
        }
    }
    let mut main = String::new();
    for (index, (call, sum)) in pairs.iter().enumerate() {
        writeln!(main, "errors[{index}] = total({call}) - ({sum});").unwrap();
    }
    let source = format!(
        "{PRELUDE}[shader(\"compute\")] [numthreads(1, 1, 1)]
        void main() {{ float x = point[0], y = point[1], z = point[2];\n{main}}}"
    );
    let header = "//@ targets spirv wgsl glsl hlsl metal cpp\n//@ input point: f32 0.31 0.73 0.56";
    let names: Vec<&str> = pairs.iter().map(|pair| pair.1.as_str()).collect();
    super::expect_no_errors(header, &source, pairs.len(), &names);
}
